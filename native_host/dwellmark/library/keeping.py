"""Keeping a passage, and changing its note."""

import sqlite3
import time
import uuid
from typing import NamedTuple

from dwellmark.attention.reading import Reading
from dwellmark.errors import DwellmarkError
from dwellmark.library.articles import Source, article_for, matching
from dwellmark.library.entries import passages_of
from dwellmark.library.search.index import index_addition, index_note
from dwellmark.library.tombstones import set_versions, versions_of
from dwellmark.library.versions import Versions, edited, room_for
from dwellmark.profile.erasing import rewrite
from dwellmark.profile.store import Profile
from dwellmark.profile.writing import Stamp
from dwellmark.text.document import Document
from dwellmark.text.offsets import Utf16Offsets
from dwellmark.text.sentences import Span
from dwellmark.wire.library import Kept
from dwellmark.wire.limits import MAX_KEPT_CHARS

CONTEXT_CHARS = 32
_MOST_TO_REWRITE = 500  # kept passages (about 200 kB) up to which editing a note rewrites their table


class Passage(NamedTuple):
    text: str
    before: str
    after: str
    start: int  # in UTF-16 units
    page: int | None = None
    note: str = ""


class Lesson(NamedTuple):
    """What a passage on a recorded page adds to the profile."""

    document: Document
    reading: Reading
    trial: int | None = None


def now_ms() -> int:
    return round(time.time() * 1000)


def keep(profile: Profile, source: Source, passage: Passage, lesson: Lesson | None = None) -> Kept:
    """Stores a passage and its lesson. One that is kept already only gains the note, if it had none."""
    if not passage.text.strip():
        raise DwellmarkError("there is no text in the passage")
    if max(len(passage.text), len(passage.note)) > MAX_KEPT_CHARS:
        raise DwellmarkError(f"a passage or note may hold {MAX_KEPT_CHARS:,} characters at most", "too_large")
    if max(passage.start, passage.page or 0) > 2**40:
        raise DwellmarkError("the passage's place is beyond the end of any text")
    now, name = now_ms(), uuid.uuid4().bytes
    with profile.transaction(write=True) as db:
        if known := _already_kept(db, source, passage):
            if passage.note and not known.note:
                _set_note(db, known.uuid, passage.note)
                known.note = passage.note
            return known
        article = article_for(db, source, now)
        db.execute(
            """INSERT INTO kept (uuid, article, text, before, after, start, page, note, kept, updated, trial)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (name, article, *passage, now, now, lesson.trial if lesson else None),
        )
        set_versions(db, name, edited(Versions(), passage.note))
        if lesson and lesson.reading.words:
            profile.save(lesson.document, lesson.reading, Stamp(name, now, now))
        latest = "SELECT max(kept) FROM kept WHERE article = ?1"
        db.execute(f"UPDATE articles SET last_kept = ({latest}) WHERE id = ?1", [article])
        index_addition(db, article, name)
        return next(each for each in passages_of(db, article) if each.uuid == name.hex())


def passage_at(document: Document, span: Span, note: str = "") -> Passage:
    (start, end), text = span, document.text
    if not 0 <= start < end <= len(text):
        raise DwellmarkError(
            f"the passage from {start} to {end} is not within the text's {len(text)} characters"
        )
    before, after = text[max(0, start - CONTEXT_CHARS) : start], text[end : end + CONTEXT_CHARS]
    return Passage(text[start:end], before, after, Utf16Offsets(text).to_units(start), note=note)


def _already_kept(db: sqlite3.Connection, source: Source, passage: Passage) -> Kept | None:
    """The same passage, if it is kept. A page may repeat a text, so position or context must agree too."""
    for article in [article for article, elsewhere in matching(db, source).items() if not elsewhere]:
        for each in passages_of(db, article):
            same_context = (each.before, each.after) == (passage.before, passage.after)
            if each.text == passage.text and (same_context or each.start == passage.start):
                return each
    return None


def edit_note(profile: Profile, passage: str, note: str, seen: str | None = None) -> None:
    """Replaces a passage's note.

    `seen` is the note that the user started from. Anything saved since then stays beside the new one.
    """
    if profile.exists():
        with profile.transaction(write=True) as db:
            if _set_note(db, passage, note, seen):
                # Rewriting wipes stray copies of the old note. In a large library that is too slow, so they
                # stay until the next deletion.
                if not note or db.execute("SELECT count(*) FROM kept").fetchone()[0] <= _MOST_TO_REWRITE:
                    rewrite(db, "kept")
                return
    raise DwellmarkError("this passage is no longer kept")


def _set_note(db: sqlite3.Connection, passage: str, note: str, seen: str | None = None) -> bool:
    name = uuid_of(passage)
    if not (versions := versions_of(db, name)):
        return False
    if len(note) > (room := max(room_for(versions.note), room_for(seen or ""))):
        raise DwellmarkError(f"this note may hold {room:,} characters at most", "too_large")
    # An unchanged note gets no new version, which would undo a removal on another computer.
    if note not in (versions.note, seen):
        index_note(db, set_versions(db, name, edited(versions, note, seen)), name)
        db.execute("UPDATE kept SET updated = ? WHERE uuid = ?", (now_ms(), name))
    return True


def uuid_of(passage: str) -> bytes:
    try:
        return bytes.fromhex(passage)
    except ValueError:
        raise DwellmarkError("this passage is no longer kept") from None
