"""The stretches of a document that are judged as one, since no evidence is finer than a paragraph."""

import numpy as np

from dwellmark.arrays import Floats, Ints

_LONGEST_MS = 100_000  # of usual reading time, or 400 words; a longer block is judged in parts


class Paragraphs:
    """Groups words or sentences, given the block and the usual ms of each."""

    def __init__(self, blocks: Ints, usual_ms: Floats) -> None:
        elapsed = np.cumsum(usual_ms) - usual_ms
        part = (elapsed - elapsed[np.searchsorted(blocks, blocks)]) // _LONGEST_MS
        self._of = np.cumsum((np.diff(blocks, prepend=-1) != 0) | (np.diff(part, prepend=0) != 0)) - 1
        self._edges = np.append(0, np.cumsum(np.bincount(self._of, usual_ms)))

    def pace(self, ms: Floats, shortest_ms: float) -> Floats:
        """For each item, its paragraph's time over the usual time.

        A paragraph that usually takes less than `shortest_ms` is widened into its neighbours.
        """
        edges, spent = self._edges, np.append(0, np.cumsum(np.bincount(self._of, ms)))
        margin = (shortest_ms - np.diff(edges)).clip(0) / 2
        first, last = (edges[:-1] - margin).clip(0), (edges[1:] + margin).clip(max=edges[-1])
        within = np.interp(last, edges, spent) - np.interp(first, edges, spent)
        return np.asarray((within / (last - first).clip(1)).clip(0)[self._of])
