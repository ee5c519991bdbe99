"""A saved table of word vectors, memory-mapped. `build.py` writes it."""

import sys
from collections.abc import Sequence
from pathlib import Path
from tokenize import TokenError

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.concurrency import lazy
from dwellmark.paths import default_vectors_dir

VECTORS = "table.kv.vectors.npy"
WORDS = "words.txt"
SHARES = "shares.npy"
COVARIANCE = "covariance.npy"
SOURCE = "source.txt"  # the name of the file that the user chose

_CHECKED_ROWS = 256  # spread over the table; reading every vector would slow the first summary
_TOLERANCE = 0.01


class VectorTable:
    """Mean-centred vectors of length 1, by lemma. Raises OSError or ValueError if the files are damaged."""

    def __init__(self, folder: Path) -> None:
        self.words = (folder / WORDS).read_text(encoding="utf-8").split("\n")
        self.vectors: Floats = _mapped(folder / VECTORS)
        if sys.platform == "win32" and folder != default_vectors_dir():
            self.vectors = self.vectors.copy()  # a mapped file could be neither replaced nor removed
        self.shares: Floats = _mapped(folder / SHARES).copy()  # each lemma's share of running text
        self.covariance: Floats = _mapped(folder / COVARIANCE).copy()  # of the vectors met in running text
        with np.errstate(all="ignore"):  # damaged numbers may overflow
            if not (self._parts_agree() and self._has_unit_vectors() and self._has_sound_covariance()):
                raise ValueError("the table's files are damaged or do not belong together")

    def _parts_agree(self) -> bool:
        count, dimensions = self.vectors.shape
        return (
            self.shares.shape == (count,) == (len(self.words),)
            and self.covariance.shape == (dimensions, dimensions)
            and len(self._rows) == count
            and "" not in self._rows
            and "\0" not in "".join(self.words)
            and bool(((self.shares > 0) & (self.shares <= 1)).all())
        )

    def _has_unit_vectors(self) -> bool:
        rows = np.linspace(0, len(self.vectors) - 1, _CHECKED_ROWS).astype(np.int64)
        return np.allclose(np.linalg.norm(self.vectors[rows], axis=1), 1, atol=_TOLERANCE)

    def _has_sound_covariance(self) -> bool:
        """The covariance of centred unit vectors is symmetric, and its trace is 1."""
        matrix = self.covariance
        return bool(abs(np.trace(matrix) - 1) < _TOLERANCE) and np.allclose(matrix, matrix.T, atol=1e-5)

    @lazy
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def rows_of(self, words: Sequence[str]) -> Ints:
        """-1 for a word that the table lacks."""
        rows = self._rows
        return np.array([rows.get(word, -1) for word in words], dtype=np.int64)


def _mapped(path: Path) -> Floats:
    try:
        array = np.lib.format.open_memmap(path, mode="r")
    except (SyntaxError, TokenError, TypeError) as error:  # NumPy parses the header as Python
        raise ValueError(f"{path.name} has a damaged header") from error
    if array.dtype.kind != "f":
        raise ValueError(f"{path.name} does not hold numbers")
    return np.asarray(array)
