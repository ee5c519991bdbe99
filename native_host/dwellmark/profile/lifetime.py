"""Reads the profile's totals into a History, fading old months on the way."""

import sqlite3
import time
from collections.abc import Hashable, Iterable, Sequence

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.attention.history import KINDS, History
from dwellmark.attention.reading import ATTENTION, WORD_COLUMNS, Kind
from dwellmark.profile.drafts import Draft
from dwellmark.profile.packing import SHOWN, WORD_STEPS, unpack_words
from dwellmark.profile.totals import month_of

_DAYS_IN_A_MONTH = 30.44


def _fading(age_months: int, half_life_days: int) -> float:
    return float(0.5 ** (max(0, age_months) * _DAYS_IN_A_MONTH / half_life_days)) if half_life_days else 1


def _values(steps: Ints) -> Floats:
    return np.asarray(steps[:, :SHOWN] / WORD_STEPS, np.float32)


def _edition_of(db: sqlite3.Connection) -> Hashable:
    """Changes when something is forgotten, or another profile takes this one's place."""
    return tuple(db.execute("SELECT generation, secret FROM state, keys WHERE is_local").fetchone())


class _Sums:
    def __init__(self, size: int) -> None:
        self.faded = {kind: np.zeros((size, WORD_COLUMNS), np.float32) for kind in KINDS}
        self.attention = np.zeros(size)
        self.gazed = np.zeros(size, bool)

    def grown_to(self, size: int) -> "_Sums":
        grown, held = _Sums(size), len(self.gazed)
        for kind in KINDS:
            if self.faded[kind].any():
                grown.faded[kind][:held] = self.faded[kind]
        grown.attention[:held], grown.gazed[:held] = self.attention, self.gazed
        return grown


