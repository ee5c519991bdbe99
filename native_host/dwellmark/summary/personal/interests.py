"""What a user's history says about any word, read before or not.

Each kind of evidence gives a direction in word-vector space: the weighted sum of its words' centred vectors,
whitened. A word scores by its dot product with them, so ranking needs no nearest-neighbour search.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.attention.history import KINDS, History
from dwellmark.attention.reading import COUNT, LEAN, RATED, Kind
from dwellmark.concurrency import lazy, paced
from dwellmark.semantics.table import VectorTable
from dwellmark.summary.keywords.subjects import SUBJECT, subject_scores
from dwellmark.summary.personal.lexicon import Lexicon
from dwellmark.summary.personal.word_interest import (
    WordEvidence,
    occurrences_read,
    specificity,
    word_evidence,
)

# For each kind of evidence: the cap on its scores' standard deviation over all words, in units of the generic
# score; and the number of word occurrences at which it reaches half of the capped variance.
_TRUST: dict[Kind, tuple[float, float]] = {
    "gaze": (6.0, 2000),
    "visible": (5.0, 500),
    "selected": (3.5, 50),
    RATED: (4.0, 40),
}
# A further cap on gaze, in score per unit of mean log pace. Gaze is not scaled up beyond its measured size,
# so a user who is equally slow on everything gets no direction from it.
_SPREAD_PER_LOG_PACE = 120
_SAME_WORD_GAIN = 3.0  # weight of the evidence on the word itself, for a word with no vector
_SAME_WORD_GAIN_WITH_VECTOR = 0.3  # lower for a word with a vector, since the directions hold most of it
_CANDIDATE_CAUSES = 1000  # a cause (the interest shown as a pick's reason) is sought among this many words
_CAUSES_TRIED = 20
_LEAST_CAUSE_STRENGTH = 0.6  # the user would not recognise a weaker word as an interest
_LEAST_CAUSE_COSINE = 0.45  # to a subject word of the pick; below it a user would not see the likeness


class Cause(NamedTuple):
    word: str
    exact: bool
    source: Kind


class _Space(NamedTuple):
    usual: Floats  # the mean vector of the language
    # The ridge-regularised inverse covariance; it damps directions in which all text varies.
    whitening: Floats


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

    @lazy
    def kinds(self) -> list[Kind]:
        """The kinds of evidence that the history holds."""
        return [kind for kind in KINDS if self.history.faded[kind][:, COUNT].any()]

    def of_words(self, lemmas: list[str], shares: Mapping[Kind, float]) -> Floats:
        """A score for each lemma, where 0 is no evidence. `shares` says how far each kind counts."""
        if not any(shares[kind] for kind in self.kinds):
            return np.zeros(len(lemmas))
        known = self._rows_in_history(lemmas)
        scores = _SAME_WORD_GAIN * np.append(self._strengths(shares), 0)[known]
        if self.table is not None:
            rows = self.table.rows_of(lemmas)
            direction = np.array([shares[kind] for kind in KINDS], np.float32) @ self._directions
            scores[rows >= 0] *= _SAME_WORD_GAIN_WITH_VECTOR / _SAME_WORD_GAIN
            scores[rows >= 0] += self.table.vectors[rows[rows >= 0]] @ direction
        return np.where(self.are_muted(lemmas), 0, scores)

    def are_interests(self, lemmas: list[str]) -> Bools:
        """Whether each lemma is itself one that the user keeps meeting or choosing."""
        return np.append(self._evidence.total(), 0)[self._rows_in_history(lemmas)] >= _LEAST_CAUSE_STRENGTH

    def are_muted(self, lemmas: list[str]) -> Bools:
        return np.append(self.history.muted, False)[self._rows_in_history(lemmas)]

    def causes(self, picks: list[list[str]], shares: Mapping[Kind, float]) -> list[Cause | None]:
        """For each pick's lemmas, the interest to show as the reason: a strong one, close to its subjects."""
        if not picks or not self.kinds:
            return [None] * len(picks)
        strengths = self._strengths(shares)
        strongest = np.argsort(-strengths)[:_CANDIDATE_CAUSES]
        in_table = self._lexicon.look_up(self.history.words)[1]
        related = strongest[(strengths[strongest] >= _LEAST_CAUSE_STRENGTH) & (in_table[strongest] >= 0)]
        vectors = self.table.vectors[in_table[related]] if self.table else None
        return [self._cause(lemmas, strengths, related, vectors) for lemmas in paced(picks, 10)]

    def _cause(
        self, lemmas: list[str], strengths: Floats, related: Ints, vectors: Floats | None
    ) -> Cause | None:
        lang = self._lexicon.lang
        is_subject = (subject_scores(lemmas, lang) >= SUBJECT) & ~self.are_muted(lemmas)
        subjects = [lemma for lemma, is_kept in zip(lemmas, is_subject, strict=True) if is_kept]
        own = self._rows_in_history(subjects)
        likeness = {row: 1.0 for row in own[own >= 0].tolist() if strengths[row] >= _LEAST_CAUSE_STRENGTH}
        if self.table is not None and vectors is not None:
            rows = self.table.rows_of(subjects)
            cosines = (vectors @ self.table.vectors[rows[rows >= 0]].T).max(axis=1, initial=0)
            akin = np.flatnonzero(cosines >= _LEAST_CAUSE_COSINE)[:_CAUSES_TRIED]
            akin = akin[subject_scores([self.history.words[row] for row in related[akin]], lang) >= SUBJECT]
            likeness = dict(zip(related[akin].tolist(), cosines[akin].tolist(), strict=True)) | likeness
        if not likeness:
            return None
        row = max(likeness, key=lambda row: strengths[row] * likeness[row] ** 2)
        return Cause(self.history.words[row], row in own, self._evidence.source(row))

    def _rows_in_history(self, lemmas: list[str]) -> Ints:
        return np.array([self.history.rows.get(lemma, -1) for lemma in lemmas], dtype=np.int64)

    def _strengths(self, shares: Mapping[Kind, float]) -> Floats:
        return np.asarray(sum(shares[kind] * self._evidence.of(kind) for kind in KINDS))

    @lazy
    def _evidence(self) -> WordEvidence:
        return word_evidence(self.history, self._lexicon.look_up(self.history.words)[0])

    @lazy
    def _directions(self) -> Floats:
        """A direction in word-vector space for each kind of evidence, scaled as _TRUST allows."""
        assert self.table is not None
        space, faded = _space_of(self.table), self.history.faded
        frequencies, in_table = self._lexicon.look_up(self.history.words)
        worth = specificity(frequencies) * ~self.history.muted * (in_table >= 0)
        met = {kind: faded[kind][:, COUNT].clip(0) for kind in KINDS} | {
            "visible": occurrences_read(self.history)
        }
        pulls = met | {kind: faded[kind][:, LEAN] for kind in KINDS if kind in ("gaze", RATED)}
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
        return np.asarray(scales[:, None] * directions, np.float32)
