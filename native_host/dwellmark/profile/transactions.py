"""Transactions on the profile's file, and when pending readings are folded into it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from dwellmark.errors import DwellmarkError
from dwellmark.paths import profile_path
from dwellmark.profile import writing
from dwellmark.profile.database import connect, explained, transaction
from dwellmark.profile.drafts import Draft
from dwellmark.profile.pending import Pending

# Fold the pending log at this size, about twenty visits. Folding sooner wears the disk, since it rewrites
# most of the word index. Folding later slows summaries, which replay the whole log.
_MOST_PENDING_BYTES = 512_000


class ProfileFile:
    """Opens the file on first use. Any method may raise DwellmarkError with the code profile_unavailable."""

    def __init__(
        self, lock_wait_s: float = 10, *, path: Path | None = None, pending: Pending | None = None
    ) -> None:
        """By default, pending readings are folded into the database before every write and read.

        A host reads too often for that. It passes all its connections one `pending`, and then only writes
        fold.
        """
        self.path = path or profile_path()
        self._lock_wait_s = lock_wait_s
        self._folds_to_read = pending is None
        self._connection: sqlite3.Connection | None = None
        self._inode: int | None = None  # of the file that the connection opened
        self._is_copy = False  # the connection is to a copy in memory, for reading only
        self._pending = pending or Pending(self.path)
        self._folded: list[Path] = []  # files that are yet to be deleted

    def exists(self) -> bool:
        try:
            return self.path.exists()
        except OSError:
            return True  # so that the caller opens it, and gets an error that says what is wrong

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection, self._is_copy = None, False

    @contextmanager
    def transaction(self, *, write: bool = False, folds: bool = True) -> Iterator[sqlite3.Connection]:
        """A transaction. A nested one joins the outermost.

        `folds=False` leaves the pending log alone, which spares the disk. Use it only for work that neither
        reads nor changes the tables of readings.
        """
        folds = folds and (self._connection is None or not self._connection.in_transaction)
        if folds and not write and self._folds_to_read and not self._is_copy:
            try:
                self.fold()
            except DwellmarkError:
                self._fold_into_copy()
        with self._plain_transaction(write=write) as db:
            folded = self._fold(db) if folds and write else []
            yield db
        if folded:
            self._folded = folded
            with suppress(DwellmarkError):  # the next write tries again
                self.delete_folded()

    @contextmanager
    def _plain_transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        outermost = not (self._connection and self._connection.in_transaction)
        # SQLite would go on reading a file that has been moved away or replaced.
        if outermost and ((write and self._is_copy) or self._inode != _inode_of(self.path)):
            self.close()
        if self._connection is None:
            self._connection = connect(self.path, self._lock_wait_s)
            self._inode = _inode_of(self.path)
        try:
            with explained(self.path), transaction(self._connection, write=write):
                yield self._connection
        except BaseException:
            if outermost:
                self.close()  # so that a mended or replaced file is picked up
            raise

    def pending(self) -> list[Draft]:
        """The readings of all hosts that are not yet folded. Each supersedes a stored one with its UUID."""
        with self.transaction() as db:
            return self._pending.read(db)

    def fold(self) -> None:
        """Moves the pending readings of every host into the database. Call it outside a transaction."""
        if self._pending.files():
            with self.transaction(write=True):
                pass

    def fold_if_long(self) -> None:
        if self._pending.size > _MOST_PENDING_BYTES:
            self.fold()

    def delete_folded(self) -> None:
        """Deletes the log files that the last write folded in. Raises if one cannot be deleted."""
        self._pending.delete(self._folded)
        self._folded = []

    def _fold(self, db: sqlite3.Connection) -> list[Path]:
        if files := self._pending.files():
            for draft in self._pending.read(db):
                writing.store(db, draft)
            self._pending.retire(db)
        return files

    def _fold_into_copy(self) -> None:
        """Folds into an in-memory copy, so that an export is complete even on a read-only or full disk."""
        copy = sqlite3.connect(":memory:", isolation_level=None)
        with self._plain_transaction(write=False) as db:
            # Take the read lock first: this can time out, whereas `backup` would wait for ever.
            db.execute("SELECT 1 FROM state")
            db.backup(copy)
            drafts = self._pending.read(db)  # under the lock, or a host could fold and delete them first
        self.close()
        self._connection = copy
        with self._plain_transaction(write=True):
            for draft in drafts:
                writing.store(copy, draft)
            self._pending.retire(copy)
        copy.execute("PRAGMA query_only = ON")
        self._is_copy = True


def _inode_of(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except OSError:
        return None
