"""Word totals by month, language and kind. They can always be rebuilt from the readings.

A reading under way is rewritten every few seconds, so it joins the totals only later; until then
`totalled` is 0 and queries add it themselves. Every function here runs inside the caller's transaction.
"""

import calendar
import secrets
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence

from dwellmark.attention.reading import WORD_COLUMNS
from dwellmark.profile.packing import SHOWN, Rows, pack, sum_rows, unpack_word_ids, unpack_words

_READINGS_AT_ONCE = 2000  # bounds memory
_BY_KEY = "WHERE lang = ? AND month = ? AND kind = ?"


def month_of(ms: float) -> int:
    """Months since the year 0, in UTC."""
    moment = time.gmtime(ms / 1000)
    return moment.tm_year * 12 + moment.tm_mon - 1


def month_start(month: int) -> int:
    """In ms since 1970."""
    return 1000 * calendar.timegm((month // 12, month % 12 + 1, 1, 0, 0, 0))


def settle(db: sqlite3.Connection, but: bytes = b"") -> None:
    """Add the readings that are not yet in the totals. `but` is the UUID of one that is still under way."""
    waiting = db.execute("SELECT id FROM readings WHERE NOT totalled AND uuid != ?", [but])
    _move(db, [row[0] for row in waiting], totalled=True)


def withdraw(db: sqlite3.Connection, reading_ids: Sequence[int]) -> None:
    """Take readings out of the totals, before they change or go."""
    _move(db, reading_ids, totalled=False)


def drop_word(db: sqlite3.Connection, lang: str, word_id: int) -> None:
    for month, kind in db.execute("SELECT month, kind FROM totals WHERE lang = ?", [lang]).fetchall():
        key = (lang, month, kind)
        (data,) = db.execute(f"SELECT words FROM totals {_BY_KEY}", key).fetchone()
        if word_id in unpack_word_ids(data):
            ids, values = unpack_words(data)
            _add(db, key, [Rows(ids[ids == word_id], -values[ids == word_id])])


def rebuild(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM totals")
    db.execute("UPDATE readings SET totalled = 0")
    settle(db)


def _move(db: sqlite3.Connection, reading_ids: Sequence[int], *, totalled: bool) -> None:
    for first in range(0, len(reading_ids), _READINGS_AT_ONCE):
        batch = reading_ids[first : first + _READINGS_AT_ONCE]
        chosen = f"totalled = {int(not totalled)} AND id IN ({','.join('?' * len(batch))})"
        changes = defaultdict(list)
        for lang, started, kind, data in db.execute(
            f"SELECT lang, started, kind, words FROM readings WHERE {chosen}", batch
        ):
            ids, values = unpack_words(data)
            changes[lang, month_of(started), kind].append(Rows(ids, values if totalled else -values))
        for key, parts in changes.items():
            _add(db, key, parts)
        db.execute(f"UPDATE readings SET totalled = {int(totalled)} WHERE {chosen}", batch)


def _add(db: sqlite3.Connection, key: tuple[str, int, str], parts: Iterable[Rows]) -> None:
    before = [unpack_words(row[0]) for row in db.execute(f"SELECT words FROM totals {_BY_KEY}", key)]
    ids, values = sum_rows([*before, *parts], WORD_COLUMNS + 1)
    kept = values[:, SHOWN] > 0
    db.execute(f"DELETE FROM totals {_BY_KEY}", key)
    if kept.any():
        # The revision tells other hosts that what they cached is stale.
        row = (*key, secrets.randbits(62), pack(Rows(ids[kept], values[kept])))
        db.execute("INSERT INTO totals VALUES (?, ?, ?, ?, ?)", row)
