"""A document as counts of lemmas, the form that all ranking works on."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.concurrency import lazy, paced
from dwellmark.text.document import Document
from dwellmark.text.languages import RAREST_FREQUENCY, frequencies

_WORDS_IN_A_TEXT = 400  # assumed length of a text, for estimating IDF from word frequencies


def language_shares(words: Sequence[str], lang: str) -> Floats:
    return np.fromiter(map(frequencies(lang).get, words, repeat(RAREST_FREQUENCY)), float, len(words))


def inverse_document_frequency(frequencies: Floats) -> Floats:
    """IDF from shares of running text: -log of the Poisson probability that a text holds the word."""
    return np.asarray(-np.log(-np.expm1(-_WORDS_IN_A_TEXT * frequencies)))


class Terms:
    """A sparse matrix: entry i says that `sentence[i]` holds `lemma[i]` `count[i]` times."""

    def __init__(self, document: Document) -> None:
        self.document = document
        columns: dict[str, int] = {}
        lemmas = np.array(
            [
                columns.setdefault(w.lemma, len(columns)) if w.lemma else -1
                for w in paced(document.words, 10_000)
            ],
            np.int64,
        )
        words, (firsts, ends) = np.arange(len(lemmas)), document.sentence_word_ranges.T
        sentences = np.searchsorted(ends, words, "right")
        counted = (lemmas >= 0) & (words >= np.append(firsts, len(lemmas))[sentences])
        entries, self.count = np.unique((sentences[counted] << 32) + lemmas[counted], return_counts=True)
        self.sentence, self.lemma = entries >> 32, entries & (2**32 - 1)
        self.columns = columns
        self.lemmas = list(columns)
        self.sentence_count = len(document.sentences)
        self.lengths: Ints = np.diff(document.sentence_word_ranges)[:, 0]  # in words, stop words too
        self._bounds = np.searchsorted(self.sentence, np.arange(self.sentence_count + 1)).tolist()

    @lazy
    def frequencies(self) -> Floats:
        """Each lemma's share of the language."""
        return language_shares(self.lemmas, self.document.lang)

    @lazy
    def idf(self) -> Floats:
        return inverse_document_frequency(self.frequencies)

    @lazy
    def unit_weights(self) -> Floats:
        """TF-IDF for each entry, L2-normalised within each sentence."""
        weights = self.count * self.idf[self.lemma]
        return np.asarray(weights / np.sqrt(self.by_sentence(weights**2) + 1e-12)[self.sentence])

    def entries_of(self, sentence: int) -> slice:
        return slice(self._bounds[sentence], self._bounds[sentence + 1])

    def by_sentence(self, per_entry: Floats | Ints) -> Floats:
        return np.bincount(self.sentence, per_entry, self.sentence_count).astype(float)

    def by_lemma(self, per_entry: Floats | Ints) -> Floats:
        return np.bincount(self.lemma, per_entry, len(self.lemmas)).astype(float)

    @lazy
    def _postings(self) -> tuple[Ints, Floats, list[int]]:
        """An inverted index: sentences and weights sorted by lemma, and where each lemma's entries start."""
        order = np.argsort(self.lemma, kind="stable")
        starts = np.searchsorted(self.lemma[order], np.arange(len(self.lemmas) + 1))
        return self.sentence[order], self.unit_weights[order], starts.tolist()

    def similarity_to(self, sentence: int) -> Floats:
        """The cosine of every sentence with this one."""
        own, (sentences, weights, starts) = self.entries_of(sentence), self._postings
        cosines = np.zeros(self.sentence_count)
        for lemma, weight in zip(self.lemma[own].tolist(), self.unit_weights[own].tolist(), strict=True):
            held = slice(starts[lemma], starts[lemma + 1])
            cosines[sentences[held]] += weight * weights[held]
        return cosines
