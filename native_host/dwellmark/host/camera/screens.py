"""Each calibrated screen of the chosen camera, with the drift that clicks have shown on it."""

import math
from collections import deque

import numpy as np

from dwellmark.gaze.calibration import Observation
from dwellmark.gaze.drift import Drift
from dwellmark.gaze.sample import GazeSample
from dwellmark.gaze.store import StoredCalibration, stored_calibrations
from dwellmark.wire.camera import Click

BEFORE_CLICK_MS = 400


class Screen:
    def __init__(self, stored: StoredCalibration) -> None:
        self.identity = stored.camera, stored.checked
        self._calibration = stored.calibration()
        self._drift = Drift(self._calibration)
        self._recent: deque[GazeSample] = deque(maxlen=30)  # uncorrected

    @property
    def error(self) -> float:
        """As a share of the diagonal."""
        return round(self._drift.error / math.hypot(self._calibration.width, self._calibration.height), 4)

    @property
    def needs_touch_up(self) -> bool:
        return self._drift.needs_touch_up

    def locate(self, seen: Observation) -> GazeSample | None:
        """None for a look off the screen."""
        self._recent.append(self._calibration.locate(seen))
        sample = self._drift.correct(self._recent[-1])
        return sample if self._holds(sample.x, sample.y) else None

    def add_click(self, click: Click) -> None:
        before = [
            (sample.x, sample.y) for sample in self._recent if 0 <= click.t - sample.t <= BEFORE_CLICK_MS
        ]
        if before and self._holds(click.x, click.y):
            self._drift.add_click(np.array(before), click.x, click.y)
            self._recent.clear()  # a double click is one look

    def _holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self._calibration.width and 0 <= y <= self._calibration.height


def load_screens(camera: str, known: dict[str, Screen]) -> dict[str, Screen]:
    """By name. One that is known keeps its drift, unless it has been calibrated since."""
    screens = {}
    for stored in stored_calibrations():
        if stored.camera == camera:
            old = known.get(stored.screen)
            screens[stored.screen] = (
                old if old and old.identity == (camera, stored.checked) else Screen(stored)
            )
    return screens
