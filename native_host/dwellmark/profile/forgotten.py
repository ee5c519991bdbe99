"""The record of what was forgotten or replaced, by which a merge keeps it from coming back.

It holds random identifiers and nothing else. A visit is named by its UUID. A rating's UUID is a hash of
what was rated, so a rating has a random `rating_id` as well; an article's key points have a `points_id`.
`is_whole` is 0 where a reading lost only its contrast. Every function runs inside the caller's transaction.
"""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

READING_ID = "coalesce(rating_id, uuid)"  # of a row of `readings`
_WHOLES = f"SELECT {READING_ID} FROM readings UNION ALL SELECT points_id FROM articles WHERE read IS NOT NULL"
_CONTRASTS = f"SELECT {READING_ID} FROM contrasts CROSS JOIN readings USING (uuid)"


@contextmanager
def recording_losses(db: sqlite3.Connection) -> Iterator[None]:
    """Records every reading, contrast and set of key points that is deleted within."""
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


def old_rating_id(uuid: bytes, updated: int) -> bytes:
    """Before format 8 there was none, so every computer derives the same one from the rating's time.

    One byte of the UUID tells apart ratings of one moment, and is too little to confirm a guess at the text.
    """
    return hashlib.blake2b(updated.to_bytes(8) + uuid[:1], digest_size=16, person=b"rating").digest()


def old_points_id(read: int) -> bytes:
    """Likewise, from the time of the visit."""
    return hashlib.blake2b(read.to_bytes(8), digest_size=16, person=b"key points").digest()


def _ids(db: sqlite3.Connection, query: str) -> set[bytes]:
    return {row[0] for row in db.execute(query)}
