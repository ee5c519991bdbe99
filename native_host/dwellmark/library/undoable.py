"""The removed passages that can still be brought back. They are never exported or searched.

Every function runs inside the caller's transaction.
"""

import sqlite3

from dwellmark.profile.erasing import rewrite

_LIFETIME_MS = 86_400_000
_MOST = 20
# abs(), so that setting the clock back cannot prolong a record's life.
_IS_CURRENT = f"abs(? - removed) < {_LIFETIME_MS}"


def hold(db: sqlite3.Connection, uuid: bytes, record: bytes, now: int) -> None:
    db.execute("INSERT OR REPLACE INTO undoable VALUES (NULL, ?, ?, ?)", (uuid, now, record))
    _drop(db, f"id NOT IN (SELECT id FROM undoable WHERE {_IS_CURRENT} ORDER BY id DESC LIMIT {_MOST})", now)


def held(db: sqlite3.Connection, now: int) -> dict[bytes, bytes]:
    """The undo record for each UUID, the latest first, except for passages that a merge has brought back."""
    return dict(
        db.execute(
            f"""SELECT uuid, record FROM undoable
            WHERE {_IS_CURRENT} AND uuid NOT IN (SELECT uuid FROM kept) ORDER BY id DESC""",
            [now],
        )
    )


def release(db: sqlite3.Connection, uuid: bytes) -> None:
    _drop(db, "uuid = ?", uuid)


def has_expired(db: sqlite3.Connection, now: int) -> bool:
    return bool(db.execute(f"SELECT 1 FROM undoable WHERE NOT {_IS_CURRENT}", [now]).fetchone())


def drop_expired(db: sqlite3.Connection, now: int) -> None:
    _drop(db, f"NOT {_IS_CURRENT}", now)


def end_undoing(db: sqlite3.Connection) -> None:
    """Deletes all undo records. Call it whenever anything is forgotten, since they may hold that too."""
    db.execute("DELETE FROM undoable")


def _drop(db: sqlite3.Connection, condition: str, value: int | bytes) -> None:
    if db.execute(f"DELETE FROM undoable WHERE {condition}", [value]).rowcount:
        rewrite(db, "undoable")
