"""Naming notes, finding ours among a user's files, and writing them."""

import codecs
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from dwellmark.errors import DwellmarkError
from dwellmark.library.notes import text as notes_text
from dwellmark.paths import private_file
from dwellmark.wire.library import Entry

_LONGEST_NAME = 120  # bytes; most systems allow 255, and Windows 260 characters for the whole path
_LARGEST_NOTE = 50_000_000  # bytes
_HEAD_BYTES = 1_000_000  # front matter is looked for in these
_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*#^\[\]%]|_{3,}')  # Windows's, then Obsidian's and Logseq's
_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³])(?= *(\.|$))")
_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@dataclass
class Outcome:
    new: int = 0
    updated: int = 0
    unchanged: int = 0
    faults: list[str] = field(default_factory=list)  # one for each note that was left as it was


class Names:
    """Gives file names that differ on every system, whatever it makes of case and accents."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(_folded, taken))
        self._last_numbers: dict[str, int] = {}

    def give(self, entry: Entry) -> str:
        stem = _stem(entry)
        name, number = f"{stem}.md", self._last_numbers.get(stem, 1)
        while _folded(name) in self._taken:
            number += 1
            name = f"{stem} ({number}).md"
        self._taken.add(_folded(name))
        self._last_numbers[stem] = number
        return name


def write_folder(folder: Path, entries: Iterable[Entry]) -> Outcome:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        names = Names(path.name for path in folder.iterdir())
    except OSError as error:
        raise DwellmarkError(f"cannot use {folder} as a folder for notes ({error.strerror})") from error
    outcome = Outcome()
    for entry, path in _paired(list(entries), _our_notes(folder)):
        try:
            if path is None:
                _write(path := folder / names.give(entry), notes_text.new_note(entry).encode(), None)
                outcome.new += 1
            elif _update(path, entry):
                outcome.updated += 1
            else:
                outcome.unchanged += 1
        except OSError as error:
            outcome.faults.append(f"{path} cannot be written ({error.strerror})")
        except UnicodeError:
            outcome.faults.append(f"{path} is not in UTF-8; save it as that")
        except DwellmarkError as error:
            outcome.faults.append(f"{path} {error}")
    return outcome


def _paired(entries: list[Entry], ours: dict[str, Path]) -> Iterator[tuple[Entry, Path | None]]:
    """By passages first: an article's address may change, and two PDFs may have had the same one."""
    owners: dict[Path, int] = {}
    paths: dict[int, Path] = {}
    for keys_of in (notes_text.passage_keys, lambda entry: {notes_text.article_key(entry)}):
        for number, entry in enumerate(entries):
            for path in sorted(ours[key] for key in keys_of(entry) if key in ours):
                if number not in paths and owners.setdefault(path, number) == number:
                    paths[number] = path
    return ((entry, paths.get(number)) for number, entry in enumerate(entries))


def _our_notes(folder: Path) -> dict[str, Path]:
    """By the keys of their articles and passages. Of a note and its copy, the shorter path counts."""
    ours: dict[str, Path] = {}
    for path in sorted(_markdown_files(folder), key=lambda path: (len(str(path)), path)):
        try:
            with path.open("rb") as file:
                data = file.read(_HEAD_BYTES)
        except OSError:
            continue
        mark, encoding = _encoding(data)
        note = data.removeprefix(mark).decode(encoding, "replace")
        if article := notes_text.key_in(note):
            for key in (article, *notes_text.passage_keys_in(note)):
                ours.setdefault(key, path)
    return ours


def _markdown_files(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        # Obsidian keeps deleted notes in .trash, and Logseq old ones in logseq/bak.
        folders[:] = [name for name in folders if not name.startswith(".") and name != "logseq"]
        paths = (Path(parent, name) for name in files if name.lower().endswith((".md", ".markdown")))
        yield from (path for path in paths if not path.is_symlink() and path.is_file())


def _update(path: Path, entry: Entry) -> bool:
    if path.stat().st_size > _LARGEST_NOTE:
        raise DwellmarkError(f"is larger than {_LARGEST_NOTE // 10**6} MB")
    before = path.read_bytes()
    mark, encoding = _encoding(before)
    note = notes_text.updated_note(before.removeprefix(mark).decode(encoding), entry)
    if (after := mark + note.encode(encoding)) == before:
        return False
    if not os.access(path, os.W_OK):
        raise DwellmarkError("is read-only")
    _write(path, after, before)
    return True


def _write(path: Path, data: bytes, before: bytes | None) -> None:
    """`before` is what the file must still hold, or None if there must be none."""
    with private_file(path) as file:
        file.write(data)
        if (path.read_bytes() if os.path.lexists(path) else None) != before:
            raise DwellmarkError("was changed meanwhile; run this again")
        mode = None if before is None else path.stat().st_mode
    if mode is not None:
        path.chmod(mode)


def _encoding(data: bytes) -> tuple[bytes, str]:
    """The byte-order mark too, so that the file can be written back as it was."""
    return next(((mark, name) for mark, name in _MARKS.items() if data.startswith(mark)), (b"", "utf-8"))


def _stem(entry: Entry) -> str:
    for text in (entry.title, entry.site):
        shown = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))
        plain = " ".join(_NOT_IN_NAMES.sub(" ", shown).split()).lstrip(". ")
        if stem := plain.encode()[:_LONGEST_NAME].decode(errors="ignore").rstrip(". "):
            return _DEVICE.sub(r"\1_", stem)
    return "Untitled"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKD", name.upper().casefold())
