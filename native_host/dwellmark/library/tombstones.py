"""Reading and writing a passage's versions, and the tombstone in `removals` once it is deleted.

Every function runs inside the caller's transaction.
"""

import sqlite3
from collections.abc import Iterator

from dwellmark.library.versions import Cause, Tombstone, Versions, decoded, from_times


def versions_of(db: sqlite3.Connection, uuid: bytes) -> Versions | None:
    """The versions of a passage's note, or None if no such passage is kept."""
    row = db.execute("SELECT versions, note, kept, updated FROM kept WHERE uuid = ?", [uuid]).fetchone()
    if row is None:
        return None
    return decoded(row[0]) if row[0] else from_times(*row[1:])


def set_versions(db: sqlite3.Connection, uuid: bytes, versions: Versions) -> int:
    """Stores the versions and the note that they make. Returns the passage's article, to be refreshed."""
    db.execute(
        "UPDATE kept SET versions = ?, note = ? WHERE uuid = ?", (versions.encoded(), versions.note, uuid)
    )
    return int(db.execute("SELECT article FROM kept WHERE uuid = ?", [uuid]).fetchone()[0])


def tombstone_of(db: sqlite3.Connection, uuid: bytes) -> Tombstone | None:
    row = db.execute("SELECT versions, removed, cause FROM removals WHERE uuid = ?", [uuid]).fetchone()
    return _tombstone(*row) if row else None


def all_tombstones(db: sqlite3.Connection) -> Iterator[tuple[bytes, Tombstone]]:
    for uuid, *fields in db.execute("SELECT uuid, versions, removed, cause FROM removals ORDER BY uuid"):
        yield uuid, _tombstone(*fields)


def bury(db: sqlite3.Connection, uuid: bytes, tombstone: Tombstone) -> list[int]:
    """Stores the tombstone and deletes the passage. Returns its article, if it was kept, to be refreshed."""
    articles = [row[0] for row in db.execute("SELECT article FROM kept WHERE uuid = ?", [uuid])]
    db.execute("DELETE FROM kept WHERE uuid = ?", [uuid])
    db.execute(
        "INSERT OR REPLACE INTO removals (uuid, removed, versions, cause) VALUES (?, ?, ?, ?)",
        (uuid, tombstone.versions.until, tombstone.versions.encoded(), tombstone.cause),
    )
    return articles


def _tombstone(stored: str | None, removed: int, cause: Cause) -> Tombstone:
    return Tombstone(decoded(stored) if stored else Versions(until=removed), cause)
