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
# One more column for words: in how many readings. Tells "no attention" from "never shown".
SHOWN = WORD_COLUMNS
_COUNT_BYTES = 4
_LONG_BYTES = 50_000  # in totals, searching for repeats other than runs is slow and finds few


class Rows(NamedTuple):
    """Values by word id or by sentence hash. The keys ascend."""

    keys: Ints
    values: Ints


def to_steps(values: Floats, steps: Floats | Ints) -> Ints:
    return np.rint(values * steps).astype(np.int64)


def sum_rows(parts: Iterable[Rows], columns: int) -> Rows:
    listed = list(parts)
    every = np.concatenate([np.empty(0, np.int64), *(part.keys for part in listed)])
    order = np.argsort(every, kind="stable")  # quick, since the parts are sorted already
    firsts = np.flatnonzero(np.diff(every[order], prepend=-1))
    values = np.concatenate([np.empty((0, columns), np.int64), *(part.values for part in listed)])
    return Rows(every[order][firsts], np.add.reduceat(values[order], firsts) if len(firsts) else values)


def pack(rows: Rows) -> bytes:
    """The number of rows in four bytes, each column's width in one, then the columns deflated.

    The first column holds the gaps between keys. Numbers are zigzag coded and little-endian, and a
    column's bytes are grouped by position so that they deflate well.
    """
    table = np.vstack((np.diff(rows.keys, prepend=0), rows.values.T)).astype("<i8", order="C")
    zigzag = ((table << 1) ^ (table >> 63)).view("<u8")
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
    except (zlib.error, ValueError, TypeError, IndexError) as error:
        message = "the profile holds a damaged record; restore a copy, or move the file away to start afresh"
        raise DwellmarkError(message, "profile_unavailable") from error
    zigzag = table.view("<i8")[:, :, 0]
    numbers = (zigzag >> 1) ^ -(zigzag & 1)
    return Rows(numbers[0].cumsum(), numbers[1:].T)


def unpack_word_ids(data: bytes) -> Ints:
    """Several times quicker than unpacking the values too."""
    return _unpack(data, WORD_COLUMNS + 1, keys_only=True).keys


def unpack_words(data: bytes) -> Rows:
    return _unpack(data, WORD_COLUMNS + 1)


def unpack_sentences(data: bytes) -> Rows:
    return _unpack(data, SENTENCE_COLUMNS)
