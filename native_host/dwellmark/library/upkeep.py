"""What follows every change to an article's passages, key points, title or address."""

import json
import sqlite3
from collections.abc import Collection

from dwellmark.library.search.index import TermsOf, index_articles
from dwellmark.library.search.terms import terms_of
from dwellmark.profile.database import LISTED
from dwellmark.profile.erasing import rewrite


def refresh(db: sqlite3.Connection, articles: Collection[int], terms: TermsOf = terms_of) -> None:
    """Updates `last_kept`, deletes the articles left with nothing, and brings the search index up to date."""
    listed = [json.dumps(list(articles))]
    latest = "(SELECT max(kept) FROM kept WHERE article = articles.id)"
    db.execute(f"UPDATE articles SET last_kept = {latest} WHERE id {LISTED}", listed)
    db.execute(f"DELETE FROM articles WHERE id {LISTED} AND last_kept IS NULL AND read IS NULL", listed)
    index_articles(db, articles, terms)  # also removes the deleted ones from the index


def scrub(db: sqlite3.Connection) -> None:
    """After deleting text: leaves no stray copy of it in the library's tables."""
    for table in ("kept", "articles"):
        rewrite(db, table)
