"""Greedy selection of units, with penalties for repeats and crowding. A longer summary only adds picks."""

from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.concurrency import checkpoint, paced
from dwellmark.semantics.encoder import MEANING
from dwellmark.summary.article import Article, Vectors
from dwellmark.summary.units import Unit

# Cosine ranges over which the repeat penalty rises from nothing to all of _REPEAT_PENALTY.
_BY_WORDS, _BY_MEANING = (0.55, 0.92), (0.8, 1.0)
_REPEAT_PENALTY = 20.0
_SECTION_PENALTY = 0.5  # for the rest of a section, once it has a pick
_NEIGHBOUR_PENALTY = 0.1
_STRETCHES = 20  # the neighbour penalty decays over 1 / _STRETCHES of the article
_LONGEST_STRETCH = 10  # sentences; a cap on that distance
# Comparing a picked sentence with all the others takes a pass over the article. Only this many picked
# sentences are compared, which keeps the time linear in the article's length.
_MOST_COMPARED = 1000


class Selection:
    """`units` hold all the sentences in order. `crowding`, from 0 to 1, is how hard picks are spread out."""

    def __init__(
        self, article: Article, vectors: Vectors | None, units: Sequence[Unit], crowding: float
    ) -> None:
        self.chosen: list[int] = []
        self._terms, self._units, self._crowding = article.terms, units, crowding
        self._sizes = np.array([len(unit.sentences) for unit in units])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._sections = article.outline.spread(article.outline.sections + 1.0)[self._starts]
        self._covered: set[float] = set()
        self._reach = max(1, min(self._terms.sentence_count / _STRETCHES, _LONGEST_STRETCH))
        self._encoded = article.outline.sentences[vectors.rows if vectors else slice(0)]
        self._meanings = vectors.values[:, MEANING] if vectors else None
        self._costs = np.zeros(len(units))
        self._repeats = np.zeros(self._terms.sentence_count)  # from 0 to 1
        self._left_to_compare = _MOST_COMPARED

    def add_best(self, scores: Floats) -> None:
        checkpoint()
        best = int(np.argmax(self._worth(scores)))
        self.chosen.append(best)
        self._costs[best] = np.inf
        self._crowd(best)
        for sentence in paced(self._units[best].sentences[: self._left_to_compare], 20):
            self._note_repeats(sentence)
            self._left_to_compare -= 1

    def fill(self, scores: Floats, count: int) -> None:
        """Adds the best until there are `count`."""
        while len(self.chosen) < count and self._left_to_compare:
            self.add_best(scores)
        if len(self.chosen) < count:
            worth = self._worth(scores)
            worth -= _REPEAT_PENALTY * self._are_copies(np.argsort(-worth, kind="stable").tolist())
            self.chosen += np.argsort(-worth, kind="stable")[: count - len(self.chosen)].tolist()

    def _worth(self, scores: Floats) -> Floats:
        repeats = self._repeats
        if len(self._units) < len(repeats):
            repeats = np.add.reduceat(repeats, self._starts) / self._sizes
        return np.asarray(scores - self._costs - _REPEAT_PENALTY * repeats * repeats * repeats)

    def _are_copies(self, order: list[int]) -> Bools:
        """For each unit, whether one that comes earlier in the order has the same lemmas."""
        terms, seen, copies = self._terms, set(), np.zeros(len(order), bool)
        for index in paced(order, 2000):
            held = self._units[index].sentences
            lemmas = terms.lemma[terms.entries_of(held[0]).start : terms.entries_of(held[-1]).stop].tobytes()
            copies[index] = lemmas in seen
            seen.add(lemmas)
        return copies

    def _crowd(self, pick: int) -> None:
        starts, reach, section = self._starts, self._reach, self._sections[pick]
        near = slice(*np.searchsorted(starts, (starts[pick] - 4 * reach, starts[pick] + 4 * reach)))
        self._costs[near] += (
            self._crowding * _NEIGHBOUR_PENALTY * np.exp(-np.abs(starts[near] - starts[pick]) / reach)
        )
        if section not in self._covered:
            self._covered.add(section)
            self._costs[self._sections == section] += self._crowding * _SECTION_PENALTY

    def _note_repeats(self, sentence: int) -> None:
        repeats = _ramp(self._terms.similarity_to(sentence), _BY_WORDS)
        if self._meanings is not None and sentence in self._encoded:
            cosines = self._meanings @ self._meanings[np.searchsorted(self._encoded, sentence)]
            repeats[self._encoded] = np.maximum(repeats[self._encoded], _ramp(cosines, _BY_MEANING))
        np.maximum(self._repeats, repeats, out=self._repeats)


def _ramp(cosines: Floats, bounds: tuple[float, float]) -> Floats:
    """Maps cosines linearly so that the bounds become 0 and 1. Capped at 1, but may be negative."""
    return np.minimum(1, (cosines - bounds[0]) / (bounds[1] - bounds[0]))
