"""Finding our notes among a user's files, and writing them."""

import codecs
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from dwellmark.errors import DwellmarkError
from dwellmark.library.notes.front_matter import is_ours, page_title
from dwellmark.library.notes.naming import Names, Titles
from dwellmark.library.notes.pairing import paired
from dwellmark.library.notes.updating import Writer, new_note, updated_note
from dwellmark.paths import private_dir, private_file
from dwellmark.wire.library import Entry

_LARGEST_NOTE = 50_000_000  # bytes
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@dataclass
class Outcome:
    new: int = 0
    updated: int = 0
    unchanged: int = 0
    faults: list[str] = field(default_factory=list)  # one for each note that was left as it was


def write_folder(folder: Path, entries: Iterable[Entry], writer: Writer) -> Outcome:
    try:
        names = Names(path.name for path in private_dir(folder).iterdir())
    except OSError as error:
        raise DwellmarkError(f"cannot use {folder} as a folder for notes ({error.strerror})") from error
    outcome = Outcome()
    notes, titles = _survey(folder)
    shares, homeless = paired(list(entries), notes)
    for path, share in shares.items():
        if not share and updated_note(notes[path], [], writer) == notes[path]:
            continue  # not this library's, so neither counted nor reported
        with _reported(path, outcome):
            if _update(path, share, writer, titles):
                outcome.updated += 1
            else:
                outcome.unchanged += 1
    for entry in homeless:
        with _reported(path := folder / names.give(entry), outcome):
            _write(path, titles.made_distinct(path, new_note(entry, writer)).encode(), None)
            outcome.new += 1
    return outcome


@contextmanager
def _reported(path: Path, outcome: Outcome) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        outcome.faults.append(f"{path} cannot be written ({error.strerror})")
    except UnicodeError:
        outcome.faults.append(f"{path} is not in UTF-8; save it as that")
    except DwellmarkError as error:
        outcome.faults.append(f"{path} {error}")


def _survey(folder: Path) -> tuple[dict[Path, str], Titles]:
    """Reads the folder. Returns the text of our notes, and the titles of all Markdown files.

    Shorter paths come first, so that a note comes before a copy of it.
    """
    ours: dict[Path, str] = {}
    our_titles: dict[Path, str] = {}
    other_titles: dict[Path, str] = {}
    for path in sorted(_markdown_files(folder), key=lambda path: (len(str(path)), path)):
        try:
            with path.open("rb") as file:
                data = file.read(_LARGEST_NOTE)
        except OSError:
            continue
        mark, encoding = _encoding(data)
        if is_ours(note := data.removeprefix(mark).decode(encoding, "replace")):
            ours[path] = note
        (our_titles if path in ours else other_titles)[path] = page_title(note) or path.stem
    return ours, Titles(other_titles | our_titles)


def _markdown_files(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        # Obsidian keeps deleted notes in .trash, and Logseq old ones in logseq/bak.
        folders[:] = [name for name in folders if not name.startswith(".") and name != "logseq"]
        paths = (Path(parent, name) for name in files if name.lower().endswith((".md", ".markdown")))
        yield from (path for path in paths if not path.is_symlink() and path.is_file())


def _update(path: Path, entries: list[Entry], writer: Writer, titles: Titles) -> bool:
    if path.stat().st_size > _LARGEST_NOTE:
        raise DwellmarkError(f"is larger than {_LARGEST_NOTE // 10**6} MB")
    before = path.read_bytes()
    mark, encoding = _encoding(before)
    note = updated_note(before.removeprefix(mark).decode(encoding), entries, writer)
    if entries:
        note = titles.made_distinct(path, note)
    if (after := mark + note.encode(encoding)) == before:
        return False
    if not os.access(path, os.W_OK):
        raise DwellmarkError("is read-only")
    _write(path, after, before)
    return True


def _write(path: Path, data: bytes, before: bytes | None) -> None:
    """Writes atomically, unless the file no longer holds `before` (None means that it must not exist)."""
    with private_file(path, None if before is None else path.stat().st_mode) as file:
        file.write(data)
        if (path.read_bytes() if os.path.lexists(path) else None) != before:
            raise DwellmarkError("was changed meanwhile; run this again")


def _encoding(data: bytes) -> tuple[bytes, str]:
    """The file's byte-order mark and encoding, so that it can be written back as it was."""
    return next(((mark, name) for mark, name in _MARKS.items() if data.startswith(mark)), (b"", "utf-8"))
