"""Ratings ("more" or "less like this"): how one is stored, which stand on a page, and how they tune kappa."""

import math
from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.boxes import words_within
from dwellmark.attention.reading import (
    AMOUNT,
    COUNT,
    LEAN,
    RATED,
    SENTENCE_COLUMNS,
    WORD_COLUMNS,
    Reading,
    sum_by_lemma,
)
from dwellmark.summary.personal.removed import contains, removed_span
from dwellmark.summary.terms import Terms
from dwellmark.summary.units import Unit
from dwellmark.text.document import Document
from dwellmark.text.sentences import Span

DEFAULT_KAPPA = 0.5
_TILT = 1  # the second column of a rated sentence: from -1, a generic pick, to 1, a personal one
_KAPPA_RANGE = 0.35  # kappa stays within this of the default, so that neither score is ever silenced
_CLEAR_RATINGS = 4  # this many ratings, all one way, move kappa by three quarters of _KAPPA_RANGE
_RATINGS_FOR_AN_ERROR = 1.5  # the ratings that one standard error in the kept passages' sign test is worth
_PRIOR_TRIALS = 4


def rating_reading(document: Document, span: Span, rating: int, tilts: Floats) -> Reading:
    """A rating as a reading to store. A keyword's has no sentences, and a rating of 0 has no words."""
    rated = np.flatnonzero(words_within(document.word_spans, np.array(span))).tolist() if rating else []
    values = np.zeros((len(rated), WORD_COLUMNS))
    values[:, [COUNT, LEAN]] = 1, rating
    words, word_values = sum_by_lemma([document.words[index].lemma for index in rated], values)
    sentences = [
        i for i, (start, end) in enumerate(document.sentences) if span[0] <= start and end <= span[1]
    ]
    sentence_values = np.zeros((len(sentences), SENTENCE_COLUMNS))
    sentence_values[:, AMOUNT], sentence_values[:, _TILT] = rating, tilts[sentences]
    return Reading(RATED, document.lang, 1, words, word_values, sentences, sentence_values)


def is_taking_back(rating: Reading) -> bool:
    return not rating.words and not rating.sentence_values[:, AMOUNT].any()


class PageRatings:
    """The ratings that stand on one page: 1, -1, or 0 for none."""

    def __init__(self, terms: Terms, on_page: Sequence[Reading]) -> None:
        self._terms, self._on_page = terms, on_page
        self.by_sentence = np.zeros(terms.sentence_count)
        self._by_keyword: dict[frozenset[str], float] = {}
        for reading in on_page:
            amounts = reading.sentence_values[:, AMOUNT]
            if reading.kind != RATED:
                continue
            if not reading.sentences:
                self._by_keyword[frozenset(reading.words)] = np.sign(reading.word_values[:, LEAN].sum())
            elif amounts.any():  # one that was taken back leaves any other rating of its sentences standing
                self.by_sentence[reading.sentences] = np.sign(amounts)

    def removed(self) -> list[Span]:
        """The spans rated down and not liked since, in reading order. One inside another is left out."""
        stretches: set[Span] = set()
        keywords: set[Span] = set()
        for reading in self._on_page:
            if (span := removed_span(self._terms.document, reading)) is None:
                continue
            if (self.by_sentence[reading.sentences] < 0).any():
                stretches.add(span)
            elif not reading.sentences and self._by_keyword[frozenset(reading.words)] < 0:
                keywords.add(span)
        nested = {inner for inner in stretches for outer in stretches - {inner} if contains(outer, inner)}
        return sorted(stretches - nested | keywords)

    def of_units(self, units: Sequence[Unit]) -> Floats:
        """The rating of each unit. A paragraph has the lowest rating of its sentences."""
        if not units or units[0].lemmas:
            lemmas = self._terms.lemmas
            return np.array([self._by_keyword.get(frozenset(lemmas[i] for i in u.lemmas), 0) for u in units])
        return np.minimum.reduceat(self.by_sentence, [unit.sentences[0] for unit in units])


def tuned_kappa(ratings: Sequence[Floats], gains: int = 0, losses: int = 0) -> float:
    """The kappa that suits the user. Liking personal picks raises it, as does disliking generic ones.

    `ratings` holds each rating's sentence values. `gains` counts kept passages that the key points held only
    with the profile, and `losses` those that they held only without it.
    """
    votes = sum(float((values[:, AMOUNT] * values[:, _TILT]).mean()) for values in ratings if len(values))
    # In standard errors of a sign test, so that chance differences do not grow with the number of trials.
    votes += _RATINGS_FOR_AN_ERROR * (gains - losses) / math.sqrt(gains + losses + _PRIOR_TRIALS)
    return round(DEFAULT_KAPPA + _KAPPA_RANGE * math.tanh(votes / _CLEAR_RATINGS), 2)
