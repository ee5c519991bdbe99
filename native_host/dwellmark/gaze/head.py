"""Fits the weights of the head's pose: from geometry at first, then refined on the recorded frames.

The head hardly moves during a calibration, so the targets cannot teach its weights. But when it does move,
the gaze is mostly fixed, so the right weights are those that keep the estimate still between nearby frames.
"""

from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.gaze import layout
from dwellmark.gaze.nuisance import nuisance_moments
from dwellmark.gaze.regression import GazeModel, fit_model

TARGETS_DIAGONAL_CM = 34  # on a laptop
MAX_FRAMES = 3000  # the most frames that are searched for fixations
PAIR_MS = 200, 400, 600  # frames this far apart are often of one fixation
RESTING = 0.02  # of the targets' diagonal; gaze that moves much more than this has jumped
# Scales the ridge penalty that keeps the head's weights near geometry's. For each feature of layout.HEAD, it
# is the movement over which a plausible error in the weight shifts the estimate by RESTING.
HEAD_DOUBT = np.array([2, 2, 1.5, 1.5, 10, 0.1])
# Strengths of the penalties on changing the weights, each as a number of frame pairs.
PRIOR_PAIRS = 5  # for leaving geometry's weights, where each pair moves by HEAD_DOUBT
TARGET_PAIRS = 1000  # for changing the predictions at the targets
NUISANCE_PAIRS = 100  # for responding to nuisance changes (nuisance.py)
NARROWING = np.geomspace(2.5, 1, 12)  # the outlier threshold in each round, in units of RESTING
STEADIED = slice(0, layout.HEAD.stop)
HEAD_MOVE_CM = 0.7  # less may be the landmarks' noise
# Factors, in x and y, on the weights that geometry predicts, as real faces bear out. The eye patches respond
# to the head's pose too, most of all its pitch, so full weights would count a movement twice.
POSITION_SHARE = 0.5, 0.5
AIM_SHARE = 0.75, 0.5


def fit_with_head(features: Floats, points: Floats, times: Floats, seen: Sequence[Floats]) -> GazeModel:
    """Fits a model to `features` seen at `points`. `seen` holds every frame, taken at `times`."""
    rest = _Rest(times[:MAX_FRAMES], np.array(seen[:MAX_FRAMES]), points)
    prior = _geometry(features, points)
    groups = np.unique(points, axis=0, return_inverse=True)[1].ravel()
    nuisance = nuisance_moments(features)

    def with_eyes(head_weights: Floats) -> GazeModel:
        of_eyes = fit_model(features[:, layout.EYES], points - features @ head_weights, groups, nuisance)
        weights = head_weights.copy()
        weights[layout.EYES] += of_eyes.weights
        return GazeModel(weights, of_eyes.intercept)

    # Fit the head's few weights first: with all weights free, the fit could explain away real saccades.
    head_stiffness, head_weights = PRIOR_PAIRS * np.diag(HEAD_DOUBT**2), prior.copy()
    head_weights[layout.HEAD] += rest.steadying(with_eyes(prior), layout.HEAD, head_stiffness, NARROWING)
    model = with_eyes(head_weights)

    # Then refine all weights, with penalties for moving the fit at the targets, for responding to nuisance
    # changes, and for changing the head's weights.
    stiffness = TARGET_PAIRS * np.cov(features[:, STEADIED].T)
    stiffness[layout.EYES, layout.EYES] += NUISANCE_PAIRS * nuisance
    stiffness[layout.HEAD, layout.HEAD] += head_stiffness
    weights = model.weights.copy()
    weights[STEADIED] += rest.steadying(model, STEADIED, stiffness, np.ones(3))
    return GazeModel(weights, (points - features @ weights).mean(axis=0))


def _geometry(features: Floats, points: Floats) -> Floats:
    """Weights that say how far the gaze moves when the head does and the eyes stay still in it."""
    across = (points[:, 0] - points[:, 0].mean()) @ features[:, layout.IRIS.start]
    pixels_a_cm = np.linalg.norm(np.ptp(points, axis=0)) / TARGETS_DIAGONAL_CM
    to_screen = pixels_a_cm * np.diag([np.sign(across), 1])  # some cameras mirror their picture
    weights = np.zeros((layout.FEATURE_COUNT, 2))
    weights[layout.POSITION], weights[layout.AIM] = to_screen * POSITION_SHARE, to_screen * AIM_SHARE
    return weights


class _Rest:
    """Pairs of frames that are close in time, and so probably of one fixation."""

    def __init__(self, times: Floats, frames: Floats, points: Floats) -> None:
        self._frames = frames
        self._resting = RESTING * np.linalg.norm(np.ptp(points, axis=0))
        earlier = np.tile(np.arange(len(times)), len(PAIR_MS))
        later = np.searchsorted(times, np.add.outer(PAIR_MS, times).ravel()).clip(max=len(times) - 1)
        close = times[later] - times[earlier] < 2 * max(PAIR_MS)
        self._earlier, self._later = earlier[close], later[close]
        # A faster camera gives more pairs but no more movements.
        density = min(1, float(np.median(np.diff(times))) / min(PAIR_MS))
        moves = np.linalg.norm(self._changes(frames[:, layout.POSITION] + frames[:, layout.AIM]), axis=1)
        self._pair_weight = density * moves**2 / (moves**2 + (HEAD_MOVE_CM / 2) ** 2)

    def _changes(self, values: Floats) -> Floats:
        return np.asarray(values[self._later] - values[self._earlier])

    def steadying(self, model: GazeModel, free: slice, stiffness: Floats, jumps: Floats) -> Floats:
        """The change to the `free` weights that keeps the estimate stillest within the pairs.

        It is iteratively reweighted least squares, with `stiffness` as the ridge penalty. Each round
        down-weights moves larger than its entry of `jumps`, in units of RESTING, as saccades.
        """
        moves, steps = self._changes(model.predict(self._frames)), self._changes(self._frames[:, free])
        change = np.zeros((len(stiffness), 2))
        for jump in jumps * self._resting:
            left = ((moves + steps @ change) ** 2).sum(axis=1)
            weighted = steps.T * self._pair_weight / (1 + left / jump**2) ** 2
            change = -np.linalg.solve(weighted @ steps + stiffness, weighted @ moves)
        return change
