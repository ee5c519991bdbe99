"""Filters out stored texts that match a page for a dull reason, and not because the page quotes them.

Either it is the same page under another address, or both carry their site's boilerplate. Everything here runs
inside the caller's transaction.
"""

import json
import sqlite3

from dwellmark.addresses import bare_site, parse_address
from dwellmark.concurrency import lazy
from dwellmark.library.search.candidates import Candidate
from dwellmark.text.document import Document

_FEWEST_LETTERS = 16  # a shorter title or neighbouring text may be shared by chance
_MOST_COMPARED = 40  # passages, and key points, of one article; a book may have thousands


class Copies:
    def __init__(self, db: sqlite3.Connection, document: Document) -> None:
        self._db, self._document = db, document

    def rules_out(self, candidate: Candidate, sentence: int) -> bool:
        """Whether to drop the candidate. `sentence` is the page's sentence that it matched."""
        site, title, points = self._db.execute(
            "SELECT site, title, key_points FROM articles WHERE id = ?", [candidate.article]
        ).fetchone()
        passages = self._db.execute(
            "SELECT text, before, after FROM kept WHERE article = ? ORDER BY text = ? DESC LIMIT ?",
            (candidate.article, candidate.text, _MOST_COMPARED),
        ).fetchall()
        if self._is_this_page(title, passages, json.loads(points or "[]")[:_MOST_COMPARED]):
            return True
        if not self._has(candidate.text):
            return False
        # The page has the text. If not in that sentence, then in a part that was judged to be boilerplate.
        text, here = _letters(candidate.text), _letters(self._document.sentence_text(sentence))
        is_quoted = candidate.kind == "passage" and (here in text or text in here)
        return not is_quoted or (
            site != "" and bare_site(site) == bare_site(parse_address(self._document.url).site)
        )

    def _is_this_page(self, title: str, passages: list[tuple[str, str, str]], points: list[str]) -> bool:
        shorter, longer = sorted(map(_letters, (title, self._document.title)), key=len)
        has_title = shorter == longer != "" or (len(shorter) >= _FEWEST_LETTERS and shorter in longer)
        found = [passage for passage in passages if self._has(passage[0])]
        copied = len(found) + sum(map(self._has, points))
        has_neighbours = any(
            len(_letters(before + after)) >= _FEWEST_LETTERS and self._has(before + text + after)
            for text, before, after in found
        )
        return (
            has_neighbours
            or (has_title and copied > 0)
            or copied >= max(2, (len(passages) + len(points)) / 2)
        )

    def _has(self, text: str) -> bool:
        return (letters := _letters(text)) != "" and letters in self._page

    @lazy
    def _page(self) -> str:
        return _letters(self._document.text)


def _letters(text: str) -> str:
    """Only the letters and digits, in lower case: copies of a text differ in spacing, quotes and case."""
    return "".join(filter(str.isalnum, text.casefold()))
