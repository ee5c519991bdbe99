"""A document as counts of lemmas, the form that all ranking works on."""

from collections import Counter
from functools import cached_property

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.text.document import Document
from dwellmark.text.languages import frequency

_WORDS_IN_A_TEXT = 400  # turns a word's frequency into the share of texts that hold it


def inverse_document_frequency(frequencies: Floats) -> Floats:
    return np.asarray(-np.log(-np.expm1(-_WORDS_IN_A_TEXT * frequencies)))


class Terms:
    """A sparse matrix: entry i says that `sentence[i]` holds `lemma[i]` `count[i]` times."""

    def __init__(self, document: Document) -> None:
        self.document = document
        columns: dict[str, int] = {}
        entries = [
            (index, columns.setdefault(lemma, len(columns)), count)
            for index, words in enumerate(document.sentence_words)
            for lemma, count in Counter(word.lemma for word in words if word.lemma).items()
        ]
        self.columns = columns
        self.lemmas = list(columns)
        self.sentence, self.lemma, self.count = np.array(entries, dtype=np.int64).reshape(-1, 3).T
        self.sentence_count = len(document.sentences)
        self.lengths: Ints = np.diff(document.sentence_word_ranges)[:, 0]  # in words, stop words too
        self._bounds = np.searchsorted(self.sentence, np.arange(self.sentence_count + 1)).tolist()

    @cached_property
    def frequencies(self) -> Floats:
        """Each lemma's share of the language."""
        return np.array([frequency(lemma, self.document.lang) for lemma in self.lemmas])

    @cached_property
    def idf(self) -> Floats:
        return inverse_document_frequency(self.frequencies)

    @cached_property
    def unit_weights(self) -> Floats:
        """TF-IDF for each entry, scaled so that each sentence has length 1."""
        weights = self.count * self.idf[self.lemma]
        return np.asarray(weights / np.sqrt(self.by_sentence(weights**2) + 1e-12)[self.sentence])

    def entries_of(self, sentence: int) -> slice:
        return slice(self._bounds[sentence], self._bounds[sentence + 1])

    def by_sentence(self, per_entry: Floats | Ints) -> Floats:
        return np.bincount(self.sentence, per_entry, self.sentence_count).astype(float)

    def by_lemma(self, per_entry: Floats | Ints) -> Floats:
        return np.bincount(self.lemma, per_entry, len(self.lemmas)).astype(float)

    @cached_property
    def _entries_by_lemma(self) -> list[Ints]:
        order = np.argsort(self.lemma, kind="stable")
        return np.split(order, np.searchsorted(self.lemma[order], np.arange(1, len(self.lemmas))))

    def similarity_to(self, sentence: int) -> Floats:
        """The cosine of every sentence with this one."""
        own = self.entries_of(sentence)
        shared = [self._entries_by_lemma[lemma] for lemma in self.lemma[own].tolist()]
        entries = np.concatenate([np.zeros(0, np.int64), *shared])
        products = self.unit_weights[entries] * np.repeat(self.unit_weights[own], [len(s) for s in shared])
        return np.bincount(self.sentence[entries], products, self.sentence_count).astype(float)
