"""Corrects a calibration from a few targets, after the user has shifted in their seat."""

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

# A ridge penalty towards a gain of 1. Targets that spread over this share of the screen's diagonal change the
# gain by half of what they suggest.
_GAIN_PRIOR = 0.1


def touch_up(calibration: Calibration, seen: Sequence[Observation], targets: Sequence[Target]) -> Check:
    """Shifts and scales the model to fit a few targets, and checks it by leave-one-out validation."""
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
