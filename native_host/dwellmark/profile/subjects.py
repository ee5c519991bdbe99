"""The subjects of the pages read lately."""

import sqlite3
import time
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.attention.reading import COUNT
from dwellmark.profile.grouping import Group, PageWords, groups_of, telling_words
from dwellmark.profile.lifetime import Lifetime
from dwellmark.semantics.table import VectorTable
from dwellmark.wire.profile import ListedPage, Subject

_MOST_PAGES = 1500  # seven weeks at thirty a day; every pair of them is compared
_MOST_READINGS = 6000
_SUBJECTS = 8
_WORDS, _LEAST_WORDS = 8, 2
_LISTED_PAGES = 10
_DAY_MS = 86_400_000

# SQL columns: a key to deduplicate by, then the fields of a ListedPage. The key is the same for a page on
# every computer, and different for each address of a file.
LISTED_PAGE = "iif(file IS NULL, coalesce(tag, hash), hash), hash, site, address, started"


class Grouped(NamedTuple):
    pages: list[ListedPage]
    groups: list[Group]


def latest_pages(db: sqlite3.Connection, lang: str, lifetime: Lifetime) -> list[tuple[ListedPage, PageWords]]:
    """The latest pages, newest first, each with its word counts. `lifetime` must be up to date."""
    pages: dict[bytes, tuple[ListedPage, PageWords]] = {}
    for tag, hashed, site, address, read, file, packed in db.execute(
        f"""SELECT {LISTED_PAGE}, file, words FROM readings CROSS JOIN pages ON pages.id = page
        WHERE lang = ? AND kind IN ('gaze', 'visible') ORDER BY started DESC LIMIT ?""",
        (lang, _MOST_READINGS),
    ).fetchall():
        same = file or tag  # one file is one page, wherever it was read
        if same in pages or len(pages) < _MOST_PAGES:
            rows, values = lifetime.unpack(packed)
            words = PageWords(rows, values[:, COUNT].clip(0))
            page, later = pages.get(same, (ListedPage(hashed.hex(), site, address, read), None))
            pages[same] = (page, _summed(words, later) if later else words)
    return list(pages.values())


def _summed(one: PageWords, other: PageWords) -> PageWords:
    rows, places = np.unique(np.append(one.rows, other.rows), return_inverse=True)
    return PageWords(rows, np.bincount(places, np.append(one.weights, other.weights)).astype(float))


def group_pages(
    pages: list[tuple[ListedPage, PageWords]],
    words: Sequence[str],
    shares: Floats,
    as_subject: Floats,
    table: VectorTable | None,
) -> Grouped:
    telling = telling_words([counts for _, counts in pages], shares, as_subject)
    meanings = None
    if table is not None:
        meanings = np.zeros((len(pages), table.vectors.shape[1]))
        for meaning, (rows, weights) in zip(meanings, telling, strict=True):
            found = table.rows_of([words[row] for row in rows.tolist()])
            meaning += weights[found >= 0] @ table.vectors[found[found >= 0]]
    return Grouped([page for page, _ in pages], groups_of(telling, meanings))


def strongest_subjects(
    grouped: Grouped, words: Sequence[str], shown: Bools, half_life_days: int
) -> list[Subject]:
    """The subjects with the most pages, where a page's weight decays with its age.

    `shown` only filters the words that name a subject, so muting a word does not regroup pages.
    """
    today = time.time() * 1000 // _DAY_MS
    ranked = []
    for members, rows in grouped.groups:
        names = [words[row] for row in rows if shown[row]][:_WORDS]
        if len(names) >= _LEAST_WORDS:
            pages = [grouped.pages[page] for page in members]
            ages = np.array([max(0, today - page.read // _DAY_MS) for page in pages])
            weight = (0.5 ** (ages / half_life_days)).sum() if half_life_days else len(pages)
            ranked.append((-weight, names, Subject(names, len(pages), pages[:_LISTED_PAGES])))
    return [subject for *_, subject in sorted(ranked, key=lambda each: each[:2])[:_SUBJECTS]]
