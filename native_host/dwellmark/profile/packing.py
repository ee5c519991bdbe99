"""The packed form of readings and totals: whole numbers, so that sums can be undone exactly."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from zlib_ng import zlib_ng as zlib  # the same format, in half the time

from dwellmark.arrays import Floats, Ints
from dwellmark.attention.reading import SENTENCE_COLUMNS, WORD_COLUMNS
from dwellmark.errors import DwellmarkError

# Fixed-point scales: each column's value is multiplied by this and rounded.
WORD_STEPS = np.array([16, 64, 1 / 8, 256])
SENTENCE_STEPS = np.array([16, 16])
# The index of an extra word column: how many readings showed the word. It tells "no attention" from "never
# shown".
SHOWN = WORD_COLUMNS
_COUNT_BYTES = 4
# Deflate longer data (totals) by run lengths only: a full search is slow and gains little.
_LONG_BYTES = 50_000


class Rows(NamedTuple):
    """Values by word id or by sentence hash. The keys ascend."""

    keys: Ints
    values: Ints


def to_steps(values: Floats, steps: Floats | Ints) -> Ints:
    return np.rint(values * steps).astype(np.int64)


def sum_rows(parts: Iterable[Rows], columns: int) -> Rows:
    listed = [Rows(np.empty(0, np.int64), np.empty((0, columns), np.int64)), *parts]
    every = np.concatenate([part.keys for part in listed])
    ordered = np.sort(every, kind="stable")  # quick, since the parts are sorted already
    keys = ordered[np.diff(ordered, prepend=-1) != 0]
    places, sums = np.searchsorted(keys, every), np.zeros((columns, len(keys)), np.int64)
    for number, column in enumerate(sums):
        np.add.at(column, places, np.concatenate([part.values[:, number] for part in listed]))
    return Rows(keys, sums.T)


def pack(rows: Rows) -> bytes:
    """The number of rows in four bytes, each column's width in one, then the columns deflated.

    The first column holds the gaps between keys. Numbers are zigzag coded and little-endian, and a
    column's bytes are grouped by position so that they deflate well.
    """
    table = np.empty((1 + rows.values.shape[1], len(rows.keys)), "<i8")
    table[0], table[1:] = np.diff(rows.keys, prepend=0), rows.values.T
    for column in table:
        column[:] = (column << 1) ^ (column >> 63)
    zigzag = table.view("<u8")
    widths = [(most.bit_length() + 7) // 8 for most in zigzag.max(axis=1, initial=0).tolist()]
    planes = zigzag.view(np.uint8).reshape(len(table), len(rows.keys), 8).transpose(0, 2, 1)
    body = b"".join(column[:width].tobytes() for column, width in zip(planes, widths, strict=True))
    header = len(rows.keys).to_bytes(_COUNT_BYTES, "little") + bytes(widths)
    deflater = zlib.compressobj(
        4, strategy=zlib.Z_RLE if len(body) > _LONG_BYTES else zlib.Z_DEFAULT_STRATEGY
    )
    return header + deflater.compress(body) + deflater.flush()


def _unpack(data: bytes, columns: int, *, keys_only: bool = False) -> Rows:
    try:
        count, body = int.from_bytes(data[:_COUNT_BYTES], "little"), _COUNT_BYTES + columns + 1
        widths = data[_COUNT_BYTES : _COUNT_BYTES + 1 if keys_only else body]
        if keys_only:
            inflated = zlib.decompressobj().decompress(data[body:], count * sum(widths))
        else:
            inflated = zlib.decompress(data[body:])
        planes = np.frombuffer(inflated, np.uint8, count * sum(widths)).reshape(sum(widths), count)
        table = np.zeros((len(widths), count, 8), np.uint8)
        places = [(column, byte) for column, width in enumerate(widths) for byte in range(width)]
        for (column, byte), plane in zip(places, planes, strict=True):
            table[column, :, byte] = plane
    except (zlib.error, ValueError, TypeError, IndexError) as error:  # type: ignore[misc]  # a faulty stub
        message = "the profile holds a damaged record; restore a copy, or move the file away to start afresh"
        raise DwellmarkError(message, "profile_unavailable") from error
    numbers = table.view("<i8")[:, :, 0]
    for column in numbers:  # one at a time, which stays in the processor's cache
        column[:] = (column >> 1) ^ -(column & 1)
    return Rows(numbers[0].cumsum(), numbers[1:].T)


def unpack_word_ids(data: bytes) -> Ints:
    """Only the word ids, which is several times quicker than `unpack_words`."""
    return _unpack(data, WORD_COLUMNS + 1, keys_only=True).keys


def unpack_words(data: bytes) -> Rows:
    return _unpack(data, WORD_COLUMNS + 1)


def unpack_sentences(data: bytes) -> Rows:
    return _unpack(data, SENTENCE_COLUMNS)
