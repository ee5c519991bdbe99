"""From the targets that were shown and the frames that were seen to a model and its measured error."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.errors import DwellmarkError
from dwellmark.gaze.head import fit_with_head
from dwellmark.gaze.refit import doubt_after
from dwellmark.gaze.regression import GazeModel

# Eyes need time to reach a new target, so its first frames are dropped.
SETTLE_SHARE = 1 / 3
MAX_SETTLE_MS = 600
MAX_FRAMES_PER_POINT = 40
MIN_FIT_POINTS = 4
MIN_CHECK_POINTS = 3
# On each axis, a calibration must remove at least a quarter of the error of always guessing the centre.
MAX_SHARE_OF_GUESS = 0.75
# That guess's error on each axis, as a share of the screen, is clipped to this range. The top is its value
# for evenly spread looks; the bottom matters for targets that lie in one row.
GUESS_ERROR = 0.25
LEAST_GUESS_ERROR = 0.05

Point = tuple[float, float]


class Target(NamedTuple):
    start: float  # ms, on the clock of the frames
    end: float
    x: float
    y: float


class Observation(NamedTuple):
    """A frame in which open eyes were seen."""

    t: float
    features: Floats


@dataclass(frozen=True)
class Calibration:
    model: GazeModel
    width: float  # of the screen; all lengths are device pixels
    height: float
    error: float  # median distance on targets that the model was not fitted to
    offset_x: float
    offset_y: float
    scatter: float
    doubt: Floats | None = None  # a square root of the weights' covariance (refit.py); may be missing


class Fit(NamedTuple):
    model: GazeModel
    doubt: Floats


class Check(NamedTuple):
    calibration: Calibration
    beats_guessing: bool  # on both axes
    axis_errors: Point  # medians, as shares of the width and the height
    estimates: dict[Point, Point]  # target: mean estimate


def settled_frames(seen: Sequence[Observation], start: float, end: float) -> range:
    """The indexes of the frames after the eyes had reached what was shown. `seen` is in order of time."""
    settled = start + min((end - start) * SETTLE_SHARE, MAX_SETTLE_MS)
    return range(*(bisect_left(seen, t, key=lambda observation: observation.t) for t in (settled, end)))


def features_by_point(
    seen: Sequence[Observation], targets: Sequence[Target], at_least: int
) -> dict[Point, Floats]:
    """The frames in which the eyes rested on each point. `seen` is in order of time."""
    resting: defaultdict[Point, list[int]] = defaultdict(list)
    for start, end, x, y in targets:
        if frames := settled_frames(seen, start, end):
            resting[x, y].extend(_thinned(frames))
    if len(resting) < at_least:
        raise DwellmarkError(
            f"Eyes were seen at only {len(resting)} of the targets, and at least {at_least} are needed. "
            "The face must be in view of the camera and lit from the front."
        )
    return {point: np.array([seen[i].features for i in _thinned(rows)]) for point, rows in resting.items()}


def _thinned(frames: Sequence[int]) -> Sequence[int]:
    return frames[:: -(-len(frames) // MAX_FRAMES_PER_POINT)]


def fit_to_targets(seen: Sequence[Observation], targets: Sequence[Target]) -> Fit:
    """Fits a model. Frames between targets help to fit the head's weights; those after the last do not."""
    by_point = features_by_point(seen, targets, MIN_FIT_POINTS)
    points = np.repeat(np.array(list(by_point), float), [len(rows) for rows in by_point.values()], axis=0)
    frames = np.concatenate(list(by_point.values()), dtype=float)
    end = max(target.end for target in targets)
    so_far = [observation for observation in seen if observation.t < end]
    model = fit_with_head(frames, points, np.array([o.t for o in so_far]), [o.features for o in so_far])
    return Fit(model, doubt_after(frames, np.array([rows.mean(axis=0) for rows in by_point.values()], float)))


def check_on_targets(
    model: GazeModel, seen: Sequence[Observation], targets: Sequence[Target], width: float, height: float
) -> Check:
    by_point = features_by_point(seen, targets, MIN_CHECK_POINTS)
    points = np.array(list(by_point), float)
    misses = [model.predict(rows) - point for point, rows in by_point.items()]
    return judge(model, points, misses, width, height)


def judge(model: GazeModel, points: Floats, misses: Sequence[Floats], width: float, height: float) -> Check:
    """Measures the error. `misses` has, for each held-out point, a row of x, y errors for each frame."""
    biases = np.array([miss.mean(axis=0) for miss in misses])
    jitter = np.concatenate([miss - bias for miss, bias in zip(misses, biases, strict=True)])

    error = float(np.median(np.linalg.norm(np.concatenate(misses), axis=1)))
    screen = np.array([width, height])
    errors = np.median(np.abs(np.concatenate(misses)), axis=0) / screen
    guesses = np.median(np.abs(points / screen - 0.5), axis=0).clip(LEAST_GUESS_ERROR, GUESS_ERROR)
    offset_x, offset_y = np.abs(biases).mean(axis=0).tolist()
    scatter = float(np.sqrt((jitter**2).sum(axis=1).mean()))
    return Check(
        Calibration(model, width, height, error, offset_x, offset_y, scatter),
        beats_guessing=bool((errors <= MAX_SHARE_OF_GUESS * guesses).all()),
        axis_errors=(float(errors[0]), float(errors[1])),
        estimates={(a, b): (x, y) for a, b, x, y in np.hstack((points, points + biases)).tolist()},
    )
