"""The stored titles and key points of articles that were read, for those who switch that on."""

import json
import sqlite3
from collections.abc import Collection, Sequence

from dwellmark.addresses import parse_address
from dwellmark.library.articles import Source, article_for
from dwellmark.library.search.index import index_addition
from dwellmark.library.upkeep import refresh
from dwellmark.profile.database import LISTED
from dwellmark.profile.store import Profile
from dwellmark.url_parameters import Role

MOST_POINT_CHARS = 1000  # a longer "sentence" is text that could not be split


def store_key_points(profile: Profile, source: Source, points: Sequence[str], read: int) -> None:
    """Stores an article's key points, replacing any earlier ones. `read` is when this visit began."""
    if parse_address(source.url).has(Role.SEARCH):
        return  # the address and the title would store what was typed
    if points := [point for point in points if len(point) <= MOST_POINT_CHARS]:
        with profile.transaction(write=True) as db:
            article = article_for(db, source, read)
            set_key_points(db, article, points, read)
            index_addition(db, article)


def set_key_points(db: sqlite3.Connection, article: int, points: Sequence[str], read: int | None) -> None:
    stored = (json.dumps(points, ensure_ascii=False), read) if points else (None, None)
    db.execute("UPDATE articles SET key_points = ?, read = ? WHERE id = ?", (*stored, article))


def with_key_points(db: sqlite3.Connection) -> list[int]:
    return [row[0] for row in db.execute("SELECT id FROM articles WHERE read IS NOT NULL")]


def drop_key_points(db: sqlite3.Connection, articles: Collection[int]) -> int:
    """Deletes the articles' key points, and those articles that have no passages.

    Returns how many had any.
    """
    found = db.execute(
        f"SELECT id FROM articles WHERE id {LISTED} AND read IS NOT NULL", [json.dumps(list(articles))]
    )
    dropped = [row[0] for row in found]
    db.execute(f"UPDATE articles SET key_points = NULL, read = NULL WHERE id {LISTED}", [json.dumps(dropped)])
    refresh(db, dropped)
    return len(dropped)
