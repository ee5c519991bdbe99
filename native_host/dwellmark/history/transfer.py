"""The whole profile as JSON Lines. docs/reference/profile.md has the format; importing.py merges it."""

from collections.abc import Iterator
from typing import IO, Annotated, BinaryIO

import msgspec
from msgspec import Meta, Struct

from dwellmark.errors import DwellmarkError
from dwellmark.history.old_exports import LAST_OLD_VERSION, OldExport
from dwellmark.inputs.json_lines import parse_lines
from dwellmark.library.records import ArticleRecord, RemovalRecord, library_records
from dwellmark.profile.reading_records import Id, Lang, ReadingRecord, Word, reading_records
from dwellmark.profile.store import Profile

EXPORT_VERSION = 3
EXPORT_START = b'{"type":"dwellmark-profile"'
_IDS_IN_A_LINE = 10_000


class Start(Struct, tag="dwellmark-profile"):
    version: Annotated[int, Meta(ge=1)]


class Forgotten(Struct, tag="forgotten", omit_defaults=True):
    """Tombstones. profile/forgotten.py describes the identifiers."""

    whole: list[Id] = []
    contrasts: list[Id] = []


class Muted(Struct, tag="muted"):
    lang: Lang
    word: Word


class End(Struct, tag="end", omit_defaults=True):
    readings: int
    library: int = 0  # lines of articles and removals
    forgotten: int = 0  # lines of tombstones


Line = Start | Forgotten | ReadingRecord | ArticleRecord | RemovalRecord | Muted | End
DECODER: msgspec.json.Decoder[Line] = msgspec.json.Decoder(Line)


def export_profile(profile: Profile, file: IO[bytes]) -> tuple[int, int]:
    """Writes the export, and returns the numbers of readings and articles.

    Equal profiles give equal bytes.
    """
    end, articles = End(0), 0

    def write(line: Line) -> None:
        _count(line, end)
        file.write(msgspec.json.encode(line) + b"\n")

    write(Start(EXPORT_VERSION))
    if profile.exists():
        with profile.transaction() as db:
            # Tombstones come first, then the library, then readings: each decides what is imported of the
            # next.
            ids = db.execute("SELECT id, is_whole FROM forgotten ORDER BY id")
            while rows := ids.fetchmany(_IDS_IN_A_LINE):
                wholes = [each for each, is_whole in rows if is_whole]
                write(Forgotten(wholes, [each for each, is_whole in rows if not is_whole]))
            for record in library_records(db):
                write(record)
                articles += isinstance(record, ArticleRecord)
            for reading in reading_records(db):
                write(reading)
            for lang, word in db.execute("SELECT lang, text FROM words WHERE muted ORDER BY lang, text"):
                write(Muted(lang, word))
    write(end)
    return end.readings, articles


def checked_lines(stream: BinaryIO, name: str) -> Iterator[Line]:
    """Parses and checks one export, or several concatenated. Missing lines raise only after the last line."""
    counted, promised = End(0), End(0)
    last: Line | None = None
    old: OldExport | None = None
    for _, line in parse_lines(stream, name, DECODER, "part of a Dwellmark export"):
        if last is None and not isinstance(line, Start):
            break
        if isinstance(line, Start):
            if line.version > EXPORT_VERSION:
                raise DwellmarkError(f"{name} was exported by a newer Dwellmark; upgrade to import it")
            old = OldExport() if line.version <= LAST_OLD_VERSION else None
        if isinstance(line, End):
            promised.readings += line.readings
            promised.library += line.library
            promised.forgotten += line.forgotten
        _count(last := line, counted)
        if old is None or old.clean(line):
            yield line
    if last is None:
        raise DwellmarkError(f"{name}: this is not a file that `dwellmark export` wrote")
    if not isinstance(last, End) or promised != counted:
        raise DwellmarkError(f"{name} is cut short or has lost lines; export it again")


def _count(line: Line, counts: End) -> None:
    counts.readings += isinstance(line, ReadingRecord)
    counts.library += isinstance(line, ArticleRecord | RemovalRecord)
    counts.forgotten += isinstance(line, Forgotten)
