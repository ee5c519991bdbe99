"""The table of articles: pages that have kept passages, stored key points, or both.

Every function runs inside the caller's transaction.
"""

import json
import os
import sqlite3
from typing import NamedTuple

from dwellmark.addresses import NO_PLACE, Address, bare_site, may_have_been, parse_address
from dwellmark.profile.database import LISTED
from dwellmark.profile.hashes import TAG_BYTES, file_hash, page_hash
from dwellmark.text.document import Document
from dwellmark.wire.limits import MAX_SIMILAR_ARTICLES, MAX_TITLE_CHARS

_MOST_SIMILAR = MAX_SIMILAR_ARTICLES // 3  # for each of the three ways of finding them


class Source(NamedTuple):
    """A page as the browser or a record names it."""

    url: str
    title: str
    lang: str = ""
    file: str = ""  # a PDF's SHA-256
    text: str = ""  # identifies the page when its address does not

    @classmethod
    def of(cls, document: Document) -> "Source":
        return cls(document.url, document.title, document.lang, document.file, document.text)


def article_for(db: sqlite3.Connection, source: Source, now: int) -> int:
    """The id of the source's article, added if new. Call `refresh` once it has a passage or key points."""
    address, title = parse_address(source.url), source.title[:MAX_TITLE_CHARS]
    for article, old_title in db.execute(
        f"SELECT id, title FROM articles WHERE id {LISTED} ORDER BY id LIMIT 1", [json.dumps(_at(db, source))]
    ).fetchall():
        if title and not old_title:
            db.execute(
                "UPDATE articles SET title = ?, named = max(named + 1, ?) WHERE id = ?", (title, now, article)
            )
        return int(article)
    key, secret = db.execute("SELECT id, secret FROM keys WHERE is_local").fetchone()
    file = file_hash(secret, source.file) if source.file else b""
    place = address.place(os.urandom(TAG_BYTES).hex()) if address.path else _place_by_content(secret, source)
    row = (place, file, key if file or not address.path else None, address.link, address.site)
    added = db.execute(
        """INSERT INTO articles (place, file, key, address, site, title, lang, named)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
        (*row, title, source.lang, now),
    )
    return added.lastrowid or 0


def on_path(db: sqlite3.Connection, path: str) -> list[tuple[int, str, str, bytes]]:
    """The id, place, address and file of each article on this path, whatever its query."""
    query = "SELECT id, place, address, file FROM articles WHERE place >= ?1 || '?' AND place < ?1 || '@'"
    return db.execute(query, [path]).fetchall()


def without_place(db: sqlite3.Connection) -> list[tuple[int, str]]:
    """The id and address of each article whose address has lost a forgotten word."""
    query = "SELECT id, address FROM articles WHERE place BETWEEN ?1 AND ?1 || 'g' AND address != ''"
    return db.execute(query, [NO_PLACE]).fetchall()


def _place_by_content(secret: bytes, source: Source) -> str:
    return NO_PLACE + page_hash(secret, source.file or source.text or source.url).hex()


def _files(db: sqlite3.Connection, source: Source) -> list[bytes]:
    if not source.file:
        return [b""]
    return [file_hash(secret, source.file) for (secret,) in db.execute("SELECT secret FROM keys")]


def _at(db: sqlite3.Connection, source: Source) -> list[int]:
    """The ids of the articles at the source's address, or failing that at one that may be the same.

    A file has an article for each address where it was kept from, so that each can be forgotten alone.
    """
    address, files = parse_address(source.url), _files(db, source)
    if address.path:
        places = [address.place("")]
    else:
        places = [_place_by_content(secret, source) for (secret,) in db.execute("SELECT secret FROM keys")]
    found = db.execute(f"SELECT id, file FROM articles WHERE place {LISTED}", [json.dumps(places)])
    if exact := [article for article, file in found if file in files]:
        return exact
    rows = db.execute(
        f"SELECT id, place, coalesce(original_title, title), file FROM articles WHERE id {LISTED}",
        [_unsure(db, address)],
    )
    return [
        article
        for article, place, title, file in rows.fetchall()
        if file in files and (file or _shows_same_page(db, article, place, title, source))
    ]


def _unsure(db: sqlite3.Connection, address: Address) -> str:
    """A JSON list of the articles whose address differs only in secrets or in forgotten words."""
    alike = db.execute("SELECT id, place FROM articles WHERE place BETWEEN ?1 AND ?1 || '$'", [address.page])
    return json.dumps(
        [article for article, place in alike if address.path and address.is_like(place)]
        + [article for article, link in without_place(db) if may_have_been(link, address.link)]
    )


def _shows_same_page(db: sqlite3.Connection, article: int, place: str, title: str, source: Source) -> bool:
    """Whether an `_unsure` article is this page, which must hold most of the article's stored texts.

    Without the page's text, the titles must be equal.
    """
    address = parse_address(source.url)
    if not (place.startswith(NO_PLACE) or address.may_be_at(place)):
        return False
    if not source.text:
        return title == source.title and not place.startswith(NO_PLACE)
    (points,) = db.execute("SELECT key_points FROM articles WHERE id = ?", [article]).fetchone()
    kept = db.execute("SELECT before || text || after FROM kept WHERE article = ?", [article])
    texts, page = [*json.loads(points or "[]"), *(row[0] for row in kept)], "".join(source.text.split())
    return 2 * sum("".join(text.split()) in page for text in texts) > len(texts)


def matching(db: sqlite3.Connection, source: Source) -> dict[int, bool]:
    """The articles that this page may be, each with whether that is in doubt. Every query uses an index."""
    address, same, similar = parse_address(source.url), _at(db, source), []
    with_passages = "SELECT id, site FROM articles WHERE last_kept IS NOT NULL AND"
    for file in filter(None, _files(db, source)):
        same += [row[0] for row in db.execute(f"{with_passages} file = ?", [file])]
    if address.site:  # files that share only a name have nothing to do with each other
        titled = db.execute(
            f"{with_passages} title = ?1 UNION {with_passages} original_title = ?1 ORDER BY id DESC",
            [source.title or None],
        )
        similar = [article for article, site in titled if bare_site(site) == bare_site(address.site)]
        near = db.execute(
            """SELECT id FROM articles WHERE +last_kept IS NOT NULL
            AND place >= ?1 || '?' AND place < ?1 || '@'
            ORDER BY place = ?2 DESC, title = ?3 DESC, +last_kept DESC LIMIT ?4""",
            (address.path, address.page, source.title, _MOST_SIMILAR),
        )
        similar = [*similar[:_MOST_SIMILAR], *(row[0] for row in near)]
        struck = [article for article, link in without_place(db) if may_have_been(link, address.link)]
        similar += struck[-_MOST_SIMILAR:]
    return dict.fromkeys(same, False) | {article: True for article in similar if article not in same}
