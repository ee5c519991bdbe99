"""Forgetting a page, site, word, period or everything, so that no file of ours holds it afterwards."""

import sqlite3
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.learned_files import forget_learned
from dwellmark.history import striking, targets
from dwellmark.history.preview import pages_lost, pages_read
from dwellmark.history.victims import WORD_SCOPES, Victims, select, word_named
from dwellmark.library.key_points import drop_key_points, with_key_points
from dwellmark.library.removing import drop_passages
from dwellmark.library.undoable import end_undoing
from dwellmark.library.upkeep import scrub
from dwellmark.profile import contrasts, totals
from dwellmark.profile.database import backup_path, profile_fault
from dwellmark.profile.erasing import drop_readings, rewrite, vacuum
from dwellmark.profile.forgotten import recording_losses
from dwellmark.profile.hashes import sentence_hash
from dwellmark.profile.packing import Rows, pack, unpack_sentences, unpack_words
from dwellmark.profile.store import Profile
from dwellmark.profile.vocabulary import StoredWord, readings_around
from dwellmark.wire.profile import Target


class Counts(NamedTuple):
    readings: int = 0
    pages: int = 0
    words: int = 0
    passages: int = 0
    summarized: int = 0  # articles that lost key points or some of their title


def forget(profile: Profile, target: Target, *, only_passages: Collection[str] | None = None) -> Counts:
    """Forgets the target in one transaction, and returns how much was deleted. Call it outside a transaction.

    An error's message says whether the deletion happened. If `only_passages` is given, kept passages whose
    UUIDs it does not list are spared.
    """
    if target.scope == "all" and only_passages is not None:
        raise DwellmarkError("no passage can be spared when everything is forgotten")
    forms = _forms_of(profile, target)
    with _forgetting(profile, target) as db:
        victims = select(db, target, only_passages)
        end_undoing(db)
        if target.scope == "all":
            return _erase(db, victims, everything=True)
        with recording_losses(db):
            return _erase(db, victims, forms)


def _forms_of(profile: Profile, target: Target) -> list[str]:
    """The inflections of a word to forget. Listing them can take seconds, so it is done before locking."""
    if target.scope not in WORD_SCOPES or not profile.exists():
        return []
    with _saying_nothing_went(), profile.transaction() as db:
        word, entries, _ = word_named(db, target)
    return word.forms() if entries else []


def forget_expired(profile: Profile, until: int) -> None:
    """Deletes what was read before `until`. Kept passages stay, but their lessons go.

    It leaves no tombstones, so a merge does not delete the same on another computer.
    """
    period = Target("period", since=0, until=until)
    with _forgetting(profile, period) as db:
        _erase(db, select(db, period, only_passages=()))


@contextmanager
def _saying_nothing_went() -> Iterator[None]:
    try:
        yield
    except DwellmarkError as error:
        if error.code != "profile_unavailable":
            raise
        raise DwellmarkError(f"nothing was forgotten: {error}", error.code) from error


@contextmanager
def _forgetting(profile: Profile, target: Target) -> Iterator[sqlite3.Connection]:
    """A write transaction.

    Backups and logs are deleted after the commit, since that cannot be rolled back.
    """
    # Create the profile if there is none, to note the time: a host may be about to save its first reading.
    with _saying_nothing_went(), profile.transaction(write=True) as db:
        _note_time(db, target)
        yield db
    try:
        try:
            profile.delete_folded()
            remove_backups(profile.path)
        finally:
            if target.scope == "all":
                forget_learned()
    except DwellmarkError as error:
        raise DwellmarkError(f"it was forgotten, but {error}", error.code) from error
    finally:
        vacuum(profile.path, db)


