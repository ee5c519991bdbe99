"""Merging an export into the profile.

The whole file is checked first, so a faulty one changes nothing. It is then merged in short transactions,
between which a host can write. Merging a line twice changes nothing, so a broken-off import can be rerun.
"""

import os
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import BinaryIO

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.history.agreeing import Agreement
from dwellmark.history.forgetting import remove_backups
from dwellmark.history.transfer import DECODER, Forgotten, Line, Muted, checked_lines
from dwellmark.library.key_points import drop_key_points
from dwellmark.library.merging import Merge
from dwellmark.library.records import ArticleRecord, RemovalRecord
from dwellmark.library.undoable import end_undoing
from dwellmark.library.upkeep import scrub
from dwellmark.profile import forgotten, totals
from dwellmark.profile.erasing import drop_readings, rewrite, vacuum
from dwellmark.profile.reading_records import ReadingRecord, merge_reading
from dwellmark.profile.store import Profile

_MOST_IN_MEMORY = 32_000_000  # bytes
_TURN_S = 1.0  # how long one transaction goes on merging lines
_PAUSE_S = 0.12  # between transactions; a program that waits for SQLite's lock retries every 0.1 s


@dataclass
class Merged:
    added: int = 0  # readings, new or later than the profile's
    known: int = 0  # readings that the profile holds, or has forgotten
    passages: int = 0  # new or changed
    removed: int = 0  # passages that were removed on the other computer
    forgotten: int = 0  # readings that were forgotten there


def import_profile(
    profile: Profile, stream: BinaryIO, name: str, on_progress: Callable[[int, int], None] = lambda *_: None
) -> Merged:
    """Checks and merges an export. `on_progress` is called with the bytes merged and the bytes in all."""
    folder = profile.path.parent
    # If this spills to disk, the file has no name, so nothing is left behind.
    with tempfile.SpooledTemporaryFile(
        _MOST_IN_MEMORY, dir=str(folder) if os.access(folder, os.W_OK) else None
    ) as checked:
        try:
            for line in checked_lines(stream, name):
                checked.write(msgspec.json.encode(line) + b"\n")
            size = checked.tell()
            checked.seek(0)
        except OSError as error:
            raise DwellmarkError(f"cannot take a copy of {name}: {error.strerror or error}") from error
        return _Import(profile).run(map(DECODER.decode, checked), lambda: on_progress(checked.tell(), size))


class _Import:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._merged = Merged()
        self._has_lost_reading = False
        self._has_lost_text = False
        self._has_stale_backups = False

    def run(self, lines: Iterator[Line], after_turn: Callable[[], None]) -> Merged:
        is_begun = False
        try:
            while self._take_turn(lines):
                is_begun = True
                after_turn()
                time.sleep(_PAUSE_S)
        except DwellmarkError as error:
            if not is_begun:
                raise
            cure = "Part of the export is merged; import it again to finish"
            raise DwellmarkError(f"{error}. {cure}", error.code) from error
        return self._merged

    def _take_turn(self, lines: Iterator[Line]) -> bool:
        """Merges lines for up to _TURN_S in one transaction. Returns whether lines may be left."""
        with self._profile.transaction(write=True) as db:
            merge, agreement, has_more = Merge(db), Agreement(db), False
            deadline = time.monotonic() + _TURN_S
            for line in lines:
                self._take(line, db, merge, agreement)
                if has_more := time.monotonic() >= deadline:
                    break
            if not has_more:
                merge.drop_twins()
            merge.finish()
            totals.settle(db)
            self._merged.passages += merge.passages
            self._merged.removed += merge.removed
            self._has_lost_text |= merge.has_lost_text
            if agreement.finish() or merge.has_forgotten:
                self._note_loss(db)
            if not has_more:
                self._leave_no_trace(db)
        if self._has_stale_backups:
            remove_backups(self._profile.path)
        if not has_more and (self._has_lost_reading or self._has_lost_text):
            vacuum(self._profile.path, db)
        return has_more

    def _take(self, line: Line, db: sqlite3.Connection, merge: Merge, agreement: Agreement) -> None:
        match line:
            case Forgotten():
                self._forget(line, db)
            case ReadingRecord():
                agreement.take_address(line)
                if merge_reading(self._profile, db, line):
                    self._merged.added += 1
                else:
                    self._merged.known += 1
                    agreement.take_words(line)
            case ArticleRecord():
                merge.add_article(line)
            case RemovalRecord():
                merge.add_removal(line)
            case Muted():
                db.execute("UPDATE words SET muted = 1 WHERE lang = ? AND text = ?", (line.lang, line.word))

    def _forget(self, line: Forgotten, db: sqlite3.Connection) -> None:
        forgotten.record(db, line.whole)
        forgotten.record(db, line.contrasts, is_whole=False)
        named = "FROM readings CROSS JOIN forgotten ON forgotten.id = uuid"
        contrasts = db.execute(f"DELETE FROM contrasts WHERE uuid IN (SELECT uuid {named})").rowcount
        if readings := db.execute(f"SELECT readings.id {named} WHERE is_whole ORDER BY started").fetchall():
            drop_readings(db, [row[0] for row in readings])
        summarized = "SELECT id FROM articles WHERE points_id IN (SELECT id FROM forgotten)"
        points = drop_key_points(db, [row[0] for row in db.execute(summarized)])
        self._merged.forgotten += len(readings)
        if contrasts or readings or points:
            self._note_loss(db)

    def _note_loss(self, db: sqlite3.Connection) -> None:
        """The import deleted something: invalidate caches, undo records and backups, as `forget` does."""
        self._has_lost_reading = True
        db.execute("UPDATE state SET generation = generation + 1")
        end_undoing(db)
        self._has_stale_backups = True

    def _leave_no_trace(self, db: sqlite3.Connection) -> None:
        words = db.execute("SELECT count(*) FROM words").fetchone()
        drop_readings(db, [])  # deletes the words that no reading holds any more
        if self._has_lost_reading or words != db.execute("SELECT count(*) FROM words").fetchone():
            self._has_lost_reading = True
            for table in ("pages", "words", "contrasts"):
                rewrite(db, table)
        if self._has_lost_reading or self._has_lost_text:
            scrub(db)
