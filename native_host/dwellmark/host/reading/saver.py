"""Adds what was read to each tab's visit, and keeps the profile up to date with the visits."""

import asyncio
import time
import uuid
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from dwellmark.attention.reading import Reading
from dwellmark.attention.visit import Visit
from dwellmark.errors import DwellmarkError
from dwellmark.host.tabs import Tab
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.profile.store import Profile
from dwellmark.profile.writing import Stamp
from dwellmark.semantics.in_use import encoder_if_usable
from dwellmark.summary.personal.taste import has_contrast, with_contrast

_MOST_UNSAVED = 30  # pages that wait in memory while the profile cannot be written
# Only pages that have waited this long are dropped; another browser's lock is briefer.
_BRIEF_FAULT_MS = 30_000
_MOST_CREDITS = 500  # unsaved credits kept for a page, to replay if its visit is restarted after forgetting


class Credit(NamedTuple):
    """A moment of reading. Times are ms since 1970."""

    start: float
    end: float
    # Runs in a worker; adds to the visit what was read from the given time on.
    add: Callable[[Visit, float], None]


class _Recording:
    """A visit, with the UUIDs under which its readings are saved again as it goes on."""

    def __init__(self, started: int) -> None:
        self.started = started
        self.generation: int | None = None  # the profile's, at the last save
        self._visit: Visit | None = None
        self._uuids: dict[str, bytes] = defaultdict(lambda: uuid.uuid4().bytes)
        self._earliest = float("inf")  # the start of its first credit, in ms since 1970

    def add(self, tab: Tab, credits: list[Credit]) -> list[Reading]:
        """Adds credits to the visit, and returns all its readings so far. Runs in the page's lane."""
        self._visit = self._visit or Visit(tab.document)
        for credit in credits:
            self._earliest = min(self._earliest, credit.start)
            credit.add(self._visit, credit.start)
        return [_with_contrast(reading, tab) for reading in self._visit.readings()]

    def save(self, tab: Tab, readings: list[Reading], updated: int, profile: Profile) -> float | None:
        """Saves the readings and returns None.

        If any program has forgotten something since the visit began, it saves nothing and returns that time.
        """
        with profile.transaction(write=True, folds=False):
            forgotten, generation, now = profile.forgotten_until(), profile.generation(), time.time() * 1000
            if self._earliest < forgotten <= now:
                return forgotten
            if self.generation not in (None, generation) and max(self._earliest, forgotten) > now:
                return now  # the clock was set back, so times do not say which came first
            self.generation = generation
            stamps = [Stamp(self._uuids[reading.kind], self.started, updated) for reading in readings]
            profile.append(tab.document, list(zip(readings, stamps, strict=True)))
        return None


def _with_contrast(reading: Reading, tab: Tab) -> Reading:
    """Adds the reading's contrast.

    A selection is worth encoding the page for; gaze waits until that is done.
    """
    if not has_contrast(reading):
        return reading
    encoding = tab.article.encoding(encoder_if_usable(reading.lang))
    is_ready = encoding is not None and (encoding.is_begun or reading.kind == "selected")
    return with_contrast(reading, tab.article, encoding) if is_ready else reading


class Saved(NamedTuple):
    """A visit as far as it is on the disk."""

    readings: list[Reading]
    started: int
    generation: int | None


class _Unsaved(NamedTuple):
    recording: _Recording
    readings: list[Reading]
    updated: int
    credits: list[Credit]


