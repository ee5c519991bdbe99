"""Ridge regression from eye features to a point on the screen."""

from dataclasses import dataclass

import numpy as np

from dwellmark.arrays import Floats, Ints

# Ridge penalties to try, per frame, on features whitened by the nuisance moments. None is small, because
# validation within one calibration cannot reveal overfitting to its pose and light.
PENALTIES = np.array([5.0, 50.0, 500.0])
MAX_GAIN = 1.5  # the most that the weights are scaled up to undo the penalty's shrinkage


@dataclass(frozen=True)
class GazeModel:
    weights: Floats  # features x 2
    intercept: Floats

    def predict(self, features: Floats) -> Floats:
        return features @ self.weights + self.intercept


class Ridge:
    """Ridge regression by one SVD, from which the fit and its validation follow for any penalty."""

    def __init__(self, features: Floats, points: Floats) -> None:
        self._feature_mean = features.mean(axis=0, dtype=np.float64)
        self._point_mean = points.mean(axis=0)
        self._points = points - self._point_mean
        self._u, self._s, self._vt = np.linalg.svd(features - self._feature_mean, full_matrices=False)
        self._projected = self._u.T @ self._points

    def model(self, penalty: float) -> GazeModel:
        gains = self._s / (self._s**2 + penalty)
        weights = self._vt.T @ (gains[:, None] * self._projected)
        return GazeModel(weights, self._point_mean - self._feature_mean @ weights)

    def held_out_residuals(self, penalty: float, groups: Ints) -> Floats:
        """Leave-one-group-out residuals in closed form: (I - H)^-1 r on the group's hat-matrix block."""
        shrunk = self._u * (self._s**2 / (self._s**2 + penalty))
        residuals: Floats = self._points - shrunk @ self._projected
        for group in np.unique(groups):
            rows = np.flatnonzero(groups == group)
            hat = shrunk[rows] @ self._u[rows].T + 1 / len(groups)
            residuals[rows] = np.linalg.solve(np.eye(len(rows)) - hat, residuals[rows])
        return residuals


def fit_model(features: Floats, points: Floats, groups: Ints, nuisance: Floats) -> GazeModel:
    """Fits ridge regression, choosing the penalty by leave-one-target-out cross-validation.

    Leaving out single frames would leak, since the frames of one target are near copies.
    """
    whitening = np.linalg.inv(np.linalg.cholesky(nuisance)).T
    ridge = Ridge(features @ whitening, points)

    def held_out_error(penalty: float) -> float:
        return float(np.linalg.norm(ridge.held_out_residuals(penalty, groups), axis=1).mean())

    shrunk = ridge.model(min((PENALTIES * len(points)).tolist(), key=held_out_error))
    weights = whitening @ shrunk.weights
    # The penalty pulls every estimate towards the middle of the screen; stretch them back.
    wanted = points - points.mean(axis=0)
    reach = (wanted * (features @ weights)).sum(axis=0) / ((wanted**2).sum(axis=0) + 1e-9)
    weights /= np.maximum(reach, 1 / MAX_GAIN)
    return GazeModel(weights, points.mean(axis=0) - features.mean(axis=0) @ weights)
