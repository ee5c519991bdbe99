"""JSON Lines, one typed value at a time."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader, RawIOBase, TextIOWrapper
from itertools import count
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
    # With surrogateescape, a bad byte fails in its own line, which the message can then name.
    with TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]), "surrogateescape") as lines:
        for number in count(1):
            with located(f"{name} line {number}"), _worded_errors(what):
                if not (line := lines.readline(MAX_LINE_CHARS)):
                    return
                if len(line) == MAX_LINE_CHARS:
                    raise DwellmarkError(f"longer than {MAX_LINE_CHARS:,} characters", "too_large")
                if line.isspace():
                    continue
                value = decoder.decode(line)
            yield number, value


@contextmanager
def _worded_errors(what: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:
        raise DwellmarkError("binary data or text in another encoding; save it as UTF-8") from None
    except RecursionError:
        raise DwellmarkError("the JSON is nested too deeply", "too_large") from None
    except msgspec.ValidationError as error:
        raise DwellmarkError(f"not {what}: {error}") from None
    except msgspec.DecodeError as error:
        raise DwellmarkError(f"each line must hold one whole JSON object: {error}") from None
