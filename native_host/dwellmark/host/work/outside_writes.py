"""Tells other programs' changes to the profile from this host's own, without opening the database."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from dwellmark.paths import home_dir, profile_path


class OutsideWrites:
    """Compares the files' sizes and times with what they were after our last write. One thread at a time."""

    def __init__(self) -> None:
        self._seen = _sizes_and_times()
        self._count = 0

    def count(self) -> int:
        """Goes up if another program has written since the last call."""
        seen, self._seen = self._seen, _sizes_and_times()
        self._count += seen != self._seen
        return self._count

    @contextmanager
    def own_write(self) -> Iterator[None]:
        self.count()
        try:
            yield
        finally:
            self._seen = _sizes_and_times()


def _sizes_and_times() -> dict[str, tuple[int, int]]:
    found = {}
    for path in (profile_path(), home_dir() / "settings.json"):
        with suppress(OSError):  # it does not exist yet
            status = path.stat()
            found[path.name] = status.st_size, status.st_mtime_ns
    return found
