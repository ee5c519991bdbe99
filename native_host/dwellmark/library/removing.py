"""Removing kept passages with their lessons, and undoing that."""

import json
import sqlite3
from collections.abc import Collection

import msgspec
from msgspec.structs import replace

from dwellmark.errors import DwellmarkError
from dwellmark.library import undoable
from dwellmark.library.keeping import now_ms, uuid_of
from dwellmark.library.merging import Merge
from dwellmark.library.records import ArticleRecord, article_record
from dwellmark.library.tombstones import bury, tombstone_of, versions_of
from dwellmark.library.upkeep import refresh
from dwellmark.library.versions import Cause, ended, restored
from dwellmark.profile.database import LISTED
from dwellmark.profile.erasing import drop_readings, rewrite
from dwellmark.profile.reading_records import ReadingRecord, merge_reading, reading_records
from dwellmark.profile.store import Profile
from dwellmark.wire.library import Undoable


class _Removed(msgspec.Struct):
    article: ArticleRecord  # holds only the removed passage
    lessons: list[ReadingRecord]


def drop_passages(db: sqlite3.Connection, passages: Collection[int], cause: Cause = "forgotten") -> list[int]:
    """Deletes passages, leaving a tombstone for each. Returns their lessons' ids, for the caller to drop."""
    listed = [json.dumps(list(passages))]
    taught = f"SELECT readings.id FROM kept CROSS JOIN readings USING (uuid) WHERE kept.id {LISTED}"
    lessons = [row[0] for row in db.execute(taught, listed)]
    articles = set()
    for (uuid,) in db.execute(f"SELECT uuid FROM kept WHERE id {LISTED}", listed).fetchall():
        if versions := versions_of(db, uuid):
            articles.update(bury(db, uuid, ended(versions, cause)))
    refresh(db, articles)
    return lessons


def remove(profile: Profile, passage: str) -> None:
    """Removes a passage and its lesson, keeping a record for `restore`.

    Does nothing if it is gone already.
    """
    if not profile.exists():
        return
    name = uuid_of(passage)
    with profile.transaction(write=True) as db:
        if not (row := db.execute("SELECT id, article FROM kept WHERE uuid = ?", [name]).fetchone()):
            return
        whole = article_record(db, row[1])
        its_own = [each for each in whole.passages if each.uuid == name]
        alone = replace(whole, read=None, key_points=[], points_id=None, passages=its_own)
        removed = _Removed(alone, list(reading_records(db, name)))
        undoable.hold(db, name, msgspec.json.encode(removed), now_ms())
        if lessons := drop_passages(db, [row[0]], "removed"):
            drop_readings(db, lessons)
        rewrite(db, "kept")
        if not db.execute("SELECT 1 FROM articles WHERE id = ?", [row[1]]).fetchone():
            rewrite(db, "articles")


def restore(profile: Profile, passage: str) -> None:
    """Undoes a recent `remove`. Does nothing if the passage is back already."""
    if not profile.exists():
        raise _too_late()
    name = uuid_of(passage)
    with profile.transaction(write=True) as db:
        if versions_of(db, name):
            return
        held, tombstone = undoable.held(db, now_ms()).get(name), tombstone_of(db, name)
        if not (held and tombstone):
            raise _too_late()
        removed = msgspec.json.decode(held, type=_Removed)
        (record,) = removed.article.passages
        record.versions = restored(record.all_versions(), tombstone)
        merge = Merge(db)
        merge.add_article(removed.article)
        for lesson in removed.lessons:
            merge_reading(profile, db, lesson)
        merge.drop_twins()
        merge.finish()
        undoable.release(db, name)


def undoable_removals(db: sqlite3.Connection) -> list[Undoable]:
    """The removals that can still be undone, the latest first."""
    return [
        Undoable(uuid.hex(), msgspec.json.decode(held, type=_Removed).article.passages[0].text)
        for uuid, held in undoable.held(db, now_ms()).items()
    ]


def expire_removals(profile: Profile) -> None:
    """Erases undo records that are too old. Takes the write lock only if there are any."""
    if not profile.exists():
        return
    with profile.transaction() as db:
        is_due = undoable.has_expired(db, now_ms())
    if is_due:
        with profile.transaction(write=True) as db:
            undoable.drop_expired(db, now_ms())


def _too_late() -> DwellmarkError:
    return DwellmarkError("this passage can no longer be brought back; keep it again from its page")
