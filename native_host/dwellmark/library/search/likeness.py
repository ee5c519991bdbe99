"""How much a stored text bears on a sentence of a page. It touches no storage."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats, Ints, sigmoid, unit_length
from dwellmark.concurrency import lazy
from dwellmark.semantics.encoder import MEANING
from dwellmark.summary.article import Article, Encoding
from dwellmark.summary.model.network import JUNK
from dwellmark.summary.terms import inverse_document_frequency, language_shares
from dwellmark.text.words import find_words

# A page's sentence is compared only if it has this many words and at most this probability of being
# boilerplate. A stored text needs _FEWEST_SUBJECT_WORDS distinct lemmas.
_FEWEST_WORDS, _MOST_JUNK = 6, 0.3
_FEWEST_SUBJECT_WORDS = 3

# A score is the cosine with the closest sentence, plus `Page.support` from the words of the whole page.
LEAST_COSINE = 0.5  # between sentence vectors; required however strong the support
_LEAST_WORD_COSINE, _FEWEST_SHARED_WORDS = 0.25, 2  # required instead when there is no encoder
_WORD_COSINE_WEIGHT = 0.5
_HELD_WEIGHT = 0.35  # for the share of the text's rare words that the page holds
_LEAST_SUPPORT = 0.25  # so that a close paraphrase counts even where the page is on another subject
_BAR, _BAR_BY_WORDS = 0.99, 0.7
# Among more texts the closest unrelated one is closer, so the threshold (_BAR) rises by _RISE_TENFOLD for
# each tenfold growth of the library beyond _FEW_TEXTS.
_FEW_TEXTS, _RISE_TENFOLD = 50, 0.05


class Likeness(NamedTuple):
    margin: float  # the score minus the threshold for a small library
    sentence: int


def least_margin(stored_texts: int) -> float:
    return _RISE_TENFOLD * math.log10(1 + stored_texts / _FEW_TEXTS)


class Page:
    """The sentences that stored texts are compared with: all substantial ones, or only those in `among`."""

    def __init__(
        self, article: Article, encoding: Encoding | None, among: Sequence[int] | None = None
    ) -> None:
        self.document, self._terms, outline = article.document, article.terms, article.outline
        self.encoder = encoding.encoder if encoding else None
        junk = sigmoid((encoding or article).judged[article.layout.prose_lines, JUNK])
        fit = (outline.lengths >= _FEWEST_WORDS) & (junk <= _MOST_JUNK)
        if among is not None:
            fit &= np.isin(outline.sentences, among)
        rows = encoding.vectors.rows if encoding else np.arange(len(outline))
        self.sentences: Ints = outline.sentences[rows[fit[rows]]]
        self.meanings: Floats = encoding.vectors.values[fit[rows], MEANING] if encoding else np.zeros((0, 0))

    @lazy
    def weights(self) -> dict[str, float]:
        """The whole page's TF-IDF for each lemma, as a vector of length 1."""
        terms = self._terms
        weights = unit_length(np.log1p(terms.by_lemma(terms.count)) * terms.idf)
        return dict(zip(terms.lemmas, weights.tolist(), strict=True))

    def words_of(self, text: str) -> dict[str, float]:
        """A stored text's TF-IDF for each lemma, as a vector of length 1. Empty if it has too few words."""
        lang = self.document.lang
        counts = Counter(word.lemma for word in find_words(text, lang) if word.lemma)
        if len(counts) < _FEWEST_SUBJECT_WORDS:
            return {}
        rarity = inverse_document_frequency(language_shares(list(counts), lang))
        return dict(zip(counts, unit_length(rarity * list(counts.values())).tolist(), strict=True))

    def support(self, words: dict[str, float]) -> float:
        """A text's TF-IDF cosine with the whole page, plus a bonus for the share of its words on the page."""
        shared = [(weight, self.weights[lemma]) for lemma, weight in words.items() if lemma in self.weights]
        return sum(own * pages + _HELD_WEIGHT * own**2 for own, pages in shared)

    def by_meaning(self, words: dict[str, float], vector: Floats) -> Likeness | None:
        cosines = self.meanings @ vector
        best = int(cosines.argmax())
        if cosines[best] < LEAST_COSINE:
            return None
        score = float(cosines[best]) + max(_LEAST_SUPPORT, self.support(words))
        return Likeness(score - _BAR, int(self.sentences[best]))

    def by_words(self, words: dict[str, float]) -> Likeness | None:
        terms, by_lemma = self._terms, np.zeros(len(self._terms.lemmas))
        for lemma in words.keys() & terms.columns.keys():
            by_lemma[terms.columns[lemma]] = words[lemma]
        products = by_lemma[terms.lemma] * terms.unit_weights
        shares_enough = terms.by_sentence(np.sign(products)) >= _FEWEST_SHARED_WORDS
        cosines = (terms.by_sentence(products) * shares_enough)[self.sentences]
        best = int(cosines.argmax())
        if cosines[best] < _LEAST_WORD_COSINE:
            return None
        score = _WORD_COSINE_WEIGHT * float(cosines[best]) + self.support(words)
        return Likeness(score - _BAR_BY_WORDS, int(self.sentences[best]))
