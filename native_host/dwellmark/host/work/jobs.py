"""The work that is under way: what it waits for, who is answered, and what may be cut short."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.host.tabs import Tab
from dwellmark.host.transport.requests import Envelope, failure_of
from dwellmark.host.work.workers import MOST_MEDIUM
from dwellmark.text.document import MAX_TEXT_CHARS

# Past either, no more messages are read until some work ends: a flood waits in the pipe, not in our memory.
MOST_JOBS = 500
_MOST_HELD = 4 * MAX_TEXT_CHARS


class Kind(Enum):
    OPEN = auto()  # parses a page or a PDF
    PDF = auto()  # reads a file for the browser's reader
    RANK = auto()
    LINK = auto()
    VIEW = auto()  # reads for the profile page or the library
    LOOK = auto()  # finds the kept passages of a page
    DIGEST = auto()  # stores the key points of a page
    AHEAD = auto()  # nobody has asked for it yet
    CREDIT = auto()  # adds reading to a visit
    SAVE = auto()  # stores reading, or expires it
    CHANGE = auto()  # rates, keeps, mutes, forgets or changes a setting


WRITES = (Kind.CREDIT, Kind.SAVE, Kind.CHANGE)  # never cut short


@dataclass(eq=False)
class Job:
    kind: Kind
    tab: Tab | None = None
    asker: Envelope = field(default_factory=Envelope)
    extra_size: int = 0  # beyond the tab's text, in characters or as much work
    saves_large: bool = False  # it stores the reading of large pages

    @property
    def size(self) -> int:
        return self.extra_size + (self.tab.size if self.tab else 0)

    @property
    def is_large(self) -> bool:
        return self.saves_large or self.size > MOST_MEDIUM


class Jobs:
    """A job waits only for jobs that started before it, so none can deadlock."""

    def __init__(self, send: Callable[[msgspec.Struct], None]) -> None:
        self._send = send
        self._tasks: dict[Job, asyncio.Task[object]] = {}

    def start(
        self,
        job: Job,
        work: Callable[[], Awaitable[msgspec.Struct | None]],
        after: Iterable[asyncio.Task[object]] = (),
    ) -> asyncio.Task[object]:
        """Runs `work` on the loop once `after` have ended, well or not, and sends its reply or its error."""
        earlier = list(after)

        async def run() -> None:
            if earlier:
                await asyncio.wait(earlier)
                earlier.clear()
            if (reply := await work()) is not None:
                self._send(reply)

        task = self._tasks[job] = asyncio.create_task(run())
        task.add_done_callback(lambda _: self._end(job))
        return task

    def unfinished(
        self, *kinds: Kind, where: Callable[[Job], bool] = lambda job: True
    ) -> list[asyncio.Task[object]]:
        return [task for job, task in self._tasks.items() if job.kind in kinds and where(job)]

    def cancel(self, where: Callable[[Job], bool]) -> None:
        for job, task in self._tasks.items():
            if job.kind not in WRITES and where(job):
                task.cancel()

    async def wait_for_room(self) -> None:
        while len(self._tasks) > MOST_JOBS or self._held() > _MOST_HELD:
            await asyncio.wait(self._tasks.values(), return_when=asyncio.FIRST_COMPLETED)

    async def finish(self) -> None:
        """Waits for every job, except those that nobody has asked for."""
        while self._tasks:
            self.cancel(lambda job: job.kind is Kind.AHEAD)
            await asyncio.wait(self._tasks.values(), return_when=asyncio.FIRST_COMPLETED)

    def _held(self) -> int:
        """Comments and PDFs take less memory than a parsed page, so none counts for more than the largest."""
        tabs = {job.tab for job in self._tasks if job.tab}
        return sum(tab.size for tab in tabs) + sum(min(j.extra_size, MAX_TEXT_CHARS) for j in self._tasks)

    def _end(self, job: Job) -> None:
        task = self._tasks.pop(job)
        if not task.cancelled():
            if error := task.exception():
                self._send(failure_of(error, job.asker))
        elif job.asker.id is not msgspec.UNSET:
            self._send(failure_of(DwellmarkError("the request is no longer wanted", "cancelled"), job.asker))
