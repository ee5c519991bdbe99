"""Selects what forgetting a target deletes. The preview and the erasing both use this one selection."""

import json
import sqlite3
from collections.abc import Collection, Sequence
from typing import NamedTuple

from dwellmark.history import targets
from dwellmark.profile.database import LISTED
from dwellmark.profile.vocabulary import StoredWord, as_written, entries_for, languages, stored_word
from dwellmark.text.word_matcher import WordMatcher, parts_of
from dwellmark.wire.profile import Target

WORD_SCOPES = ("word", "listed_word")


class Victims(NamedTuple):
    """The rows to delete or edit, by id."""

    passages: Sequence[int] = ()
    readings: Sequence[int] = ()  # deleted whole; includes the passages' lessons
    articles: Sequence[int] = ()  # lose their key points or, for a word, the text that holds it
    entries: Sequence[StoredWord] = ()
    word: WordMatcher | None = None
    parts: Sequence[str] = ()  # of a compound word; each part is forgotten too


def select(db: sqlite3.Connection, target: Target, only_passages: Collection[str] | None = None) -> Victims:
    """What forgetting the target would delete. Passages not in `only_passages`, if given, are spared."""
    victims = _of_word(db, target) if target.scope in WORD_SCOPES else _of_place_or_time(db, target)
    rows = db.execute(
        f"""SELECT kept.id, uuid, readings.id FROM kept LEFT JOIN readings USING (uuid)
        WHERE kept.id {LISTED} ORDER BY kept.id""",
        [json.dumps(victims.passages)],
    ).fetchall()
    if only_passages is not None:
        agreed = set(only_passages)
        rows = [row for row in rows if row[1].hex() in agreed]
    lessons = [lesson for _, _, lesson in rows if lesson is not None]
    return victims._replace(
        passages=[row[0] for row in rows], readings=list(dict.fromkeys([*victims.readings, *lessons]))
    )


def _of_place_or_time(db: sqlite3.Connection, target: Target) -> Victims:
    summarized = db.execute(
        f"SELECT id FROM articles WHERE read IS NOT NULL AND id {LISTED}",
        [json.dumps(targets.articles_in(db, target))],
    )
    articles = [row[0] for row in summarized]
    return Victims(targets.passages_in(db, target), _readings_of(db, target), articles)


def _readings_of(db: sqlite3.Connection, target: Target) -> list[int]:
    """The target's reading ids, in order of time, so that each month's totals are rewritten about once."""
    if target.scope == "all":
        found = db.execute("SELECT id FROM readings")
    elif target.scope == "period":
        # A visit is one record, so one that overlaps the period is deleted whole.
        found = db.execute(
            "SELECT id FROM readings WHERE updated >= ? AND started < ? ORDER BY started",
            targets.period_of(target),
        )
    else:
        pages = json.dumps(targets.pages_in(db, target))
        found = db.execute(f"SELECT id FROM readings WHERE page {LISTED} ORDER BY started", [pages])
    return [row[0] for row in found]


def _of_word(db: sqlite3.Connection, target: Target) -> Victims:
    word, entries, parts = word_named(db, target)
    return Victims(_passages_holding(db, word), (), _articles_holding(db, word), entries, word, parts)


def word_named(db: sqlite3.Connection, target: Target) -> tuple[WordMatcher, list[StoredWord], list[str]]:
    """A matcher for the target's word, its stored entries, and its parts if it is a compound.

    Covers every language, since one word is often read in several.
    """
    name, read_in = target.name or "", languages(db)
    kept_in = [row[0] or "en" for row in db.execute("SELECT DISTINCT lang FROM articles")]
    langs = list(dict.fromkeys([*read_in, *kept_in])) or ["en"]
    if target.scope == "listed_word" and name:
        parts, spellings = [], {lang: [name] for lang in langs}
        word = WordMatcher(spellings)
    else:
        parts = parts_of(name, read_in)
        spellings = {
            lang: sorted({entry for typed in (name, *parts) for entry in entries_for(db, lang, typed)})
            for lang in langs
        }
        word = WordMatcher(spellings, as_written(name))
    entries = [entry for lang in langs for text in spellings[lang] if (entry := stored_word(db, lang, text))]
    return word, entries, parts


def _passages_holding(db: sqlite3.Connection, word: WordMatcher) -> list[int]:
    """The passages with the word in their text, or in their note, which may be in another language."""
    rows = db.execute("SELECT kept.id, text, note, lang FROM kept JOIN articles ON articles.id = article")
    return [passage for passage, text, note, lang in rows if word.is_in(text, lang) or word.is_in(note)]


def _articles_holding(db: sqlite3.Connection, word: WordMatcher) -> list[int]:
    return [
        article
        for article, title, original, points, lang in db.execute(
            "SELECT id, title, original_title, key_points, lang FROM articles"
        )
        if any(word.is_in(text, lang) for text in (title, original or "", *json.loads(points or "[]")))
    ]
