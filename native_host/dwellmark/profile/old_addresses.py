"""Cleans what profiles before format 8, and their exports, held of addresses.

They kept some secrets in the library. They also hashed whole addresses, with searches and forgotten words,
into a page's hash and tag, a hidden label or place, and a rating's UUID. The new names depend only on what
was stored, so two computers that clean the same records agree on them.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import parse_qsl, urlencode
from uuid import UUID

from dwellmark.addresses import GAP, NO_PLACE, Address, parse_address
from dwellmark.profile import hashes
from dwellmark.profile.packing import unpack_sentences
from dwellmark.profile.pages import PageName

_HASHED_LABEL = re.compile(r"#[0-9a-f]+")


class Cleaning:
    """Computes the new names. Pass in all articles first, then the readings in order of their start."""

    def __init__(self) -> None:
        self._kept_addresses: dict[str, list[str]] = defaultdict(list)
        self._places: set[tuple[str, bytes | None]] = set()
        self._ratings: set[bytes] = set()
        self._pages: dict[tuple[bytes, bytes], PageName] = {}
        self._tags: dict[bytes, bytes] = {}

    def article(self, place: str, url: str, site: str, file: bytes | None, seed: str) -> tuple[str, str, str]:
        """An article's new place, address and site. `seed` is from `article_seed`."""
        address, mark = parse_address(url), hashes.page_tag(seed).hex()
        if not address.path:
            return place, "", site
        self._kept_addresses[address.base].append(url)
        if GAP in url and place.startswith(NO_PLACE):
            place = NO_PLACE + hashes.page_hash(b"", seed).hex()
        elif ((place := address.place(mark)), file) in self._places:
            place = address.unsure_places + mark
        self._places.add((place, file))
        return place, address.link, _HASHED_LABEL.sub(GAP, site)

    def rating(self, secret: bytes, started: int, sentences: Iterable[int]) -> bytes:
        """A rating's new UUID.

        It hashes the rated sentences, if any, so that all versions of a rating agree.
        """
        uuid = hashes.page_hash(secret, f"rating {sorted(sentences) or started}")
        while uuid in self._ratings:
            uuid = hashes.page_hash(uuid, str(started))
        self._ratings.add(uuid)
        return uuid

    def page(self, secret: bytes, old: PageName, reading: bytes) -> PageName:
        """A page's new name. `reading` is the new UUID of one of its readings."""
        if (secret, old.hashed) not in self._pages:
            self._pages[secret, old.hashed] = self._renamed(secret, old, reading)
        return self._pages[secret, old.hashed]

    def _renamed(self, secret: bytes, old: PageName, reading: bytes) -> PageName:
        if not old.listed:
            return old
        for url in (old.listed, *self._kept_addresses.get(old.listed, ())):
            address = parse_address(url)
            is_its = hashes.edition_hash(secret, _old_identity(url), old.file) == old.hashed
            if is_its and (old.file or GAP not in address.outline):
                hashed = hashes.edition_hash(secret, address.edition, old.file)
                tag = old.tag if old.file else hashes.page_tag(address.path + address.outline)
                return PageName(hashed, old.site, address.listed, old.file, tag)
        address = parse_address(old.listed)
        hashed = hashes.member_hash(_family(secret, address), reading.hex())
        tag = old.tag
        if not old.file:
            tag = self._tags.setdefault(old.tag or old.hashed, hashes.page_tag(reading.hex()))
        return PageName(hashed, _HASHED_LABEL.sub(GAP, old.site), address.listed, old.file, tag)


def article_seed(passages: Iterable[bytes], read: int | None) -> str:
    """A string that identifies an article without revealing its address: a passage's UUID, or a time."""
    return min(passages, default=b"").hex() or str(read)


def is_random(uuid: bytes) -> bool:
    """Whether a UUID is random. Old ratings' were hashes, from which a forgotten word could be guessed."""
    return UUID(bytes=uuid).version == 4


def clean_addresses(db: sqlite3.Connection) -> None:
    """Cleans a profile in place. The caller must then `rewrite` the tables, to wipe the old values."""
    cleaning = Cleaning()
    _clean_articles(db, cleaning)
    _clean_readings(db, cleaning)
    removals = db.execute("SELECT uuid FROM removals").fetchall()
    db.executemany("DELETE FROM removals WHERE uuid = ?", [row for row in removals if not is_random(row[0])])


def _clean_articles(db: sqlite3.Connection, cleaning: Cleaning) -> None:
    rows = db.execute(
        "SELECT id, place, address, site, file, read FROM articles ORDER BY place, file"
    ).fetchall()
    db.execute("UPDATE articles SET place = id")  # temporary values, to avoid UNIQUE conflicts
    for article, place, url, site, file, read in rows:
        passages = [row[0] for row in db.execute("SELECT uuid FROM kept WHERE article = ?", [article])]
        new = cleaning.article(place, url, site, file or None, article_seed(passages, read))
        db.execute("UPDATE articles SET (place, address, site) = (?, ?, ?) WHERE id = ?", (*new, article))


def _clean_readings(db: sqlite3.Connection, cleaning: Cleaning) -> None:
    names: dict[int, tuple[int, PageName]] = {}
    for uuid, started, rated, page, key, secret, *old in db.execute(
        """SELECT uuid, started, iif(kind = 'feedback', sentences, NULL), page, key, secret,
        hash, site, address, file, tag FROM readings JOIN pages ON pages.id = page JOIN keys ON keys.id = key
        ORDER BY started, uuid"""
    ).fetchall():
        new = uuid
        if rated is not None:
            new = cleaning.rating(secret, started, unpack_sentences(rated).keys.tolist())
            for table in ("readings", "contrasts"):
                db.execute(f"UPDATE {table} SET uuid = ? WHERE uuid = ?", (new, uuid))
        names[page] = key, cleaning.page(secret, PageName(*old), new)
    db.execute("DELETE FROM pages")
    first: dict[tuple[int, bytes], int] = {}
    for page, (key, name) in names.items():
        if (same := first.setdefault((key, name.hashed), page)) != page:
            db.execute("UPDATE readings SET page = ? WHERE page = ?", (same, page))
        else:
            columns = "id, key, hash, site, address, file, tag"
            db.execute(f"INSERT INTO pages ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", (page, key, *name))


def _family(secret: bytes, address: Address) -> bytes:
    return hashes.struck_family(secret) if GAP in address.base else hashes.lost_query_family(secret, address)


def _old_identity(url: str) -> str:
    """The string that older releases hashed for a stored address, which had no tracking parameters."""
    rest, _, route = url.partition("#")
    shown, _, query = rest.partition("?")
    return f"{shown}?{urlencode(sorted(parse_qsl(query, keep_blank_values=True)))}#{route}"
