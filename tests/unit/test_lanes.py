"""Threads that give way to more urgent work."""

import asyncio
import threading
from contextlib import nullcontext

import pytest

from dwellmark.concurrency import checkpoint
from dwellmark.host.work import lanes
from dwellmark.host.work.lanes import Lane, Priority, without_pauses
from support.waiting import wait_for


@pytest.mark.parametrize(("section", "pauses"), [(nullcontext, True), (without_pauses, False)])
def test_slow_work_pauses_for_urgent_work_unless_it_holds_a_lock(section, pauses, monkeypatch):
    urgent_began, paused, slow_ended = threading.Event(), threading.Event(), threading.Event()
    pause = lanes._work_ended.wait
    monkeypatch.setattr(lanes._work_ended, "wait", lambda: paused.set() or pause())

    def slow():
        urgent_began.wait()
        with section():
            checkpoint()
        slow_ended.set()

    def urgent():
        urgent_began.set()
        wait_for(lambda: paused.is_set() or slow_ended.is_set())
        return slow_ended.is_set()

    async def run():
        return await asyncio.gather(Lane(Priority.SPARE).run(slow), Lane(Priority.URGENT).run(urgent))

    assert asyncio.run(run())[1] is not pauses


def test_cancelled_work_ends_at_a_checkpoint_and_frees_its_lane():
    began, steps = threading.Event(), []

    def endless():
        began.set()
        wait_for(checkpoint)  # it returns nothing, so only the cancellation ends this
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
