"""Refines MediaPipe's iris centre, which light and blur pull aside, from the picture itself."""

from functools import cache

import cv2
import numpy as np
from cv2.typing import MatLike

from dwellmark.arrays import Floats

VIEW = 40  # pixels, for one eye width
RADIUS = 0.22  # eye widths
SEARCH = 4  # pixels of the view, each way
PEAK = 0.15  # the centre is a weighted mean of the positions whose score is in this top share of the range


def gray_view(image: MatLike, centre: Floats, step: Floats, size: tuple[int, int]) -> MatLike:
    """A grey affine crop around `centre`. `step`'s columns are the image offsets of one pixel in x and y."""
    to_image = np.column_stack([step, centre - step @ (np.array(size) - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    view = cv2.warpAffine(image, to_image, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.cvtColor(view.astype(np.float32), cv2.COLOR_BGR2GRAY)


def iris_centre(image: MatLike, guess: Floats, axes: Floats) -> Floats:
    """Where a ring best fits the edge from iris to white, to a fraction of a pixel."""
    step = axes / VIEW
    view = np.log(cv2.GaussianBlur(gray_view(image, guess, step, (VIEW, VIEW)), (0, 0), 1) + 10.0)
    fit = np.asarray(cv2.matchTemplate(view, _ring(), cv2.TM_CCORR), float)
    weights = np.maximum(fit - fit.max() + PEAK * np.ptp(fit), 1e-9) ** 2
    offsets = np.arange(-SEARCH, SEARCH + 1)
    return np.asarray(
        guess + step @ (np.array([weights.sum(axis=0), weights.sum(axis=1)]) @ offsets) / weights.sum()
    )


@cache
def _ring() -> Floats:
    y, x = np.indices((VIEW - 2 * SEARCH,) * 2) - (VIEW - 1) / 2 + SEARCH
    radius = np.hypot(x, y)
    beyond = (radius - RADIUS * VIEW) / 1.5
    uncovered = np.exp(-(((np.arctan2(y, abs(x)) - 0.25) / 0.6) ** 4))  # the lids hide the top and the bottom
    return np.asarray(beyond * np.exp(-(beyond**2) / 2) * uncovered / radius, np.float32)
