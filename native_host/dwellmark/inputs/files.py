"""Bytes from a file or standard input, and text from bytes."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from dwellmark.errors import DwellmarkError
from dwellmark.wire.limits import MAX_PDF_BYTES

MAX_FILE_BYTES = 100_000_000
_TERMINAL_CODE = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\(B"  # colours and cursor movements
    r"|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)"  # links and window titles
    r"|.?\x08"  # overstriking, which is how manual pages show bold type
    r"|[\x07\x1a]"  # the bell, and the end-of-file mark of DOS
)


def name_of(source: Path | str) -> str:
    return "standard input" if source == "-" else str(source)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Puts `place` before the message of a DwellmarkError raised inside."""
    try:
        yield
    except DwellmarkError as error:
        raise DwellmarkError(f"{place}: {error}", error.code) from None


@contextmanager
def open_source(source: Path | str) -> Iterator[BinaryIO]:
    """A file, or standard input for "-"."""
    try:
        if source == "-":
            if sys.stdin is None:
                raise OSError("it is closed")
            yield sys.stdin.buffer
        else:
            with Path(source).open("rb") as stream:
                yield stream
    except OSError as error:
        raise DwellmarkError(f"cannot read {name_of(source)}: {error.strerror or error}") from None


def read_bytes(source: Path | str) -> bytes:
    with open_source(source) as stream:
        data = stream.read(MAX_PDF_BYTES + 1)
    with located(name_of(source)):
        check_size(data)
    return data


def check_size(data: bytes | bytearray) -> None:
    limit = MAX_PDF_BYTES if data.startswith(b"%PDF-") else MAX_FILE_BYTES
    if len(data) > limit:
        raise DwellmarkError(f"larger than {limit // 10**6} MB; split it", "too_large")


def decode_text(data: bytes) -> str:
    """Text in any common encoding, without the codes that a terminal would not show."""
    import chardet

    encoding = chardet.detect(
        data, encoding_era=chardet.EncodingEra.MODERN_WEB, max_bytes=max(1, len(data)), prefer_superset=True
    )["encoding"]
    text = _as_lines(data.decode(encoding, "replace") if encoding else "\0")
    # The pattern is slow on a large file, and no other thread runs meanwhile.
    return _TERMINAL_CODE.sub("", text) if any(sign in text for sign in "\x07\x08\x1a\x1b") else text


def decode_html(data: bytes, content_type: str = "") -> str:
    """As a browser does: by the byte-order mark, the Content-Type, the page's declaration, or a guess."""
    from w3lib.encoding import html_to_unicode

    return _as_lines(html_to_unicode(content_type, data)[1])


def _as_lines(text: str) -> str:
    """Without a byte-order mark, and with lines that end in a line feed."""
    if "\0" in text:
        raise DwellmarkError("this is binary data, not text, Markdown, HTML, RTF, a PDF or JSON Lines")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
