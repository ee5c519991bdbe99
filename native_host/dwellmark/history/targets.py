"""Which pages, articles and passages a page, site or period stands for. Nothing here changes anything."""

import json
import sqlite3
from collections import Counter
from typing import NamedTuple

from msgspec import UNSET

from dwellmark.addresses import (
    GAP,
    NO_QUERY,
    Address,
    bare_site,
    is_public_suffix,
    is_within_site,
    parse_address,
    readable_site,
    site_named,
    typed_addresses,
)
from dwellmark.errors import DwellmarkError
from dwellmark.library.articles import on_path, without_place
from dwellmark.profile import hashes
from dwellmark.profile.database import LISTED
from dwellmark.profile.packing import unpack_word_ids
from dwellmark.profile.pages import hash_at
from dwellmark.profile.vocabulary import languages, look_up
from dwellmark.text.words import find_words
from dwellmark.url_parameters import Role
from dwellmark.wire.profile import Target

_PAGES = "SELECT pages.id, hash, address, file, secret FROM pages JOIN keys ON keys.id = key"


class _Page(NamedTuple):
    id: int
    hashed: bytes
    listed: str
    file: bytes | None
    secret: bytes

    def is_at(self, address: Address) -> bool:
        """Whether this page, known to be on the address's path, also has its query.

        Words of the query that are not stored cannot be compared.
        """
        address = address._replace(base=parse_address(self.listed).base)
        if self.file:
            return self.hashed == hashes.edition_hash(self.secret, address.edition, self.file)
        if GAP in address.outline and not address.fingerprint:
            return self.hashed.startswith(hashes.outline_family(self.secret, address))
        return self.hashed == hash_at(self.secret, address, address.fingerprint)


def period_of(target: Target) -> tuple[float, float]:
    if target.since is UNSET:
        raise DwellmarkError("a period needs a start")
    return target.since, float("inf") if target.until is UNSET else target.until


def pages_in(db: sqlite3.Connection, target: Target) -> list[int]:
    """The page ids of a site, page or listed page. An address without a query means all on its path."""
    name = target.name or ""
    if target.scope == "site":
        return _of_site(db, "pages", _site_to_forget(db, name))
    if target.scope == "page":
        found = [page for address in typed_addresses(name) for page in _pages_at(db, address)]
    else:
        found = [row[0] for row in db.execute("SELECT id FROM pages WHERE lower(hex(hash)) = ?", [name])]
    same = db.execute(  # Add the pages' other editions, and the rows from other computers.
        f"""SELECT DISTINCT pages.id FROM pages AS named JOIN pages ON pages.id = named.id
        OR (pages.tag = named.tag AND (pages.file IS NULL OR pages.address = named.address
        AND (pages.key != named.key OR pages.hash = named.hash))) WHERE named.id {LISTED}""",
        [json.dumps(found)],
    )
    return [row[0] for row in same]


def passages_in(db: sqlite3.Connection, target: Target) -> list[int]:
    """The ids of the passages that the target covers. Not for a word."""
    if target.scope == "period":
        found = db.execute("SELECT id FROM kept WHERE kept >= ? AND kept < ?", period_of(target))
    else:
        found = db.execute(
            f"SELECT id FROM kept WHERE article {LISTED}", [json.dumps(articles_in(db, target))]
        )
    return [row[0] for row in found]


def articles_in(db: sqlite3.Connection, target: Target) -> list[int]:
    """The ids of the target's articles. For a period, those with key points from a visit that overlaps it."""
    name = target.name or ""
    match target.scope:
        case "site":
            return _of_site(db, "articles", _site_to_forget(db, name))
        case "page":
            at = {each for address in typed_addresses(name) for each in _articles_at(db, address)}
            books = db.execute("SELECT id FROM articles WHERE address = '' AND title = ?", [name.strip()])
            return sorted(at | {row[0] for row in books})
        case "listed_page":
            return _articles_of(db, pages_in(db, target))
        case "period":
            found = db.execute(
                """SELECT id FROM articles WHERE read >= ?1 AND read < ?2 UNION SELECT id FROM articles
                WHERE read IN (SELECT started FROM readings WHERE started < ?1 AND updated >= ?1)""",
                period_of(target),
            )
        case _:
            found = db.execute("SELECT id FROM articles")
    return [row[0] for row in found]


def _site_to_forget(db: sqlite3.Connection, typed: str) -> str:
    """Parses a typed site. Refuses a public suffix, unless it was read as a site itself, as gov.uk can be."""
    site = site_named(typed)
    if GAP not in site and is_public_suffix(site):
        stored = db.execute("SELECT site FROM pages UNION SELECT site FROM articles")
        if not any(each.removeprefix("www.") == site for (each,) in stored):
            name = readable_site(site)
            raise DwellmarkError(f"{name!r} is the ending of many sites; give one, such as example.{name}")
    return site


