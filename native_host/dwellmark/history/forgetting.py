"""Forgetting a page, site, word, period or everything, so that no file of ours holds it afterwards."""

import json
import sqlite3
import time
from pathlib import Path
from typing import NamedTuple

from dwellmark.addresses import readable_site, site_named
from dwellmark.gaze.lessons import forget_lessons
from dwellmark.history import striking, targets
from dwellmark.library.key_points import drop_key_points, with_key_points
from dwellmark.library.removing import drop_passages
from dwellmark.library.upkeep import scrub
from dwellmark.profile import contrasts, totals
from dwellmark.profile.database import backup_path, profile_fault
from dwellmark.profile.erasing import drop_readings, rewrite, vacuum
from dwellmark.profile.packing import Rows, pack, unpack_words
from dwellmark.profile.store import Profile
from dwellmark.profile.vocabulary import (
    StoredWord,
    as_written,
    languages,
    look_up,
    parts_of,
    readings_around,
    stored_word,
)
from dwellmark.wire.profile import Target

_WORD_SCOPES = ("word", "listed_word")
_LISTED = "IN (SELECT value FROM json_each(?))"
_PAGES = "SELECT DISTINCT coalesce(tag, id), iif(file IS NULL, '', address) FROM pages"  # each once


class Counts(NamedTuple):
    readings: int = 0
    pages: int = 0
    words: int = 0
    passages: int = 0
    summarized: int = 0  # articles that lost key points or some of their title


class Preview(NamedTuple):
    """What `forget` would take."""

    passages: int = 0
    pages: int | None = None  # for a page, a site or everything
    names: tuple[str, ...] = ()  # the site as it is understood, or the parts of a compound word


def forget(profile: Profile, target: Target, *, spare_kept: bool = False) -> Counts:
    """All of it or, on any error, none. Returns what left the profile. Call it outside a transaction.

    `spare_kept` leaves a period's kept passages, though not what they taught.
    """
    if target.scope == "all":
        forget_lessons()
    # Even if there is no profile yet: a host may be about to save its first reading.
    with profile.transaction(write=True) as db:
        _note_time(db, target)
        before = _count(db)
        if target.scope in _WORD_SCOPES:
            listed = target.scope == "listed_word"
            lessened = [_forget_word(db, name, listed=listed) for name in _words_of(db, target)]
            summarized = len(set[int]().union(*lessened))
        else:
            passages = [] if spare_kept else targets.passages_in(db, target)
            articles = targets.articles_in(db, target)
            lessons = drop_passages(db, passages)
            summarized = drop_key_points(db, articles)
            if target.scope == "all":
                _forget_all(db)
            else:
                drop_readings(db, list(dict.fromkeys([*_readings_of(db, target), *lessons])))
        db.execute("UPDATE state SET generation = generation + 1")
        for table in ("pages", "words", "contrasts"):
            rewrite(db, table)
        gone = [was - now for was, now in zip(before, _count(db), strict=True)]
        counts = Counts(*gone)._replace(summarized=summarized)
        if counts.passages or summarized or target.scope in (*_WORD_SCOPES, "all"):
            scrub(db)
        remove_backups(profile.path)
    vacuum(profile.path, db)
    return counts


def preview(profile: Profile, target: Target) -> Preview:
    """Changes nothing, and refuses what `forget` would."""
    name = target.name or ""
    names = (readable_site(site_named(name)),) if target.scope == "site" else ()
    if not profile.exists():
        return Preview(names=names)
    with profile.transaction() as db:
        if target.scope in _WORD_SCOPES:
            words = _words_of(db, target)
            sought = [striking.Word(db, word, listed=target.scope == "listed_word") for word in words]
            holding = {passage for word in sought for passage in striking.passages_holding(db, word)}
            return Preview(len(holding), names=tuple(words[1:]))
        passages = len(targets.passages_in(db, target))
        if target.scope == "period":
            return Preview(passages)
        if target.scope == "all":
            return Preview(passages, profile.count_pages())
        found = db.execute(
            f"SELECT count(*) FROM ({_PAGES} WHERE id {_LISTED})", [json.dumps(targets.pages_in(db, target))]
        )
        return Preview(passages, found.fetchone()[0], names)


