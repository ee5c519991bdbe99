"""Correcting an article's title."""

from dwellmark.errors import DwellmarkError
from dwellmark.library.keeping import now_ms, uuid_of
from dwellmark.library.search.index import index_addition
from dwellmark.profile.store import Profile


def correct_title(profile: Profile, passage: str, title: str) -> None:
    """Sets the title of the article that holds this passage. An empty title brings back the page's own."""
    if profile.exists():
        with profile.transaction(write=True) as db:
            copies = db.execute(
                """WITH its AS (SELECT article, file FROM kept JOIN articles ON articles.id = article
                    WHERE uuid = ?)
                SELECT id, title, coalesce(original_title, title) FROM articles, its
                WHERE last_kept IS NOT NULL
                AND (id = article OR its.file != x'' AND articles.file = its.file)""",
                [uuid_of(passage)],
            ).fetchall()
            for article, shown, original in copies:  # a PDF has an article for each of its addresses
                if (new := " ".join(title.split()) or original) != shown:
                    db.execute(
                        """UPDATE articles SET (title, original_title, named) = (?, ?, max(named + 1, ?))
                        WHERE id = ?""",
                        (new, original, now_ms(), article),
                    )
                    index_addition(db, article)
            if copies:
                return
    raise DwellmarkError("this passage is no longer kept")