def _erase(
    db: sqlite3.Connection, victims: Victims, forms: Sequence[str] = (), *, everything: bool = False
) -> Counts:
    before, pages = _count(db), pages_read(db)
    drop_passages(db, victims.passages)
    if victims.word:
        emptied = [reading for entry in victims.entries for reading in _take_out(db, entry, forms)]
        drop_readings(db, list(dict.fromkeys([*victims.readings, *emptied])))
        striking.strike_out(db, victims.word, victims.articles)
    else:
        drop_key_points(db, victims.articles)
        if everything:
            _forget_all(db)
        else:
            drop_readings(db, list(victims.readings))
    db.execute("UPDATE state SET generation = generation + 1")
    for table in ("pages", "words", "contrasts"):
        rewrite(db, table)
    if victims.passages or victims.articles or victims.word or everything:
        scrub(db)
    readings, words, passages = (was - now for was, now in zip(before, _count(db), strict=True))
    return Counts(readings, pages_lost(pages, pages_read(db)), words, passages, len(victims.articles))


def _note_time(db: sqlite3.Connection, target: Target) -> None:
    """Records up to when was forgotten, but not what, so that hosts drop unsaved reading from before then."""
    now = int(time.time() * 1000)
    until = min(now, targets.period_of(target)[1]) if target.scope == "period" else now
    db.execute("UPDATE state SET forgotten = ?1 WHERE forgotten < ?1 OR forgotten > ?2", (until, now))


def erase_key_points(profile: Profile) -> None:
    """Deletes all key points, and the titles of the articles that have no kept passage."""
    if profile.exists():
        with profile.transaction(write=True) as db:
            with recording_losses(db):
                drop_key_points(db, with_key_points(db))
            scrub(db)
        vacuum(profile.path, db)


def _count(db: sqlite3.Connection) -> list[int]:
    return [
        db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in ("readings", "words", "kept")
    ]


def _take_out(db: sqlite3.Connection, word: StoredWord, forms: Sequence[str]) -> list[int]:
    """Removes a word from readings and totals. Returns the readings that held no other word."""
    emptied, readings = [], [reading for reading, holds in readings_around(db, word) if holds]
    contrasts.drop_on_pages_of(db, readings)
    keys = db.execute("SELECT id, secret FROM keys")
    hashes = {key: _hashes_alone(secret, [word.text, *forms]) for key, secret in keys}
    for reading in readings:
        words, sentences, key = db.execute(
            "SELECT words, sentences, key FROM readings JOIN pages ON pages.id = page WHERE readings.id = ?",
            [reading],
        ).fetchone()
        left = _without(unpack_words(words), [word.id])
        db.execute(
            "UPDATE readings SET words = ?, sentences = ? WHERE id = ?",
            (pack(left), pack(_without(unpack_sentences(sentences), hashes[key])), reading),
        )
        if not len(left.keys):
            emptied.append(reading)
    totals.drop_word(db, word.lang, word.id)
    return emptied


def _hashes_alone(secret: bytes, forms: list[str]) -> list[int]:
    """The sentence hashes of the word standing alone, as in a heading.

    They must be deleted, because a dictionary attack on them would reveal the word.
    """
    spellings = {spelling for form in forms for spelling in (form, form.capitalize(), form.upper())}
    return [sentence_hash(secret, spelling + end) for spelling in spellings for end in ("", *".:?!。")]


def _without(rows: Rows, keys: list[int]) -> Rows:
    stays = ~np.isin(rows.keys, keys)
    return Rows(rows.keys[stays], rows.values[stays])


def _forget_all(db: sqlite3.Connection) -> None:
    for table in ("readings", "contrasts", "totals", "pages", "words", "keys", "removals", "forgotten"):
        db.execute(f"DELETE FROM {table}")
    db.execute("INSERT INTO keys (secret, is_local) VALUES (randomblob(32), 1)")


def remove_backups(path: Path) -> None:
    """Deletes the backups made before migrations: they are in older formats, which this code cannot edit."""
    failures = []
    for backup in path.parent.glob(f"{backup_path(path, '*').name}*"):
        try:
            backup.unlink(missing_ok=True)
        except OSError as error:
            failures.append(
                f"has a backup that cannot be deleted ({error.strerror}); delete {backup} yourself"
            )
    if failures:
        raise profile_fault(path, failures[0])
