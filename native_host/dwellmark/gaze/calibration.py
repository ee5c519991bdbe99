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
from dwellmark.gaze.regression import GazeModel
from dwellmark.gaze.sample import GazeSample

# Eyes need time to reach a new target, so its first frames are dropped.
SETTLE_SHARE = 1 / 3
MAX_SETTLE_MS = 600
MAX_FRAMES_PER_POINT = 40
MIN_FIT_POINTS = 4
MIN_CHECK_POINTS = 3
# A calibration must remove at least a quarter of the error of always guessing the centre.
MAX_SHARE_OF_GUESS = 0.75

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

    def locate(self, seen: Observation) -> GazeSample:
        x, y = self.model.predict(seen.features).tolist()
        return GazeSample(seen.t, x, y, self.offset_x, self.offset_y, self.scatter)


class Check(NamedTuple):
    calibration: Calibration
    beats_guessing: bool
    estimates: dict[Point, Point]  # target: mean estimate


def features_by_point(
    seen: Sequence[Observation], targets: Sequence[Target], at_least: int
) -> dict[Point, Floats]:
    """The frames in which the eyes rested on each point. `seen` is in order of time."""
    times = [observation.t for observation in seen]
    resting: defaultdict[Point, list[int]] = defaultdict(list)
    for start, end, x, y in targets:
        settled = start + min((end - start) * SETTLE_SHARE, MAX_SETTLE_MS)
        frames = range(bisect_left(times, settled), bisect_left(times, end))
        if frames:
            resting[x, y].extend(_thinned(frames))
    if len(resting) < at_least:
        raise DwellmarkError(
            f"Eyes were seen at only {len(resting)} of the targets, and at least {at_least} are needed. "
            "The face must be in view of the camera and lit from the front."
        )
    return {point: np.array([seen[i].features for i in _thinned(rows)]) for point, rows in resting.items()}


def _thinned(frames: Sequence[int]) -> Sequence[int]:
    return frames[:: -(-len(frames) // MAX_FRAMES_PER_POINT)]


def fit_to_targets(seen: Sequence[Observation], targets: Sequence[Target]) -> GazeModel:
    """Frames outside the targets count too: they show how the eyes answer the head's movements."""
    by_point = features_by_point(seen, targets, MIN_FIT_POINTS)
    points = np.repeat(np.array(list(by_point), float), [len(rows) for rows in by_point.values()], axis=0)
    times, unlabelled = np.array([o.t for o in seen]), [o.features for o in seen]
    return fit_with_head(np.concatenate(list(by_point.values()), dtype=float), points, times, unlabelled)


def check_on_targets(
    model: GazeModel, seen: Sequence[Observation], targets: Sequence[Target], width: float, height: float
) -> Check:
    by_point = features_by_point(seen, targets, MIN_CHECK_POINTS)
    points = np.array(list(by_point), float)
    misses = [model.predict(rows) - point for point, rows in by_point.items()]
    return judge(model, points, misses, width, height)


def judge(model: GazeModel, points: Floats, misses: Sequence[Floats], width: float, height: float) -> Check:
    """`misses` has, for each point that the model was not fitted to, a row of x, y for each frame."""
    biases = np.array([miss.mean(axis=0) for miss in misses])
    jitter = np.concatenate([miss - bias for miss, bias in zip(misses, biases, strict=True)])

    error = float(np.median(np.linalg.norm(np.concatenate(misses), axis=1)))
    guess_error = float(np.median(np.linalg.norm(points - (width / 2, height / 2), axis=1)))
    offset_x, offset_y = np.abs(biases).mean(axis=0).tolist()
    scatter = float(np.sqrt((jitter**2).sum(axis=1).mean()))
    return Check(
        Calibration(model, width, height, error, offset_x, offset_y, scatter),
        beats_guessing=error <= MAX_SHARE_OF_GUESS * guess_error,
        estimates={(a, b): (x, y) for a, b, x, y in np.hstack((points, points + biases)).tolist()},
    )
