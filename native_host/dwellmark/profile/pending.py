"""A write-ahead log: the append-only file in which readings wait to be "folded" into the database.

A transaction rewrites dozens of SQLite's pages, twice with its journal; an append writes a few hundred bytes.
All hosts share the file. Its name is a random one that the profile holds. The transaction that folds it
changes that name, so a file that outlives its folding is never read again, and cannot bring back what has
been forgotten since. It is open only inside a transaction, so never when it is deleted: Windows forbids that.
"""

import os
import sqlite3
import struct
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from errno import EACCES, EPERM, EROFS
from pathlib import Path

import msgspec

from dwellmark.profile.database import profile_fault
from dwellmark.profile.drafts import Change, Draft, add_up, change_to

_HEADER = struct.Struct("<II")  # before each record: its length in bytes and its CRC-32
# Appends between calls of fsync, each of which writes a whole disk block. Without it an append survives a
# crash of the host, but not a power cut.
_APPENDS_TO_A_FLUSH = 10


class Pending:
    """Methods that take `db` run inside the caller's transaction. All but `read` need a write transaction."""

    def __init__(self, profile: Path) -> None:
        self._profile = profile
        self._appends = 0
        self._begin(None)

    def _begin(self, path: Path | None) -> None:
        self._path = path
        self.size = 0  # bytes, after this process's last append
        self._own: dict[bytes, Draft] = {}  # what this process has appended, by UUID

    def files(self) -> list[Path]:
        """The current log file, and any that were folded but not yet deleted."""
        with self._explained():
            return list(self._profile.parent.glob(f"{self._profile.name}.pending-*"))

    def append(self, db: sqlite3.Connection, drafts: Sequence[Draft]) -> None:
        """Appends the drafts as one checksummed record, so that all or none of them count."""
        if (path := self._present(db)) != self._path:
            self._begin(path)
        with self._explained(), open(path, "a+b", opener=_private) as file:
            end = file.seek(0, os.SEEK_END)
            if end != self.size:  # another host has written, or a write was cut short
                file.seek(0)
                end = file.truncate(sum(_HEADER.size + len(body) for body in _records(file.read())))
            if end < self.size:
                self._begin(path)
            changes = [change_to(draft, self._own.get(draft.uuid)) for draft in drafts]
            body = msgspec.msgpack.encode([change for change, _ in changes])
            self._own = {uuid: own for uuid, own in self._own.items() if all(uuid != d.uuid for d in drafts)}
            end += file.write(_HEADER.pack(len(body), zlib.crc32(body)) + body)
            file.flush()
            self._appends += 1
            if self._appends % _APPENDS_TO_A_FLUSH == 0:
                os.fsync(file.fileno())
        # Remember the drafts only after success. After a failed write the next append is a full snapshot,
        # since how much reached the file is not known.
        self._own |= {draft.uuid: draft for _, draft in changes}
        self.size = end

    def read(self, db: sqlite3.Connection) -> list[Draft]:
        """The pending readings of all hosts, in the order in which they were last updated."""
        path = self._present(db)
        own = self._own if path == self._path else {}
        with self._explained():
            if not path.exists():
                return []
            records = [
                msgspec.msgpack.decode(body, type=list[Change]) for body in _records(path.read_bytes())
            ]
        others = add_up(change for record in records for change in record if change.uuid not in own)
        return sorted([*others, *own.values()], key=lambda draft: draft.details.updated)

    def retire(self, db: sqlite3.Connection) -> None:
        """Switches to a new log file. After the commit, every file that exists now may be deleted."""
        db.execute("UPDATE state SET pending = random()")

    def delete(self, retired: Sequence[Path]) -> None:
        if self._path in retired:
            self._begin(None)
        for path in retired:
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                cause = f"has a file that cannot be deleted ({error.strerror}); delete {path} yourself"
                raise profile_fault(self._profile, cause) from error

    def _present(self, db: sqlite3.Connection) -> Path:
        (name,) = db.execute("SELECT CAST(pending AS INTEGER) FROM state").fetchone()
        return self._profile.with_name(f"{self._profile.name}.pending-{abs(name):x}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            is_refused = error.errno in (EACCES, EPERM, EROFS)
            cure = "make its folder and files writable" if is_refused else "check that the disk has space"
            raise profile_fault(self._profile, f"cannot be written ({error.strerror}); {cure}") from error


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _records(data: bytes) -> Iterator[bytes]:
    """Yields each record's body, stopping at the first that is cut short or damaged."""
    start = 0
    while start + _HEADER.size < len(data):
        length, checksum = _HEADER.unpack_from(data, start)
        start += _HEADER.size + length
        body = data[start - length : start]
        if not body or len(body) < length or zlib.crc32(body) != checksum:
            return
        yield body
