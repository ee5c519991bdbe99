"""Live reading: anchors gaze and time to what was on screen, and keeps the profile up to date."""

import asyncio
import time
import uuid
from collections import defaultdict, deque
from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from dwellmark.attention.boxes import place_words, words_within
from dwellmark.attention.dwell import TrackerError
from dwellmark.attention.reading import Kind, Reading
from dwellmark.attention.timeline import Timeline
from dwellmark.attention.visit import Visit
from dwellmark.errors import DwellmarkError
from dwellmark.gaze.sample import GazeSample
from dwellmark.host.camera.presence import Place
from dwellmark.host.tabs import Tab
from dwellmark.profile.store import Profile, Stamp
from dwellmark.wire.page import Selected, Snapshot, Viewport

_SAVE_EVERY_S = 3.0
_FIRST_SAVE_S = 1.0  # it finds the page's words, which is most of the work of a summary
_LATENESS_MS = 500  # the last moments wait for samples and snapshots still on their way
_SUSPENDED_MS = 10_000  # a timer this late means that the computer slept
_MOST_SAMPLES = 2000
_MOST_UNSAVED = 30  # pages that wait in memory while the profile cannot be written
_RETRY_S = 30.0  # with nothing being read


def now_ms() -> float:
    return time.time() * 1000


class _Shown(NamedTuple):
    tab: Tab
    snapshot: Snapshot


class _Recording:
    """A visit, and the identity under which its readings are rewritten as it goes on."""

    def __init__(self, tab: Tab) -> None:
        self.visit = Visit(tab.document)
        self.started = round(now_ms())
        self.uuids: dict[Kind, bytes] = defaultdict(lambda: uuid.uuid4().bytes)
        self.generation: int | None = None  # the profile's, at the first save


class Recorder:
    """Runs a timer only while something is being read, or waits to be saved."""

    def __init__(
        self, profile: Profile, on_reading: Callable[[Place | None], None], on_input: Callable[[], None]
    ) -> None:
        """`on_reading` is told where a page is read, or None; `on_input`, of a scroll or selection."""
        self._gaze_only = False
        self._on_input = on_input
        self.fault: str | None = None
        self._profile = profile
        self._on_reading = on_reading
        self._timeline: Timeline[_Shown] = Timeline()
        self._samples: deque[GazeSample] = deque(maxlen=_MOST_SAMPLES)
        self._recordings: WeakKeyDictionary[Tab, _Recording] = WeakKeyDictionary()
        self._unsaved: dict[Tab, None] = {}  # oldest first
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
        self._schedule(_SAVE_EVERY_S if tab in self._recordings else _FIRST_SAVE_S)

    def hide(self, tab: Tab, t: float) -> None:
        self._notice_sleep()
        if (latest := self._timeline.latest()) and latest.tab is tab:
            self._timeline.hide(t)
            self._on_reading(None)

    def count_only_gaze(self, only: bool) -> None:
        """While the camera can tell whether anybody is looking, time on screen counts for nothing."""
        if self._gaze_only and not only:
            self._credit_until(now_ms())
        self._gaze_only = only

    def add_sample(self, sample: GazeSample) -> None:
        self._samples.append(sample)

    def add_selection(self, tab: Tab, selected: Selected) -> None:
        if tab.record:
            words = words_within(tab.document.word_spans, tab.in_code_points([selected.span]))
            self._changed_visit(tab).add_selection(words, selected.copied)
            self._on_input()
            self._schedule()

    def unsaved_readings(self, tab: Tab) -> list[Reading]:
        return self._recordings[tab].visit.readings() if tab in self._unsaved else []

    def flush(self, until: float | None = None) -> None:
        """Bring the profile up to date. A failure is kept in `fault`, and the next flush tries again."""
        self._credit_until(now_ms() if until is None else until)
        try:
            for tab in list(self._unsaved):
                self._save(tab)
                self.fault = None
        except DwellmarkError as error:
            self.fault = str(error)
            self._unsaved = dict.fromkeys(list(self._unsaved)[-_MOST_UNSAVED:])
            self._schedule()

    def close(self) -> None:
        self.flush()
        if self.fault:
            self.flush()  # there will be no other chance
        if self._timer:
            self._timer.cancel()

    def _schedule(self, delay_s: float = _SAVE_EVERY_S) -> None:
        loop = asyncio.get_running_loop()
        due = loop.time() + (_RETRY_S if self.fault and not self._timeline else delay_s)
        if self._timer is None or self._timer.when() > due:
            if self._timer:
                self._timer.cancel()
            self._last_tick = now_ms()
            self._timer = loop.call_at(due, self._tick)

    def _tick(self) -> None:
        self._timer = None
        self.flush(now_ms() - _LATENESS_MS)
        if not self._timeline.is_showing(now_ms()):
            self._on_reading(None)
        if self._timeline:
            self._schedule()

    def _notice_sleep(self) -> None:
        if now_ms() - self._last_tick > _SUSPENDED_MS:
            self._timeline.hide(self._last_tick)
            self._last_tick = now_ms()

    def _changed_visit(self, tab: Tab) -> Visit:
        if tab not in self._recordings:
            self._recordings[tab] = _Recording(tab)
        self._unsaved[tab] = None
        return self._recordings[tab].visit

    def _credit_until(self, until: float) -> None:
        self._notice_sleep()
        for shown, start, end in self._timeline.take(until):
            self._credit(shown, start, end)

    def _credit(self, shown: _Shown, start: float, end: float) -> None:
        tab, snapshot = shown
        visit, viewport = self._changed_visit(tab), snapshot.viewport
        spans = tab.document.word_spans
        painted = words_within(spans, tab.in_code_points(snapshot.painted)) if snapshot.painted else None
        samples = np.array([sample for sample in self._samples if start <= sample.t < end]).reshape(-1, 6)
        if not (snapshot.words and isinstance(viewport, Viewport) and (self._gaze_only or len(samples))):
            visit.add_visible(words_within(spans, tab.in_code_points(snapshot.visible)), end - start, painted)
            return
        samples[:, 1:3] -= (viewport.left, viewport.top)
        samples[:, 1:] /= viewport.scale
        x, y = samples[:, 1:3].T
        samples = samples[(x >= 0) & (x <= viewport.width) & (y >= 0) & (y <= viewport.height)]
        if len(samples):
            boxes = place_words(spans, tab.in_code_points(snapshot.words, 6))
            visit.add_gaze(boxes, samples[:, :3], TrackerError(*samples[-1, 3:]), painted)

    def _save(self, tab: Tab) -> None:
        recording = self._recordings[tab]
        if readings := recording.visit.readings():
            with self._profile.transaction(write=True):
                generation = self._profile.generation()
                if recording.generation in (None, generation):
                    recording.generation = generation
                    for reading in readings:
                        stamp = Stamp(recording.uuids[reading.kind], recording.started, round(now_ms()))
                        self._profile.save(tab.document, reading, stamp)
                else:
                    del self._recordings[tab]  # writing it again could bring back what was forgotten
        del self._unsaved[tab]
