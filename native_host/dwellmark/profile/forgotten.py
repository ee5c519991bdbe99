"""Tombstones for what was forgotten or replaced, so that a merge does not bring it back.

A tombstone is only a random identifier: a reading's UUID, or the `points_id` of an article's key points.
`is_whole` is 0 where a reading lost only its contrast. Every function runs inside the caller's transaction.
"""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

_WHOLES = "SELECT uuid FROM readings UNION ALL SELECT points_id FROM articles WHERE read IS NOT NULL"
_CONTRASTS = "SELECT uuid FROM contrasts"


@contextmanager
def recording_losses(db: sqlite3.Connection) -> Iterator[None]:
    """Adds a tombstone for each reading, contrast and set of key points that the `with` block deletes."""
    wholes, contrasts = _ids(db, _WHOLES), _ids(db, _CONTRASTS)
    yield
    record(db, contrasts - _ids(db, _CONTRASTS), is_whole=False)
    record(db, wholes - _ids(db, _WHOLES))


def record(db: sqlite3.Connection, ids: Iterable[bytes], *, is_whole: bool = True) -> None:
    db.executemany(
        """INSERT INTO forgotten VALUES (?, ?)
        ON CONFLICT (id) DO UPDATE SET is_whole = max(is_whole, excluded.is_whole)""",
        [(each, is_whole) for each in ids],
    )


def is_forgotten(db: sqlite3.Connection, identifier: bytes) -> bool:
    return bool(db.execute("SELECT 1 FROM forgotten WHERE id = ? AND is_whole", [identifier]).fetchone())


def old_points_id(read: int) -> bytes:
    """A `points_id` for key points from before format 8. It hashes the visit's time, so computers agree."""
    return hashlib.blake2b(read.to_bytes(8), digest_size=16, person=b"key points").digest()


def _ids(db: sqlite3.Connection, query: str) -> set[bytes]:
    return {row[0] for row in db.execute(query)}
