"""Finding the kept passages that sentences of a page resemble."""

import math
import sqlite3
import textwrap
from collections.abc import Collection

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.library.search.index import texts_of
from dwellmark.library.search.meaning import GIST, STEPS, pieces_of
from dwellmark.library.search.shards import ARTICLES_A_SHARD, VECTORS

# The least cosine that counts. Among more passages the closest unrelated one is closer, so the bar rises.
_LEAST_CLOSENESS, _FEW_VECTORS, _RISE_TENFOLD = 0.62, 50, 0.04
_MOST_HITS = 24
_QUOTE_CHARS, _TITLE_CHARS = 160, 80


def resembling(
    db: sqlite3.Connection, meanings: Floats, except_articles: Collection[int]
) -> list[tuple[int, str, str]]:
    """A row of `meanings`, a quote from a passage like it, and its article's title; the closest first.

    No row or passage comes twice. Passages that still wait to be encoded are not found.
    """
    hits: list[tuple[float, int, int, int, int]] = []
    total = _FEW_VECTORS
    for shard, (numbers, vectors, slots) in VECTORS.read(db):
        articles = shard * ARTICLES_A_SHARD + slots.astype(np.int64)
        kept = np.flatnonzero((numbers != GIST) & ~np.isin(articles, list(except_articles)))
        total += len(kept)
        cosines = vectors[kept].astype(np.float32) @ meanings.T / STEPS
        closest = cosines.max(axis=1)
        for near in np.argsort(-closest)[: min(_MOST_HITS, (closest >= _LEAST_CLOSENESS).sum())]:
            row = kept[near]
            # A passage's vectors are stored in the order of its pieces.
            piece = int(((slots[:row] == slots[row]) & (numbers[:row] == numbers[row])).sum())
            sentence = int(cosines[near].argmax())
            hits.append((float(closest[near]), sentence, int(articles[row]), int(numbers[row]), piece))
    least = _LEAST_CLOSENESS + _RISE_TENFOLD * math.log10(total / _FEW_VECTORS)
    found: dict[int, tuple[int, str, str]] = {}
    quoted = set()
    for closeness, sentence, article, number, piece in sorted(hits, reverse=True)[:_MOST_HITS]:
        is_new = sentence not in found and (article, number) not in quoted
        if closeness >= least and is_new and (quote := _quote(db, article, number, piece)):
            found[sentence] = (sentence, *quote)
            quoted.add((article, number))
    return list(found.values())


def _quote(db: sqlite3.Connection, article: int, number: int, piece: int) -> tuple[str, str] | None:
    """That piece of the passage, and the title. None if it was a piece of the note, which comes after."""
    texts = texts_of(db, article)
    if texts is None or number >= len(texts.passages):
        return None
    pieces = list(pieces_of(texts.passages[number][0]))
    if piece >= len(pieces):
        return None
    quote = "…" * (piece > 0) + pieces[piece] + "…" * (piece < len(pieces) - 1)
    return _shortened(quote, _QUOTE_CHARS), _shortened(texts.title, _TITLE_CHARS)


def _shortened(text: str, chars: int) -> str:
    return textwrap.shorten(text, chars, placeholder="…")
