"""The default method: a generic score, adjusted by attention on this page and by lifetime interests."""

from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.reading import AMOUNT, Reading
from dwellmark.summary.interests import Interests
from dwellmark.summary.mead import centroid, position
from dwellmark.summary.terms import Terms
from dwellmark.summary.units import Unit, unit_sums


def standardised(values: Floats) -> Floats:
    return (values - values.mean()) / (values.std() + 1e-9) if len(values) else values


class Blend:
    def __init__(self, terms: Terms, interests: Interests, on_page: Sequence[Reading]) -> None:
        self._terms = terms
        blocks = terms.document.blocks
        self._prose = np.array(
            [blocks[i].kind in ("paragraph", "item", "quote") for i in terms.document.sentence_blocks]
        )
        self._generic = standardised(centroid(terms) + position(terms.sentence_count))
        self._word_interest = interests.of_words(terms)
        weights = terms.idf[terms.lemma]
        topical = terms.by_sentence(self._word_interest[terms.lemma] * weights) / (
            terms.by_sentence(weights) + 5
        )
        seconds = np.zeros(terms.sentence_count)
        for reading in on_page:
            seconds[reading.sentences] += reading.quality * reading.sentence_values[:, AMOUNT]
        dwell = 4 * np.log1p(4 * seconds / np.maximum(1, terms.lengths) * 2)
        self._personal = 3 * interests.trust * standardised(topical) + dwell

    def sentence_scores(self, kappa: float) -> Floats:
        return np.asarray(
            (1 - kappa + 1e-3) * self._generic + kappa * self._personal - 100 * (self._prose == 0)
        )

    def choose(self, units: list[Unit], count: int, kappa: float) -> list[int]:
        generic = standardised(self._terms.by_lemma(self._terms.count) * self._terms.idf)
        words = (1 - kappa + 1e-3) * generic + kappa * standardised(self._word_interest)
        sizes = np.array([len(unit.lemmas or unit.sentences) for unit in units])
        scores = unit_sums(units, self.sentence_scores(kappa), words) / sizes
        return [int(index) for index in np.argsort(-scores, kind="stable")[:count]]
