"""The packed form of readings and totals: whole numbers, so that sums can be undone exactly."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.attention.reading import SENTENCE_COLUMNS, WORD_COLUMNS
from dwellmark.errors import DwellmarkError

# Stored steps in one unit of each column.
WORD_STEPS = np.array([16, 64, 1 / 8, 256])
SENTENCE_STEPS = np.array([16, 16])
SHOWN = (
    WORD_COLUMNS  # one more column for words: in how many readings. Tells "no attention" from "never shown"
)


class Rows(NamedTuple):
    """Values by word id or by sentence hash. The keys ascend."""

    keys: Ints
    values: Ints


def to_steps(values: Floats, steps: Floats | Ints) -> Ints:
    return np.rint(values * steps).astype(np.int64)


def sum_rows(parts: Iterable[Rows], columns: int) -> Rows:
    listed = list(parts)
    keys, row = np.unique(
        np.concatenate([np.empty(0, np.int64), *(p.keys for p in listed)]), return_inverse=True
    )
    values = np.concatenate([np.empty((0, columns), np.int64), *(part.values for part in listed)])
    sums = np.zeros((columns, len(keys)), dtype=np.int64)
    for total, column in zip(sums, values.T, strict=True):
        np.add.at(total, row, column)
    return Rows(keys, sums.T)


def pack(rows: Rows) -> bytes:
    """Key gaps and columns as zigzag 64-bit numbers, grouped by byte position so that they deflate well."""
    table = np.vstack((np.diff(rows.keys, prepend=0), rows.values.T)).astype("<i8", order="C")
    zigzag = (table << 1) ^ (table >> 63)
    return zlib.compress(zigzag.view(np.uint8).reshape(-1, 8).T.tobytes(), 4)


def _unpack(data: bytes, columns: int) -> Rows:
    try:
        planes = np.frombuffer(zlib.decompress(data), dtype=np.uint8).reshape(8, -1)
        zigzag = np.ascontiguousarray(planes.T).view("<i8").reshape(columns + 1, -1)
    except (zlib.error, ValueError, TypeError) as error:
        message = "the profile holds a damaged record; restore a copy, or move the file away to start afresh"
        raise DwellmarkError(message, "profile_unavailable") from error
    table = (zigzag >> 1) ^ -(zigzag & 1)
    return Rows(np.cumsum(table[0]), table[1:].T)


def unpack_words(data: bytes) -> Rows:
    return _unpack(data, WORD_COLUMNS + 1)


def unpack_sentences(data: bytes) -> Rows:
    return _unpack(data, SENTENCE_COLUMNS)
