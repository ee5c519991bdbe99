"""Live reading: anchors gaze and time to what was on screen, and says when to save it."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from dwellmark.attention.boxes import place_words, words_within
from dwellmark.attention.dwell import TrackerError
from dwellmark.attention.timeline import Timeline
from dwellmark.attention.visit import Visit
from dwellmark.gaze.sample import GazeSample
from dwellmark.host.camera.presence import Place
from dwellmark.host.reading.digests import Digests
from dwellmark.host.reading.saver import Credit, Saved, Saver
from dwellmark.host.tabs import Tab
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.workers import Workers
from dwellmark.wire.page import Selected, Snapshot, Viewport

_SAVE_EVERY_S = 3.0
_FIRST_SAVE_S = 1.0  # early, because the first save finds the page's words, which is most of a summary's work
_LATENESS_MS = 500  # crediting lags by this much, to wait for samples and snapshots still on their way
_SUSPENDED_MS = 10_000  # a timer this late means that the computer slept
_MOST_SAMPLES = 2000
_RETRY_S = 30.0  # between attempts after a failed save, while nothing is being read


def now_ms() -> float:
    return time.time() * 1000


class _Shown(NamedTuple):
    tab: Tab
    snapshot: Snapshot


class Recorder:
    """Runs a timer only while something is being read, or waits to be saved."""

    def __init__(
        self,
        workers: Workers,
        jobs: Jobs,
        on_reading: Callable[[Place | None], None],
        on_input: Callable[[], None],
        on_save: Callable[[str | None], None],
        on_saved: Callable[[Tab, Saved], None],
    ) -> None:
        """`on_reading` is told where a page is read, or None; `on_input`, of a scroll or selection.

        `on_save` is told why a save failed, or None if it worked; `on_saved`, what was saved.
        """
        self._gaze_only = False
        self._on_input = on_input
        self._on_save = on_save
        self._on_saved = Digests(workers, jobs).note, on_saved
        self.saver = Saver(workers, jobs, self._note_save, self._note_saved)
        self._jobs = jobs
        self._on_reading = on_reading
        self._timeline: Timeline[_Shown] = Timeline()
        self._samples: deque[GazeSample] = deque(maxlen=_MOST_SAMPLES)
        self._timer: asyncio.TimerHandle | None = None
        self._last_tick = now_ms()

    def show(self, tab: Tab, snapshot: Snapshot) -> None:
        if not tab.record:
            return
        self._notice_sleep()
        before = self._timeline.latest()
        self._timeline.show(_Shown(tab, snapshot), min(snapshot.t, now_ms()))
        self._on_reading(Place(snapshot.viewport.screen if isinstance(snapshot.viewport, Viewport) else None))
        if before and before.snapshot.visible != snapshot.visible:
            self._on_input()
        self._schedule(_SAVE_EVERY_S if self.saver.has_begun(tab) else _FIRST_SAVE_S)

    def hide(self, tab: Tab, t: float) -> None:
        self._notice_sleep()
        if (latest := self._timeline.latest()) and latest.tab is tab:
            self._timeline.hide(t)
            self._on_reading(None)

    def count_only_gaze(self, only: bool) -> None:
        """While the camera can tell whether anybody is looking, time with no gaze is not reading."""
        if self._gaze_only and not only:
            self._credit_until(now_ms())
        self._gaze_only = only

    def add_sample(self, sample: GazeSample) -> None:
        self._samples.append(sample)

    def add_selection(self, tab: Tab, selected: Selected) -> None:
        if tab.record:
            t = now_ms()
            self.saver.add(tab, Credit(t, t, lambda visit, _: _credit_selection(tab, selected, visit)))
            self._on_input()
            self._schedule()

    def flush(self, *, fold: bool = True) -> None:
        """Starts the jobs that save all that was read. Without `fold` it may stay in the pending log."""
        self._credit_until(now_ms())
        self.saver.flush(round(now_ms()), fold=fold)

    async def close(self) -> None:
        """Saves what was read until now, and waits for every job."""
        self._credit_until(now_ms())
        self._timeline = Timeline()
        self.flush()
        await self._jobs.finish()
        if self.saver.is_behind():
            self.flush()  # there will be no other chance
            await self._jobs.finish()
        if self._timer:
            self._timer.cancel()

    def _note_save(self) -> None:
        self._on_save(self.saver.fault)
        if self.saver.fault:
            self._schedule()

    def _note_saved(self, tab: Tab, saved: Saved) -> None:
        for listener in self._on_saved:
            listener(tab, saved)

    def _schedule(self, delay_s: float = _SAVE_EVERY_S) -> None:
        loop = asyncio.get_running_loop()
        due = loop.time() + (_RETRY_S if self.saver.fault and not self._timeline else delay_s)
        if self._timer is None or self._timer.when() > due:
            if self._timer:
                self._timer.cancel()
            self._last_tick = now_ms()
            self._timer = loop.call_at(due, self._tick)

    def _tick(self) -> None:
        self._timer = None
        self._credit_until(now_ms() - _LATENESS_MS)
        self.saver.flush(round(now_ms()), fold=False)
        if not self._timeline.is_showing(now_ms()):
            self._on_reading(None)
        if self._timeline:
            self._schedule()

    def _notice_sleep(self) -> None:
        if now_ms() - self._last_tick > _SUSPENDED_MS:
            self._timeline.hide(self._last_tick)
            self._last_tick = now_ms()

    def _credit_until(self, until: float) -> None:
        self._notice_sleep()
        for shown, start, end in self._timeline.take(until):
            gaze = [sample for sample in self._samples if start <= sample.t < end]
            self.saver.add(
                shown.tab, Credit(start, end, partial(_credit_screen, shown, end, gaze, self._gaze_only))
            )


def _credit_selection(tab: Tab, selected: Selected, visit: Visit) -> None:
    words = words_within(tab.document.word_spans, tab.in_code_points([selected.span]))
    visit.add_selection(words, selected.copied)


def _credit_screen(
    shown: _Shown, end: float, gaze: list[GazeSample], gaze_only: bool, visit: Visit, start: float
) -> None:
    ms, gaze = end - start, [sample for sample in gaze if sample.t >= start]
    tab, snapshot = shown
    spans, viewport = tab.document.word_spans, snapshot.viewport
    painted = words_within(spans, tab.in_code_points(snapshot.painted)) if snapshot.painted else None
    on_screen = words_within(spans, tab.in_code_points(snapshot.visible))
    if not (snapshot.words and isinstance(viewport, Viewport) and (gaze_only or gaze)):
        visit.add_visible(on_screen, ms, painted)
        return
    samples = np.array(gaze).reshape(-1, 6)
    samples[:, 1:3] -= (viewport.left, viewport.top)
    samples[:, 1:] /= viewport.scale
    x, y = samples[:, 1:3].T
    samples = samples[(x >= 0) & (x <= viewport.width) & (y >= 0) & (y <= viewport.height)]
    visit.add_visible(on_screen, ms, painted, "gazed" if len(samples) else "missed")
    if len(samples):
        boxes = place_words(spans, tab.in_code_points(snapshot.words, 6))
        visit.add_gaze(boxes, samples[:, :3], TrackerError(*samples[-1, 3:]), painted)
