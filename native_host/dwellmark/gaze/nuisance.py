"""Nuisance: how eye features vary while gaze does not, estimated by augmenting the calibration's patches.

A calibration sees one pose in one light. Penalising these changes makes the model hold in others.
"""

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.gaze.layout import (
    EYES,
    IRIS,
    OPENING,
    PATCH_HEIGHT,
    PATCH_SIZE,
    PATCH_SPAN,
    PATCH_WIDTH,
    PATCHES,
)

COPIES = 1200  # randomly disturbed patches for each eye
# Standard deviations. Lengths are pixels of a patch, of which an eye is about 19 wide.
SHIFT = 0.25
STRETCH = 0.04
BEND = 0.1
BLUR = 0.5
SHADING = 0.15
RIM_NOISE = 0.015  # more at the rim, where hair, brows and the nose move against the eye
PIXEL_NOISE = 0.007  # a patch has length one
IRIS_NOISE = 0.0015  # eye widths
OPENING_NOISE = 0.012  # eye widths; light and blur move the landmarks more than they move the picture

_Y, _X = np.mgrid[:PATCH_HEIGHT, :PATCH_WIDTH]
_ACROSS, _DOWN = (_X - _X.mean()) / (PATCH_WIDTH / 2), (_Y - _Y.mean()) / (PATCH_WIDTH / 2)
_SMOOTH_FIELDS = np.array([np.ones_like(_ACROSS), _ACROSS, _DOWN, _ACROSS**2, _ACROSS * _DOWN, _DOWN**2])


def nuisance_moments(features: Floats) -> Floats:
    """The second-moment matrix of the nuisance changes, over the EYES part of a feature vector."""
    random = np.random.default_rng(0)
    moments = np.zeros((EYES.stop, EYES.stop))
    noise = PIXEL_NOISE + RIM_NOISE * (_ACROSS**2 + (2 * _DOWN) ** 2) ** 2
    for part in PATCHES:
        patches = features[random.integers(len(features), size=COPIES), part]
        changed, moved = _disturbed(patches.reshape(-1, PATCH_HEIGHT, PATCH_WIDTH), random)
        changed -= changed.mean(axis=1, keepdims=True)
        changed *= (np.linalg.norm(patches, axis=1) / (np.linalg.norm(changed, axis=1) + 1e-9))[:, None]
        changes = changed - patches
        moments[part, part] = changes.T @ changes / COPIES + np.diag(noise.ravel() ** 2)
        # A misplaced eye moves the iris offset too, so the patch can learn to correct it.
        iris_changes = moved * PATCH_SPAN / PATCH_WIDTH / len(PATCHES)
        moments[part, IRIS] = changes.T @ iris_changes / COPIES
        moments[IRIS, part] = moments[part, IRIS].T
        moments[IRIS, IRIS] += iris_changes.T @ iris_changes / COPIES
    moments[IRIS, IRIS] += IRIS_NOISE**2 * np.eye(2)
    moments[OPENING, OPENING] = OPENING_NOISE**2
    return moments


def _disturbed(patches: Floats, random: np.random.Generator) -> tuple[Floats, Floats]:
    """The changed patches, flat, and how far the middle of each has moved."""

    def field(*spreads: float) -> Floats:
        return np.tensordot(random.normal(0, spreads, (len(patches), len(spreads))), _SMOOTH_FIELDS, 1)

    stretch = STRETCH * PATCH_WIDTH / 2
    x, y = (grid + field(SHIFT, stretch, stretch, BEND, BEND, BEND) for grid in (_X, _Y))
    sigmas = np.abs(random.normal(0, BLUR, len(patches))) + 0.01
    blurred = _blurring(sigmas, PATCH_HEIGHT) @ patches @ _blurring(sigmas, PATCH_WIDTH).transpose(0, 2, 1)
    contrast, brightness = 1 + field(*[SHADING] * 6), field(*[SHADING * patches.std()] * 6)
    moved = np.array([_X - x, _Y - y])[:, :, PATCH_HEIGHT // 2, PATCH_WIDTH // 2].T
    return (_sampled(blurred, x, y) * contrast + brightness).reshape(len(patches), -1), moved


def _blurring(sigmas: Floats, size: int) -> Floats:
    gaps = np.subtract.outer(np.arange(size), np.arange(size))
    kernels = np.exp(-0.5 * (gaps / sigmas[:, None, None]) ** 2)
    return np.asarray(kernels / kernels.sum(axis=2, keepdims=True))


def _sampled(patches: Floats, x: Floats, y: Floats) -> Floats:
    """Bilinear interpolation, written out because the host loads neither OpenCV nor SciPy."""
    right, column = np.modf(x.clip(0, PATCH_WIDTH - 1.001))
    down, row = np.modf(y.clip(0, PATCH_HEIGHT - 1.001))
    at = (np.arange(len(patches))[:, None, None] * PATCH_SIZE + row * PATCH_WIDTH + column).astype(int)
    upper, lower = (
        patches.take(i) * (1 - right) + patches.take(i + 1) * right for i in (at, at + PATCH_WIDTH)
    )
    return np.asarray(upper * (1 - down) + lower * down)
