"""Recognizing an imported passage or book that the library holds already, using only what it stores.

Identifiers outlast forgetting, so one derived from a highlight's text would reveal that text. UUIDs are
therefore random, and a note's parts are numbered by their position alone.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from dwellmark.addresses import GAP, NO_PLACE, may_have_been
from dwellmark.library.versions import Versions, decoded

BOOK = f"{NO_PLACE}book-"  # begins a book's place; the rest is random
# Fixed version numbers for imported notes (see library/versions.py). Each imported passage has an empty
# version BY_TEXT or BY_TIME, which says how it is recognized. The note's parts count from FIRST_PART, and its
# tags are TAGS. Every import uses the same numbers, so a part that an edit replaced stays replaced.
BY_TEXT, BY_TIME, FIRST_PART, TAGS = 1, 2, 3, 256


class Identity(NamedTuple):
    """Tells an imported passage from the others of its article."""

    text: str
    time_and_start: tuple[int, int] | None


def kind_of_import(versions: Versions) -> int | None:
    """`BY_TEXT` or `BY_TIME`, or None for a passage that was not imported."""
    numbers = {*versions.replaced, *(number for number, _ in versions.live)}
    return min(numbers & {BY_TEXT, BY_TIME}, default=None)


def imported_in(db: sqlite3.Connection, article: int) -> dict[Identity, list[tuple[bytes, Versions]]]:
    """The article's imported passages, as the UUID and versions of each copy, the oldest first.

    A passage has several copies only during a merge.
    """
    found = defaultdict(list)
    for uuid, text, kept, start, stored in db.execute(
        "SELECT uuid, text, kept, start, versions FROM kept WHERE article = ? ORDER BY kept, uuid", [article]
    ):
        if stored and (kind := kind_of_import(versions := decoded(stored))):
            identity = Identity(" ".join(text.split()), (kept, start) if kind == BY_TIME else None)
            found[identity].append((uuid, versions))
    return dict(found)


def book_titled(db: sqlite3.Connection, title: str) -> int | None:
    row = db.execute(
        """SELECT id FROM articles WHERE +place LIKE ?2
        AND (title = ?1 AND last_kept IS NOT NULL OR original_title = ?1)""",
        (title, f"{BOOK}%"),
    ).fetchone()
    return int(row[0]) if row else None


def named_but_for_gaps(
    db: sqlite3.Connection, address: str, title: str, texts: Collection[str]
) -> int | None:
    """The article that has one of `texts` and this address or title, allowing for forgotten words
    in either.
    """
    for article, its_address, its_title in db.execute(
        """SELECT id, address, coalesce(original_title, title) AS own FROM articles
        WHERE +last_kept IS NOT NULL AND (?1 OR instr(address, ?2) OR instr(own, ?2))""",
        (GAP in address + title, GAP),
    ).fetchall():
        if address or its_address:
            fits = may_have_been(address, its_address) or may_have_been(its_address, address)
        else:
            fits = _may_have_been_title(title, its_title) or _may_have_been_title(its_title, title)
        if fits and any(
            text in texts for (text,) in db.execute("SELECT text FROM kept WHERE article = ?", [article])
        ):
            return int(article)
    return None


def _may_have_been_title(struck: str, whole: str) -> bool:
    pieces, at = struck.split(GAP), 0
    for piece in pieces:
        if (at := whole.find(piece, at)) < 0:
            return False
        at += len(piece)
    return len(pieces) > 1 and whole.startswith(pieces[0]) and whole.endswith(pieces[-1])
