"""The whole profile as JSON Lines, and merging such a file into a profile. docs/profile.md has the format."""

from typing import IO, BinaryIO, NamedTuple

import msgspec
from msgspec import Struct

from dwellmark.errors import DwellmarkError
from dwellmark.history.agreeing import Agreement
from dwellmark.history.forgetting import remove_backups
from dwellmark.history.old_exports import LAST_OLD_VERSION, OldExport
from dwellmark.inputs.files import located
from dwellmark.inputs.json_lines import parse_lines
from dwellmark.library.records import ArticleRecord, Merge, RemovalRecord, library_records
from dwellmark.library.upkeep import scrub
from dwellmark.profile import totals
from dwellmark.profile.erasing import drop_readings, rewrite, vacuum
from dwellmark.profile.reading_records import Lang, ReadingRecord, Word, merge_reading, reading_records
from dwellmark.profile.store import Profile

EXPORT_VERSION = 3
EXPORT_START = b'{"type":"dwellmark-profile"'


class _Start(Struct, tag="dwellmark-profile"):
    version: int


class _Muted(Struct, tag="muted"):
    lang: Lang
    word: Word


class _End(Struct, tag="end", omit_defaults=True):
    readings: int
    library: int = 0  # lines of articles and removals


_Line = _Start | ReadingRecord | ArticleRecord | RemovalRecord | _Muted | _End
_DECODER: msgspec.json.Decoder[_Line] = msgspec.json.Decoder(_Line)


class Merged(NamedTuple):
    added: int  # readings, new or later than the profile's
    known: int
    passages: int = 0  # new or later
    removed: int = 0  # passages that were removed on the other computer


def export_profile(profile: Profile, file: IO[bytes]) -> int:
    """Equal profiles give equal bytes. Returns the number of readings."""

    def write(line: _Line) -> None:
        file.write(msgspec.json.encode(line) + b"\n")

    count = library = 0
    if not profile.exists():
        write(_Start(EXPORT_VERSION))
    else:
        with profile.transaction() as db:
            write(_Start(EXPORT_VERSION))
            # First, because they decide whether what a passage taught is imported.
            for record in library_records(db):
                write(record)
                library += 1
            for reading in reading_records(db):
                write(reading)
                count += 1
            for lang, word in db.execute("SELECT lang, text FROM words WHERE muted ORDER BY lang, text"):
                write(_Muted(lang, word))
    write(_End(count, library))
    return count


def import_profile(profile: Profile, stream: BinaryIO, name: str) -> Merged:
    """All of it or, on any error, none."""
    lines = parse_lines(stream, name, _DECODER, "part of a Dwellmark export")
    _, first = next(lines, (0, None))
    if not isinstance(first, _Start):
        raise DwellmarkError(f"{name}: this is not a file that `dwellmark export` wrote")
    if first.version > EXPORT_VERSION:
        raise DwellmarkError(f"{name} was exported by a newer Dwellmark; upgrade to import it")
    added = seen = library = promised = promised_library = 0
    line: _Line = first
    with profile.transaction(write=True) as db:
        merge, agreement = Merge(db), Agreement(db)
        old = OldExport()
        for number, line in lines:
            with located(f"{name} line {number}"):
                if first.version <= LAST_OLD_VERSION and not old.clean(line):
                    library += 1
                    continue
                match line:
                    case ReadingRecord():
                        agreement.take_address(line)
                        if merge_reading(profile, db, line):
                            added += 1
                        else:
                            agreement.take_words(line)
                        seen += 1
                    case ArticleRecord():
                        merge.add_article(line)
                        library += 1
                    case RemovalRecord():
                        merge.add_removal(line)
                        library += 1
                    case _Muted():
                        db.execute(
                            "UPDATE words SET muted = 1 WHERE lang = ? AND text = ?", (line.lang, line.word)
                        )
                    case _End():
                        promised += line.readings
                        promised_library += line.library
        if not isinstance(line, _End) or (promised, promised_library) != (seen, library):
            raise DwellmarkError(f"{name} is cut short or has lost lines; export it again")
        words = db.execute("SELECT count(*) FROM words").fetchone()
        merge.finish()
        totals.settle(db)
        drop_readings(db, [])  # for the words that no reading holds any more
        has_lost = agreement.finish() or words != db.execute("SELECT count(*) FROM words").fetchone()
        if has_lost:
            db.execute("UPDATE state SET generation = generation + 1")
            for table in ("pages", "words", "contrasts"):
                rewrite(db, table)
            remove_backups(profile.path)
        if has_lost or merge.removed:
            scrub(db)
    if has_lost or merge.removed:
        vacuum(profile.path, db)
    return Merged(added, seen - added, merge.passages, merge.removed)
