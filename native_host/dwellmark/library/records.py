"""The library's lines in an export."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct

from dwellmark.library.key_points import MOST_POINT_CHARS
from dwellmark.library.tombstones import all_tombstones
from dwellmark.library.versions import Cause, Tombstone, Versions, decoded, from_times
from dwellmark.profile.forgotten import old_points_id
from dwellmark.profile.reading_records import Id, Key, Lang, Moment
from dwellmark.wire.limits import MAX_KEPT_CHARS, MAX_TITLE_CHARS

_Context = Annotated[str, Meta(max_length=64)]
_Address = Annotated[str, Meta(max_length=600_000)]  # the longest that a browser may send, once escaped
_Title = Annotated[str, Meta(max_length=MAX_TITLE_CHARS)]
_Points = Annotated[list[Annotated[str, Meta(max_length=MOST_POINT_CHARS)]], Meta(max_length=100)]
PASSAGE_COLUMNS = "uuid, text, before, after, start, page, note, kept, updated, trial"


class PassageRecord(Struct):
    uuid: Id
    text: Annotated[str, Meta(min_length=1, max_length=MAX_KEPT_CHARS)]
    before: _Context
    after: _Context
    start: Annotated[int, Meta(ge=0, le=2**40)]
    page: Annotated[int, Meta(ge=1, le=2**40)] | None
    note: str  # must equal `versions.note`
    kept: Moment
    updated: Moment
    trial: Annotated[int, Meta(ge=0, le=3)] | None
    versions: Versions | None = None  # since version 3 of the export

    def __post_init__(self) -> None:
        if self.versions is None and len(self.note) > MAX_KEPT_CHARS:
            raise ValueError(f"a note may hold {MAX_KEPT_CHARS:,} characters at most")
        if self.versions and self.versions.note != self.note:
            raise ValueError("a passage's note and its versions disagree")

    def all_versions(self) -> Versions:
        return self.versions or from_times(self.note, self.kept, self.updated)


class ArticleRecord(Struct, tag="article"):
    named: Moment
    place: _Address
    address: _Address
    site: _Address
    title: _Title
    lang: Lang
    key: Key | None
    file: Id | None
    read: Moment | None
    key_points: _Points
    passages: list[PassageRecord]
    points_id: Id | None = None  # since version 3 of the export
    original_title: _Title | None = None  # if `title` was corrected

    def __post_init__(self) -> None:
        if bool(self.key_points) != (self.read is not None):
            raise ValueError("an article's key points and the time of their reading belong together")

    def key_points_id(self) -> bytes:
        return self.points_id or old_points_id(self.read or 0)


class RemovalRecord(Struct, tag="removal", omit_defaults=True):
    uuid: Id
    removed: Moment | None = None  # only in exports of version 2 and older
    versions: Versions | None = None
    cause: Cause = "removed"

    def __post_init__(self) -> None:
        if (self.removed is None) == (self.versions is None) or (self.versions and self.versions.live):
            raise ValueError("a removal has either its time or its versions, and no note")

    def tombstone(self) -> Tombstone:
        return Tombstone(self.versions or Versions(until=self.removed or 0), self.cause)


def library_records(db: sqlite3.Connection) -> Iterator[RemovalRecord | ArticleRecord]:
    for uuid, (versions, cause) in all_tombstones(db):
        yield RemovalRecord(uuid, versions=versions, cause=cause)
    for (article,) in db.execute("SELECT id FROM articles ORDER BY place, file"):
        yield article_record(db, article)


def article_record(db: sqlite3.Connection, article: int) -> ArticleRecord:
    *fields, points, points_id, original = db.execute(
        """SELECT named, place, address, site, title, lang, secret, nullif(file, x''), read, key_points,
        points_id, original_title FROM articles LEFT JOIN keys ON keys.id = key WHERE articles.id = ?""",
        [article],
    ).fetchone()
    passages = []
    for *row, stored in db.execute(
        f"SELECT {PASSAGE_COLUMNS}, versions FROM kept WHERE article = ? ORDER BY uuid", [article]
    ):
        passage = PassageRecord(*row, versions=decoded(stored) if stored else None)  # type: ignore[misc]
        passage.versions = passage.all_versions()
        passages.append(passage)
    return ArticleRecord(
        *fields,
        key_points=json.loads(points or "[]"),
        passages=passages,
        points_id=points_id,
        original_title=original,
    )  # type: ignore[misc]
