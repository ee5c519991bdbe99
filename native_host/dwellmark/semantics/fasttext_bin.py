"""fastText's .bin models, read as a stream. gensim's loader holds the whole matrix, often 5 GB."""

import struct
from collections.abc import Callable
from typing import IO

import numpy as np

from dwellmark.arrays import Floats

MAGIC = struct.pack("<i", 793712314)
# Magic, version; dimensions, 7 training options, buckets, shortest and longest n-gram, 2 more options;
# dictionary entries, words, labels, tokens, pruned n-grams.
_HEADER = struct.Struct("<8x i 28x 3i 12x 2i 12x q")
_MATRIX = struct.Struct("<? 2q")  # quantised, rows, columns
_AFTER_A_WORD = 9  # bytes: its count and its type
_LONGEST_WORD = 100_000  # bytes; crawled text holds very long tokens
_LONGEST_SPELLED_OUT = 40  # characters; longer words are never looked up, so their n-grams are not needed
_NUMBERS_AT_ONCE = 4_000_000


def read_model(stream: IO[bytes], forms_to_read: Callable[[int], int]) -> tuple[list[str], Floats]:
    """The first words and their vectors, each the sum of the word's row and its n-grams' rows.

    `forms_to_read(dimensions)` says how many words to read.
    """
    from gensim.models.fasttext import ft_ngram_hashes

    dimensions, buckets, shortest, longest, entries, words, pruned = _HEADER.unpack(
        _take(stream, _HEADER.size)
    )
    count = min(words, forms_to_read(dimensions))
    entered = (_next_word(stream) for _ in range(entries))
    forms = [form for index, form in enumerate(entered) if index < count]
    is_quantised, rows, columns = _MATRIX.unpack(_take(stream, _MATRIX.size))
    if is_quantised or pruned > 0:
        raise ValueError("this fastText model is quantised; use its .bin or .vec file")
    if not forms or (rows, columns) != (words + buckets, dimensions) or min(buckets, shortest, longest) < 0:
        raise EOFError

    def rows_of(index: int, form: str) -> list[int]:
        has_ngrams = buckets and len(form) <= _LONGEST_SPELLED_OUT
        hashes = ft_ngram_hashes(form, shortest, longest, buckets) if has_ngrams else []
        return [index, *(words + bucket for bucket in hashes)]

    parts = [np.array(rows_of(index, form)) for index, form in enumerate(forms)]
    wanted = np.concatenate(parts)
    owners = np.repeat(np.arange(len(forms)), [len(part) for part in parts])[np.argsort(wanted)]
    wanted.sort()
    vectors = np.zeros((len(forms), dimensions), dtype=np.float32)
    step = _NUMBERS_AT_ONCE // dimensions
    for first in range(0, int(wanted[-1]) + 1, step):
        chunk = np.frombuffer(_take(stream, 4 * dimensions * min(step, rows - first)), "<f4")
        chunk = chunk.reshape(-1, dimensions)
        held = slice(*np.searchsorted(wanted, (first, first + step)))
        for owner, row in zip(owners[held].tolist(), (wanted[held] - first).tolist(), strict=True):
            vectors[owner] += chunk[row]
    return forms, vectors


def _next_word(stream: IO[bytes]) -> str:
    word = bytearray()
    while (byte := stream.read(1)) != b"\0":
        word += byte
        if not byte or len(word) > _LONGEST_WORD:
            raise EOFError
    stream.read(_AFTER_A_WORD)
    return word.decode(errors="replace")


def _take(stream: IO[bytes], size: int) -> bytes:
    if len(data := stream.read(size)) < size:
        raise EOFError
    return data
