"""Taking a word out of addresses, titles, key points and the text around kept passages."""

import json
import sqlite3
from collections.abc import Collection

import regex

from dwellmark.addresses import GAP
from dwellmark.history.struck_addresses import strike_addresses
from dwellmark.library.keeping import now_ms
from dwellmark.library.key_points import set_key_points
from dwellmark.library.upkeep import refresh
from dwellmark.profile.database import LISTED
from dwellmark.text.word_matcher import WordMatcher

_FIRST_LETTERS = regex.compile(r"\A[\p{L}\p{M}]+")
_LAST_LETTERS = regex.compile(r"[\p{L}\p{M}]+\Z")


def strike_out(db: sqlite3.Connection, word: WordMatcher, articles: Collection[int]) -> None:
    """Removes the word everywhere. `articles` are those that hold it in their title or key points."""
    for article, title, original, lang, read, stored in db.execute(
        f"SELECT id, title, original_title, lang, read, key_points FROM articles WHERE id {LISTED}",
        [json.dumps(list(articles))],
    ).fetchall():
        for column, text in (("title", title), ("original_title", original or "")):
            if word.is_in(text, lang):
                db.execute(
                    f"UPDATE articles SET {column} = ?, named = max(named + 1, ?) WHERE id = ?",
                    (word.struck_from(text, lang, GAP), now_ms(), article),
                )
        points = json.loads(stored or "[]")
        if (left := [point for point in points if not word.is_in(point, lang)]) != points:
            set_key_points(db, article, left, read)
    refresh(db, {*articles, *_strike_contexts(db, word), *strike_addresses(db, word.is_in_address)})


def _strike_contexts(db: sqlite3.Connection, word: WordMatcher) -> set[int]:
    """Cuts the word out of the text stored before and after each passage. Returns the articles changed.

    What lies between the word and the passage stays, since it helps to find the passage on its page.
    """
    changed = set()
    for passage, article, lang, before, after in db.execute(
        "SELECT kept.id, article, lang, before, after FROM kept JOIN articles ON articles.id = article"
    ).fetchall():
        # The stored context was truncated, perhaps inside the word, so check its outer ends for a part of it.
        ends = [end for _, end in word.spans(before, lang)]
        if (cut := _FIRST_LETTERS.search(before)) and word.may_end_with(cut[0], lang):
            ends.append(cut.end())
        starts = [start for start, _ in word.spans(after, lang)]
        if (cut := _LAST_LETTERS.search(after)) and word.may_begin_with(cut[0], lang):
            starts.append(cut.start())
        if ends or starts:
            left = before[max(ends, default=0) :], after[: min(starts, default=len(after))]
            db.execute("UPDATE kept SET before = ?, after = ? WHERE id = ?", (*left, passage))
            changed.add(article)
    return changed
