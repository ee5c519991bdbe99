"""JSON Lines files of records, as shared/record.schema.json defines them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.entry import Entry
from dwellmark.inputs.files import located, name_of, open_source
from dwellmark.inputs.json_lines import parse_lines
from dwellmark.text.document import Block, Comment, make_document
from dwellmark.wire.record import Record, RecordComment, RecordReading

_DECODER = msgspec.json.Decoder(Record)


def read_records(path: Path | str) -> Iterator[Entry]:
    """One record at a time, so a fault raises only after the records before it. "-" is standard input."""
    with open_source(path) as stream:
        yield from parse_records(stream, name_of(path))


def parse_records(stream: BinaryIO, name: str) -> Iterator[Entry]:
    is_empty = True
    for number, record in parse_lines(stream, name, _DECODER, "a record"):
        is_empty, place = False, f"{name} line {number}"
        with located(place):
            entry = make_entry(record, number, place)
        yield entry
    if is_empty:
        raise DwellmarkError(f"{name}: there are no records in it")


def make_entry(record: Record, line_number: int, place: str) -> Entry:
    if not record.text.strip():
        raise DwellmarkError("the record's text is empty")
    _check_within("strong", record.strong or [], len(record.text))
    _check_within("kept", [(kept.start, kept.end) for kept in record.kept or []], len(record.text))
    document = make_document(
        record.text,
        lang=record.lang or "",
        title=record.title or "",
        url=record.url or "",
        sentences=[(start, end) for start, end in record.sentences or []] or None,
        blocks=[Block(block.start, block.end, block.kind, block.level or 0) for block in record.blocks or []],
        strong=[(start, end) for start, end in record.strong or []],
    )
    if record.reading:
        _check_reading(record.reading, len(record.text))
    return Entry(
        id=record.id if isinstance(record.id, str | int) else line_number,
        document=document,
        comments=[_make_comment(comment, number) for number, comment in enumerate(record.comments or [], 1)],
        reading=record.reading or None,
        place=place,
        is_thread=bool(record.is_thread),
        kept=record.kept or [],
        questions=record.questions or [],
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
    _check_within("reading.selected", reading.selected or [], length)
    for name, rows in (("words", reading.words), ("visible", reading.visible)):
        _check_within(f"reading.{name}", rows or [], length)
        for index, row in enumerate(rows or []):
            if min(row[4:] if name == "words" else row[2:]) < 0:
                raise DwellmarkError(f"reading.{name}[{index}] has a negative size or time")
    if reading.gaze and not reading.words:
        raise DwellmarkError("reading.gaze needs reading.words, the boxes of the words on the page")
    if min(reading.offset or [0]) < 0:
        raise DwellmarkError("reading.offset is an absolute error and cannot be negative")


def _check_within(field: str, rows: Sequence[Sequence[float]], length: int) -> None:
    """Each row begins with a span. Spans may overlap and come in any order."""
    for index, (start, end, *_) in enumerate(rows):
        if not (0 <= start <= end <= length and start % 1 == end % 1 == 0):
            raise DwellmarkError(
                f"{field}[{index}] spans {start:.15g} to {end:.15g}, "
                f"which is not within the text's {length} characters"
            )