def editions_beside(db: sqlite3.Connection, typed: str) -> list[str]:
    """The site's stored editions that are not subdomains, as en.m.wikipedia.org for en.wikipedia.org."""
    site = site_named(typed)
    return [readable_site(each) for each in _sites_within(db, site) if not is_within_site(each, site)]


def _sites_within(db: sqlite3.Connection, site: str) -> list[str]:
    """The stored sites that `site` covers: itself, its subdomains and its editions.

    An edition, such as m.example.org, does not cover its main site.
    """
    stored = db.execute("SELECT site FROM pages UNION SELECT site FROM articles")
    return [each for (each,) in stored if is_within_site(each, site) or bare_site(each) == site]


def _of_site(db: sqlite3.Connection, table: str, site: str) -> list[int]:
    sites = json.dumps(_sites_within(db, site))
    return [row[0] for row in db.execute(f"SELECT id FROM {table} WHERE site {LISTED}", [sites])]


def _pages_at(db: sqlite3.Connection, address: Address) -> list[int]:
    ending = ".".join(address.site.split(".")[-2:])  # a prefilter, to avoid parsing every address
    rows = map(_Page._make, db.execute(f"{_PAGES} WHERE site = '' OR instr(site, ?)", [ending]))
    pages = [page for page in rows if parse_address(page.listed).path == address.path]
    if address.outline == NO_QUERY:
        return [page.id for page in pages]
    found = [page.id for page in pages if page.is_at(address)]
    if address.fingerprint or GAP not in address.outline:
        return found
    old = [
        each.id for each in pages if each.hashed.startswith(hashes.lost_query_family(each.secret, address))
    ]
    return _read_with_its_words(db, found + old, address) or found


def _read_with_its_words(db: sqlite3.Connection, pages: list[int], address: Address) -> list[int]:
    """Of `pages`, those whose readings hold the most words of the address's query and route.

    Those words are not stored with the address, but a page usually repeats them.
    """
    values = [each.value for each in address.parameters if each.role in (Role.SEARCH, Role.WORDS, Role.TITLE)]
    text, shown = " ".join([*values, address.route]), Counter[int]()
    for lang in languages(db):
        typed = [text[word.start : word.end] for word in find_words(text, lang) if word.lemma]
        wanted = [{word.id for word in look_up(db, lang, each)} for each in typed]
        query = f"SELECT page, words FROM readings WHERE lang = ? AND page {LISTED}"
        for page, packed in db.execute(query, (lang, json.dumps(pages))) if wanted else ():
            held = set(unpack_word_ids(packed).tolist())
            shown[page] = max(shown[page], sum(bool(ids & held) for ids in wanted))
    most = max(shown.values(), default=0)
    return [page for page, count in shown.items() if count == most > 0]


def _articles_at(db: sqlite3.Connection, address: Address) -> list[int]:
    places = {article: place for article, place, *_ in on_path(db, address.path)}
    struck = {article: parse_address(link) for article, link in without_place(db)}
    if address.outline == NO_QUERY:
        return [*places, *(article for article, its in struck.items() if its.path == address.path)]
    return [
        *(article for article, place in places.items() if address.may_be_at(place)),
        *(article for article, its in struck.items() if its.page == address.page),
    ]


def _articles_of(db: sqlite3.Connection, pages: list[int]) -> list[int]:
    """The articles that were kept from or summarized during the pages' readings, or are at their
    addresses.
    """
    listed = [json.dumps(pages)]
    taught = f"SELECT article FROM readings JOIN kept USING (uuid) WHERE readings.page {LISTED}"
    found = {row[0] for row in db.execute(taught, listed)}
    for page in map(_Page._make, db.execute(f"{_PAGES} WHERE pages.id {LISTED}", listed).fetchall()):
        address = parse_address(page.listed)
        summarized = db.execute(
            "SELECT articles.id, address FROM readings JOIN articles ON read = started WHERE page = ?",
            [page.id],
        )
        found |= {article for article, link in summarized if parse_address(link).path == address.path}
        for article, place, link, file in on_path(db, address.path):
            its = parse_address(link)
            # A file's name, or a query with gaps, may stand for several pages, so is no sure match.
            is_sure = GAP not in its.outline and address.site and place == its.page
            if (file and file == page.file) or (is_sure and page.is_at(its)):
                found.add(article)
    return sorted(found)
