"""Generated articles and profiles, with English words at their real frequencies."""

import os
import time
import uuid
from contextlib import closing
from functools import cache

import numpy as np
import wordfreq

from dwellmark.attention.reading import Contrast
from dwellmark.profile import contrasts, totals
from dwellmark.profile.packing import Rows, pack
from dwellmark.profile.store import Profile
from dwellmark.profile.trails import MARK_BYTES, PROGRESS_BYTES
from dwellmark.semantics.encoder import DIMENSIONS
from dwellmark.semantics.in_use import table_if_usable

SITES = 500
PAGES_A_DAY = 30
WORDS_A_PAGE = 800  # that are no stop words
DISTINCT_READINGS = 4000


@cache
def _language():
    shares = {word: share for word, share in wordfreq.get_frequency_dict("en").items() if word.isalpha()}
    return list(shares), np.cumsum(list(shares.values())) / sum(shares.values())


def paragraphs(words, seed=0):
    """Sentences of 20 words on average, four to a paragraph."""
    (forms, running), chance = _language(), np.random.default_rng(seed)
    drawn = [forms[index] for index in np.searchsorted(running, chance.random(words))]
    ends = np.cumsum(chance.integers(8, 33, words // 8))
    sentences = [" ".join(part).capitalize() + "." for part in np.split(drawn, ends[ends < words])]
    return [" ".join(sentences[first : first + 4]) for first in range(0, len(sentences), 4)]


def open_profile(home):
    os.environ["DWELLMARK_HOME"] = str(home)
    return Profile()


def build_profile(home, pages=1000, words=50_000):
    """Thirty pages a day until now, a third with gaze and its contrast. Words and sites follow Zipf's law."""
    chance, now = np.random.default_rng(0), round(time.time() * 1000)
    records = min(pages, DISTINCT_READINGS)
    packed = [_reading(chance, words, np.arange(1 + first, words + 1, records)) for first in range(records)]
    known = table_if_usable("en").words[:words]
    with closing(open_profile(home)) as profile, profile.transaction(write=True) as db:
        profile.word_ids("en", [*known, *(f"name{rank}" for rank in range(len(known), words))])
        for index, rank in enumerate(_zipf(chance, SITES, pages).tolist()):
            site, started = f"site{rank}.example", now - (pages - index) * 86_400_000 // PAGES_A_DAY
            page = profile.page_id(1, chance.bytes(16), site, f"https://{site}/posts/an-article-{index}")
            kind, identity = "visible" if index % 3 else "gaze", uuid.uuid4().bytes
            db.execute(
                "INSERT INTO readings VALUES (NULL, ?, ?, ?, ?, ?, 'en', 1, 0, ?, ?, ?, ?)",
                (identity, page, started, started, kind, *packed[index % records]),
            )
            if kind == "gaze" and pages - index <= 3 * contrasts.MOST_OF_A_KIND:
                vector = np.random.default_rng(index).normal(0.01, 0.05, DIMENSIONS)
                contrasts.put(db, identity, kind, started, contrasts.pack(Contrast(vector, 3)))
        totals.settle(db)
    return home


def _zipf(chance, size, count):
    return (size ** chance.random(count)).astype(np.int64)


def _reading(chance, words, sure_to_occur):
    ids, counts = np.unique(np.append(_zipf(chance, words, WORDS_A_PAGE), sure_to_occur), return_counts=True)
    values = np.column_stack((counts * 16, chance.integers(0, 200, (len(ids), 3)), np.ones(len(ids), int)))
    sentences = Rows(np.sort(chance.integers(0, 2**40, 60)), chance.integers(0, 200, (60, 2)))
    return pack(Rows(ids, values)), pack(sentences), chance.bytes(90 * MARK_BYTES), bytes(PROGRESS_BYTES)
