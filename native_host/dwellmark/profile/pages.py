"""The table of pages: naming a document, and finding it again.

Most are known by a hash of the address. Where that would give away words or secrets, the hash names only a
family of pages (see hashes.py), and the sentences that were read tell its members apart.
Every function runs inside the caller's transaction.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from dwellmark.addresses import GAP, Address, may_have_been, parse_address
from dwellmark.profile import hashes
from dwellmark.profile.packing import unpack_sentences
from dwellmark.text.document import Document

_MOST_COMPARED = 500  # candidate pages, the latest first; each costs unpacking its readings


class PageName(NamedTuple):
    hashed: bytes
    site: str
    listed: str
    file: bytes | None
    tag: bytes | None


def name_of(secret: bytes, document: Document) -> PageName:
    address = parse_address(document.url)
    if document.file:
        file = hashes.file_hash(secret, document.file)
        hashed = hashes.edition_hash(secret, address.edition, file)
        return PageName(hashed, address.site, address.listed, file, hashes.page_tag(document.file))
    if not address.path:
        return PageName(hashes.page_hash(secret, document.text), "", "", None, hashes.page_tag(document.text))
    member = (address.fingerprint or document.text) if GAP in address.outline else ""
    tag = hashes.page_tag(address.path + address.outline + member)
    return PageName(hash_at(secret, address, member), address.site, address.listed, None, tag)


def hash_at(secret: bytes, address: Address, member: str = "") -> bytes:
    """The hash of the page at an address. If it is in a family, `member` tells it from the other pages."""
    if GAP not in address.outline:
        return hashes.page_hash(secret, address.edition)
    return hashes.member_hash(hashes.outline_family(secret, address), f"{address.base} {member}")


def pages_of(db: sqlite3.Connection, document: Document) -> list[tuple[int, bytes]]:
    """The ids of the document's rows in `pages`, each with the secret that it was hashed with.

    There is a row for each edition and each computer that read it, and for each address of a file.
    """
    found: list[tuple[int, bytes]] = []
    for key, secret in db.execute("SELECT id, secret FROM keys ORDER BY id").fetchall():
        name = name_of(secret, document)
        if name.file:
            rows = db.execute("SELECT id FROM pages WHERE file = ? AND key = ?", (name.file, key))
        else:
            rows = db.execute(
                "SELECT id FROM pages WHERE (hash = ? OR tag = ?) AND +key = ?", (name.hashed, name.tag, key)
            )
        pages = {row[0] for row in rows}
        if name.listed and not name.file:
            pages |= _with_its_sentences(db, secret, document)
        found += [(page, secret) for page in sorted(pages)]
    return found


def name_for(db: sqlite3.Connection, document: Document) -> tuple[int, bytes, PageName]:
    """The hashing key's id, its secret, and the name under which to store the document.

    A page that came with an import keeps the imported key, so that it does not become two pages.
    """
    if known := pages_of(db, document):
        key, secret, tag = db.execute(
            "SELECT key, secret, tag FROM pages JOIN keys ON keys.id = key WHERE pages.id = ?", [known[0][0]]
        ).fetchone()
    else:
        key, secret, tag = db.execute("SELECT id, secret, NULL FROM keys WHERE is_local").fetchone()
    name = name_of(secret, document)
    return key, secret, name._replace(tag=tag) if tag and not name.file else name


def recogniser(secret: bytes, document: Document) -> Callable[[PageName, list[int]], bool]:
    """Returns a test of whether a pending reading is of this document, as `pages_of` does for stored ones.

    The test takes the reading's page name and its sentence hashes.
    """
    own, address = name_of(secret, document), parse_address(document.url)
    has_family = own.listed and not own.file and not address.fingerprint
    family = hashes.outline_family(secret, address) if has_family else None

    def is_it(name: PageName, sentences: list[int]) -> bool:
        if own.file:
            return name.file == own.file
        if name.hashed == own.hashed or name.tag == own.tag:
            return True
        if family and name.hashed.startswith(family):
            return _holds_most(_sentence_hashes(secret, document), set(sentences))
        return False

    return is_it


def page_id(db: sqlite3.Connection, key: int, name: PageName) -> int:
    """The page's id. Adds the page if it is new."""
    # Fill in `file` and `tag` if they are missing, as after an export passed through an older release.
    db.execute(
        """INSERT INTO pages (key, hash, site, address, file, tag) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (hash, key) DO UPDATE SET file = coalesce(file, excluded.file), tag = excluded.tag
        WHERE excluded.tag IS NOT NULL AND (tag IS NULL OR tag = substr(file, 1, length(tag)))""",
        (key, *name),
    )
    return int(
        db.execute("SELECT id FROM pages WHERE hash = ? AND key = ?", (name.hashed, key)).fetchone()[0]
    )


def _with_its_sentences(db: sqlite3.Connection, secret: bytes, document: Document) -> set[int]:
    """The pages that may have had this address, and of whose stored sentences most are in the document."""
    address = parse_address(document.url)
    candidates = [
        *([] if address.fingerprint else _members(db, hashes.outline_family(secret, address))),
        *_members(db, hashes.lost_query_family(secret, address)),
        *(
            (page, listed)
            for page, listed in _members(db, hashes.struck_family(secret))
            if may_have_been(listed, address.listed) or may_have_been(listed, address.base)
        ),
    ]
    if not candidates:
        return set()
    stored: dict[int, set[int]] = defaultdict(set)
    for page, packed in db.execute(
        "SELECT page, sentences FROM readings WHERE page IN (SELECT value FROM json_each(?))",
        [json.dumps(sorted(page for page, _ in candidates)[-_MOST_COMPARED:])],
    ):
        stored[page].update(unpack_sentences(packed).keys.tolist())
    own = _sentence_hashes(secret, document)
    return {page for page, sentences in stored.items() if _holds_most(own, sentences)}


def _sentence_hashes(secret: bytes, document: Document) -> set[int]:
    return {hashes.sentence_hash(secret, document.text[slice(*span)]) for span in document.sentences}


def _holds_most(own: set[int], read: set[int]) -> bool:
    return 2 * len(read & own) > len(read)


def _members(db: sqlite3.Connection, family: bytes) -> list[tuple[int, str]]:
    last = family.ljust(hashes.HASH_BYTES, b"\xff")
    return db.execute("SELECT id, address FROM pages WHERE hash BETWEEN ? AND ?", (family, last)).fetchall()
