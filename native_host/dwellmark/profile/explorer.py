"""What the profile page and `dwellmark profile` show."""

import sqlite3
from collections.abc import Hashable, Sequence

import numpy as np
from msgspec import UNSET

from dwellmark.arrays import Floats
from dwellmark.attention.history import History
from dwellmark.profile.lifetime import Lifetime
from dwellmark.profile.periods import Period, Periods
from dwellmark.profile.store import Profile
from dwellmark.profile.subjects import LISTED_PAGE, Grouped, group_pages, latest_pages, strongest_subjects
from dwellmark.profile.vocabulary import (
    StoredWord,
    as_written,
    dictionary_forms,
    languages,
    look_up,
    look_up_parts,
    readings_around,
)
from dwellmark.semantics.in_use import table_if_usable
from dwellmark.semantics.neighbours import nearest
from dwellmark.settings import load_settings
from dwellmark.summary.keywords.subjects import SUBJECT, subject_scores
from dwellmark.summary.personal.word_interest import word_evidence
from dwellmark.summary.terms import language_shares
from dwellmark.wire.profile import Interest, ListedPage, Overview, Series, Trend, WordReport

_INTERESTS = 20
_SERIES = 10
_STANDS_FOR = 0.5  # a word represents a period in the chart from this level (0 to 1) on
_NEIGHBOURS = 10
_LEAST_CLOSENESS = 0.3  # cosine; in a small profile the nearest words may be far away
_PAGES = 20
_MOST_SEARCHED = 15_000  # readings searched for a word's pages; the search blocks all saving


class _Ranking:
    def __init__(self, history: History, lang: str, subjects: Floats) -> None:
        """`subjects` is each word's score as a subject, or 0 for a word that is not one."""
        self.history = history
        self.shares = language_shares(history.words, lang)
        self._evidence = word_evidence(history, self.shares)
        self._strengths = self._evidence.total()
        self.subjects = subjects
        self._as_subjects = self._strengths * subjects
        self.is_interest = self._as_subjects > 0

    def interest(self, row: int) -> Interest | None:
        if self._strengths[row] <= 0:
            return None
        # A word that is no subject still moves summaries, and is shown when it is looked up.
        strengths = self._as_subjects if self.subjects[row] else self._strengths
        strength = round(float(strengths[row] / strengths.max()), 3)
        return Interest(self.history.words[row], strength, self._evidence.source(row))

    def strongest(self, count: int) -> list[Interest]:
        rows = np.argsort(-self._as_subjects, kind="stable")[:count].tolist()
        return [interest for row in rows if self.subjects[row] and (interest := self.interest(row))]


class Explorer:
    """Read-only queries on the profile. Caches its results for the language last asked about."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._lang: str | None = None
        self._lifetime: Lifetime

    def overview(self, lang: str | None = None) -> Overview:
        half_life_days = load_settings().half_life_days
        if not self._profile.exists():
            return Overview(0, 0, half_life_days, [], "en", [], [], Trend("day", [], []), [])
        with self._profile.transaction() as db:
            langs = languages(db)
            lang = lang if lang and lang in langs else next(iter(langs), "en")
            ranking = self._turn_to(db, lang)
            history, interests = ranking.history, ranking.strongest(_INTERESTS)
            step, periods = self._periods.read(db, history, ranking.shares)
            periods = [_weighted(period, ranking.subjects * ~history.muted) for period in periods]
            grouped = self._grouped(db, ranking, lang)
            subjects = strongest_subjects(grouped, history.words, ranking.is_interest, half_life_days)
            leading = list(dict.fromkeys(history.rows[each.words[0]] for each in subjects))
            series = [Series(history.words[row], _levels(periods, row)) for row in _leaders(periods, leading)]
            return Overview(
                pages=self._profile.count_pages(),
                words=db.execute("SELECT count(*) FROM words").fetchone()[0],
                half_life_days=half_life_days,
                languages=langs,
                lang=lang,
                subjects=subjects,
                interests=interests,
                trend=Trend(step, _starts(periods), sorted(series, key=_middle)),
                muted=sorted(history.words[row] for row in history.muted_rows),
            )

    def find(self, typed: str, lang: str | None = None) -> WordReport:
        """Reports on a typed word. Looks in `lang` first, then in the other languages."""
        report = WordReport(
            word=as_written(typed),
            lang=lang or "en",
            known=False,
            muted=False,
            vectors=False,
            neighbours=[],
            pages=[],
            more_pages=False,
        )
        if not self._profile.exists():
            return report
        with self._profile.transaction() as db:
            langs = sorted(languages(db), key=lambda each: each != lang)
            found = next((held for each in langs if (held := look_up_parts(db, each, typed))), [])
            parts = [entries[0] for entries in found]
            report.lang = parts[0].lang if parts else next(iter(langs), report.lang)
            ranking = self._turn_to(db, report.lang)
            if parts and not look_up(db, report.lang, typed):
                report.pages, report.more_pages = _pages_with(db, *parts)
                if report.pages or report.more_pages:  # otherwise no reading holds all the parts
                    report.word, report.known = typed.strip(), True
                    report.parts = list(dict.fromkeys(part.text for part in parts))
                    report.muted = all(part.muted for part in parts)
                    return report
            elif parts:
                (word,) = parts
                report.word, report.known, report.muted = word.text, True, word.muted
                report.interest = ranking.interest(ranking.history.rows[word.text]) or UNSET
                report.trend = self._trend_of(db, ranking, word.text)
                report.pages, report.more_pages = _pages_with(db, word)
        close = _close_in_meaning(ranking.history, dictionary_forms(report.word, report.lang), report.lang)
        report.vectors = close is not None
        report.neighbours = _beginning_alike(ranking.history, report.word) if close is None else close
        return report

    def _turn_to(self, db: sqlite3.Connection, lang: str) -> _Ranking:
        if lang != self._lang or self._lifetime.is_stale(db):
            self._lang, self._lifetime, self._periods = lang, Lifetime(lang), Periods(lang)
            self._subjects: Floats = np.zeros(0)
            self._groups: dict[Hashable, Grouped] = {}
        history = self._lifetime.history(db, load_settings().half_life_days)
        # Score only the new words: until something is forgotten, words are only ever appended.
        new = subject_scores(history.words[len(self._subjects) :], lang)
        self._subjects = np.append(self._subjects, new * (new >= SUBJECT))
        return _Ranking(history, lang, self._subjects)

    def _grouped(self, db: sqlite3.Connection, ranking: _Ranking, lang: str) -> Grouped:
        """The latest pages, grouped by subject. Cached until the history or the vectors change."""
        history, table = ranking.history, table_if_usable(lang)
        if (history, table) not in self._groups:
            pages = latest_pages(db, lang, self._lifetime)
            grouped = group_pages(pages, history.words, ranking.shares, ranking.subjects, table)
            self._groups = {(history, table): grouped}
        return self._groups[history, table]

    def _trend_of(self, db: sqlite3.Connection, ranking: _Ranking, word: str) -> Trend:
        step, periods = self._periods.read(db, ranking.history, ranking.shares)
        row = ranking.history.rows[word]
        weights = ranking.subjects * ~ranking.history.muted
        weights[row] = ranking.subjects[row] or 1
        levels = _levels([_weighted(period, weights) for period in periods], row)
        return Trend(step, _starts(periods), [Series(word, levels)])


def _starts(periods: Sequence[Period]) -> list[str]:
    return [period.start.isoformat() for period in periods]


def _weighted(period: Period, weights: Floats) -> Period:
    """Multiplies the period's strengths by `weights`, one per word of the history, and drops zeros."""
    strengths = period.strengths * weights[period.rows]
    return Period(period.start, period.rows[strengths > 0], strengths[strengths > 0])


