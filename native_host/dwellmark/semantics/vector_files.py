"""Reads the commonest words' vectors from a word2vec, GloVe or fastText file, which lists them first."""

import gzip
import json
import re
import tempfile
import zlib
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import chain, islice
from pathlib import Path
from typing import IO, cast

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.errors import DwellmarkError
from dwellmark.semantics import fasttext_bin

MAX_DIMENSIONS = 4096
MAX_FORMS = 120_000
_MAX_NUMBERS = 300 * MAX_FORMS  # longer vectors leave room for fewer words
_MAX_LINE_CHARS = 32 * MAX_DIMENSIONS
_ROOM_FOR_A_WORD = 100  # bytes; word2vec cuts longer words
_HEADER = re.compile(rb"\s*(\d{1,12})[ \t]+(\d{1,12})[ \t\r]*\n")
_BINARY_ROW = re.compile(rb"\A\S+ [ -~]*[\x80-\xff]|[\x00-\x08\x0e-\x1f]")
_NUMBER = re.compile(rb"[-+]?\.?\d[\d.eE+-]*")
_ARCHIVE = re.compile(rb"PK\x03\x04|BZh\d1AY|\xfd7zXZ|.{257}ustar", re.DOTALL)
_UNKNOWN = "this is not a word2vec, GloVe or fastText file"


def read_vectors(path: Path) -> tuple[list[str], Floats]:
    """Words as the file spells them, and a row for each. The content tells the format, not the name."""
    try:
        with path.open("rb") as file:
            is_gzipped = file.peek(2).startswith(b"\x1f\x8b")
            forms, vectors = _read(cast(IO[bytes], gzip.GzipFile(fileobj=file)) if is_gzipped else file)
        if not np.isfinite(vectors).all():
            raise ValueError("some of its numbers are NaN or infinite")
        if sum("\ufffd" in form for form in forms) > len(forms) / 100:
            raise ValueError("its words are not in UTF-8; save it in that encoding")
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise DwellmarkError(f"{path}: the file is cut short or damaged; fetch it again") from None
    except OSError as error:
        raise DwellmarkError(f"cannot read {path}: {error.strerror or error}") from None
    except ValueError as error:
        raise DwellmarkError(f"{path}: {str(error)[:200]}") from None
    return forms, vectors


def _read(stream: IO[bytes]) -> tuple[list[str], Floats]:
    opening = stream.read(4096)
    stream.seek(0)
    if _ARCHIVE.match(opening):
        raise ValueError("this is an archive; unpack it and name the file of vectors inside")
    if opening.startswith(fasttext_bin.MAGIC):
        return fasttext_bin.read_model(stream, _forms_to_read)
    from gensim.models import KeyedVectors

    # Give gensim a cleaned excerpt: it fails on blank lines and phrases, and trusts the stated sizes.
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "excerpt")
        header = _HEADER.match(opening)
        is_binary = bool(header and _BINARY_ROW.search(opening[header.end() :]))
        with path.open("wb") as excerpt:
            if header and is_binary:
                count, dimensions = min(int(header[1]), _forms_to_read(int(header[2]))), int(header[2])
                stream.seek(header.end())
                excerpt.write(b"%d %d\n" % (count, dimensions))
                excerpt.writelines(stream.read(4 * dimensions + _ROOM_FOR_A_WORD) for _ in range(count))
            else:
                with TextIOWrapper(stream, json.detect_encoding(opening), "replace") as text:
                    excerpt.writelines(_tidy_rows(text))
        table = KeyedVectors.load_word2vec_format(
            path, binary=is_binary, no_header=not is_binary, unicode_errors="replace"
        )
    forms = [form for form in table.index_to_key if form is not None]  # a repeated word leaves a gap
    return forms, table.vectors[: len(forms)]


def _forms_to_read(dimensions: int) -> int:
    if not 2 <= dimensions <= MAX_DIMENSIONS:
        raise ValueError(
            f"its vectors have {dimensions:,} dimensions; from 2 to {MAX_DIMENSIONS:,} can be used"
        )
    return min(MAX_FORMS, _MAX_NUMBERS // dimensions)


def _tidy_rows(text: IO[str]) -> Iterator[bytes]:
    # Split as bytes, because a no-break space can be a word or part of one.
    lines = (line.encode() for line in iter(lambda: text.readline(_MAX_LINE_CHARS), ""))
    rows = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    first = next(rows, (0, b""))
    if header := _HEADER.fullmatch(first[1]):
        stated, dimensions = int(header[1]), int(header[2])
    elif len(fields := first[1].split()) > 2 and _NUMBER.fullmatch(fields[1]):
        stated, dimensions, rows = 0, len(fields) - 1, (row for row in chain([first], rows))
    else:
        raise ValueError(f"{_UNKNOWN}: each line should be a word and its numbers, parted by spaces")
    limit, count = _forms_to_read(dimensions), 0
    for number, line in islice(rows, limit):
        count += 1
        fields = line.split()
        is_phrase = len(fields) > dimensions + 1 and not _NUMBER.fullmatch(fields[1])  # ". . ." in GloVe
        is_space = len(fields) == dimensions and _NUMBER.fullmatch(fields[0]) and line[:1].isspace()
        if len(fields) == dimensions + 1:
            yield b" ".join(fields) + b"\n"
        elif not (is_phrase or is_space):
            raise ValueError(f"line {number} should have {dimensions} numbers but has {len(fields) - 1}")
    if count < max(1, min(stated, limit)):
        raise EOFError
