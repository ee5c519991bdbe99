"""Which articles and passages a page, site or period stands for. Nothing here changes anything."""

import json
import sqlite3

from msgspec import UNSET

from dwellmark.errors import DwellmarkError
from dwellmark.library.articles import LISTED, spellings_of_place
from dwellmark.library.places import bare_site, place_of
from dwellmark.profile import addresses
from dwellmark.profile.identity import file_page_hash, page_hash, parse_address
from dwellmark.profile.sites import with_ascii_host
from dwellmark.wire.profile import Target


def period_of(target: Target) -> tuple[float, float]:
    if target.since is UNSET:
        raise DwellmarkError("a period needs a start")
    return target.since, float("inf") if target.until is UNSET else target.until


def passages_in(db: sqlite3.Connection, target: Target) -> list[int]:
    """For any scope but a word."""
    if target.scope == "period":
        found = db.execute("SELECT id FROM kept WHERE kept >= ? AND kept < ?", period_of(target))
    else:
        found = db.execute(
            f"SELECT id FROM kept WHERE article {LISTED}", [json.dumps(articles_in(db, target))]
        )
    return [row[0] for row in found]


def articles_in(db: sqlite3.Connection, target: Target) -> list[int]:
    """Of a period, those whose key points are from a visit that reaches into it."""
    name = target.name or ""
    match target.scope:
        case "site":
            return _of_site(db, addresses.site_to_forget(db, name))
        case "page":
            return _at(db, name.strip())
        case "listed_page":
            return _of_listed_page(db, name)
        case "period":
            found = db.execute(
                """SELECT id FROM articles WHERE read >= ?1 AND read < ?2 UNION SELECT id FROM articles
                WHERE read IN (SELECT started FROM readings WHERE started < ?1 AND updated >= ?1)""",
                period_of(target),
            )
        case _:
            found = db.execute("SELECT id FROM articles")
    return [row[0] for row in found]


def _of_site(db: sqlite3.Connection, site: str) -> list[int]:
    """One article stands for a page in all editions of its site, such as www. and m."""
    belongs, bare = addresses.within_site(db, site), bare_site(site)
    rows = db.execute("SELECT id, site FROM articles")
    return [article for article, stored in rows if belongs(stored) or bare_site(stored) == bare]


def _on_path(db: sqlite3.Connection, path: str) -> list[tuple[int, str, bytes]]:
    query = "SELECT id, address, file FROM articles WHERE place >= ?1 || '?' AND place < ?1 || '@'"
    return db.execute(query, [path]).fetchall()


def _at(db: sqlite3.Connection, typed: str) -> list[int]:
    """As for reading: an address without a query stands for all that are listed under it."""
    if not typed:
        raise DwellmarkError("give the page's address")
    found = set()
    url = typed if "://" in typed else f"https://{typed}"
    for place in map(place_of, {typed, url, with_ascii_host(url)}):
        spellings = json.dumps(spellings_of_place(db, place.loose))
        found |= {row[0] for row in db.execute(f"SELECT id FROM articles WHERE place {LISTED}", [spellings])}
        if place.loose == f"{place.path}?":
            found |= {row[0] for row in _on_path(db, place.path)}
    return sorted(
        found | {row[0] for row in db.execute("SELECT id FROM articles WHERE address = ?", [typed])}
    )


def _of_listed_page(db: sqlite3.Connection, handle: str) -> list[int]:
    """A page's query is stored only in its hash, so each article on its path is tried against that."""
    found = []
    for hashed, shown, file, secret in db.execute(
        "SELECT hash, address, file, secret FROM pages JOIN keys ON keys.id = key WHERE lower(hex(hash)) = ?",
        [handle],
    ).fetchall():
        if addresses.GAP in shown:  # a word of it was forgotten
            query = "SELECT id FROM articles WHERE address = ?1 OR instr(address, ?1 || '?') = 1"
            found += [row[0] for row in db.execute(query, [shown])]
        for article, address, its_file in _on_path(db, place_of(shown).path):
            rest = address.removeprefix(parse_address(address).shown)
            identity = parse_address(shown + rest).identity
            its_hash = file_page_hash(secret, identity, file) if file else page_hash(secret, identity)
            is_other_file = file and its_file != file and not parse_address(shown).site
            if (not rest or its_hash == hashed) and not is_other_file:
                found.append(article)
    return found