def _note_time(db: sqlite3.Connection, target: Target) -> None:
    """For the hosts that hold reading which is not saved yet. Nothing says what was forgotten."""
    now = int(time.time() * 1000)
    until = min(now, targets.period_of(target)[1]) if target.scope == "period" else now
    db.execute("UPDATE state SET forgotten = ?1 WHERE forgotten < ?1 OR forgotten > ?2", (until, now))


def _words_of(db: sqlite3.Connection, target: Target) -> list[str]:
    """The word itself, then its parts."""
    name = target.name or ""
    return [name] if target.scope == "listed_word" else [name, *parts_of(name, languages(db))]


def erase_key_points(profile: Profile) -> None:
    """All of them, with the titles of the articles that have no kept passage."""
    if profile.exists():
        with profile.transaction(write=True) as db:
            drop_key_points(db, with_key_points(db))
            scrub(db)
        vacuum(profile.path, db)


def _count(db: sqlite3.Connection) -> list[int]:
    tables = ("readings", f"({_PAGES})", "words", "kept")
    return [db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables]


def _readings_of(db: sqlite3.Connection, target: Target) -> list[int]:
    if target.scope == "period":
        # A visit is one record, so one that reaches into the period goes whole.
        found = db.execute(
            "SELECT id FROM readings WHERE updated >= ? AND started < ? ORDER BY started",
            targets.period_of(target),
        )
    else:
        pages = json.dumps(targets.pages_in(db, target))
        found = db.execute(f"SELECT id FROM readings WHERE page {_LISTED} ORDER BY started", [pages])
    return [row[0] for row in found]  # by time, so that each month's totals are rewritten about once


def _forget_word(db: sqlite3.Connection, name: str, *, listed: bool) -> set[int]:
    """In every language, since one word is often read in several. Returns the articles that lost text."""
    langs = languages(db)
    spellings = {name if listed and name else as_written(name)}
    if not listed:
        spellings |= {word.text for lang in langs for word in look_up(db, lang, name)}
    in_text = striking.Word(db, name, listed=listed)
    emptied = drop_passages(db, striking.passages_holding(db, in_text))
    for word in [word for lang in langs for text in spellings if (word := stored_word(db, lang, text))]:
        emptied += _take_out(db, word)
    drop_readings(db, list(dict.fromkeys(emptied)))
    return striking.strike_out(db, in_text, spellings)


def _take_out(db: sqlite3.Connection, word: StoredWord) -> list[int]:
    """Returns the readings that held no other word."""
    emptied, readings = [], [reading for reading, holds in readings_around(db, word) if holds]
    contrasts.drop_on_pages_of(db, readings)
    for reading in readings:
        ids, values = unpack_words(
            db.execute("SELECT words FROM readings WHERE id = ?", [reading]).fetchone()[0]
        )
        kept = ids != word.id
        db.execute(
            "UPDATE readings SET words = ? WHERE id = ?", (pack(Rows(ids[kept], values[kept])), reading)
        )
        if not kept.any():
            emptied.append(reading)
    db.execute(  # so that a merge takes them from the other computer too
        f"""INSERT INTO removals (uuid, removed) SELECT uuid, updated FROM readings
        WHERE id {_LISTED} AND uuid NOT IN (SELECT uuid FROM kept)
        ON CONFLICT (uuid) DO UPDATE SET removed = max(removed, excluded.removed)""",
        [json.dumps(emptied)],
    )
    totals.drop_word(db, word.lang, word.id)
    return emptied


def _forget_all(db: sqlite3.Connection) -> None:
    for table in ("readings", "contrasts", "totals", "pages", "words", "keys", "removals"):
        db.execute(f"DELETE FROM {table}")
    db.execute("INSERT INTO keys (secret, is_local) VALUES (randomblob(32), 1)")


def remove_backups(path: Path) -> None:
    """They are in older formats, which this code cannot edit."""
    try:
        for backup in path.parent.glob(f"{backup_path(path, '*').name}*"):
            backup.unlink(missing_ok=True)
    except OSError as error:
        cause = (
            f"has a backup that cannot be deleted ({error.strerror}); delete {error.filename} and try again"
        )
        raise profile_fault(path, cause) from error
