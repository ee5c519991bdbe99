"""Nearest words by cosine similarity."""

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.semantics.table import VectorTable

_CANDIDATES_AT_ONCE = 4096  # bounds memory


def nearest(table: VectorTable, queries: Ints, candidates: Ints, count: int) -> tuple[Ints, Floats]:
    """Each query's `count` nearest candidates, unordered: indexes into `candidates`, and similarities."""
    wanted = table.vectors[queries]
    best = np.zeros((len(queries), 0), dtype=np.int64)
    closeness = np.zeros((len(queries), 0), dtype=np.float32)
    for first in range(0, len(candidates), _CANDIDATES_AT_ONCE):
        chunk = np.arange(first, min(len(candidates), first + _CANDIDATES_AT_ONCE))
        closeness = np.hstack((closeness, wanted @ table.vectors[candidates[chunk]].T))
        best = np.hstack((best, np.broadcast_to(chunk, (len(queries), len(chunk)))))
        if best.shape[1] > count:
            kept = np.argpartition(-closeness, count - 1, axis=1)[:, :count]
            best, closeness = np.take_along_axis(best, kept, 1), np.take_along_axis(closeness, kept, 1)
    return best, closeness
