"""Caches the frequencies and vectors of a history's words, and weighted sums of those vectors.

Only a page's worth of a history changes between summaries, so the sums are updated incrementally.
"""

from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.semantics.table import VectorTable
from dwellmark.summary.terms import language_shares

_ROWS_AT_ONCE = 2048  # bounds memory


class Lexicon:
    def __init__(self, lang: str, table: VectorTable | None) -> None:
        self.table = table
        self.lang = lang
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._words: list[str] = []
        self._shares: Floats = np.zeros(0)
        self._rows: Ints = np.zeros(0, np.int64)
        self._summed: tuple[Floats, Floats] | None = None  # the last weights, and their sums

    def look_up(self, words: Sequence[str]) -> tuple[Floats, Ints]:
        """Each word's share of the language, and its row in the table or -1."""
        common = min(len(words), len(self._words))
        if list(words[:common]) != self._words[:common]:
            self._start_afresh()
        if new := words[len(self._words) :]:
            self._words += new
            self._shares = np.append(self._shares, language_shares(new, self.lang))
            self._rows = np.append(self._rows, self.table.rows_of(new) if self.table else [-1] * len(new))
        return self._shares[: len(words)], self._rows[: len(words)]

    def weighted_sums(self, words: Sequence[str], weights: Floats) -> Floats:
        """For each row of `weights`, the weighted sum of word vectors. A word with none must weigh 0."""
        assert self.table is not None
        self.look_up(words)
        before, sums = self._summed or (weights[:, :0], np.zeros((len(weights), self.table.vectors.shape[1])))
        weights, before = (np.pad(w, ((0, 0), (0, len(self._words) - w.shape[1]))) for w in (weights, before))
        changes, sums = weights - before, sums.copy()
        changed = np.flatnonzero(changes.any(axis=0))
        for first in range(0, len(changed), _ROWS_AT_ONCE):
            chunk = changed[first : first + _ROWS_AT_ONCE]
            sums += changes[:, chunk] @ self.table.vectors[self._rows[chunk]]
        sums[~weights.any(axis=1)] = 0  # clear the rounding errors left by incremental updates
        self._summed = weights, sums
        return sums
