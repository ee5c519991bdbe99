"""Threads that give way to more urgent work."""

import asyncio
import threading
import time
from contextlib import nullcontext

import pytest

from dwellmark.concurrency import checkpoint
from dwellmark.host.work.lanes import Lane, Priority, without_pauses


@pytest.mark.parametrize(("section", "pauses"), [(nullcontext, True), (without_pauses, False)])
def test_slow_work_pauses_for_urgent_work_unless_it_holds_a_lock(section, pauses):
    urgent_began, slow_ended = threading.Event(), threading.Event()

    def slow():
        urgent_began.wait()
        with section():
            checkpoint()
        slow_ended.set()

    def urgent():
        urgent_began.set()
        return slow_ended.wait(0.3 if pauses else 60)

    async def run():
        return await asyncio.gather(Lane(Priority.SPARE).run(slow), Lane(Priority.URGENT).run(urgent))

    assert asyncio.run(run())[1] is not pauses


def test_cancelled_work_ends_at_a_checkpoint_and_frees_its_lane():
    began, steps = threading.Event(), []

    def endless():
        began.set()
        for _ in range(6000):
            checkpoint()
            time.sleep(0.01)
        steps.append("endless")

    async def run():
        lane = Lane(Priority.LARGE)
        running, queued = lane.run(endless), lane.run(lambda: steps.append("queued"))
        began.wait()
        queued.cancel()
        running.cancel()
        await lane.run(lambda: steps.append("next"))

    asyncio.run(run())
    assert steps == ["next"]
