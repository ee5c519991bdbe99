"""How much a user cares about each word that they have met, by each kind of evidence."""

from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.history import KINDS, History
from dwellmark.attention.reading import COUNT, LEAN, RATED, Kind
from dwellmark.summary.terms import inverse_document_frequency

_SUBJECT_WORD_IDF = 6  # a word this rare, about 6 in a million, names a subject as well as any rarer one
# Turns a word's share of running text into its lemma's share of the counted words: half of a text is stop
# words, and a lemma has several forms.
FORMS_PER_SHARE = 3
# Pseudo-counts, which smooth the ratios of rarely met words.
PRIOR_OCCURRENCES = 2
_PRIOR_GAZES = 8
_LINGERING = 5.0  # reading a word's sentences a fifth more slowly is worth meeting it e times as often
_SELECTING = 1.5
_RATING = 2.0


def specificity(shares: Floats) -> Floats:
    """A word's IDF scaled to 0..1, from its share of the language: near 0 for "say", 1 for "sourdough"."""
    return np.minimum(1, inverse_document_frequency(shares) / _SUBJECT_WORD_IDF)


class WordEvidence(NamedTuple):
    """One array per kind, in the order of KINDS, with a value for each word. Above 0 means interest."""

    gaze: Floats  # its sentences were read more slowly than the rest of their pages
    visible: Floats  # it was read more often than the language uses it, with or without a camera
    selected: Floats
    rated: Floats

    def of(self, kind: Kind) -> Floats:
        return self[KINDS.index(kind)]

    def total(self) -> Floats:
        return self.gaze + self.visible + self.selected + self.rated

    def source(self, row: int) -> Kind:
        return max(KINDS, key=lambda kind: float(self.of(kind)[row]))


def occurrences_read(history: History) -> Floats:
    return np.maximum(0, history.faded["gaze"][:, COUNT] + history.faded["visible"][:, COUNT])


def word_evidence(history: History, shares: Floats) -> WordEvidence:
    gaze, read, liked = history.faded["gaze"], occurrences_read(history), history.faded[RATED][:, LEAN]
    expected = read.sum() * shares * FORMS_PER_SHARE
    weight = specificity(shares) * ~history.muted
    return WordEvidence(
        gaze=weight * _LINGERING * gaze[:, LEAN] / (gaze[:, COUNT] + _PRIOR_GAZES),
        visible=weight * np.log((read + PRIOR_OCCURRENCES) / (expected + PRIOR_OCCURRENCES)).clip(0),
        selected=weight * _SELECTING * np.log1p(history.faded["selected"][:, COUNT].clip(0)),
        rated=weight * _RATING * np.sign(liked) * np.log1p(np.abs(liked)),
    )
