"""JSON Lines files of records, as shared/record.schema.json defines them."""

import json
from collections.abc import Iterator
from io import BufferedReader, RawIOBase, TextIOWrapper
from pathlib import Path
from typing import BinaryIO, cast

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.entry import Entry
from dwellmark.inputs.files import located, name_of, open_source
from dwellmark.text.document import Comment, make_document
from dwellmark.wire.record import Record, RecordComment, RecordReading

MAX_LINE_CHARS = 50_000_000
_DECODER = msgspec.json.Decoder(Record)


def read_records(path: Path | str) -> Iterator[Entry]:
    """One record at a time, so a fault raises only after the records before it. "-" is standard input."""
    with open_source(path) as stream:
        yield from parse_records(stream, name_of(path))


def parse_records(stream: BinaryIO, name: str) -> Iterator[Entry]:
    """Reads UTF-8, or the UTF-16 that PowerShell writes. Closes the stream."""
    is_empty = True
    buffered = BufferedReader(cast(RawIOBase, stream))
    with TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]), "surrogateescape") as lines:
        for number, line in enumerate(_bounded_lines(lines, name), 1):
            if content := line.lstrip("\ufeff").strip():  # files joined with `cat` keep their marks
                is_empty = False
                place = f"{name} line {number}"
                with located(place):
                    entry = _make_entry(_decode(content), number, place)
                yield entry
    if is_empty:
        raise DwellmarkError(f"{name}: there are no records in it")


def _bounded_lines(lines: TextIOWrapper, name: str) -> Iterator[str]:
    try:
        yield from iter(lambda: lines.readline(MAX_LINE_CHARS + 1), "")
    except UnicodeError:
        raise DwellmarkError(f"{name}: binary data or damaged text; save it as UTF-8") from None


def _decode(line: str) -> Record:
    if len(line) >= MAX_LINE_CHARS:
        raise DwellmarkError(f"the line is longer than {MAX_LINE_CHARS:,} characters", "too_large")
    try:
        return _DECODER.decode(line)
    except UnicodeError:
        raise DwellmarkError("binary data or text in another encoding; save it as UTF-8") from None
    except RecursionError:
        raise DwellmarkError("the JSON is nested too deeply", "too_large") from None
    except msgspec.ValidationError as error:
        raise DwellmarkError(f"not a record: {error}") from None
    except msgspec.DecodeError as error:
        raise DwellmarkError(f"each line must hold one whole JSON object: {error}") from None


def _make_entry(record: Record, line_number: int, place: str) -> Entry:
    if not record.text.strip():
        raise DwellmarkError("the record's text is empty")
    document = make_document(
        record.text,
        lang=record.lang or "",
        title=record.title or "",
        url=record.url or "",
        sentences=[(start, end) for start, end in record.sentences or []] or None,
    )
    if record.reading:
        _check_reading(record.reading, len(record.text))
    return Entry(
        id=record.id if isinstance(record.id, str | int) else line_number,
        document=document,
        comments=[_make_comment(comment, number) for number, comment in enumerate(record.comments or [], 1)],
        reading=record.reading or None,
        gold=(record.labels.gold or []) if record.labels else [],
        place=place,
    )


def _make_comment(comment: RecordComment, number: int) -> Comment:
    return Comment(
        id=str(comment.id) if isinstance(comment.id, str | int) else f"#{number}",
        text=comment.text,
        author=comment.author or "",
        parent=str(comment.parent) if isinstance(comment.parent, str | int) else None,
        is_author=bool(comment.is_author),
    )


def _check_reading(reading: RecordReading, length: int) -> None:
    for name, rows in (("words", reading.words), ("visible", reading.visible)):
        for index, row in enumerate(rows or []):
            start, end = row[:2]
            if not (0 <= start <= end <= length and start % 1 == end % 1 == 0):
                raise DwellmarkError(
                    f"reading.{name}[{index}] spans {start:.15g} to {end:.15g}, "
                    f"which is not within the text's {length} characters"
                )
            if min(row[4:] if name == "words" else row[2:]) < 0:
                raise DwellmarkError(f"reading.{name}[{index}] has a negative size or time")
    if reading.gaze and not reading.words:
        raise DwellmarkError("reading.gaze needs reading.words, the boxes of the words on the page")
    if min(reading.offset or [0]) < 0:
        raise DwellmarkError("reading.offset is an absolute error and cannot be negative")
