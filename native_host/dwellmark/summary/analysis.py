"""One document beside one reader's evidence, ready to be summarised at any setting."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.reading import Reading
from dwellmark.summary import paper
from dwellmark.summary.blend import Blend
from dwellmark.summary.interests import Interests
from dwellmark.summary.mead import mead_scores
from dwellmark.summary.terms import Terms
from dwellmark.summary.units import find_units, kept_count, unit_sums
from dwellmark.wire.summary import SummaryMethod
from dwellmark.wire.summary import Unit as UnitName

DEFAULT_KAPPA = 0.5


class Pick(NamedTuple):
    start: int
    end: int
    text: str


class Summary(NamedTuple):
    scores: list[float]  # one for each sentence
    selected: list[int]  # the sentences that hold a pick
    picks: list[Pick]  # in reading order
    kappa: float


class Analysis:
    def __init__(self, terms: Terms, interests: Interests, on_page: Sequence[Reading]) -> None:
        """`on_page` holds this reader's readings of this very document, oldest first."""
        self._terms = terms
        self._interests = interests
        self._on_page = on_page

    def summarize(self, ratio: float, kappa: float | None, unit: UnitName, method: SummaryMethod) -> Summary:
        kappa = DEFAULT_KAPPA if kappa is None else kappa
        units = find_units(self._terms, unit)
        count = kept_count(ratio, len(units))
        if method == "paper":
            words, sentences, mead = self._paper_evidence
            centroid = self._terms.by_lemma(self._terms.count) * self._terms.idf
            scores, _ = paper.rank(sentences, mead, kept_count(ratio, len(sentences)), kappa)
            _, chosen = paper.rank(
                unit_sums(units, sentences, words), unit_sums(units, mead, centroid), count, kappa
            )
        else:
            scores, chosen = self._blend.sentence_scores(kappa), self._blend.choose(units, count, kappa)
        picked = [units[index] for index in sorted(chosen)]
        text = self._terms.document.text
        return Summary(
            scores=np.round(scores, 6).tolist(),
            selected=sorted({sentence for pick in picked for sentence in pick.sentences}),
            picks=[Pick(pick.start, pick.end, text[pick.start : pick.end]) for pick in picked],
            kappa=kappa,
        )

    @cached_property
    def _paper_evidence(self) -> tuple[Floats, Floats, Floats]:
        attention = paper.word_attention(self._terms.lemmas, self._interests.history, self._interests.table)
        words = paper.weighted_attention(*attention)
        return words, paper.sentence_attention(self._terms, words), mead_scores(self._terms)

    @cached_property
    def _blend(self) -> Blend:
        return Blend(self._terms, self._interests, self._on_page)
