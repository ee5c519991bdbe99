"""What a reader's history says about any word, read before or not."""

from functools import cached_property

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.history import History
from dwellmark.attention.reading import COUNT
from dwellmark.semantics.table import VectorTable
from dwellmark.summary.terms import Terms

_HALF_TRUSTED_WORDS = 40


class Interests:
    def __init__(self, history: History, table: VectorTable | None) -> None:
        self.history = history
        self.table = table

    @cached_property
    def _read(self) -> Floats:
        return np.asarray(sum(values[:, COUNT] for values in self.history.faded.values()))

    @property
    def trust(self) -> float:
        return float(self._read.sum() / (self._read.sum() + _HALF_TRUSTED_WORDS))

    def of_words(self, terms: Terms) -> Floats:
        """How close each lemma is to the mean of what was read; without vectors, whether it was read."""
        rows = np.array([self.history.rows.get(lemma, -1) for lemma in terms.lemmas], dtype=np.int64)
        interest = 0.1 * np.log1p(np.append(self._read, 0)[rows])
        if self.table is not None and self._read.any():
            known, own = self.table.rows_of(self.history.words), self.table.rows_of(terms.lemmas)
            mean = np.sqrt(self._read[known >= 0]) @ self.table.vectors[known[known >= 0]]
            mean = mean / (np.linalg.norm(mean) + 1e-9)
            interest[own >= 0] += self.table.vectors[own[own >= 0]] @ mean
        return np.asarray(interest)
