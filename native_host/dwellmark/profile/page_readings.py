"""The readings of one page, stored or pending. Every function runs inside the caller's transaction."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.attention.reading import RATED, WORD_COLUMNS, Kind, Reading
from dwellmark.profile import pages
from dwellmark.profile.drafts import Draft
from dwellmark.profile.hashes import sentence_hash
from dwellmark.profile.packing import (
    SENTENCE_STEPS,
    WORD_STEPS,
    Rows,
    unpack_sentences,
    unpack_words,
)
from dwellmark.summary.personal.ratings import rating_reading
from dwellmark.text.document import Document
from dwellmark.text.sentences import Span

_MOST_EARLIER_READINGS = 200


class PastReading(NamedTuple):
    started: int
    updated: int
    reading: Reading
    secret: bytes
    marks: bytes | None  # see trails.py; None in readings from before format 8
    progress: bytes | None


def pending_on(db: sqlite3.Connection, document: Document, pending: Sequence[Draft]) -> list[Draft]:
    """The pending drafts that are readings of this document."""
    found = []
    for key, secret in db.execute("SELECT id, secret FROM keys").fetchall():
        if drafts := [draft for draft in pending if draft.details.key == key]:
            is_it = pages.recogniser(secret, document)
            found += [draft for draft in drafts if is_it(draft.details.page, draft.sentences.keys.tolist())]
    return found


def by_uuid(db: sqlite3.Connection, document: Document, pending: Sequence[Draft]) -> dict[bytes, PastReading]:
    """The document's readings, oldest first, each cut down to the sentences that the document still has.

    Their words are left out, except in the rating of a keyword.
    """

    @cache
    def hashes(secret: bytes) -> Ints:
        return np.array(
            [sentence_hash(secret, document.text[slice(*s)]) for s in document.sentences], np.int64
        )

    def matched(secret: bytes, kind: Kind, quality: float, stored: Rows) -> Reading:
        found = np.flatnonzero(np.isin(hashes(secret), stored.keys))
        values = stored.values[np.searchsorted(stored.keys, hashes(secret)[found])] / SENTENCE_STEPS
        return Reading(kind, document.lang, quality, [], np.zeros((0, WORD_COLUMNS)), found.tolist(), values)

    past, known = {}, pages.pages_of(db, document)
    for secret in dict.fromkeys(secret for _, secret in known):
        its_pages = json.dumps([page for page, its_secret in known if its_secret == secret])
        for uuid, started, updated, kind, quality, words, sentences, marks, progress in db.execute(
            """SELECT uuid, started, updated, kind, quality, words, sentences, marks, progress FROM readings
            WHERE page IN (SELECT value FROM json_each(?)) ORDER BY updated DESC, id DESC LIMIT ?""",
            (its_pages, _MOST_EARLIER_READINGS),
        ).fetchall()[::-1]:
            stored = unpack_sentences(sentences)
            reading = matched(secret, kind, quality, stored)
            if kind == RATED and not len(stored.keys):
                lemmas, sums = _named(db, words)
                reading = replace(reading, words=lemmas, word_values=sums)
            past[uuid] = PastReading(started, updated, reading, secret, marks, progress)
    for draft in pending_on(db, document, pending):
        about = draft.details
        (secret,) = db.execute("SELECT secret FROM keys WHERE id = ?", [about.key]).fetchone()
        reading = matched(secret, about.kind, about.quality, draft.sentences)
        past[draft.uuid] = PastReading(
            about.started, about.updated, reading, secret, about.marks, about.progress
        )
    return dict(sorted(past.items(), key=lambda item: item[1].updated))


def ratings_of(db: sqlite3.Connection, document: Document, span: Span) -> list[bytes]:
    """The UUIDs of the stored ratings of the sentences at `span`, or of the keyword there."""
    rated, found = rating_reading(document, span, 1, np.zeros(len(document.sentences))), []
    for page, secret in pages.pages_of(db, document):
        hashes = {sentence_hash(secret, document.sentence_text(i)) for i in rated.sentences}
        query = "SELECT uuid, words, sentences FROM readings WHERE page = ? AND kind = 'feedback'"
        for uuid, words, sentences in db.execute(query, [page]).fetchall():
            is_same = hashes == set(unpack_sentences(sentences).keys.tolist())
            if is_same and (hashes or set(_named(db, words)[0]) == set(rated.words)):
                found.append(uuid)
    return sorted(found)


def _named(db: sqlite3.Connection, packed: bytes) -> tuple[list[str], Floats]:
    words = unpack_words(packed)
    texts = [
        db.execute("SELECT text FROM words WHERE id = ?", [i]).fetchone()[0] for i in words.keys.tolist()
    ]
    return texts, words.values[:, :WORD_COLUMNS] / WORD_STEPS
