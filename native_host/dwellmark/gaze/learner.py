"""Follows gaze on one screen, learns from clicks, and keeps each axis's error current."""

from collections import deque
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.gaze.calibration import GUESS_ERROR, MAX_SHARE_OF_GUESS, Calibration, Observation
from dwellmark.gaze.refit import SHIFT_VARIANCE, doubt_after, pulled, refit
from dwellmark.gaze.regression import GazeModel
from dwellmark.gaze.sample import GazeSample

BEFORE_CLICK_MS = 400
FRAMES_KEPT = 100  # the start of a selection is reported only at its end
CLICKS_KEPT = 60  # clicks that are refitted each time; older ones are folded into the weights
FADING = 0.99  # the factor by which those older clicks' effect decays at each further click
CLICKS_A_SAVE = 10  # save weights only this often: one click's update could reveal the picture of the eyes
CLICKS_JUDGED = 9  # the error is estimated from this many recent clicks
TYPICAL_MISS = 3  # index into their sorted misses: the median, without the two largest as likely outliers

# Shares of the screen's diagonal.
AIM = 0.01  # how far from the pointer, on each axis, people look when they do look at it
RESTLESS = 0.08  # gaze that spreads this much beyond its scatter was moving, so the click is ignored

# An axis has drifted when its error has grown both by this factor and by this share of the screen.
GROWTH = 2.0
NOTICEABLE = 0.05


class Learned(NamedTuple):
    """The part of what clicks taught that may be stored."""

    model: GazeModel
    offset: Floats  # the error on each axis


class Learner:
    """Learns from clicks. Lengths are device pixels. Features show the eyes, and never leave this object."""

    def __init__(self, calibration: Calibration, learned: Learned | None = None) -> None:
        self._calibration = calibration
        self._doubt = calibration.doubt
        self.screen = np.array([calibration.width, calibration.height], float)
        self._diagonal = float(np.linalg.norm(self.screen))
        self._checked = np.array([calibration.offset_x, calibration.offset_y], float)
        self.learned = learned or Learned(calibration.model, self._checked)
        self._model = self._before_clicks = self.learned.model
        self._recent: deque[Observation] = deque(maxlen=FRAMES_KEPT)
        self._clicks: deque[tuple[Floats, Floats]] = deque()  # features and point
        self._misses = deque([self.learned.offset] * CLICKS_JUDGED, maxlen=CLICKS_JUDGED)
        self._count = 0

    @property
    def error(self) -> float:
        """The calibration's median error, enlarged by any growth of the axes' errors since its check."""
        growth = (self.learned.offset**2 - self._checked**2).clip(0).sum()
        return float(np.sqrt(self._calibration.error**2 + growth))

    @property
    def lost(self) -> Bools:
        """For each axis, whether gaze is little better than guessing."""
        return np.asarray(self.learned.offset > MAX_SHARE_OF_GUESS * GUESS_ERROR * self.screen)

    @property
    def drifted(self) -> Bools:
        limit = np.maximum(GROWTH * self._checked, self._checked + NOTICEABLE * self.screen)
        return np.asarray(self.learned.offset > limit)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x <= self._calibration.width and 0 <= y <= self._calibration.height

    def locate(self, seen: Observation) -> GazeSample:
        self._recent.append(seen)
        (x, y), (offset_x, offset_y) = (
            self._model.predict(seen.features).tolist(),
            self.learned.offset.tolist(),
        )
        return GazeSample(seen.t, x, y, offset_x, offset_y, self._calibration.scatter)

    def add_click(self, t: float, x: float, y: float) -> bool:
        """Learns from a click, and returns whether it did: the eyes must have been at rest just before."""
        frames = np.array([o.features for o in self._recent if 0 <= t - o.t <= BEFORE_CLICK_MS], float)
        if not len(frames) or not self.holds(x, y):
            return False
        estimates = self._model.predict(frames)
        spread = np.median(np.linalg.norm(estimates - np.median(estimates, axis=0), axis=1))
        if spread > self._calibration.scatter + RESTLESS * self._diagonal:
            return False
        if self._doubt is None:  # the calibration was made before doubts were stored
            self._doubt = doubt_after(np.array([o.features for o in self._recent], float), frames[:0])
        # A double click is one look.
        self._recent = deque((o for o in self._recent if o.t > t), maxlen=FRAMES_KEPT)
        look, point = np.median(frames, axis=0), np.array([x, y], float)
        offset = self._judge(point - self._model.predict(look))
        self._learn(look, point, self._doubt)
        self._count += 1
        kept = self._model
        if self._count % CLICKS_A_SAVE:
            weights = self.learned.model.weights
            kept = GazeModel(weights, self._model.predict(look) - look @ weights)
        self.learned = Learned(kept, offset)
        return True

    def _judge(self, miss: Floats) -> Floats:
        """Each axis's error, updated with the miss of a click that the model has not learned from yet.

        It never falls below the calibration's own, since clicks cluster in a small part of the screen.
        """
        self._misses.append(np.sqrt((miss**2 - (AIM * self._diagonal) ** 2).clip(0)))
        return np.asarray(np.maximum(self._checked, np.sort(np.array(self._misses), axis=0)[TYPICAL_MISS]))

    def _learn(self, look: Floats, point: Floats, doubt: Floats) -> None:
        self._clicks.append((look, point))
        looks, points = (np.array(column) for column in zip(*self._clicks, strict=True))
        self._model, pulls = refit(self._before_clicks, doubt, looks, points, self.screen, SHIFT_VARIANCE)
        if len(self._clicks) > CLICKS_KEPT:
            self._clicks.popleft()
            older, first = pulled(self._before_clicks, doubt, looks[:1], pulls[:1]), self._calibration.model
            self._before_clicks = GazeModel(
                FADING * older.weights + (1 - FADING) * first.weights,
                FADING * older.intercept + (1 - FADING) * first.intercept,
            )
