"""Opening the SQLite file safely, and saying what is wrong when it cannot be used."""

import sqlite3
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.paths import private_dir

FORMAT_VERSION = 8  # the user_version that the last migration in schema.py sets
# SQL for "is in this JSON array". One parameter holds any number of values, where SQLite limits parameters.
LISTED = "IN (SELECT value FROM json_each(?))"
OLDEST_SQLITE = (3, 32)  # for iif(). RHEL 9 and Debian 11 have 3.34, so RETURNING (3.35) is not used

_FAULTS = {
    sqlite3.SQLITE_BUSY: "is locked by another program; close that program",
    sqlite3.SQLITE_FULL: "cannot grow because the disk is full; free some space",
    sqlite3.SQLITE_READONLY: "is read-only; make the file and its folder writable",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened; make the file and its folder readable and writable",
    sqlite3.SQLITE_IOERR: "cannot be read or written; check that the disk has space and is sound",
    sqlite3.SQLITE_CORRUPT: "is damaged; restore a copy, or move it away to start afresh",
    sqlite3.SQLITE_NOTADB: "is damaged; restore a copy, or move it away to start afresh",
}


class ProfileLockedError(DwellmarkError):
    """Another program holds the lock, so the same request may succeed a little later."""


def profile_fault(path: Path, cause_and_cure: str) -> DwellmarkError:
    return DwellmarkError(f"the profile {path} {cause_and_cure}", "profile_unavailable")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns storage failures into a DwellmarkError that says what the user can do."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        told = profile_fault(path, _FAULTS.get(code, f"cannot be used ({error})"))
        raise ProfileLockedError(str(told), told.code) if code == sqlite3.SQLITE_BUSY else told from error
    except (LookupError, TypeError, UnicodeError, msgspec.DecodeError) as error:
        # SQLite has no checksums, so damage may show only as a nonsensical value, just as a bug would. The
        # error's own message is left out, because it could quote a page.
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{Path(frame.filename).name}, line {frame.lineno}"
        fault = (
            f"could not be used ({type(error).__name__} in {place}). "
            "This is a bug in Dwellmark or damage to the file; keep the file, and see if `dwellmark doctor` "
            "finds damage"
        )
        raise profile_fault(path, fault) from error


@contextmanager
def transaction(connection: sqlite3.Connection, *, write: bool) -> Iterator[None]:
    """Begins a transaction, or joins the one that is open.

    A writer takes the lock first: upgrading a read lock fails at once when two hosts try together.
    """
    if connection.in_transaction:
        yield
        return
    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    with connection:
        yield


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise DwellmarkError(
            f"This Python's SQLite, {sqlite3.sqlite_version}, is too old to keep your profile. "
            "Install Dwellmark again, giving `--managed-python` to `uv tool install`.",
            "profile_unavailable",
        )


def connect(path: Path, lock_wait_s: float) -> sqlite3.Connection:
    """Open the profile, creating or migrating it as needed."""
    check_sqlite()
    try:
        if not path.exists():
            private_dir(path.parent)
            path.touch(mode=0o600)
    except OSError as error:
        raise profile_fault(path, f"cannot be created ({error.strerror}); check its folder") from error
    with explained(path):
        connection = sqlite3.connect(path, timeout=lock_wait_s, isolation_level=None)
        try:
            _prepare(connection, path)
        except BaseException:
            connection.close()
            raise
    return connection


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    # Keep the rollback journal: WAL fails on network disks and holds deleted words until a checkpoint.
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA temp_store = MEMORY")
    # One disk block. Small pages keep writes small, since each new word rewrites a page of an index.
    connection.execute("PRAGMA page_size = 4096")
    if _format_of(connection, path) < FORMAT_VERSION:
        from dwellmark.profile.erasing import vacuum
        from dwellmark.profile.schema import migrate  # sqlite-utils is slow to import

        with transaction(connection, write=True):
            # Asked again under the lock, since another host may have upgraded it meanwhile.
            if (version := _format_of(connection, path)) < FORMAT_VERSION:
                if version:
                    _back_up(path, version)
                migrate(connection)
        if 0 < version < FORMAT_VERSION:
            vacuum(path, connection)  # applies the new page_size to an older file


def _format_of(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise profile_fault(path, "was written by a newer Dwellmark; upgrade to use it")
    return version


def backup_path(path: Path, version: int | str) -> Path:
    return path.with_name(f"{path.name}.format-{version}.backup")


def _back_up(path: Path, version: int) -> None:
    """Copies the profile, through a second connection: SQLite cannot copy from one that is writing."""
    backup = backup_path(path, version)
    try:
        backup.touch(mode=0o600)
    except OSError as error:
        cause = f"cannot be backed up for its upgrade ({error.strerror}); make its folder writable"
        raise profile_fault(path, cause) from error
    with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(backup)) as copy:
        source.backup(copy)
