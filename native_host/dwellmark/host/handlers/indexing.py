"""Encodes what was stored, so that a search by meaning finds it ready."""

import asyncio
import math
import time
from contextlib import suppress
from functools import partial

from dwellmark.concurrency import on_checkpoint
from dwellmark.errors import DwellmarkError
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.library.search.meaning import encode_waiting
from dwellmark.profile.store import Profile

AFTER_A_CHANGE_S = 0.2  # time for encoding: enough for one article; `CatchingUp` does the rest
AFTER_A_SEARCH_S = 3.0

_DELAY_S = 3.0  # before catching up, so that what the user has just begun comes first
_BURST_S = 0.1  # CPU time between two rests, measured for the process, since the encoder has threads
_LONGEST_BURST_S = 1.0  # cap on a measured burst: CPU time beyond this was other work's
_REST_PER_WORK = 5  # seconds of rest per second of work: a sixth of one core leaves a laptop's fans off
_NAP_S = 0.25  # rests are slept in steps of this, so that a closing host need not wait longer


def start_encoding(workers: Workers, jobs: Jobs, seconds: float) -> None:
    async def encode(lane: Lane) -> None:
        with suppress(DwellmarkError):  # the articles stay queued
            await lane.run(partial(encode_waiting, workers.profile_in(lane), seconds))

    jobs.start(Job(Kind.ENCODE_LIBRARY), encode)


class CatchingUp:
    """Works through a backlog, such as an import leaves, slowly and in a lane of its own."""

    def __init__(self, workers: Workers, jobs: Jobs) -> None:
        self._workers = workers
        self._jobs = jobs
        self._task: asyncio.Task[object] | None = None

    def start(self) -> None:
        """Starts catching up, unless it is running. With no backlog, this costs one query."""
        if self._task is None or self._task.done():
            self._task = self._jobs.start(Job(Kind.CATCH_UP), self._run)

    async def _run(self, lane: Lane) -> None:
        await asyncio.sleep(_DELAY_S)
        with suppress(DwellmarkError):  # the next page or change starts it again
            await lane.run(partial(_encode_with_rests, self._workers.profile_in(lane)))


def _encode_with_rests(profile: Profile) -> None:
    give_way, rested = on_checkpoint.get() or (lambda: None), time.process_time()

    def rest() -> None:
        nonlocal rested
        give_way()
        if (worked := min(time.process_time() - rested, _LONGEST_BURST_S)) >= _BURST_S:
            for _ in range(math.ceil(worked * _REST_PER_WORK / _NAP_S)):
                time.sleep(_NAP_S)
                give_way()
            rested = time.process_time()

    on_checkpoint.set(rest)  # for this call alone: a lane runs each in a copy of the context
    encode_waiting(profile, math.inf)
