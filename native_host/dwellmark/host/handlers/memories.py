"""Tells the browser what is remembered of each page that it asked about, and again when that changes."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from dwellmark.addresses import parse_address
from dwellmark.errors import DwellmarkError
from dwellmark.history.unfinished import unfinished_pages
from dwellmark.host.handlers.page_memory import PageMemory
from dwellmark.host.reading.recorder import now_ms
from dwellmark.host.reading.saver import Saved
from dwellmark.host.tabs import Tab
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.wire import memory as wire


@dataclass(eq=False)
class _Held:
    tab_id: int
    arrived: float
    first_text: str
    ratio: float | None = None
    visit: Saved | None = None
    memory: PageMemory | None = None
    is_stale: bool = True  # the profile has changed since `memory` was computed
    is_asked: bool = False
    is_due: bool = False  # a job to refresh it has been started
    sent: wire.Memory | None = None
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Memories:
    """Has no timer: it refreshes after a visit is saved, a summary, a rating, or forgetting."""

    def __init__(self, workers: Workers, jobs: Jobs, send: Callable[[msgspec.Struct], None]) -> None:
        self._workers = workers
        self._jobs = jobs
        self._send = send
        self._held: dict[Tab, _Held] = {}

    def open(self, tab_id: int, tab: Tab, replaced: Tab | None) -> None:
        """Starts following a tab. Call it before the `replaced` tab is released."""
        held = self._held[tab] = _Held(tab_id, now_ms(), tab.text)
        if replaced and parse_address(replaced.url).page == parse_address(tab.url).page:
            before = self._held[replaced]
            held.arrived = before.arrived
            if 2 * len(before.first_text) >= tab.size:  # a far shorter text was still loading
                held.first_text = before.first_text

    def release(self, tab: Tab) -> None:
        self._held.pop(tab, None)

    def get(self, request: wire.GetMemory, tab: Tab) -> None:
        held = self._held[tab]
        held.is_asked, held.ratio = True, request.ratio or None

        async def answer(lane: Lane) -> wire.Memory:
            async with held.turn:
                held.sent = await self._work_out(tab, held, lane)
                return replace(held.sent, id=request.id)

        self._jobs.start(Job(Kind.RECALL, tab, Envelope(request.id, request.tab)), answer)

    def note_saved(self, tab: Tab, saved: Saved) -> None:
        if tab in self._held:
            self._held[tab].visit = saved
            self.refresh(tab)

    def refresh(self, tab: Tab, *, is_stale: bool = False) -> None:
        held = self._held[tab]
        held.is_stale |= is_stale
        # A job that was started earlier may run before the change is stored, so a stale tab needs a new one.
        if held.is_asked and tab.record and (is_stale or not held.is_due):
            held.is_due = True
            self._jobs.start(Job(Kind.REMIND, tab), partial(self._push, tab, held, is_stale))

    def let_go(self, _until: int) -> None:
        for tab, held in self._held.items():
            held.visit = held.memory = None
            self.refresh(tab, is_stale=True)

    def list_unfinished(self, request: wire.ListUnfinished) -> None:
        async def answer(_: Lane) -> wire.Unfinished:
            found = await self._workers.view(partial(unfinished_pages, now=now_ms()))
            pages = [
                wire.UnfinishedPage(
                    address=page.address,
                    url=page.address if page.is_link else UNSET,
                    is_pdf=page.is_pdf or UNSET,
                    title=page.title,
                    last_read=page.last_read,
                    share_read=round(page.share_read, 2),
                    seconds_left=round(page.seconds_left),
                )
                for page in found
            ]
            return wire.Unfinished(request.id, pages)

        self._jobs.start(Job(Kind.VIEW_PROFILE, asker=Envelope(request.id)), answer)

    async def _push(self, tab: Tab, held: _Held, is_stale: bool, lane: Lane) -> None:
        async with held.turn:
            held.is_due = False
            held.is_stale |= is_stale
            with suppress(DwellmarkError):  # the profile's faults are reported by ProfileWatch
                if tab in self._held and (latest := await self._work_out(tab, held, lane)) != held.sent:
                    held.sent = latest
                    self._send(latest)

    async def _work_out(self, tab: Tab, held: _Held, lane: Lane) -> wire.Memory:
        if not tab.record:
            return wire.Memory(held.tab_id, tab.revision, [], [])
        if held.is_stale or held.memory is None:
            held.is_stale, held.memory = False, None
            profile = self._workers.profile_in(lane)
            held.memory = await lane.run(partial(PageMemory, tab, profile, held.arrived, held.first_text))
        memory, passed_over = held.memory, []
        if memory.may_be_through(tab, held.visit):
            spare = self._jobs.lane_of(Job(Kind.ENCODE_PAGE, tab))
            passed_over = await spare.run(partial(memory.passed_over, tab, held.visit, held.ratio))
        return wire.Memory(held.tab_id, tab.revision, passed_over, memory.changes, earlier=memory.earlier)
