"""Deleting so that no trace is left in the profile's file."""

import json
import sqlite3
from contextlib import suppress
from pathlib import Path

import numpy as np

from dwellmark.errors import DwellmarkError
from dwellmark.profile import contrasts, totals
from dwellmark.profile.database import LISTED, explained
from dwellmark.profile.packing import unpack_word_ids

_MOST_BYTES_TO_VACUUM = 64_000_000  # VACUUM copies the whole file through memory


def drop_readings(db: sqlite3.Connection, readings: list[int]) -> None:
    """Deletes the readings, and every page and word that no remaining reading uses."""
    totals.withdraw(db, readings)
    db.execute(f"DELETE FROM readings WHERE id {LISTED}", [json.dumps(readings)])
    contrasts.drop_orphans(db)
    db.execute("DELETE FROM pages WHERE NOT EXISTS (SELECT 1 FROM readings WHERE page = pages.id)")
    ids = np.array([row[0] for row in db.execute("SELECT id FROM words")], np.int64)
    used = np.zeros(ids.max(initial=0) + 1, bool)
    for query in ("SELECT words FROM totals", "SELECT words FROM readings WHERE NOT totalled"):
        for (data,) in db.execute(query):
            used[unpack_word_ids(data)] = True
    db.execute(f"DELETE FROM words WHERE id {LISTED}", [json.dumps(ids[~used[ids]].tolist())])


def rewrite(db: sqlite3.Connection, table: str) -> None:
    """Empties and refills a table, to wipe stale copies of deleted rows.

    secure_delete misses the copies that SQLite left behind when it rearranged its pages.
    """
    db.execute(f"CREATE TEMP TABLE surviving AS SELECT * FROM {table}")
    db.execute(f"DELETE FROM {table}")
    db.execute(f"INSERT INTO {table} SELECT * FROM surviving")
    db.execute("DROP TABLE surviving")


def vacuum(path: Path, db: sqlite3.Connection) -> None:
    """Rewrites the whole file, if it is small and there is room. Call it outside a transaction.

    Errors are ignored: the deletion is already committed, and this only tidies up.
    """
    with suppress(DwellmarkError), explained(path):
        used = "SELECT (page_count - freelist_count) * page_size"
        sizes = "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        if db.execute(f"{used} {sizes}").fetchone()[0] <= _MOST_BYTES_TO_VACUUM:
            db.execute("VACUUM")
