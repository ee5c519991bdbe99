"""The titles that the library holds for pages of the profile, which itself stores none."""

import sqlite3

import msgspec

from dwellmark.addresses import parse_address
from dwellmark.library.articles import on_path
from dwellmark.profile.pages import hash_at
from dwellmark.profile.store import Profile
from dwellmark.wire.profile import ListedPage, Overview, WordReport


def add_titles(profile: Profile, shown: Overview | WordReport) -> None:
    for holder in shown.subjects if isinstance(shown, Overview) else [shown]:
        if holder.pages:
            with profile.transaction() as db:
                holder.pages[:] = [_titled(db, page) for page in holder.pages]


def _titled(db: sqlite3.Connection, page: ListedPage) -> ListedPage:
    """The page with its title from the library, if there is one.

    Articles are matched by hash, since pages that differ only in their query are listed under one address.
    """
    hashed = bytes.fromhex(page.handle)
    query = "SELECT secret, file FROM pages JOIN keys ON keys.id = key WHERE hash = ?"
    for secret, file in db.execute(query, [hashed]).fetchall():
        for article, _, link, its_file in on_path(db, parse_address(page.address).path):
            if file == its_file if file else hash_at(secret, parse_address(link)) == hashed:
                (title,) = db.execute("SELECT title FROM articles WHERE id = ?", [article]).fetchone()
                if title:
                    return msgspec.structs.replace(page, title=title)
    return page
