"""Finding the kept passages and stored key points that bear on a page."""

import json
import sqlite3
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from dwellmark.concurrency import checkpoint, paced
from dwellmark.library.articles import Source, matching
from dwellmark.library.links import passage_link
from dwellmark.library.search import candidates
from dwellmark.library.search.candidates import Candidate
from dwellmark.library.search.copies import Copies
from dwellmark.library.search.likeness import Likeness, Page, least_margin
from dwellmark.profile.store import Profile
from dwellmark.semantics.encoder import MEANING

_MOST_ENCODED = 16  # texts without a stored vector that are encoded for one page
_QUOTE_CHARS, _TITLE_CHARS = 160, 80


class Resemblance(NamedTuple):
    sentence: int  # of the page
    stored: Candidate
    note: str
    time: int  # when it was kept, or its article read
    link: str
    url: str
    site: str
    title: str
    is_pdf: bool
    page: int | None  # of a PDF

    @property
    def quote(self) -> str:
        """The part that is alike, in a line or two."""
        whole, piece = " ".join(self.stored.text.split()), self.stored.piece
        quote = "…" * (not whole.startswith(piece)) + piece + "…" * (not whole.endswith(piece))
        return textwrap.shorten(quote, _QUOTE_CHARS, placeholder="…")

    @property
    def short_title(self) -> str:
        return textwrap.shorten(self.title, _TITLE_CHARS, placeholder="…")


def resembling(profile: Profile, page: Page, most: int, *, is_quick: bool = False) -> list[Resemblance]:
    """Up to `most` stored texts like the page, the best first, each from a different other article.

    Call it outside a transaction. If `is_quick`, it encodes nothing, and so finds only the passages that have
    their vectors.
    """
    if not (len(page.sentences) and profile.exists()):
        return []
    found: list[Candidate] = []
    with profile.transaction() as db:
        own, least = matching(db, Source.of(page.document)), least_margin(_size(db))
        if page.encoder:
            found += candidates.by_vectors(db, page, own, with_key_points=not is_quick)
    if not is_quick:
        checkpoint()
        with profile.transaction() as db:
            articles = candidates.by_words(db, page, own)
        found += candidates.most_promising(page, articles)
    alike = [each for each in _judged(page, found) if each[0].margin >= least]
    alike.sort(key=lambda each: -each[0].margin)
    with profile.transaction() as db:
        return _first_distinct(db, page, alike, most)


def _size(db: sqlite3.Connection) -> int:
    query = "SELECT (SELECT count(*) FROM kept) + (SELECT count(*) FROM articles WHERE read IS NOT NULL)"
    return int(db.execute(query).fetchone()[0])


def _judged(page: Page, found: Sequence[Candidate]) -> list[tuple[Likeness, Candidate]]:
    worded = [(each, words) for each in paced(found, 10) if (words := page.words_of(each.piece))]
    if not page.encoder:
        return [(likeness, each) for each, words in paced(worded, 10) if (likeness := page.by_words(words))]
    lacking = sorted(
        (each for each in worded if each[0].vector is None), key=lambda each: -page.support(each[1])
    )
    pieces = [each.piece for each, _ in lacking[:_MOST_ENCODED]]
    encoded = dict(zip(pieces, page.encoder.encode(pieces)[:, MEANING], strict=True))
    return [
        (likeness, each)
        for each, words in worded
        if (vector := encoded.get(each.piece) if each.vector is None else each.vector) is not None
        and (likeness := page.by_meaning(words, vector))
    ]


def _first_distinct(
    db: sqlite3.Connection, page: Page, alike: Sequence[tuple[Likeness, Candidate]], most: int
) -> list[Resemblance]:
    """The best `most` matches, one for each article. A passage beats a key point, since the user chose it."""
    found: dict[int, Resemblance] = {}
    copies = Copies(db, page.document)
    for (_, sentence), stored in alike:
        earlier = found.get(stored.article)
        has_room = (
            (earlier.stored.kind, stored.kind) == ("key_point", "passage") if earlier else len(found) < most
        )
        is_repeat = any(each.stored[1:3] == stored[1:3] for each in found.values())
        if has_room and not is_repeat and (now := _as_stored_now(db, stored, sentence)):
            found |= {} if copies.rules_out(stored, sentence) else {stored.article: now}
    return list(found.values())


def _as_stored_now(db: sqlite3.Connection, stored: Candidate, sentence: int) -> Resemblance | None:
    """Builds the result from what is stored now. None if the text was removed or forgotten meanwhile."""
    article = db.execute(
        "SELECT address, site, title, file, read, key_points FROM articles WHERE id = ?", [stored.article]
    ).fetchone()
    if article is None:
        return None
    url, site, title, file, read, points = article
    if stored.kind == "passage":
        row = db.execute(
            """SELECT note, kept, page, before, after FROM kept
            WHERE article = ? AND text = ? ORDER BY note = ''""",
            (stored.article, stored.text),
        ).fetchone()
    else:
        row = ("", read, None, "", "") if stored.text in json.loads(points or "[]") else None
    if row is None:
        return None
    note, time, page, before, after = row
    link = passage_link(url, stored.text, page, before, after)
    return Resemblance(sentence, stored, note, time, link, url, site, title, bool(file), page)
