"""Removing kept passages with what they taught, and undoing that."""

import json
import sqlite3
from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from dwellmark.errors import DwellmarkError
from dwellmark.library.articles import LISTED
from dwellmark.library.keeping import now_ms, uuid_of
from dwellmark.library.records import ArticleRecord, Merge, article_record
from dwellmark.library.upkeep import refresh
from dwellmark.profile.erasing import drop_readings, rewrite
from dwellmark.profile.reading_records import ReadingRecord, merge_reading, reading_records
from dwellmark.profile.store import Profile

_MOST_ARTICLES_TO_REWRITE = 10_000  # the user is waiting; past this, secure_delete alone erases a title


class Removed(NamedTuple):
    """For the host's memory only."""

    article: ArticleRecord  # with that passage alone
    lessons: list[ReadingRecord]
    generation: tuple[int, bytes]


def drop_passages(db: sqlite3.Connection, passages: Collection[int]) -> list[int]:
    """Leaves a tombstone for each. Returns the readings that they taught, for the caller to drop."""
    listed = json.dumps(list(passages))
    taught = f"SELECT readings.id FROM kept CROSS JOIN readings USING (uuid) WHERE kept.id {LISTED}"
    lessons = [row[0] for row in db.execute(taught, [listed])]
    db.execute(
        f"INSERT OR REPLACE INTO removals (uuid, removed) SELECT uuid, max(updated + 1, ?) FROM kept WHERE id {LISTED}",
        (now_ms(), listed),
    )
    gone = db.execute(f"DELETE FROM kept WHERE id {LISTED} RETURNING article", [listed]).fetchall()
    refresh(db, {row[0] for row in gone})
    return lessons


def remove(profile: Profile, passage: str) -> Removed | None:
    """None if it was gone already."""
    if not profile.exists():
        return None
    name = uuid_of(passage)
    with profile.transaction(write=True) as db:
        if not (row := db.execute("SELECT id, article FROM kept WHERE uuid = ?", [name]).fetchone()):
            return None
        whole = article_record(db, row[1])
        alone = replace(
            whole, read=None, key_points=[], passages=[p for p in whole.passages if p.uuid == name]
        )
        removed = Removed(alone, list(reading_records(db, name)), _generation(db))
        if lessons := drop_passages(db, [row[0]]):
            drop_readings(db, lessons)
        rewrite(db, "kept")
        if db.execute("SELECT count(*) FROM articles").fetchone()[0] <= _MOST_ARTICLES_TO_REWRITE:
            rewrite(db, "articles")
    return removed


def restore(profile: Profile, removed: Removed | None) -> None:
    """Refuses once anything has been forgotten, by any program: the passage may hold it."""
    if removed is None or not profile.exists():
        raise _too_late()
    with profile.transaction(write=True) as db:
        if removed.generation != _generation(db):
            raise _too_late()
        (passage,) = removed.article.passages
        for (when,) in db.execute("SELECT removed FROM removals WHERE uuid = ?", [passage.uuid]).fetchall():
            passage = replace(passage, updated=max(when + 1, now_ms()))
        merge = Merge(db)
        merge.add_article(replace(removed.article, passages=[passage]))
        merge.finish()
        for lesson in removed.lessons:
            merge_reading(profile, db, lesson)


def _generation(db: sqlite3.Connection) -> tuple[int, bytes]:
    """With the key, which tells a profile from one that has replaced it."""
    generation, secret = db.execute("SELECT generation, secret FROM state, keys WHERE is_local").fetchone()
    return generation, secret


def _too_late() -> DwellmarkError:
    return DwellmarkError("this passage can no longer be brought back; keep it again from its page")
