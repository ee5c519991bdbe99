"""Equation 1 of Xu, Jiang and Lau (2009): a Gaussian kernel shares each gaze sample among the words shown."""

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.boxes import Boxes

_PAIRS_AT_ONCE = 500_000  # of a sample and a word; bounds memory


def kernel_attention(boxes: Boxes, points: Floats, sigma_x: float, sigma_y: float) -> Floats:
    """Each word's kernel sum over the points (rows of x, y). The sigmas are the mean word's size."""
    attention = np.zeros(len(boxes.words))
    step = max(1, _PAIRS_AT_ONCE // max(1, len(attention)))
    for first in range(0, len(points), step):
        x, y = points[first : first + step].T[:, :, None]
        exponent = (boxes.x - x) ** 2 / (2 * sigma_x**2) + (boxes.y - y) ** 2 / (2 * sigma_y**2)
        attention += np.exp(-np.minimum(exponent, 50)).sum(axis=0)  # exp is slow where it underflows
    return attention
