"""Carries the forgetting of a word over a merge, with no record of the word, not even a hash.

Two copies of one version of a reading differ only by what was forgotten, so the merge keeps their
intersection.
"""

import json
import sqlite3

import numpy as np

from dwellmark.history.struck_addresses import PageAgreement
from dwellmark.profile import contrasts, forgotten, totals
from dwellmark.profile.packing import Rows, pack, unpack_sentences, unpack_words
from dwellmark.profile.reading_records import ReadingRecord


class Agreement:
    """Intersects our readings with imported ones, inside the caller's transaction. Call `finish` last."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._pages = PageAgreement(db)
        self._lessened: set[int] = set()  # ids of the pages that lost a word or a sentence
        self._with_fewer_words: list[int] = []  # ids of readings

    def take_address(self, record: ReadingRecord) -> None:
        """Gives our page and the record the gaps of both addresses. Call it before the record is merged."""
        if page := self._pages.take(record):
            self._lessened.add(page)

    def take_words(self, record: ReadingRecord) -> None:
        db = self._db
        for reading, page, data, sentences in db.execute(
            "SELECT id, page, words, sentences FROM readings WHERE uuid = ? AND updated = ?",
            (record.uuid, record.updated),
        ).fetchall():
            theirs = db.execute(
                "SELECT words.id FROM json_each(?) CROSS JOIN words ON lang = ? AND text = value",
                (json.dumps(list(record.words)), record.lang),
            )
            ids, values = unpack_words(data)
            if not (kept := np.isin(ids, [row[0] for row in theirs])).all():
                totals.withdraw(db, [reading])
                left = pack(Rows(ids[kept], values[kept]))
                db.execute("UPDATE readings SET words = ? WHERE id = ?", (left, reading))
                self._with_fewer_words.append(reading)
                self._lessened.add(page)
            # A sentence's hash must go too if the sentence was the word alone, as in a heading.
            hashes, values = unpack_sentences(sentences)
            if not (kept := np.isin(hashes, [row[0] for row in record.sentences])).all():
                left = pack(Rows(hashes[kept], values[kept]))
                db.execute("UPDATE readings SET sentences = ? WHERE id = ?", (left, reading))
                self._lessened.add(page)

    def finish(self) -> bool:
        """Drops the contrasts that may hold a trace of a lost word. Returns whether anything was lost."""
        if self._with_fewer_words:
            with forgotten.recording_losses(self._db):
                contrasts.drop_on_pages_of(self._db, self._with_fewer_words)
        return bool(self._lessened)
