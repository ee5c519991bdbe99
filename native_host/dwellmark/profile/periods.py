"""The profile cut into days, weeks, months, quarters or years, and the interests of each."""

import sqlite3
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.attention.history import KINDS, History
from dwellmark.attention.reading import WORD_COLUMNS, Kind
from dwellmark.concurrency import paced
from dwellmark.profile.packing import SHOWN, WORD_STEPS, unpack_words
from dwellmark.profile.totals import month_of, month_start
from dwellmark.summary.personal.word_interest import word_evidence
from dwellmark.wire.profile import Step

_MOST_PERIODS = 18
_MONTHS_FROM_READINGS = 4  # a history that spans more months is read from the monthly totals
_MOST_READINGS = 5000  # a history with more readings is read from the monthly totals too

_Records = list[tuple[Kind, bytes]]


class Period(NamedTuple):
    start: date
    rows: Ints  # the History rows of the words that were interests, muted or not
    strengths: Floats


class Periods:
    """One language's periods, cached: only those whose records have changed are computed again."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._known: dict[int, Period] = {}

    def read(self, db: sqlite3.Connection, history: History, shares: Floats) -> tuple[Step, list[Period]]:
        """The length of a period, and the periods in order.

        `history` must have its words in the order of their ids. `shares` is each word's share of the
        language.
        """
        step, records = self._by_days(db) or self._by_months(db)
        keys = {hash((start, *held)): start for start, held in records.items()}
        if new := keys.keys() - self._known.keys():
            ids = [
                row[0] for row in db.execute("SELECT id FROM words WHERE +lang = ? ORDER BY id", [self._lang])
            ]
            row_of = np.zeros(ids[-1] + 1, np.int64)
            row_of[ids] = np.arange(len(ids))
            for key in paced(new, 1):
                self._known[key] = _period(keys[key], records[keys[key]], history, row_of, shares)
        self._known = {key: self._known[key] for key in keys}
        return step, list(self._known.values())

    def _recent(self, db: sqlite3.Connection) -> list[tuple[int, Kind, bytes]]:
        rows = db.execute(
            "SELECT started, kind, words FROM readings WHERE NOT totalled AND lang = ?", [self._lang]
        )
        return [(month_of(started), kind, data) for started, kind, data in rows]

    def _by_days(self, db: sqlite3.Connection) -> tuple[Step, dict[date, _Records]] | None:
        months = [row[0] for row in db.execute("SELECT month FROM totals WHERE lang = ?", [self._lang])]
        months += [row[0] for row in self._recent(db)]
        if not months:
            return "day", {}
        if max(months) - min(months) >= _MONTHS_FROM_READINGS:
            return None
        rows = db.execute(
            """SELECT started, kind, words FROM readings WHERE started >= ? AND started < ? AND lang = ?
            ORDER BY started LIMIT ?""",
            (month_start(min(months)), month_start(max(months) + 1), self._lang, _MOST_READINGS + 1),
        ).fetchall()
        if len(rows) > _MOST_READINGS:
            return None
        dated = [(date.fromtimestamp(started / 1000), kind, data) for started, kind, data in rows]
        first, last = dated[0][0], dated[-1][0]
        days = 1 if (last - first).days < _MOST_PERIODS else 7
        first -= timedelta(first.weekday() % days)
        records: dict[date, _Records] = {
            first + timedelta(day): [] for day in range(0, (last - first).days + 1, days)
        }
        for day, kind, data in dated:
            records[day - timedelta(day.weekday() % days)].append((kind, data))
        return "day" if days == 1 else "week", records

    def _by_months(self, db: sqlite3.Connection) -> tuple[Step, dict[date, _Records]]:
        rows = db.execute("SELECT month, kind, words FROM totals WHERE lang = ?", [self._lang]).fetchall()
        rows += self._recent(db)
        first, last = min(row[0] for row in rows), max(row[0] for row in rows)
        steps: dict[int, Step] = {1: "month", 3: "quarter", 12: "year"}
        size = next((size for size in steps if last // size - first // size < _MOST_PERIODS), 12)

        def start_of(month: int) -> date:
            return date(month // 12, month % 12 // size * size + 1, 1)

        records: dict[date, _Records] = {start_of(month): [] for month in range(first, last + 1)}
        for month, kind, data in rows:
            records[start_of(month)].append((kind, data))
        return steps[size], records


def _period(start: date, records: _Records, history: History, row_of: Ints, shares: Floats) -> Period:
    values = {kind: np.zeros((len(shares), WORD_COLUMNS), np.float32) for kind in KINDS}
    for kind, data in records:
        ids, steps = unpack_words(data)
        values[kind][row_of[ids]] += steps[:, :SHOWN] / WORD_STEPS
    strengths = word_evidence(replace(history, faded=values, muted_rows=frozenset()), shares).total()
    return Period(start, np.flatnonzero(strengths > 0), strengths[strengths > 0])
