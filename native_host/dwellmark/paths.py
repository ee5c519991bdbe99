"""Where Dwellmark keeps its files."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import platformdirs


def expanded(typed: Path | str) -> Path:
    """Expands `~`. Path.expanduser would raise on a name such as `~draft.csv`."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def seen_from_outside(path: Path) -> Path:
    """Where other programs find a file or folder that exists.

    The Microsoft Store's Python is shown its own view of AppData: what it creates there is kept elsewhere.
    """
    return path.resolve() if sys.platform == "win32" else path.absolute()


def python_for_others() -> Path:
    """The path by which another program can start this Python.

    A symlink is not resolved, because its location selects the virtual environment.
    """
    python = Path(sys.executable)
    return seen_from_outside(python.parent) / python.name


def data_dir() -> Path:
    """The installed extension and the host's launcher. DWELLMARK_HOME does not move it."""
    return platformdirs.user_data_path("dwellmark", appauthor=False)


def home_dir() -> Path:
    """The profile, settings and calibrations."""
    return expanded(os.environ.get("DWELLMARK_HOME") or data_dir() / "profile").absolute()


def cache_dir() -> Path:
    """Downloaded models and the vector tables built from them. Nothing in it depends on what was read."""
    return platformdirs.user_cache_path("dwellmark", appauthor=False)


def default_vectors_dir() -> Path:
    return cache_dir() / "vectors-minilm-1"


def encoder_dir() -> Path:
    return cache_dir() / "encoder-minilm-1"


def own_vectors_dir() -> Path:
    """Holds a folder for each language that the user chose vectors for."""
    return home_dir() / "vectors"


def own_languages() -> list[str]:
    return sorted(folder.name for folder in own_vectors_dir().glob("[a-z]*") if len(folder.name) <= 3)


def private_dir(path: Path) -> Path:
    """Create the folder, closed to other users, if it is missing."""
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


@contextmanager
def private_file(path: Path, mode: int | None = None) -> Iterator[BinaryIO]:
    """Writes a file atomically, by renaming a temporary one. Only this user can read it, unless `mode` is
    given.
    """
    # Choose the name before creating the file, so that `finally` can delete it whenever a signal arrives.
    draft = path.parent / f".{path.name}.{os.urandom(6).hex()}"
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave an empty file in place of the old one
        if mode is not None:
            draft.chmod(mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_private(path: Path, data: bytes) -> None:
    with private_file(path) as file:
        file.write(data)


def profile_path() -> Path:
    return home_dir() / "profile.sqlite"
