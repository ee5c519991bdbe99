"""Writing readings into the tables. Every function runs inside the caller's write transaction."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Ints
from dwellmark.attention.reading import SENTENCE_COLUMNS, WORD_COLUMNS, Kind, Reading
from dwellmark.profile import contrasts, pages, totals, trails
from dwellmark.profile.drafts import Details, Draft, sorted_words
from dwellmark.profile.hashes import sentence_hash
from dwellmark.profile.packing import (
    SENTENCE_STEPS,
    WORD_STEPS,
    Rows,
    pack,
    sum_rows,
    to_steps,
)
from dwellmark.text.document import Document

_MOST_UNTOTALLED = 32  # readings left outside the totals: each slows queries, but totalling is a large write


class Stamp(NamedTuple):
    """Which reading this is, and when. Times are ms since 1970."""

    uuid: bytes
    started: int
    updated: int


class StoredReading(NamedTuple):
    stamp: Stamp
    page: int
    kind: Kind
    lang: str
    quality: float
    words: Rows
    sentences: Rows
    contrast: bytes | None  # packed
    marks: bytes | None  # trails.py describes these two
    progress: bytes | None


def draft_of(db: sqlite3.Connection, document: Document, reading: Reading, stamp: Stamp) -> Draft:
    key, secret, name = pages.name_for(db, document)
    values = np.column_stack((to_steps(reading.word_values, WORD_STEPS), np.ones(len(reading.words), int)))
    hashes = np.array([sentence_hash(secret, document.sentence_text(i)) for i in reading.sentences], np.int64)
    sentences = sum_rows([Rows(hashes, to_steps(reading.sentence_values, SENTENCE_STEPS))], SENTENCE_COLUMNS)
    contrast = reading.contrast and contrasts.pack(reading.contrast)
    marks = reading.trail and trails.pack_marks(secret, reading.trail.wordings)
    progress = reading.trail and trails.pack_progress(reading.trail)
    details = Details(
        stamp.started,
        stamp.updated,
        key,
        name,
        reading.kind,
        reading.lang,
        float(reading.quality),
        contrast,
        marks,
        progress,
    )
    return Draft(stamp.uuid, details, reading.words, Rows(np.arange(len(values)), values), sentences)


def store(db: sqlite3.Connection, draft: Draft) -> None:
    about, (lemmas, values) = draft.details, sorted_words(draft)
    page = pages.page_id(db, about.key, about.page)
    words = sum_rows([Rows(word_ids(db, about.lang, lemmas), values)], WORD_COLUMNS + 1)
    stamp = Stamp(draft.uuid, about.started, about.updated)
    put(
        db,
        StoredReading(
            stamp,
            page,
            about.kind,
            about.lang,
            about.quality,
            words,
            draft.sentences,
            about.contrast,
            about.marks,
            about.progress,
        ),
    )
    if db.execute("SELECT count(*) FROM readings WHERE NOT totalled").fetchone()[0] > _MOST_UNTOTALLED:
        totals.settle(db, but=draft.uuid)


def put(db: sqlite3.Connection, reading: StoredReading) -> None:
    """Adds or replaces the reading and its contrast. Does not add it to the totals."""
    same = db.execute("SELECT id, page FROM readings WHERE uuid = ?", [reading.stamp.uuid]).fetchall()
    totals.withdraw(db, [row[0] for row in same])
    db.execute(
        """INSERT OR REPLACE INTO readings
        (uuid, started, updated, page, kind, lang, quality, totalled, words, sentences,
        marks, progress)
        VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?)""",
        (
            *reading.stamp,
            *reading[1:5],
            pack(reading.words),
            pack(reading.sentences),
            reading.marks,
            reading.progress,
        ),
    )
    contrasts.put(db, reading.stamp.uuid, reading.kind, reading.stamp.updated, reading.contrast)
    # Delete the page that the replaced reading was on, if it is now empty. That happens when a file is rated
    # again at another address.
    db.executemany(
        """DELETE FROM pages WHERE id = ?
        AND NOT EXISTS (SELECT 1 FROM readings WHERE page = pages.id)""",
        [(page,) for _, page in same if page != reading.page],
    )


def word_ids(db: sqlite3.Connection, lang: str, words: Sequence[str]) -> Ints:
    """The id of each word, in the order given. Adds the words that are new."""
    listed = {"lang": lang, "words": json.dumps(words)}
    db.execute(
        """INSERT INTO words (lang, text) SELECT :lang, value FROM json_each(:words)
        WHERE NOT EXISTS (SELECT 1 FROM words WHERE lang = :lang AND text = value)""",
        listed,
    )
    found = db.execute(
        """SELECT words.id FROM json_each(:words) AS wanted
        CROSS JOIN words ON lang = :lang AND text = wanted.value ORDER BY wanted.key""",
        listed,
    )
    return np.array([row[0] for row in found], dtype=np.int64)
