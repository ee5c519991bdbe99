"""Looking up what was typed in the index of words."""

import sqlite3
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from dwellmark.library.search.index import ENCODED_LANGUAGE
from dwellmark.library.search.shards import ARTICLES_A_SHARD, Columns
from dwellmark.library.search.terms import Query, Wanted, parse_query


def queries_for(db: sqlite3.Connection, typed: str) -> list[Query]:
    """The typed text parsed once for each language of the library."""
    langs = {lang or ENCODED_LANGUAGE for (lang,) in db.execute("SELECT DISTINCT lang FROM articles")}
    return [query for lang in sorted(langs) if (query := parse_query(typed, lang)).words]


def texts_with(columns: Columns, word: Wanted) -> NDArray[np.uint16]:
    """For each slot of a shard, the bits of the article's texts that have the word."""
    terms, bits, slots = columns

    def with_term(term: int) -> NDArray[np.uint16]:
        rows, texts = np.flatnonzero(terms == term), np.zeros(ARTICLES_A_SHARD, np.uint16)
        texts[slots[rows]] = bits[rows]
        return texts

    return reduce(np.bitwise_or, (reduce(np.bitwise_and, map(with_term, way)) for way in word))
