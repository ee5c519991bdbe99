"""JSON Lines, one typed value at a time."""

import json
from collections.abc import Iterator
from io import BufferedReader, RawIOBase, TextIOWrapper
from typing import BinaryIO, TypeVar, cast

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.files import located

MAX_LINE_CHARS = 50_000_000

Value = TypeVar("Value")


def parse_lines(
    stream: BinaryIO, name: str, decoder: msgspec.json.Decoder[Value], what: str
) -> Iterator[tuple[int, Value]]:
    """With line numbers. Reads UTF-8, or the UTF-16 that PowerShell writes. Closes the stream."""
    buffered = BufferedReader(cast(RawIOBase, stream))
    with TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]), "surrogateescape") as lines:
        for number, line in enumerate(_bounded_lines(lines, name), 1):
            if content := line.lstrip("\ufeff").strip():  # files joined with `cat` keep their marks
                with located(f"{name} line {number}"):
                    value = _decode(content, decoder, what)
                yield number, value


def _bounded_lines(lines: TextIOWrapper, name: str) -> Iterator[str]:
    try:
        yield from iter(lambda: lines.readline(MAX_LINE_CHARS + 1), "")
    except UnicodeError:
        raise DwellmarkError(f"{name}: binary data or damaged text; save it as UTF-8") from None


def _decode(line: str, decoder: msgspec.json.Decoder[Value], what: str) -> Value:
    if len(line) >= MAX_LINE_CHARS:
        raise DwellmarkError(f"the line is longer than {MAX_LINE_CHARS:,} characters", "too_large")
    try:
        return decoder.decode(line)
    except UnicodeError:
        raise DwellmarkError("binary data or text in another encoding; save it as UTF-8") from None
    except RecursionError:
        raise DwellmarkError("the JSON is nested too deeply", "too_large") from None
    except msgspec.ValidationError as error:
        raise DwellmarkError(f"not {what}: {error}") from None
    except msgspec.DecodeError as error:
        raise DwellmarkError(f"each line must hold one whole JSON object: {error}") from None
