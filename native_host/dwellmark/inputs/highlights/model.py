"""Highlights as another program exported them, and what is wrong with some of them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

MOST_HIGHLIGHTS = 500_000
_QUOTED_CHARS = 40
# Half a surrogate pair is left where a program cut its text in the middle of an emoji.
_UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


class Highlight(NamedTuple):
    row: str  # where it stands in the file, such as "row 7"
    text: str  # empty for a note on the whole page
    notes: tuple[str, ...]  # its own, which may be empty, and then the replies
    tags: tuple[str, ...]
    title: str
    url: str  # as the file gives it
    time: int | None  # ms since 1970
    author: str = ""
    is_exact: bool = False  # time and start are the same in every export, unlike a spreadsheet's
    before: str = ""
    after: str = ""
    start: int = 0  # gives the order within its page or book
    page: int | None = None


@dataclass
class Highlights:
    found: list[Highlight] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # each names a row, and says why
    # Warnings in the same form, for rows that are still imported.
    doubts: list[str] = field(default_factory=list)


def remark(row: str, text: str, problem: str) -> str:
    """A message about a row. It quotes the row's first words, since sorting a spreadsheet moves rows."""
    words = " ".join(storable(text[: 10 * _QUOTED_CHARS]).split())
    opening = words if len(words) <= _QUOTED_CHARS else f"{words[:_QUOTED_CHARS]}…"
    return f"{row}, “{opening}”: {problem}" if opening else f"{row}: {problem}"


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)
