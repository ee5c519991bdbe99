"""Taking a forgotten word out of addresses, with every hash that was made of them.

Such a page is afterwards known by its sentences, and such an article by its passages.
Everything here runs inside the caller's transaction.
"""

import os
import sqlite3
from collections.abc import Callable
from functools import cache

from dwellmark.addresses import GAP, NO_PLACE, may_have_been, with_gaps_of, without_word
from dwellmark.library.keeping import now_ms
from dwellmark.profile.hashes import FAMILY_BYTES, HASH_BYTES, TAG_BYTES, evident_tag, struck_family
from dwellmark.profile.reading_records import ReadingRecord


def strike_addresses(db: sqlite3.Connection, holds: Callable[[str], bool]) -> set[int]:
    """Replaces the word with a gap in all stored addresses. Returns the articles that changed.

    `holds` is given each decoded part of an address, and says whether that holds the word.
    """
    holds = cache(holds)
    _strike_pages(db, holds)
    changed = set()
    for article, site, address in db.execute("SELECT id, site, address FROM articles").fetchall():
        if (struck := without_word(address, holds)) != address:
            db.execute(
                """UPDATE articles SET (place, site, address, named) = (?, ?, ?, max(named + 1, ?))
                WHERE id = ?""",
                (
                    NO_PLACE + os.urandom(HASH_BYTES).hex(),
                    without_word(site, holds),
                    struck,
                    now_ms(),
                    article,
                ),
            )
            changed.add(article)
    return changed


def _strike_pages(db: sqlite3.Connection, holds: Callable[[str], bool]) -> None:
    new_tags: dict[bytes, bytes] = {}  # old tag to new, so that a page with several rows still counts once
    for page, hashed, site, address, file, tag, secret in db.execute(
        "SELECT pages.id, hash, site, address, file, tag, secret FROM pages JOIN keys ON keys.id = key"
    ).fetchall():
        if (struck := without_word(address, holds)) != address:
            db.execute(
                "UPDATE pages SET (hash, site, address, tag) = (?, ?, ?, ?) WHERE id = ?",
                (
                    struck_family(secret) + os.urandom(HASH_BYTES - FAMILY_BYTES),
                    without_word(site, holds),
                    struck,
                    tag if file else new_tags.setdefault(tag or hashed, os.urandom(TAG_BYTES)),
                    page,
                ),
            )


class PageAgreement:
    """Carries the gaps in a page's address over a merge. Pages are matched by a reading that both have."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._ours: dict[tuple[bytes, bytes], int] = {}  # our page's id, by the record's key and hash

    def take(self, record: ReadingRecord) -> int | None:
        """Gives our page and the record one name, with the gaps of both. Returns our page's id if it changed.

        Call it before the record is merged.
        """
        page = self._ours.get((record.key, record.page)) or self._page_of(record)
        query = "SELECT hash, site, address, tag FROM pages WHERE id = ?"
        if page is None or (ours := self._db.execute(query, [page]).fetchone()) is None:
            return None
        hashed, site, address, tag = ours
        if GAP not in address + record.address:
            return None
        their_tag = record.tag or evident_tag(record.key, record.page, record.address, record.file)
        # Prefer the hash and tag of an address with a gap, which were not made from the forgotten word. Break
        # a tie by value, so that both computers choose the same.
        _, new_hash, new_tag = min(
            (GAP not in address, hashed, tag or b""),
            (GAP not in record.address, record.page, their_tag or b""),
        )
        new = (
            new_hash,
            with_gaps_of(site, record.site),
            with_gaps_of(address, record.address),
            new_tag or None,
        )
        if new != ours:
            page = self._rename(page, new)
            self._db.execute("UPDATE pages SET tag = ? WHERE tag = ?", (new[3], tag))
        self._ours[record.key, record.page] = page
        record.page, record.site, record.address, record.tag = new
        return page if new != ours else None

    def _page_of(self, record: ReadingRecord) -> int | None:
        """Our page for the record's reading. Another version of a rating is ignored: it may have moved."""
        for page, address in self._db.execute(
            """SELECT page, address FROM readings JOIN pages ON pages.id = page JOIN keys ON keys.id = key
            WHERE uuid = ? AND secret = ? AND (kind != 'feedback' OR updated = ?)""",
            (record.uuid, record.key, record.updated),
        ):
            if may_have_been(with_gaps_of(address, record.address), record.address):
                return int(page)
        return None

    def _rename(self, page: int, new: tuple[bytes, str, str, bytes | None]) -> int:
        """Renames the page, merging it into any page that has the new hash. Returns the id that remains."""
        for (twin,) in self._db.execute(
            """SELECT id FROM pages WHERE hash = ?1 AND id != ?2
            AND key = (SELECT key FROM pages WHERE id = ?2)""",
            (new[0], page),
        ).fetchall():
            self._db.execute("UPDATE readings SET page = ? WHERE page = ?", (twin, page))
            self._db.execute("DELETE FROM pages WHERE id = ?", [page])
            page = twin
        self._db.execute(
            "UPDATE pages SET (hash, site, address, tag) = (?, ?, ?, ?) WHERE id = ?", (*new, page)
        )
        return page
