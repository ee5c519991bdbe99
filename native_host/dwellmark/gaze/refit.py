"""Refits a model on a few more looks, some of which are wrong, without losing what the calibration showed.

This is Bayesian ridge regression. A calibration leaves a *doubt*: a square root of the posterior covariance
of the weights, with the intercept last. It summarises the calibration's frames, which are not kept. A *look*
is the features of one fixation. Variances are in units of one look's noise variance.
"""

from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.gaze import layout
from dwellmark.gaze.head import HEAD_DOUBT
from dwellmark.gaze.nuisance import nuisance_moments
from dwellmark.gaze.regression import GazeModel

LEARNED = slice(0, layout.HEAD.stop)  # the features whose weights may change
DOUBT_SIZE = LEARNED.stop + 1

# Prior variances of the weights.
EYES_VARIANCE = 0.01  # times the inverse of the nuisance moments (nuisance.py)
IRIS_VARIANCE = 150.0**2  # more for the iris offset and the opening, which hold in any posture
HEAD_VARIANCE = 0.5  # divided by HEAD_DOUBT squared
INTERCEPT_VARIANCE = 2.0

# A shift that no feature explains, modelled as an AR(1) process over clicks: its variance and correlation.
SHIFT_VARIANCE = 2.0
SHIFT_MEMORY = 0.9

NOISE = 0.03  # one look's standard deviation on each axis, as a share of the screen's diagonal
WRONG_SHARE = 0.2  # the prior share of outliers: looks that may have been anywhere on the screen
ROUNDS = 10


class Refit(NamedTuple):
    model: GazeModel
    pulls: Floats  # each look's dual weight, on each axis


def doubt_after(frames: Floats, looks: Floats) -> Floats:
    """The doubt, lower triangular, after `looks`: rows of mean features at known points.

    `frames` are frames of the same face, from which the nuisance is estimated.
    """
    eyes = EYES_VARIANCE * np.linalg.inv(nuisance_moments(frames))
    eyes[layout.IRIS.start :, layout.IRIS.start :] += IRIS_VARIANCE * np.eye(3)
    covariance = np.diag(np.r_[np.zeros(len(eyes)), HEAD_VARIANCE / HEAD_DOUBT**2, INTERCEPT_VARIANCE])
    covariance[layout.EYES, layout.EYES] = eyes
    centre = frames.mean(axis=0)
    known = _rows(looks - centre)
    shared = known @ covariance
    covariance -= shared.T @ np.linalg.solve(shared @ known.T + np.eye(len(known)), shared)
    doubt = np.linalg.cholesky((covariance + covariance.T) / 2)
    doubt[-1] -= centre[LEARNED] @ doubt[:-1]  # so that it applies to features as they come
    return doubt


def refit(
    model: GazeModel, doubt: Floats, looks: Floats, points: Floats, screen: Floats, shift: float = 0.0
) -> Refit:
    """Updates the model with `looks`, oldest first, that were probably at `points`.

    `shift` is the variance of the unexplained shift; see SHIFT_VARIANCE.
    """
    spread = _rows(looks) @ doubt
    ages = np.arange(len(looks))[::-1]
    kernel = spread @ spread.T + shift * SHIFT_MEMORY ** np.abs(np.subtract.outer(ages, ages))
    misses = points - model.predict(looks)
    pulls = np.linalg.solve(kernel + np.diag(_noises(kernel, misses, screen)), misses)
    moved = pulled(model, doubt, looks, pulls)
    return Refit(GazeModel(moved.weights, moved.intercept + shift * SHIFT_MEMORY**ages @ pulls), pulls)


def pulled(model: GazeModel, doubt: Floats, looks: Floats, pulls: Floats) -> GazeModel:
    change = doubt @ (doubt.T @ (_rows(looks).T @ pulls))
    weights = model.weights.copy()
    weights[LEARNED] += change[:-1]
    return GazeModel(weights, model.intercept + change[-1])


def _rows(features: Floats) -> Floats:
    return np.column_stack([features[:, LEARNED], np.ones(len(features))])


def _noises(kernel: Floats, misses: Floats, screen: Floats) -> Floats:
    """Each look's noise variance: 1 if its leave-one-out residual is plausible, and huge for an outlier."""
    noises = np.ones(len(misses))
    for _ in range(ROUNDS):
        inverse = np.linalg.inv(kernel + np.diag(noises))
        left_out = inverse @ misses / np.diag(inverse)[:, None]
        expected = np.maximum(1 / np.diag(inverse) - noises, 0) + 1
        pixels = expected * NOISE**2 * (screen @ screen)
        if_right = np.exp(-(left_out**2).sum(axis=1) / (2 * pixels)) / (2 * np.pi * pixels)
        odds_against = WRONG_SHARE / screen.prod() / ((1 - WRONG_SHARE) * if_right + 1e-300)
        # Damp the update by half, or two looks that disagree would oscillate.
        noises = 2 / (1 / noises + 1 / (1 + expected * np.minimum(odds_against, 1e4)))
    return noises
