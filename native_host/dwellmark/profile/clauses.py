"""A migration: removes the whole clauses of Thai and similar scripts that format 5 and older held
as words.
"""

import secrets
import sqlite3
from contextlib import suppress

import numpy as np

from dwellmark.arrays import Ints
from dwellmark.errors import DwellmarkError
from dwellmark.profile.erasing import rewrite
from dwellmark.profile.packing import Rows, pack, unpack_word_ids, unpack_words
from dwellmark.profile.totals import month_start
from dwellmark.text.words import is_clause


def drop_clauses(db: sqlite3.Connection) -> None:
    """Removes the clauses from readings, totals and words.

    Readings of months without one are not unpacked.
    """
    found = [row[0] for row in db.execute("SELECT id, text FROM words") if is_clause(row[1])]
    if not found:
        return
    clauses = np.array(found, np.int64)
    readings = {row[0] for row in db.execute("SELECT id FROM readings WHERE NOT totalled")}
    for row, lang, month in db.execute("SELECT rowid, lang, month FROM totals").fetchall():
        if (left := _without(db, "totals", row, clauses)) is None:
            continue
        if len(left.keys):
            update = "UPDATE totals SET words = ?, revision = ? WHERE rowid = ?"
            db.execute(update, (pack(left), secrets.randbits(62), row))
        else:
            db.execute("DELETE FROM totals WHERE rowid = ?", [row])
        within = "SELECT id FROM readings WHERE started >= ? AND started < ? AND lang = ?"
        readings.update(
            row[0] for row in db.execute(within, (month_start(month), month_start(month + 1), lang))
        )
    for reading in readings:
        if (left := _without(db, "readings", reading, clauses)) is not None:
            db.execute("UPDATE readings SET words = ? WHERE id = ?", (pack(left), reading))
    db.executemany("DELETE FROM words WHERE id = ?", [(each,) for each in found])
    rewrite(db, "words")


def _without(db: sqlite3.Connection, table: str, row: int, clauses: Ints) -> Rows | None:
    """A row's packed words without the clauses, or None if the row needs no change."""
    (data,) = db.execute(f"SELECT words FROM {table} WHERE rowid = ?", [row]).fetchone()
    with suppress(DwellmarkError):  # a damaged record must not keep the whole profile from opening
        if np.isin(unpack_word_ids(data), clauses).any():
            ids, values = unpack_words(data)
            kept = ~np.isin(ids, clauses)
            return Rows(ids[kept], values[kept])
    return None
