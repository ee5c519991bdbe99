"""What a reader's history says about any word, read before or not.

Each kind of evidence gives a direction among the word vectors, and a word scores by how far it lies along
them. That is linear, so ranking needs no search for neighbours, and a score splits exactly by the words
behind it.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.attention.history import KINDS, History
from dwellmark.attention.reading import COUNT, LEAN, Kind
from dwellmark.semantics.table import VectorTable
from dwellmark.summary.lexicon import Lexicon
from dwellmark.summary.terms import Terms
from dwellmark.summary.word_interest import (
    WordEvidence,
    occurrences_read,
    specificity,
    word_evidence,
)

# For each kind: the most that it may spread the language's words, in deviations of the generic score, and the
# occurrences that earn it half of that variance.
_TRUST: dict[Kind, tuple[float, float]] = {
    "gaze": (6.0, 2000),
    "visible": (3.2, 500),
    "selected": (2.5, 50),
    "feedback": (3.0, 40),
}
# Lingering keeps its measured size, so a reader who is equally slow on everything gets no direction from it.
_SPREAD_PER_LOG_PACE = 120
_SAME_WORD_GAIN = 3.0
_SAME_WORD_GAIN_WITH_VECTOR = 0.3  # the directions already hold most of it
_CANDIDATE_CAUSES = 1000
_CAUSES_TRIED = 60
_LEAST_CAUSE_STRENGTH = 0.5  # a weaker word is no interest that the reader would own to
_LEAST_CAUSE_COSINE = 0.38  # to some word of the pick; below it a reader would not see the likeness


class Cause(NamedTuple):
    word: str
    exact: bool
    source: Kind


class _Space(NamedTuple):
    usual: Floats  # the mean vector of the language
    whitening: Floats  # plays down the few directions in which all text varies


@lru_cache(maxsize=3)
def _space_of(table: VectorTable) -> _Space:
    weights = (table.shares * specificity(table.shares)).astype(np.float32)
    ridge = np.eye(len(table.covariance)) * np.trace(table.covariance) / len(table.covariance)
    return _Space(
        weights @ table.vectors / weights.sum(), np.linalg.inv(table.covariance + ridge).astype(np.float32)
    )


class Interests:
    def __init__(self, history: History, lexicon: Lexicon) -> None:
        self.history = history
        self.table = lexicon.table
        self._lexicon = lexicon

    @cached_property
    def kinds(self) -> list[Kind]:
        """Those of which the history holds anything."""
        return [kind for kind in KINDS if self.history.faded[kind][:, COUNT].any()]

    def of_words(self, terms: Terms) -> Floats:
        """A score for each lemma. 0 is no evidence."""
        if not self.kinds:
            return np.zeros(len(terms.lemmas))
        known = self._rows_in_history(terms.lemmas)
        scores = _SAME_WORD_GAIN * np.append(self._strengths, 0)[known]
        if self.table is not None:
            rows = self.table.rows_of(terms.lemmas)
            scores[rows >= 0] *= _SAME_WORD_GAIN_WITH_VECTOR / _SAME_WORD_GAIN
            scores[rows >= 0] += self.table.vectors[rows[rows >= 0]] @ self._model[1]
        return np.where(self._is_muted(known), 0, scores)

    def cause(self, lemmas: list[str], weights: Floats) -> Cause | None:
        """The interest that adds most to the weighted sum of these lemmas' scores, if any is akin to them."""
        known = self._rows_in_history(lemmas)
        weights = weights * ~self._is_muted(known)
        own, gains = known[known >= 0], np.full(len(lemmas), _SAME_WORD_GAIN)
        related, through_vectors = np.zeros(0, np.int64), np.zeros(0)
        if self.table is not None:
            rows = self.table.rows_of(lemmas)
            gains[rows >= 0] = _SAME_WORD_GAIN_WITH_VECTOR
            vectors, (candidates, theirs) = self.table.vectors[rows[rows >= 0]], self._candidates
            pull = _space_of(self.table).whitening @ (weights[rows >= 0].astype(np.float32) @ vectors)
            pulled = self._model[0][candidates] * (theirs @ pull)
            best = np.argpartition(-pulled, min(_CAUSES_TRIED, len(pulled)) - 1)[:_CAUSES_TRIED]
            akin = best[(theirs[best] @ vectors.T).max(axis=1, initial=0) >= _LEAST_CAUSE_COSINE]
            related, through_vectors = candidates[akin], pulled[akin]
        causes, place = np.unique(np.concatenate((own, related)), return_inverse=True)
        added = np.concatenate(((weights * gains)[known >= 0] * self._strengths[own], through_vectors))
        totals = np.bincount(place, added, len(causes)) * (self._strengths[causes] >= _LEAST_CAUSE_STRENGTH)
        if not (totals > 0).any():
            return None
        row = int(causes[totals.argmax()])
        return Cause(self.history.words[row], row in own, self._evidence.source(row))

    def _is_muted(self, rows: Ints) -> Bools:
        return self.history.muted[rows] & (rows >= 0)

    def _rows_in_history(self, lemmas: list[str]) -> Ints:
        return np.array([self.history.rows.get(lemma, -1) for lemma in lemmas], dtype=np.int64)

    @cached_property
    def _shares(self) -> Floats:
        return self._lexicon.look_up(self.history.words)[0]

    @cached_property
    def _evidence(self) -> WordEvidence:
        return word_evidence(self.history, self._shares)

    @cached_property
    def _strengths(self) -> Floats:
        return self._evidence.total()

    @cached_property
    def _rows_in_table(self) -> Ints:
        return self._lexicon.look_up(self.history.words)[1]

    @cached_property
    def _model(self) -> tuple[Floats, Floats]:
        """Each known word's weight in the direction of interest, and that direction."""
        assert self.table is not None
        space, faded = _space_of(self.table), self.history.faded
        worth = specificity(self._shares) * ~self.history.muted * (self._rows_in_table >= 0)
        met = {kind: faded[kind][:, COUNT].clip(0) for kind in KINDS} | {
            "visible": occurrences_read(self.history)
        }
        pulls = met | {kind: faded[kind][:, LEAN] for kind in KINDS if kind in ("gaze", "feedback")}
        weights = np.array([pulls[kind] * worth for kind in KINDS], dtype=np.float32)
        sums = self._lexicon.weighted_sums(self.history.words, weights) - np.outer(
            weights.sum(axis=1), space.usual
        )
        directions = sums @ space.whitening
        spreads = np.sqrt(((directions @ self.table.covariance) * directions).sum(axis=1).clip(1e-12))
        scales = np.zeros(len(KINDS))
        for index, kind in enumerate(KINDS):
            (most, half), occurrences = _TRUST[kind], float(met[kind] @ worth)
            scales[index] = most * np.sqrt(occurrences / (occurrences + half)) / spreads[index]
            if kind == "gaze":
                scales[index] = min(scales[index], _SPREAD_PER_LOG_PACE / (occurrences + half))
        return scales @ weights, (scales @ directions).astype(np.float32)

    @cached_property
    def _candidates(self) -> tuple[Ints, Floats]:
        """The interests with most weight in the direction, and their vectors."""
        assert self.table is not None
        weights = self._model[0] * (self._strengths >= _LEAST_CAUSE_STRENGTH)
        rows = np.flatnonzero(weights > 0)
        rows = rows[np.argsort(-weights[rows])[:_CANDIDATE_CAUSES]]
        return rows, self.table.vectors[self._rows_in_table[rows]]
