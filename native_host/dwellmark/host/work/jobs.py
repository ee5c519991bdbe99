"""The work that is under way: who is answered, and what may be cut short."""

import asyncio
from collections.abc import Awaitable, Callable

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.host.transport.requests import failure_of
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import CHANGES, RULES, UNASKED, WRITES, Job, Wait
from dwellmark.host.work.workers import Workers
from dwellmark.wire.limits import MAX_JOBS, MAX_TEXT_CHARS, MAX_WORK_CHARS

# Past either, no more messages are read until some work ends: a flood waits in the pipe, not in our memory.


class Jobs:
    """A job waits only for jobs that started before it, so none can deadlock."""

    def __init__(self, workers: Workers, send: Callable[[msgspec.Struct], None]) -> None:
        self.changes = 0  # how many the user has asked for
        self._workers = workers
        self._send = send
        self._tasks: dict[Job, asyncio.Task[object]] = {}

    def start(
        self, job: Job, work: Callable[[Lane], Awaitable[msgspec.Struct | None]]
    ) -> asyncio.Task[object]:
        """Once the jobs that it waits for have ended, well or not, runs `work` on the loop with its lane.

        Sends its reply or its error.
        """
        self.changes += job.kind in CHANGES
        earlier = self.before(job, *RULES[job.kind].waits)

        async def run() -> None:
            if earlier:
                await asyncio.wait(earlier)
                earlier.clear()
            if (reply := await work(self.lane_of(job))) is not None:
                self._send(reply)

        task = self._tasks[job] = asyncio.create_task(run())
        task.add_done_callback(lambda _: self._end(job))
        return task

    def lane_of(self, job: Job) -> Lane:
        return self._workers.lane(RULES[job.kind].lanes, job.size)

    def before(self, job: Job, *waits: Wait) -> list[asyncio.Task[object]]:
        return [task for other, task in self._tasks.items() if any(wait(job, other) for wait in waits)]

    def cancel(self, where: Callable[[Job], bool]) -> None:
        for job, task in self._tasks.items():
            if job.kind not in WRITES and where(job):
                task.cancel()

    async def wait_for_room(self) -> None:
        while len(self._tasks) > MAX_JOBS or self._held() > MAX_WORK_CHARS:
            await asyncio.wait(self._tasks.values(), return_when=asyncio.FIRST_COMPLETED)

    async def finish(self) -> None:
        """Waits for every job, except those that nobody has asked for."""
        while self._tasks:
            self.cancel(lambda job: job.kind in UNASKED)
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
