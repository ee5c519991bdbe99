"""File names and titles that tell notes apart."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from dwellmark.library.notes.front_matter import with_title_numbered
from dwellmark.wire.library import Entry

_LONGEST_NAME = 120  # bytes; most systems allow 255, and Windows 260 characters for the whole path
# Characters that Windows forbids in names, then those that Obsidian and Logseq treat specially.
_NOT_IN_NAMES = re.compile(r'[<>:"/\\|?*#^\[\]%]|_{3,}')
_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³])(?= *(\.|$))")


class Names:
    """Gives file names that are unique even on file systems that ignore case or Unicode normalization."""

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


class Titles:
    """Numbers equal titles. Logseq names a page by its title, and shows only one file of each name."""

    def __init__(self, taken: Mapping[Path, str]) -> None:
        """`taken` has the titles of existing files. Of several files with one title, the first keeps it."""
        self._holders = {_folded(title): path for path, title in reversed(list(taken.items()))}
        self._last_numbers: dict[str, int] = {}

    def made_distinct(self, path: Path, note: str) -> str:
        return with_title_numbered(note, partial(self._give, path))

    def _give(self, path: Path, title: str, unnumbered: str) -> str:
        while self._holders.setdefault(_folded(title), path) != path:
            number = self._last_numbers[unnumbered] = self._last_numbers.get(unnumbered, 1) + 1
            title = f"{unnumbered} ({number})"
        return title


def _stem(entry: Entry) -> str:
    for text in (entry.title, entry.site):
        shown = "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFC", text))
        plain = " ".join(_NOT_IN_NAMES.sub(" ", shown).split()).lstrip(". ")
        if stem := plain.encode()[:_LONGEST_NAME].decode(errors="ignore").rstrip(". "):
            return _DEVICE.sub(r"\1_", stem)
    return "Untitled"


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKD", name.upper().casefold())
