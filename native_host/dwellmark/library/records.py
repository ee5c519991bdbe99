"""The library's lines in an export, and merging them. Of two versions the later wins, in either direction."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from dwellmark.addresses import NO_PLACE
from dwellmark.errors import DwellmarkError
from dwellmark.library.articles import MOST_TITLE_CHARS
from dwellmark.library.keeping import MOST_CHARS
from dwellmark.library.key_points import MOST_POINT_CHARS, set_key_points
from dwellmark.library.upkeep import refresh
from dwellmark.profile.erasing import drop_readings
from dwellmark.profile.reading_records import IS_REMOVED, Id, Key, Lang, Moment, key_id

_Context = Annotated[str, Meta(max_length=64)]
_Address = Annotated[str, Meta(max_length=600_000)]  # the longest that a browser may send, once escaped
_Points = Annotated[list[Annotated[str, Meta(max_length=MOST_POINT_CHARS)]], Meta(max_length=100)]
_PASSAGE_COLUMNS = "uuid, text, before, after, start, page, note, kept, updated, trial"


class PassageRecord(Struct):
    uuid: Id
    text: Annotated[str, Meta(min_length=1, max_length=MOST_CHARS)]
    before: _Context
    after: _Context
    start: Annotated[int, Meta(ge=0, le=2**40)]
    page: Annotated[int, Meta(ge=1, le=2**40)] | None
    note: Annotated[str, Meta(max_length=MOST_CHARS)]
    kept: Moment
    updated: Moment
    trial: Annotated[int, Meta(ge=0, le=3)] | None


class ArticleRecord(Struct, tag="article"):
    named: Moment
    place: _Address
    address: _Address
    site: _Address
    title: Annotated[str, Meta(max_length=MOST_TITLE_CHARS)]
    lang: Lang
    key: Key | None
    file: Id | None
    read: Moment | None
    key_points: _Points
    passages: list[PassageRecord]


class RemovalRecord(Struct, tag="removal"):
    uuid: Id
    removed: Moment


def library_records(db: sqlite3.Connection) -> Iterator[RemovalRecord | ArticleRecord]:
    for row in db.execute("SELECT uuid, removed FROM removals ORDER BY uuid"):
        yield RemovalRecord(*row)
    for (article,) in db.execute("SELECT id FROM articles ORDER BY place, file"):
        yield article_record(db, article)


def article_record(db: sqlite3.Connection, article: int) -> ArticleRecord:
    *fields, points = db.execute(
        """SELECT named, place, address, site, title, lang, secret, nullif(file, x''), read, key_points
        FROM articles LEFT JOIN keys ON keys.id = key WHERE articles.id = ?""",
        [article],
    ).fetchone()
    rows = db.execute(f"SELECT {_PASSAGE_COLUMNS} FROM kept WHERE article = ? ORDER BY uuid", [article])
    passages = [PassageRecord(*row) for row in rows]
    return ArticleRecord(*fields, key_points=json.loads(points or "[]"), passages=passages)  # type: ignore[misc]


class Merge:
    """Takes records in any order, inside the caller's transaction. Call `finish` after the last."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.passages = 0  # new, or later than the profile's
        self.removed = 0
        self._db = db
        self._changed: set[int] = set()

    def add_removal(self, removal: RemovalRecord) -> None:
        later = "SELECT 1 FROM kept WHERE uuid = ? AND updated > ?"
        if not self._db.execute(later, astuple(removal)).fetchone():
            self.removed += self._remove(removal.uuid, removal.removed)

    def add_article(self, record: ArticleRecord) -> None:
        if bool(record.key_points) != (record.read is not None):
            raise DwellmarkError("an article's key points and the time of their reading belong together")
        db, naming = self._db, _naming(record)
        key = record.key and key_id(db, record.key)
        if (article := self._find(record)) is None:
            ((article,),) = db.execute(
                """INSERT INTO articles (named, place, address, site, title, lang, key, file)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id""",
                (*naming, key, record.file or b""),
            ).fetchall()
            self._changed.add(article)
        held = article_record(db, article)
        if naming > _naming(held):
            db.execute(
                """UPDATE articles SET (named, place, address, site, title, lang, key, file)
                = (?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?""",
                (*naming, key, record.file or b"", article),
            )
            self._changed.add(article)
        if _summarizing(record) > _summarizing(held):
            set_key_points(db, article, record.key_points, record.read)
            self._changed.add(article)
        for passage in record.passages:
            self._add_passage(article, passage)

    def finish(self) -> None:
        if self.passages:
            self._drop_twins()
        is_removed = IS_REMOVED.format("kind", "updated")
        taught = f"SELECT id FROM removals CROSS JOIN readings USING (uuid) WHERE {is_removed}"
        if lessons := [row[0] for row in self._db.execute(taught)]:
            drop_readings(self._db, lessons)
        refresh(self._db, self._changed)

    def _drop_twins(self) -> None:
        """A passage that was kept on two computers stays once, unless the later one has a note of its own."""
        for uuid, updated in self._db.execute(
            """SELECT uuid, updated FROM kept AS later WHERE EXISTS (
            SELECT 1 FROM kept WHERE article = later.article AND text = later.text AND start = later.start
            AND (kept, uuid) < (later.kept, later.uuid) AND later.note IN ('', note))"""
        ).fetchall():
            self._remove(uuid, updated)

    def _remove(self, uuid: bytes, when: int) -> int:
        """Returns how many passages went."""
        gone = self._db.execute("DELETE FROM kept WHERE uuid = ? RETURNING article", [uuid]).fetchall()
        self._changed.update(row[0] for row in gone)
        self._db.execute(
            """INSERT INTO removals (uuid, removed) VALUES (?, ?)
            ON CONFLICT (uuid) DO UPDATE SET removed = max(removed, excluded.removed)""",
            (uuid, when),
        )
        return len(gone)

    def _find(self, record: ArticleRecord) -> int | None:
        """Either side may have hidden the address since, to forget a word."""
        db, file = self._db, record.file or b""
        at_place = "SELECT id FROM articles WHERE place = ? AND file = ?"
        if row := db.execute(at_place, (record.place, file)).fetchone():
            return int(row[0])
        for passage in record.passages:
            if row := db.execute("SELECT article FROM kept WHERE uuid = ?", [passage.uuid]).fetchone():
                return int(row[0])
        for article, place in db.execute("SELECT id, place FROM articles WHERE read = ?", [record.read]):
            if NO_PLACE in (place[:1], record.place[:1]):
                return int(article)
        return None

    def _add_passage(self, article: int, new: PassageRecord) -> None:
        db = self._db
        if db.execute(
            "SELECT 1 FROM removals WHERE uuid = ? AND removed >= ?", (new.uuid, new.updated)
        ).fetchone():
            return
        db.execute("DELETE FROM removals WHERE uuid = ?", [new.uuid])
        held = db.execute(
            "SELECT article, updated, note, before, after FROM kept WHERE uuid = ?", [new.uuid]
        ).fetchone()
        if held is None:
            db.execute(
                f"INSERT INTO kept (article, {_PASSAGE_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (article, *astuple(new)),
            )
        else:
            article, updated, note, before, after = held
            # Neighbouring text changes only by being forgotten.
            merged = (
                *max((updated, note), (new.updated, new.note)),
                min(before, new.before),
                min(after, new.after),
            )
            if merged == held[1:]:
                return
            db.execute(
                "UPDATE kept SET (updated, note, before, after) = (?, ?, ?, ?) WHERE uuid = ?",
                (*merged, new.uuid),
            )
        self._changed.add(article)
        self.passages += 1


def _naming(record: ArticleRecord) -> tuple[int, str, str, str, str, str]:
    return record.named, record.place, record.address, record.site, record.title, record.lang


def _summarizing(record: ArticleRecord) -> tuple[int, int, list[str]]:
    """Of one visit's key points, the shorter list has had a word forgotten."""
    return -1 if record.read is None else record.read, -len(record.key_points), record.key_points
