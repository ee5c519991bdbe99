"""Word totals by month, language and kind. They can always be rebuilt from the readings.

A reading under way is rewritten every few seconds, so it joins the totals only later; until then
`totalled` is 0 and queries add it themselves. Every function here runs inside the caller's transaction.
"""

import calendar
import secrets
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from dwellmark.attention.reading import WORD_COLUMNS
from dwellmark.profile.packing import SHOWN, Rows, pack, sum_rows, unpack_word_ids, unpack_words

_READINGS_AT_ONCE = 2000  # bounds memory
_MONTHS_AT_ONCE = 3
_BY_KEY = "WHERE lang = ? AND month = ? AND kind = ?"


def month_of(ms: float) -> int:
    """Months since the year 0, in UTC."""
    moment = time.gmtime(ms / 1000)
    return moment.tm_year * 12 + moment.tm_mon - 1


def month_start(month: int) -> int:
    """The start of a month as `month_of` numbers it, in ms since 1970."""
    return 1000 * calendar.timegm((month // 12, month % 12 + 1, 1, 0, 0, 0))


def settle(db: sqlite3.Connection, but: bytes = b"") -> None:
    """Add the readings that are not yet in the totals. `but` is the UUID of one that is still under way."""
    waiting = db.execute("SELECT id FROM readings WHERE NOT totalled AND uuid != ?", [but])
    _move(db, [row[0] for row in waiting], totalled=True)


def withdraw(db: sqlite3.Connection, reading_ids: Sequence[int]) -> None:
    """Take readings out of the totals, before they change or go."""
    _move(db, reading_ids, totalled=False)


def drop_word(db: sqlite3.Connection, lang: str, word_id: int) -> None:
    changes = {}
    for month, kind in db.execute("SELECT month, kind FROM totals WHERE lang = ?", [lang]).fetchall():
        key = (lang, month, kind)
        (data,) = db.execute(f"SELECT words FROM totals {_BY_KEY}", key).fetchone()
        if word_id in unpack_word_ids(data):
            ids, values = unpack_words(data)
            changes[key] = [Rows(ids[ids == word_id], -values[ids == word_id])]
    _add(db, changes)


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
        _add(db, changes)
        db.execute(f"UPDATE readings SET totalled = {int(totalled)} WHERE {chosen}", batch)


def _add(db: sqlite3.Connection, changes: Mapping[tuple[str, int, str], list[Rows]]) -> None:
    keys = list(changes)
    # Threads help here: most of the work is in zlib, which releases the GIL.
    with ThreadPoolExecutor(_MONTHS_AT_ONCE) as threads:
        for first in range(0, len(keys), 2 * _MONTHS_AT_ONCE):
            batch = keys[first : first + 2 * _MONTHS_AT_ONCE]
            before = [db.execute(f"SELECT words FROM totals {_BY_KEY}", key).fetchall() for key in batch]
            for key, words in zip(
                batch, threads.map(_summed, before, [changes[key] for key in batch]), strict=True
            ):
                db.execute(f"DELETE FROM totals {_BY_KEY}", key)
                if words:
                    # The revision tells other hosts that what they cached is stale.
                    db.execute(
                        "INSERT INTO totals VALUES (?, ?, ?, ?, ?)", (*key, secrets.randbits(62), words)
                    )


def _summed(before: list[tuple[bytes]], parts: Iterable[Rows]) -> bytes | None:
    ids, values = sum_rows([*(unpack_words(data) for (data,) in before), *parts], WORD_COLUMNS + 1)
    kept = values[:, SHOWN] > 0
    return pack(Rows(ids[kept], values[kept])) if kept.any() else None
