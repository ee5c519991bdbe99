"""Runs jobs in order, sends their replies, and cancels those that are no longer wanted."""

import asyncio
from collections.abc import Awaitable, Callable

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.host.transport.requests import failure_of
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import CHANGES, RULES, UNASKED, WRITES, Job, Wait
from dwellmark.host.work.workers import Workers
from dwellmark.wire.limits import MAX_JOBS, MAX_TEXT_CHARS, MAX_WORK_CHARS


class Jobs:
    """A job waits only for jobs that started before it, so none can deadlock."""

    def __init__(self, workers: Workers, send: Callable[[msgspec.Struct], None]) -> None:
        self.changes = 0  # how many jobs of a kind in CHANGES have been started
        self._workers = workers
        self._send = send
        self._tasks: dict[Job, asyncio.Task[object]] = {}

    def start(
        self, job: Job, work: Callable[[Lane], Awaitable[msgspec.Struct | None]]
    ) -> asyncio.Task[object]:
        """Starts a job: waits for the earlier ones that RULES names, then runs `work` with the job's lane.

        `work` runs on the event loop, even if an earlier job failed. Its reply or its error is sent.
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
        """Backpressure: waits while there are too many jobs, or they hold too much text."""
        while len(self._tasks) > MAX_JOBS or self._held() > MAX_WORK_CHARS:
            await asyncio.wait(self._tasks.values(), return_when=asyncio.FIRST_COMPLETED)

    async def finish(self) -> None:
        """Waits for every job, after cancelling the background ones that nobody asked for."""
        while self._tasks:
            self.cancel(lambda job: job.kind in UNASKED)
            await asyncio.wait(self._tasks.values(), return_when=asyncio.FIRST_COMPLETED)

    def _held(self) -> int:
        """The characters that jobs hold. Comments and PDFs take less memory than a page, so their size is
        capped.
        """
        tabs = {job.tab for job in self._tasks if job.tab}
        return sum(tab.size for tab in tabs) + sum(min(j.extra_size, MAX_TEXT_CHARS) for j in self._tasks)

    def _end(self, job: Job) -> None:
        task = self._tasks.pop(job)
        if not task.cancelled():
            if error := task.exception():
                self._send(failure_of(error, job.asker))
        elif job.asker.id is not msgspec.UNSET:
            self._send(failure_of(DwellmarkError("the request is no longer wanted", "cancelled"), job.asker))
