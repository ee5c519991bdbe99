"""Lanes: worker threads with priorities, where slow work pauses for more urgent work.

Python's GIL runs one thread at a time, so quick work crawls beside slow work unless the slow work waits.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from enum import IntEnum, auto
from typing import Generic, TypeVar

from dwellmark.concurrency import on_checkpoint

Result = TypeVar("Result")

_LEAST_RUN_S = 0.008  # work runs this long between two pauses, so that urgent work cannot starve it


class Priority(IntEnum):
    """Work pauses at its checkpoints while work of a higher priority runs."""

    SPARE = auto()
    LARGE = auto()
    LARGE_PAGE = auto()
    MEDIUM = auto()
    URGENT = auto()


class _Abandoned(BaseException):
    """Unwinds work whose result nobody awaits. Not an Exception, so that no handler swallows it."""


# The priorities of the running calls. Process-wide, because `dwellmark serve` has lanes for each browser.
_running: list[Priority] = []
_work_ended = threading.Condition()
_may_pause = ContextVar("may_pause", default=True)


@contextmanager
def without_pauses() -> Iterator[None]:
    """Stops checkpoints from pausing work that holds a lock or a transaction. It can still be cancelled."""
    token = _may_pause.set(False)
    try:
        yield
    finally:
        _may_pause.reset(token)


class _Call(Generic[Result]):
    def __init__(self, work: Callable[[], Result], priority: Priority) -> None:
        self._work: Callable[[], Result] | None = work
        self._priority = priority
        self._next_pause = 0.0

    def run(self) -> Result:
        if (work := self._work) is None:
            raise _Abandoned
        on_checkpoint.set(self._checkpoint)
        with _work_ended:
            _running.append(self._priority)
        try:
            return work()
        finally:
            with _work_ended:
                _running.remove(self._priority)
                _work_ended.notify_all()

    def abandon(self) -> None:
        with _work_ended:
            self._work = None
            _work_ended.notify_all()

    def _checkpoint(self) -> None:
        if max(_running) > self._priority and _may_pause.get() and time.monotonic() > self._next_pause:
            with _work_ended:
                if self._work and max(_running) > self._priority:
                    _work_ended.wait()
            self._next_pause = time.monotonic() + _LEAST_RUN_S
        if self._work is None:
            raise _Abandoned


class Lane:
    """One thread, started on first use, that works in the order of the calls."""

    def __init__(self, priority: Priority) -> None:
        self._priority = priority
        self._thread = ThreadPoolExecutor(1)

    def run(self, work: Callable[[], Result], priority: Priority | None = None) -> asyncio.Future[Result]:
        """Cancelling the future, or the task that awaits it, ends the work at its next checkpoint."""
        call = _Call(work, priority or self._priority)
        future = asyncio.get_running_loop().run_in_executor(self._thread, copy_context().run, call.run)
        future.add_done_callback(lambda done: call.abandon() if done.cancelled() else None)
        return future

    def close(self) -> None:
        self._thread.shutdown(wait=False)