class Lifetime:
    """One language's history. Only what changed since the last call is read again."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._start_afresh(None)

    def is_stale(self, db: sqlite3.Connection) -> bool:
        """Whether the words' ids that it holds may no longer be the profile's."""
        if _edition_of(db) != self._edition:
            return True
        # A restored copy has the same edition, but lacks the latest word or has given its id to another.
        last = len(self._row_of_id) - 1
        stored = db.execute(
            "SELECT text FROM words WHERE id = ? AND +lang = ?", (last, self._lang)
        ).fetchone()
        return last > 0 and stored != (self._words[self._row_of_id[last]],)

    def _start_afresh(self, edition: Hashable) -> None:
        self._edition = edition
        self._row_of_id = np.zeros(1, np.int64)
        self._words: list[str] = []
        self._rows: dict[str, int] = {}
        self._past_state: Hashable = None
        self._past = _Sums(0)
        self._state: Hashable = None
        self._history = History()

    def history(self, db: sqlite3.Connection, half_life_days: int, pending: Sequence[Draft] = ()) -> History:
        """The current History: the same object until something changes. Call it inside a transaction."""
        if self.is_stale(db):
            self._start_afresh(_edition_of(db))
        now = month_of(time.time() * 1000)
        months = db.execute(
            "SELECT month, kind, revision FROM totals WHERE lang = ?", [self._lang]
        ).fetchall()
        pending = [draft for draft in pending if draft.details.lang == self._lang]
        replaced = {draft.uuid for draft in pending}
        untotalled = "SELECT uuid, started, kind, words FROM readings WHERE NOT totalled AND lang = ?"
        recent = [row[1:] for row in db.execute(untotalled, [self._lang]) if row[0] not in replaced]
        past_state = (now, half_life_days, frozenset(row for row in months if row[0] < now))
        muted = db.execute("SELECT text FROM words WHERE muted AND lang = ?", [self._lang]).fetchall()
        versions = tuple((draft.uuid, hash(draft.words.values.tobytes())) for draft in pending)
        state = (past_state, frozenset(months), frozenset(recent), frozenset(muted), versions)
        if state == self._state:
            return self._history

        def add(sums: _Sums, month: int, kind: Kind, rows: Ints, values: Floats) -> None:
            sums.faded[kind][rows] += values * _fading(now - month, half_life_days)
            if kind == "gaze":
                sums.attention[rows] += values[:, ATTENTION]
                sums.gazed[rows] = True

        self._load_new_words(db)
        self._add_words(word for draft in pending for word in draft.lemmas)
        query = "SELECT month, kind, words FROM totals WHERE lang = ? AND month {} ?"
        if past_state != self._past_state:
            past = _Sums(len(self._words))
            for month, kind, data in db.execute(query.format("<"), (self._lang, now)):
                add(past, month, kind, *self.unpack(data))
            self._past, self._past_state = past, past_state
        sums = self._past.grown_to(len(self._words))
        for month, kind, data in db.execute(query.format(">="), (self._lang, now)):
            add(sums, month, kind, *self.unpack(data))
        for started, kind, data in recent:
            add(sums, month_of(started), kind, *self.unpack(data))
        for draft in pending:
            older = "SELECT started, kind, words FROM readings WHERE totalled AND uuid = ?"
            for started, kind, data in db.execute(older, [draft.uuid]):
                rows, values = self.unpack(data)
                add(sums, month_of(started), kind, rows, -values)
            add(sums, month_of(draft.details.started), draft.details.kind, *self._rows_of(draft))
        muted_rows = frozenset(self._rows[word] for (word,) in muted)
        self._history = History(self._words, self._rows, sums.faded, sums.attention, sums.gazed, muted_rows)
        self._state = state
        return self._history

    def history_elsewhere(
        self,
        db: sqlite3.Connection,
        half_life_days: int,
        pages: Sequence[int],
        kinds: Sequence[Kind] = ("gaze", "visible"),
        *,
        pending: Sequence[Draft],
        pending_here: Sequence[Draft],
    ) -> History:
        """The History without these pages' readings, whose own words would otherwise pass for interests.

        `History.attention` (equation 1 in attention/kernel.py) still includes them. `pending_here` are the
        pending readings that belong to these pages.
        """
        history, now = self.history(db, half_life_days, pending), month_of(time.time() * 1000)
        own = {
            draft.uuid: (draft.details.started, draft.details.kind, *self._rows_of(draft))
            for draft in pending_here
            if draft.details.lang == self._lang and draft.details.kind in kinds
        }
        for page in pages:
            query = f"""SELECT uuid, started, kind, words FROM readings
                WHERE page = ? AND +lang = ? AND kind IN ({",".join("?" * len(kinds))})"""
            for uuid, started, kind, data in db.execute(query, (page, self._lang, *kinds)):
                own.setdefault(uuid, (started, kind, *self.unpack(data)))
        parts = [
            (kind, rows, values * _fading(now - month_of(started), half_life_days))
            for started, kind, rows, values in own.values()
        ]
        return history.without(parts) if parts else history

    def unpack(self, data: bytes) -> tuple[Ints, Floats]:
        """Unpacks a stored `words` blob into rows of the latest History, and their values."""
        ids, steps = unpack_words(data)
        return self._row_of_id[ids], _values(steps)

    def _rows_of(self, draft: Draft) -> tuple[Ints, Floats]:
        rows = np.array([self._rows[word] for word in draft.lemmas], np.int64)
        return rows[draft.words.keys], _values(draft.words.values)

    def _add_words(self, words: Iterable[str]) -> None:
        """Gives each new word a row. It keeps that row once stored, so caches indexed by row stay valid."""
        if new := [word for word in dict.fromkeys(words) if word not in self._rows]:
            # Copy on write: a History that was handed out earlier must not change.
            self._rows = self._rows | {word: row for row, word in enumerate(new, len(self._words))}
            self._words = [*self._words, *new]

    def _load_new_words(self, db: sqlite3.Connection) -> None:
        last = len(self._row_of_id) - 1
        new = db.execute(
            "SELECT id, text FROM words WHERE id > ? AND +lang = ? ORDER BY id", (last, self._lang)
        )
        if found := new.fetchall():
            ids, words = zip(*found, strict=True)
            self._add_words(words)
            self._row_of_id = np.pad(self._row_of_id, (0, ids[-1] - last))
            self._row_of_id[list(ids)] = [self._rows[word] for word in words]
