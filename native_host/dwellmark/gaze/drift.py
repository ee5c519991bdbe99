"""Keeps a calibration true as the reader shifts in their seat: from clicks, or from a short touch-up."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.gaze.calibration import (
    MIN_CHECK_POINTS,
    Calibration,
    Check,
    Observation,
    Target,
    features_by_point,
    judge,
)
from dwellmark.gaze.regression import GazeModel
from dwellmark.gaze.sample import GazeSample

_CLICKS_KEPT = 10
_FEWEST_CLICKS = 3  # of fewer, a wild one cannot be told
_FEWEST_CLICKS_FOR_ERROR = 5
_AGEING = 0.88  # a click's weight, beside the next one's
_WILD = 2.5  # times the median distance from the clicks' centre

# Shares of the screen's diagonal.
_AIM = 0.015  # how far from the pointer people look when they do look at it
_RESTLESS = 0.08  # gaze that spreads this much beyond its scatter was on its way somewhere
_NOTICEABLE = 0.02
_LARGE_SHIFT = 0.12  # a head that has moved this far has changed the scale too
_GAIN_PRIOR = 0.1  # a touch-up's targets must spread this far to change the scale by half of what they show

_GROWTH = 1.5


class Drift:
    """Lengths are device pixels."""

    def __init__(self, calibration: Calibration) -> None:
        self._calibration = calibration
        self._diagonal = float(np.hypot(calibration.width, calibration.height))
        self._misses: deque[Floats] = deque(maxlen=_CLICKS_KEPT)
        self._shift: Floats = np.zeros(2)
        self._offset: Floats = np.array([calibration.offset_x, calibration.offset_y])
        self.error = calibration.error

    @property
    def needs_touch_up(self) -> bool:
        checked = self._calibration.error
        has_grown = self.error > max(_GROWTH * checked, checked + _NOTICEABLE * self._diagonal)
        return has_grown or bool(np.linalg.norm(self._shift) > _LARGE_SHIFT * self._diagonal)

    def correct(self, sample: GazeSample) -> GazeSample:
        (x, y), (offset_x, offset_y) = self._shift.tolist(), self._offset.tolist()
        return sample._replace(x=sample.x + x, y=sample.y + y, offset_x=offset_x, offset_y=offset_y)

    def add_click(self, estimates: Floats, x: float, y: float) -> None:
        """`estimates` has a row of x, y for each uncorrected sample just before the click."""
        if not len(estimates):
            return
        looked = np.median(estimates, axis=0)
        spread = np.median(np.linalg.norm(estimates - looked, axis=1))
        if spread > self._calibration.scatter + _RESTLESS * self._diagonal:
            return
        self._misses.append(np.array([x, y]) - looked)
        if len(self._misses) < _FEWEST_CLICKS:
            return
        misses = np.array(self._misses)
        self._shift = _robust_shift(misses, _AIM * self._diagonal)
        if len(misses) >= _FEWEST_CLICKS_FOR_ERROR:
            self._measure(misses - self._shift)

    def _measure(self, left: Floats) -> None:
        """Clicks can show that the error has grown, but are too rough to show that it has shrunk."""
        calibration, aim = self._calibration, _AIM * self._diagonal
        distance = np.median(np.linalg.norm(left, axis=1))
        self.error = float(np.sqrt(max(calibration.error**2, distance**2 - aim**2)))
        checked = np.square([calibration.offset_x, calibration.offset_y])
        self._offset = np.sqrt(np.maximum(checked, np.median(np.abs(left), axis=0) ** 2 - aim**2 / 2))


def _robust_shift(misses: Floats, aim: float) -> Floats:
    """The mean of the misses that agree, shrunk towards none by how unsure it is."""
    weights = _AGEING ** np.arange(len(misses))[::-1]
    centre = np.median(misses, axis=0)
    for _ in range(20):  # Weiszfeld's steps towards the geometric median
        pulls = weights / np.maximum(np.linalg.norm(misses - centre, axis=1), aim)
        centre = np.average(misses, axis=0, weights=pulls)
    distances = np.linalg.norm(misses - centre, axis=1)
    weights = weights * (distances <= _WILD * max(aim, float(np.median(distances))))
    mean = np.average(misses, axis=0, weights=weights)
    variance = np.average(((misses - mean) ** 2).sum(axis=1), weights=weights) + aim**2
    doubt = 2 * variance * (weights**2).sum() / weights.sum() ** 2
    return np.asarray(mean * max(0, 1 - doubt / (mean @ mean + 1e-9)))


def touch_up(calibration: Calibration, seen: Sequence[Observation], targets: Sequence[Target]) -> Check:
    """Shift and stretch the model onto a few targets. Each is checked against a fit to the others."""
    by_point = features_by_point(seen, targets, MIN_CHECK_POINTS)
    points = np.array(list(by_point), float)
    frames = [calibration.model.predict(rows) for rows in by_point.values()]
    looked = np.array([np.median(estimates, axis=0) for estimates in frames])
    prior = (_GAIN_PRIOR * np.hypot(calibration.width, calibration.height)) ** 2

    def fit(kept: Floats, wanted: Floats) -> tuple[Floats, Floats]:
        spread = kept - kept.mean(axis=0)
        gain = ((spread * wanted).sum(axis=0) + prior) / ((spread**2).sum(axis=0) + prior)
        return gain, wanted.mean(axis=0) - gain * kept.mean(axis=0)

    misses = []
    for index, estimates in enumerate(frames):
        gain, shift = fit(np.delete(looked, index, axis=0), np.delete(points, index, axis=0))
        misses.append(estimates * gain + shift - points[index])
    gain, shift = fit(looked, points)
    model = GazeModel(calibration.model.weights * gain, calibration.model.intercept * gain + shift)
    return judge(model, points, misses, calibration.width, calibration.height)
