"""Articles and passages as the protocol shows them. Every function runs inside the caller's transaction."""

import json
import sqlite3
from collections.abc import Mapping, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from dwellmark.library.articles import Source, matching
from dwellmark.library.links import passage_link
from dwellmark.profile.database import LISTED
from dwellmark.wire.library import Entry, Kept, KeyPoint


def entries(db: sqlite3.Connection, articles: Sequence[int]) -> list[Entry]:
    """The articles' entries in the order given, each with all its passages and key points."""
    rows = db.execute(
        f"""SELECT id, address, site, title, coalesce(last_kept, read), file, key_points
        FROM articles WHERE id {LISTED}""",
        [json.dumps(list(articles))],
    ).fetchall()
    found = {
        article: Entry(
            url=url,
            site=site,
            title=title,
            time=time,
            is_pdf=bool(file),
            passages=passages_of(db, article),
            key_points=[KeyPoint(text, passage_link(url, text)) for text in json.loads(points or "[]")],
        )
        for article, url, site, title, time, file, points in rows
    }
    return [found[article] for article in articles if article in found]


def whole_entries(db: sqlite3.Connection, articles: Sequence[int]) -> list[Entry]:
    """As `entries`, but a PDF has its passages from every address where it was kept from."""
    copies = db.execute(
        f"""SELECT copy.id FROM articles JOIN articles AS copy USING (file)
        WHERE articles.id {LISTED} AND articles.file != x'' AND copy.last_kept IS NOT NULL""",
        [json.dumps(list(articles))],
    )
    wanted = dict.fromkeys([*articles, *(row[0] for row in copies)])
    return joined_by_file(db, {article: entry for article in wanted for entry in entries(db, [article])})


def joined_by_file(db: sqlite3.Connection, found: Mapping[int, Entry]) -> list[Entry]:
    """Joins the entries of each PDF into one, at the position of the first.

    A PDF is stored once for each of its addresses, so that each can be forgotten alone.
    """
    query = f"SELECT id, file FROM articles WHERE id {LISTED}"
    files = dict(db.execute(query, [json.dumps(list(found))]).fetchall())
    groups: dict[bytes | int, list[int]] = {}
    for article in found:
        groups.setdefault(files[article] or article, []).append(article)
    return [
        _joined([found[article] for article in sorted(group)]) if group[1:] else found[group[0]]
        for group in groups.values()
    ]


def _joined(copies: list[Entry]) -> Entry:
    """One entry for a PDF's copies, with the title and address of the first copy that can be opened."""
    main = next((each for each in copies if passage_link(each.url, "")), copies[0])
    passages = [
        replace(kept, link=kept.link or passage_link(main.url, kept.text, kept.page or None))
        for each in copies
        for kept in each.passages
    ]
    return replace(
        main,
        time=max(each.time for each in copies),
        passages=sorted(passages, key=lambda kept: (kept.start, kept.kept, kept.uuid)),
        key_points=max((each.key_points for each in (main, *copies)), key=bool),
    )


def with_passages(
    db: sqlite3.Connection,
    offset: int = 0,
    limit: int = -1,
    *,
    site: str = "",
    since: int | None = None,
    until: int | None = None,
) -> list[int]:
    """The articles that have kept passages, the latest first. Of a PDF, only its latest address.

    `site` may be any part of a site's name.
    """
    found = db.execute(
        """SELECT id FROM articles WHERE last_kept IS NOT NULL AND (?1 = '' OR instr(site, ?1))
        AND (?2 IS NULL OR last_kept >= ?2) AND (?3 IS NULL OR last_kept < ?3)
        AND (file = x'' OR NOT EXISTS (
            SELECT 1 FROM articles AS copy INDEXED BY articles_by_file
            WHERE copy.file = articles.file AND copy.last_kept IS NOT NULL
            AND (?1 = '' OR instr(copy.site, ?1))
            AND (copy.last_kept, copy.id) > (articles.last_kept, articles.id)
        )) ORDER BY last_kept DESC, id DESC LIMIT ?4 OFFSET ?5""",
        (site.lower(), since, until, limit, offset),
    )
    return [row[0] for row in found]


def passages_of(db: sqlite3.Connection, article: int) -> list[Kept]:
    """The article's passages, in reading order."""
    rows = db.execute(
        """SELECT uuid, text, before, after, start, note, kept, page, address
        FROM kept JOIN articles ON articles.id = article WHERE article = ? ORDER BY start, kept, uuid""",
        [article],
    )
    return [
        Kept(uuid.hex(), text, before, after, start, note, kept, link, page or UNSET)
        for uuid, text, before, after, start, note, kept, page, url in rows
        for link in [passage_link(url, text, page, before, after)]
    ]


def passages_on(db: sqlite3.Connection, source: Source) -> list[Kept]:
    """The passages kept on this page, then those of probably identical pages, marked `elsewhere`."""
    found = []
    for article, elsewhere in matching(db, source).items():
        for passage in passages_of(db, article):
            passage.elsewhere = elsewhere or UNSET
            found.append(passage)
    return found