def _levels(periods: Sequence[Period], row: int) -> list[float]:
    return [
        round(float(strengths[rows == row].sum() / (strengths.max(initial=0) or 1)), 3)
        for _, rows, strengths in periods
    ]


def _leaders(periods: Sequence[Period], always: list[int]) -> list[int]:
    """The rows of the words to chart: `always`, then a greedy cover of the periods that no word
    represents.
    """
    best = [rows[np.argsort(-strengths, kind="stable")[:_SERIES]].tolist() for _, rows, strengths in periods]
    levels = {row: np.array(_levels(periods, row)) for rows in (always, *best) for row in rows}
    chosen = list(always)
    while len(chosen) < min(_SERIES, len(levels)):
        lacking = np.array(
            [all(levels[row][at] < _STANDS_FOR for row in chosen) for at in range(len(periods))]
        )
        gains = {row: float(level**2 @ lacking) for row, level in levels.items() if row not in chosen}
        if not any(gains.values()):
            break
        chosen.append(max(gains, key=gains.__getitem__))
    return chosen


def _middle(series: Series) -> float:
    """The series' centre of mass in time. Sorting by it puts old interests first and new ones last."""
    return sum(index * level for index, level in enumerate(series.levels)) / (sum(series.levels) or 1)


def _pages_with(db: sqlite3.Connection, *words: StoredWord) -> tuple[list[ListedPage], bool]:
    pages: dict[bytes, ListedPage] = {}
    for searched, (reading, holds) in enumerate(readings_around(db, *words)):
        if searched == _MOST_SEARCHED:
            return list(pages.values()), True
        if holds:
            tag, hashed, site, address, read = db.execute(
                f"SELECT {LISTED_PAGE} FROM readings JOIN pages ON pages.id = page WHERE readings.id = ?",
                [reading],
            ).fetchone()
            if tag not in pages and len(pages) == _PAGES:
                return list(pages.values()), True
            pages.setdefault(tag, ListedPage(hashed.hex(), site, address, read))
    return list(pages.values()), False


def _close_in_meaning(history: History, forms: list[str], lang: str) -> list[str] | None:
    """The history's words that are nearest by cosine, or None if the word has no vector."""
    if (table := table_if_usable(lang)) is None:
        return None
    wanted, rows = table.rows_of(forms), table.rows_of(history.words)
    if not len(wanted := wanted[wanted >= 0][:1]):
        return None
    candidates = np.flatnonzero((rows >= 0) & (rows != wanted[0]))
    (best,), (closeness,) = nearest(table, wanted, rows[candidates], _NEIGHBOURS)
    return [
        history.words[candidates[best[i]]] for i in np.argsort(-closeness) if closeness[i] >= _LEAST_CLOSENESS
    ]


def _beginning_alike(history: History, word: str) -> list[str]:
    alike = [other for other in history.words if other.startswith(word[:5]) and other != word]
    return sorted(alike, key=lambda other: (not other.startswith(word), len(other), other))[:_NEIGHBOURS]
