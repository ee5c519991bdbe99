"""The lifetime profile: writing readings, and finding those of a page."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.attention.reading import SENTENCE_COLUMNS, WORD_COLUMNS, Kind, Reading
from dwellmark.errors import DwellmarkError
from dwellmark.paths import home_dir
from dwellmark.profile import contrasts, pages, totals, trails
from dwellmark.profile.database import connect, explained, transaction
from dwellmark.profile.drafts import Details, Draft, sorted_words
from dwellmark.profile.hashes import sentence_hash
from dwellmark.profile.packing import (
    SENTENCE_STEPS,
    WORD_STEPS,
    Rows,
    pack,
    sum_rows,
    to_steps,
    unpack_sentences,
    unpack_words,
)
from dwellmark.profile.pending import Pending
from dwellmark.summary.personal.ratings import is_taking_back, rating_reading
from dwellmark.summary.personal.removed import is_brought_back
from dwellmark.text.document import Document
from dwellmark.text.sentences import Span

_MOST_UNTOTALLED = 32  # readings; each costs a query a little, and totalling costs a large write
_MOST_PENDING_BYTES = 256_000  # about ten visits; a summary waits while they are folded in
_MOST_EARLIER_READINGS = 200
_RATINGS_THAT_TUNE = 50


class Stamp(NamedTuple):
    """Which reading this is, and when. Times are ms since 1970."""

    uuid: bytes
    started: int
    updated: int


class StoredReading(NamedTuple):
    stamp: Stamp
    page: int
    kind: Kind
    lang: str
    quality: float
    words: Rows
    sentences: Rows
    contrast: bytes | None  # packed
    marks: bytes | None  # trails.py describes these two
    progress: bytes | None


def profile_path() -> Path:
    return home_dir() / "profile.sqlite"


class Profile:
    """Opens the file on first use. Any method may raise DwellmarkError with the code profile_unavailable."""

    def __init__(
        self, lock_wait_s: float = 10, *, path: Path | None = None, folds_to_read: bool = True
    ) -> None:
        """Pending readings are folded in before every write, and with `folds_to_read` before every read.

        A host reads too often for that, and calls `fold` when it needs them.
        """
        self.path = path or profile_path()
        self._lock_wait_s = lock_wait_s
        self._folds_to_read = folds_to_read
        self._connection: sqlite3.Connection | None = None
        self._is_copy = False  # the connection is to a copy in memory, for reading only
        self._pending = Pending(self.path)
        self._folded: list[Path] = []  # files that are yet to be deleted

    def exists(self) -> bool:
        try:
            return self._connection is not None or self.path.exists()
        except OSError:
            return True  # opening it says what is wrong

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection, self._is_copy = None, False

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing. Transactions nest into the outermost one."""
        outermost = self._connection is None or not self._connection.in_transaction
        if outermost and not write and self._folds_to_read and not self._is_copy:
            try:
                self.fold()
            except DwellmarkError:
                self._fold_into_copy()
        with self.without_folding(write=write) as db:
            folded = self._fold(db) if outermost and write else []
            yield db
        if folded:
            self._folded = folded
            with suppress(DwellmarkError):  # the next write tries again
                self.delete_folded()

    @contextmanager
    def without_folding(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        """A transaction that leaves pending readings out. With `write`, it holds the write lock."""
        if write and self._is_copy and not (self._connection and self._connection.in_transaction):
            self.close()
        if self._connection is None:
            self._connection = connect(self.path, self._lock_wait_s)
        outermost = not self._connection.in_transaction
        try:
            with explained(self.path), transaction(self._connection, write=write):
                yield self._connection
        except BaseException:
            if outermost:
                self.close()  # so that a mended or replaced file is picked up
            raise

    def fold(self) -> None:
        """Moves the pending readings of every host into the database. Call it outside a transaction."""
        if self._pending.files():
            with self.transaction(write=True):
                pass

    def fold_if_long(self) -> None:
        if self._pending.size > _MOST_PENDING_BYTES:
            self.fold()

    def fold_if_read(self, document: Document, before: float) -> None:
        """Only if a visit to this page that began before then is pending: most pages are new."""
        if self._pending.files():
            with self.without_folding(write=True) as db:
                name = pages.name_for(db, document)[2]
                visits = [draft.details for draft in self._pending.read(db)]
            if any(visit.page.tag == name.tag and visit.started < before for visit in visits):
                self.fold()

    def delete_folded(self) -> None:
        """Fails if a file that the last write folded in cannot be deleted."""
        self._pending.delete(self._folded)
        self._folded = []

    def _fold(self, db: sqlite3.Connection) -> list[Path]:
        if files := self._pending.files():
            for draft in self._pending.read(db):
                self._store(db, draft)
            self._pending.retire(db)
        return files

    def _fold_into_copy(self) -> None:
        """So that an export is whole though the profile is read-only or its disk full."""
        copy = sqlite3.connect(":memory:", isolation_level=None)
        with self.without_folding(write=False) as db:
            db.execute("SELECT 1 FROM state")  # waits for the lock, or fails; a backup would wait for ever
            db.backup(copy)
        self.close()
        self._connection = copy
        with self.without_folding(write=True):
            self._fold(copy)
        copy.execute("PRAGMA query_only = ON")
        self._is_copy = True

    def generation(self) -> int:
        """Changes whenever anything is forgotten."""
        with self.transaction() as db:
            return int(db.execute("SELECT generation FROM state").fetchone()[0])

    def forgotten_until(self) -> int:
        """The latest moment that any forgetting reached, in ms since 1970."""
        with self.transaction() as db:
            return int(db.execute("SELECT forgotten FROM state").fetchone()[0])

    def count_pages(self) -> int:
        """Each counts once, on whichever computers it was read, and a file under whichever addresses."""
        with self.transaction() as db:
            return int(
                db.execute("SELECT count(*) - count(tag) + count(DISTINCT tag) FROM pages").fetchone()[0]
            )

    def save(self, document: Document, reading: Reading, stamp: Stamp) -> None:
        """Add the reading, or replace the one with this UUID."""
        with self.transaction(write=True) as db:
            self._store(db, _draft(db, document, reading, stamp))

    def append(self, document: Document, readings: Sequence[tuple[Reading, Stamp]]) -> None:
        """As `save`, for a visit under way: it writes far less, and leaves them pending."""
        with self.without_folding(write=True) as db:
            self._pending.append(db, [_draft(db, document, *each) for each in readings])

    def _store(self, db: sqlite3.Connection, draft: Draft) -> None:
        about, (lemmas, values) = draft.details, sorted_words(draft)
        page = pages.page_id(db, about.key, about.page)
        words = sum_rows([Rows(self.word_ids(about.lang, lemmas), values)], WORD_COLUMNS + 1)
        stamp = Stamp(draft.uuid, about.started, about.updated)
        self.put(
            StoredReading(
                stamp,
                page,
                about.kind,
                about.lang,
                about.quality,
                words,
                draft.sentences,
                about.contrast,
                about.marks,
                about.progress,
            )
        )
        if db.execute("SELECT count(*) FROM readings WHERE NOT totalled").fetchone()[0] > _MOST_UNTOTALLED:
            totals.settle(db, but=draft.uuid)

    def put(self, reading: StoredReading) -> None:
        """Leaves it outside the totals."""
        with self.transaction(write=True) as db:
            same = db.execute("SELECT id, page FROM readings WHERE uuid = ?", [reading.stamp.uuid]).fetchall()
            totals.withdraw(db, [row[0] for row in same])
            db.execute(
                """INSERT OR REPLACE INTO readings
                (uuid, started, updated, page, kind, lang, quality, totalled, words, sentences,
                marks, progress)
                VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?)""",
                (
                    *reading.stamp,
                    *reading[1:5],
                    pack(reading.words),
                    pack(reading.sentences),
                    reading.marks,
                    reading.progress,
                ),
            )
            contrasts.put(db, reading.stamp.uuid, reading.kind, reading.stamp.updated, reading.contrast)
            # A file's rating may replace one that was given, and was all that was stored, at another address.
            db.executemany(
                """DELETE FROM pages WHERE id = ?
                AND NOT EXISTS (SELECT 1 FROM readings WHERE page = pages.id)""",
                [(page,) for _, page in same if page != reading.page],
            )

    def page_id(
        self,
        key: int,
        hashed: bytes,
        site: str,
        shown: str,
        file: bytes | None = None,
        tag: bytes | None = None,
    ) -> int:
        """Adds the page if it is new."""
        with self.transaction(write=True) as db:
            return pages.page_id(db, key, pages.PageName(hashed, site, shown, file, tag))

    def word_ids(self, lang: str, words: Sequence[str]) -> Ints:
        """Adds the words that are new."""
        listed = {"lang": lang, "words": json.dumps(words)}
        with self.transaction(write=True) as db:
            db.execute(
                """INSERT INTO words (lang, text) SELECT :lang, value FROM json_each(:words)
                WHERE NOT EXISTS (SELECT 1 FROM words WHERE lang = :lang AND text = value)""",
                listed,
            )
            found = db.execute(
                """SELECT words.id FROM json_each(:words) AS wanted
                CROSS JOIN words ON lang = :lang AND text = wanted.value ORDER BY wanted.key""",
                listed,
            )
            return np.array([row[0] for row in found], dtype=np.int64)

    def save_rating(self, document: Document, span: Span, reading: Reading, now: int) -> None:
        """Replaces any earlier rating of the same text on the same page.

        A rating of 0 also replaces those that it brings back, whose text may have been edited since.
        """
        with self.transaction(write=True) as db:
            earlier = self.readings_by_uuid(document) if is_taking_back(reading) else {}
            undone = {uuid for uuid, each in earlier.items() if is_brought_back(document, each, span)}
            # There are several if it was rated on two computers.
            first, *others = self._ratings_of(db, document, span) or [uuid4().bytes]
            nothing = rating_reading(document, span, 0, np.zeros(len(document.sentences)))
            changes = dict.fromkeys(others, nothing) | dict.fromkeys(sorted({first, *undone}), reading)
            for uuid, change in changes.items():
                # It must win a merge, though the other computer's clock be ahead.
                before = db.execute("SELECT updated FROM readings WHERE uuid = ?", [uuid])
                self.save(document, change, Stamp(uuid, now, max([now, *(row[0] + 1 for row in before)])))

    def _ratings_of(self, db: sqlite3.Connection, document: Document, span: Span) -> list[bytes]:
        """Those of the same sentences, or else of the same keyword."""
        rated, found = rating_reading(document, span, 1, np.zeros(len(document.sentences))), []
        for page, secret in pages.pages_of(db, document):
            hashes = {sentence_hash(secret, document.sentence_text(i)) for i in rated.sentences}
            query = "SELECT uuid, words, sentences FROM readings WHERE page = ? AND kind = 'feedback'"
            for uuid, words, sentences in db.execute(query, [page]).fetchall():
                is_same = hashes == set(unpack_sentences(sentences).keys.tolist())
                if is_same and (hashes or set(_named(db, words)[0]) == set(rated.words)):
                    found.append(uuid)
        return sorted(found)

    def latest_ratings(self) -> list[Floats]:
        """The sentence values of each."""
        query = "SELECT sentences FROM readings WHERE kind = 'feedback' ORDER BY updated DESC LIMIT ?"
        with self.transaction() as db:
            rows = db.execute(query, [_RATINGS_THAT_TUNE]).fetchall()
        return [unpack_sentences(data).values / SENTENCE_STEPS for (data,) in rows]

    def pages_of(self, document: Document) -> list[tuple[int, bytes]]:
        with self.transaction() as db:
            return pages.pages_of(db, document)

    def readings_of(self, document: Document) -> list[Reading]:
        """This page's readings, oldest first, for the sentences that still match.

        Words are left out, except those of a rated keyword.
        """
        return list(self.readings_by_uuid(document).values())

    def readings_by_uuid(self, document: Document) -> dict[bytes, Reading]:
        readings = []
        with self.transaction() as db:
            known = self.pages_of(document)
            for secret in dict.fromkeys(secret for _, secret in known):
                its_pages = json.dumps([page for page, its_secret in known if its_secret == secret])
                hashes = [sentence_hash(secret, document.text[slice(*span)]) for span in document.sentences]
                for uuid, updated, kind, quality, words, sentences in db.execute(
                    """SELECT uuid, updated, kind, quality, words, sentences FROM readings
                    WHERE page IN (SELECT value FROM json_each(?)) ORDER BY updated DESC, id DESC LIMIT ?""",
                    (its_pages, _MOST_EARLIER_READINGS),
                ).fetchall()[::-1]:
                    stored = unpack_sentences(sentences)
                    matched = np.flatnonzero(np.isin(hashes, stored.keys))
                    values = (
                        stored.values[np.searchsorted(stored.keys, np.take(hashes, matched))] / SENTENCE_STEPS
                    )
                    is_keyword = kind == "feedback" and not len(stored.keys)
                    lemmas, sums = _named(db, words) if is_keyword else ([], np.zeros((0, WORD_COLUMNS)))
                    reading = Reading(kind, document.lang, quality, lemmas, sums, matched.tolist(), values)
                    readings.append((updated, uuid, reading))
        return {uuid: reading for _, uuid, reading in sorted(readings, key=lambda row: row[0])}


def _draft(db: sqlite3.Connection, document: Document, reading: Reading, stamp: Stamp) -> Draft:
    key, secret, name = pages.name_for(db, document)
    values = np.column_stack((to_steps(reading.word_values, WORD_STEPS), np.ones(len(reading.words), int)))
    hashes = np.array([sentence_hash(secret, document.sentence_text(i)) for i in reading.sentences], np.int64)
    sentences = sum_rows([Rows(hashes, to_steps(reading.sentence_values, SENTENCE_STEPS))], SENTENCE_COLUMNS)
    contrast = reading.contrast and contrasts.pack(reading.contrast)
    marks = reading.trail and trails.pack_marks(secret, reading.trail.wordings)
    progress = reading.trail and trails.pack_progress(reading.trail)
    details = Details(
        stamp.started,
        stamp.updated,
        key,
        name,
        reading.kind,
        reading.lang,
        float(reading.quality),
        contrast,
        marks,
        progress,
    )
    return Draft(stamp.uuid, details, reading.words, Rows(np.arange(len(values)), values), sentences)


def _named(db: sqlite3.Connection, packed: bytes) -> tuple[list[str], Floats]:
    words = unpack_words(packed)
    texts = [
        db.execute("SELECT text FROM words WHERE id = ?", [i]).fetchone()[0] for i in words.keys.tolist()
    ]
    return texts, words.values[:, :WORD_COLUMNS] / WORD_STEPS
