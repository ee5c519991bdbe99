"""A saved table of word vectors, memory-mapped. `build.py` writes it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from dwellmark.arrays import Floats, Ints

KEYED_VECTORS = "table.kv"  # gensim saves the array beside it, as table.kv.vectors.npy
WORDS = "words.txt"
SHARES = "shares.npy"
COVARIANCE = "covariance.npy"
SOURCE = "source.txt"  # the name of the file that the user chose


class VectorTable:
    """Mean-centred vectors of length 1, by lemma."""

    def __init__(self, folder: Path) -> None:
        self.words = (folder / WORDS).read_text(encoding="utf-8").split("\n")
        self.vectors: Floats = np.asarray(np.load(folder / f"{KEYED_VECTORS}.vectors.npy", mmap_mode="r"))
        self.shares: Floats = np.load(folder / SHARES)  # each lemma's share of the language's running text
        self.covariance: Floats = np.load(folder / COVARIANCE)  # of the vectors met in running text

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def rows_of(self, words: Sequence[str]) -> Ints:
        """-1 for a word that the table lacks."""
        rows = self._rows
        return np.array([rows.get(word, -1) for word in words], dtype=np.int64)
