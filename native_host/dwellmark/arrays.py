"""Names for the array types in signatures, and two functions on arrays that numpy lacks."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def unit_length(vectors: Floats) -> Floats:
    """L2-normalises along the last axis. Zeros stay zeros."""
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


def sigmoid(log_odds: Floats) -> Floats:
    """The chance that these log-odds stand for, computed without overflow."""
    return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))
