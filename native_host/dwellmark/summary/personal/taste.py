"""What kind of sentence a user favours, learned from the contrast within each page that they read.

All the sentences of a page share its subject, so what sets the favoured ones apart is the user's taste. The
estimate is linear discriminant analysis: the mean difference of the vectors, over the variance along it.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.attention.reading import AMOUNT, RATED, Contrast, Kind, Reading
from dwellmark.semantics.encoder import WORDING
from dwellmark.summary.article import Article, Encoding, Vectors
from dwellmark.summary.personal.page_gaze import log_pace

_FEWEST_SENTENCES = 4  # a contrast of fewer says little about taste, and too much about each sentence
_MOST_ENCODED = 32  # favoured sentences beyond those that were encoded ahead
_LEAST_READ = 0.3  # share of its usual reading time; a sentence with less gaze was not reached, not disliked
_LEAST_WEIGHT = 1e-3

# For each kind of evidence: the score per unit of log-odds, in standard deviations of the generic score; and
# the least shrinkage factor on the mean difference, which applies when the readings do not agree.
_TRUST: dict[Kind, tuple[float, float]] = {"gaze": (3.0, 0), "selected": (4.0, 0.15), RATED: (1.5, 0.15)}
_PRIOR_WEIGHT = 2.0  # shrinks the difference towards 0, like this many favoured sentences that did not differ
_CHANCE_AGREEMENT = 0.15  # the agreement that unrelated contrasts reach by chance
_LEAST_SPREAD = 0.04  # floor on the standard deviation of a page's vectors along the taste's direction
HIGHEST_TASTE = 6.0


def has_contrast(reading: Reading) -> bool:
    """Whether the reading sets some sentences apart. Time on screen never does."""
    return reading.kind in _TRUST and bool(reading.sentence_values[:, AMOUNT].any())


def with_contrast(reading: Reading, article: Article, encoding: Encoding | None) -> Reading:
    """Adds the reading's contrast: the sum of sentence vectors, weighted by mean-centred favour.

    It may encode sentences. A reading that favours nothing is returned unchanged.
    """
    if encoding is None or reading.contrast is not None or not has_contrast(reading):
        return reading
    rows, favour = _favour(reading, article, encoding.first_vectors.rows)
    if len(rows) < _FEWEST_SENTENCES or (weight := float(favour.var() * len(rows))) < _LEAST_WEIGHT:
        return reading
    vector = (favour - favour.mean()) @ encoding.vectors_of(rows)[:, WORDING]
    return replace(reading, contrast=Contrast(vector, weight))


def _favour(reading: Reading, article: Article, encoded: Ints) -> tuple[Ints, Floats]:
    """The rows of the outline that are compared, and how much the user favoured each."""
    amounts = np.zeros(len(article.document.sentences))
    amounts[reading.sentences] = reading.sentence_values[:, AMOUNT]
    amounts = amounts[article.outline.sentences]
    if reading.kind == "gaze":
        usual = article.sentence_seconds[article.outline.sentences]
        rows = encoded[amounts[encoded] > _LEAST_READ * usual[encoded]]
        return rows, reading.quality * log_pace(amounts[rows], usual[rows])
    rows = np.union1d(encoded, np.setdiff1d(np.flatnonzero(amounts), encoded)[:_MOST_ENCODED])
    return rows, amounts[rows].clip(-1, 1)


class Taste:
    def __init__(self, contrasts: Iterable[tuple[Kind, Contrast]] = ()) -> None:
        """The caller has already scaled old contrasts down by their age."""
        listed = list(contrasts)
        self._differences = {
            kind: _difference(own, least)
            for kind, (_, least) in _TRUST.items()
            if (own := [contrast for each, contrast in listed if each == kind])
        }

    def scores(self, vectors: Vectors) -> dict[Kind, Floats]:
        """For each kind of evidence that there is, a score for each of the rows."""
        centred = vectors.values[:, WORDING] - vectors.values[:, WORDING].mean(axis=0)
        scores = {}
        for kind, difference in self._differences.items():
            if size := np.linalg.norm(difference):
                along = centred @ difference / size
                log_odds = size * along / (along.var() + _LEAST_SPREAD**2)
                scores[kind] = HIGHEST_TASTE * np.tanh(_TRUST[kind][0] * log_odds / HIGHEST_TASTE)
        return scores


def _difference(contrasts: list[Contrast], least_belief: float) -> Floats:
    """The mean vector difference between favoured and other sentences, shrunk where readings disagree."""
    vectors = np.array([contrast.vector for contrast in contrasts])
    total = vectors.sum(axis=0)
    agreement = 1 - (vectors**2).sum() / (total @ total + 1e-12)
    belief = max(least_belief, (agreement - _CHANCE_AGREEMENT) / (1 - _CHANCE_AGREEMENT))
    return np.asarray(belief * total / (sum(contrast.weight for contrast in contrasts) + _PRIOR_WEIGHT))