class Saver:
    """Large pages are saved apart from the rest, so that nothing small waits for them."""

    def __init__(
        self,
        workers: Workers,
        jobs: Jobs,
        on_save: Callable[[], None],
        on_saved: Callable[[Tab, Saved], None],
    ) -> None:
        """`on_save` follows each attempt to save, with `fault` up to date; `on_saved`, each that worked."""
        self._on_saved = on_saved
        self.fault: str | None = None  # why the last save failed; the next flush tries again
        self._workers = workers
        self._jobs = jobs
        self._on_save = on_save
        self._credits: dict[Tab, list[Credit]] = {}
        self._recordings: WeakKeyDictionary[Tab, _Recording] = WeakKeyDictionary()
        # Locks that guard each tab's recording.
        self._turns: WeakKeyDictionary[Tab, asyncio.Lock] = WeakKeyDictionary()
        self._unsaved: dict[Tab, _Unsaved] = {}  # oldest first

    def add(self, tab: Tab, credit: Credit) -> None:
        self._credits.setdefault(tab, []).append(credit)

    def has_begun(self, tab: Tab) -> bool:
        return tab in self._recordings

    def is_behind(self) -> bool:
        return bool(self._unsaved)

    def unsaved_readings(self, tab: Tab) -> list[Reading]:
        return self._unsaved[tab].readings if tab in self._unsaved else []

    def flush(self, now: int, *, fold: bool) -> None:
        """Starts the jobs that save everything added so far.

        `fold` also moves the pending log into SQLite.
        """
        fold = fold or self.fault is not None  # the fault may be from folding, so retry that too
        credits, self._credits = self._credits, {}
        for tab, added in credits.items():
            self._start_credit(tab, added, now)
        sizes = {tab.is_large for tab in (*credits, *self._unsaved)}
        for large in sorted(sizes | {False} if fold else sizes):
            self._jobs.start(Job(Kind.SAVE, saves_large=large), partial(self._save, large, now, fold))

    def let_go(self, until: int) -> None:
        """Drops unsaved visits that ended by `until`, so that no summary uses what was forgotten.

        A visit that went on past that time is cut at its next save.
        """
        self._unsaved = {tab: unsaved for tab, unsaved in self._unsaved.items() if unsaved.updated > until}

    async def _credit(self, tab: Tab, credits: list[Credit], now: int) -> None:
        recording = self._recordings.setdefault(tab, _Recording(now))
        with suppress(DwellmarkError):  # the page was refused, and the browser has been told
            lane = self._jobs.lane_of(Job(Kind.CREDIT, tab))
            if readings := await lane.run(partial(recording.add, tab, credits)):
                earlier = self._unsaved[tab].credits if tab in self._unsaved else []
                self._unsaved[tab] = _Unsaved(recording, readings, now, [*earlier, *credits][-_MOST_CREDITS:])

    async def _begin_again(self, tab: Tab, since: float) -> None:
        """Restarts the tab's visit, with only what was read after `since`."""
        async with self._turns[tab]:
            self._recordings.pop(tab, None)
            if unsaved := self._unsaved.pop(tab, None):
                now = time.time() * 1000
                later = [
                    c._replace(start=max(c.start, since)) for c in unsaved.credits if since <= c.end <= now
                ]
                if later:
                    await self._credit(tab, later, unsaved.updated)

    def _start_credit(self, tab: Tab, credits: list[Credit], now: int) -> None:
        async def credit(_: Lane) -> None:
            async with self._turns.setdefault(tab, asyncio.Lock()):
                await self._credit(tab, credits, now)

        self._jobs.start(Job(Kind.CREDIT, tab), credit)

    async def _save(self, large: bool, now: int, fold: bool, _: Lane) -> None:
        tabs = [tab for tab in self._unsaved if tab.is_large == large]
        try:
            for tab in tabs:
                await self._save_visit(tab)
            await self._workers.write(Profile.fold if fold else Profile.fold_if_long)
        except DwellmarkError as error:
            self.fault = str(error)
            self._drop_oldest(now)
            self._on_save()
            return
        if tabs or (self.fault and not self._unsaved):
            self.fault = None
            self._on_save()

    async def _save_visit(self, tab: Tab) -> None:
        while unsaved := self._unsaved.get(tab):
            recording, readings, updated, _ = unsaved
            forgotten = await self._workers.write(partial(recording.save, tab, readings, updated))
            if forgotten is None:
                self._on_saved(tab, Saved(readings, recording.started, recording.generation))
                if self._unsaved.get(tab) is unsaved:
                    del self._unsaved[tab]
                return
            await self._begin_again(tab, forgotten)

    def _drop_oldest(self, now: int) -> None:
        for tab, unsaved in list(self._unsaved.items())[:-_MOST_UNSAVED]:
            if now - unsaved.updated > _BRIEF_FAULT_MS:
                del self._unsaved[tab]
