"""Retrieves the few stored texts that may bear on a page. Functions with `db` need a transaction."""

import heapq
import math
import sqlite3
from collections.abc import Collection, Iterator
from functools import cache, partial
from itertools import chain, islice
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dwellmark.arrays import Floats, Ints, unit_length
from dwellmark.concurrency import paced
from dwellmark.library.search.index import GIST, TEXT_BITS, Texts, texts_of
from dwellmark.library.search.likeness import LEAST_COSINE, Page
from dwellmark.library.search.meaning import STEPS, pieces_of
from dwellmark.library.search.shards import ARTICLES_A_SHARD, TERMS, VECTORS
from dwellmark.library.search.terms import language_term, lemma_term
from dwellmark.library.search.word_lookup import texts_with

_MOST_PIECES = 32  # candidates from the search by vectors, and as many from the search by words
_ARTICLES_BY_GIST, _LEAST_GIST_COSINE = 8, 0.3
_ARTICLES_BY_WORDS = 24
_TELLING_WORDS = 150  # how many of a page's words are looked up, by highest TF-IDF
_ROWS_AT_ONCE = 256  # vectors per batch, so that they stay in the processor's cache
_FILTER_SIZE = 1 << 16


class Candidate(NamedTuple):
    article: int
    kind: Literal["passage", "key_point"]
    text: str
    piece: str  # the part of the text that is compared
    vector: Floats | None = None  # of the piece, where one is stored


class _Pieces(NamedTuple):
    """Rows of the index of vectors, from all its shards."""

    articles: Ints
    numbers: Ints  # of the passage in its article
    vectors: NDArray[np.int8]


def by_vectors(
    db: sqlite3.Connection, page: Page, left_out: Collection[int], *, with_key_points: bool
) -> list[Candidate]:
    """The passages closest to any sentence, and key points of the articles closest to the whole page."""
    parts: list[_Pieces] = []
    gists: list[tuple[float, int]] = []
    whole = unit_length(page.meanings.sum(axis=0)) / STEPS
    for shard, (numbers, vectors, slots) in VECTORS.read(db):
        articles, is_gist = slots.astype(np.int64) + shard * ARTICLES_A_SHARD, numbers == GIST
        rows = (~is_gist).nonzero()[0]
        parts.append(_Pieces(articles[rows], numbers[rows], vectors.take(rows, axis=0)))
        if with_key_points:
            cosines = vectors.astype(np.float32) @ whole
            near = is_gist & (cosines >= _LEAST_GIST_COSINE)
            gists += zip(cosines[near].tolist(), articles[near].tolist(), strict=True)
    if not parts:
        return []
    with_points = (
        _key_points(article, texts)
        for _, article in sorted(gists, reverse=True)
        if article not in left_out and (texts := texts_of(db, article)) and texts.key_points
    )
    return [
        *_closest_passages(db, page, _Pieces(*map(np.concatenate, zip(*parts, strict=True))), left_out),
        *chain.from_iterable(islice(with_points, _ARTICLES_BY_GIST)),
    ]


def _closest_passages(
    db: sqlite3.Connection, page: Page, pieces: _Pieces, left_out: Collection[int]
) -> Iterator[Candidate]:
    (articles, numbers, vectors), texts_in = pieces, cache(partial(texts_of, db))
    cosines = np.zeros(len(vectors), np.float32)
    for first in range(0, len(vectors), _ROWS_AT_ONCE):
        rows = slice(first, first + _ROWS_AT_ONCE)
        cosines[rows] = (page.meanings @ vectors[rows].astype(np.float32).T).max(axis=0) / STEPS
    near = np.flatnonzero((cosines >= LEAST_COSINE) & ~np.isin(articles, list(left_out)))
    for row in near[np.argsort(-cosines[near], kind="stable")[:_MOST_PIECES]].tolist():
        article, number = int(articles[row]), int(numbers[row])
        if (texts := texts_in(article)) and number < len(texts.passages):
            text = texts.passages[number][0]
            # A passage's vectors are stored in the order of its pieces, and then come its note's.
            place = int(np.count_nonzero(numbers[:row][articles[:row] == article] == number))
            for piece in islice(pieces_of(text), place, place + 1):
                yield Candidate(article, "passage", text, piece, vectors[row] / np.float32(STEPS))


def by_words(db: sqlite3.Connection, page: Page, left_out: Collection[int]) -> dict[int, Texts]:
    """The articles with the most of the page's top TF-IDF words, among those that vectors cannot find."""
    waiting = {article for (article,) in db.execute("SELECT article FROM search_waiting")}
    if not page.weights or (page.encoder and not waiting):
        return {}
    hits = (
        (weight, article)
        for weight, article in _articles_with(db, _telling_words(page), page.document.lang)
        if article not in left_out and (not page.encoder or article in waiting)
    )
    best = heapq.nlargest(_ARTICLES_BY_WORDS, hits)
    return {article: texts for _, article in best if (texts := texts_of(db, article))}


def most_promising(page: Page, articles: dict[int, Texts]) -> list[Candidate]:
    """The articles' pieces with the most of the page's top words.

    It matches substrings, because lemmatizing a whole book would take too long.
    """
    telling = _telling_words(page).items()

    def promise(candidate: Candidate) -> float:
        piece = candidate.piece.lower()
        return sum(weight for lemma, weight in telling if lemma in piece) / math.sqrt(1 + len(piece))

    found = []
    for article, texts in articles.items():
        for text, _ in paced(texts.passages, 500):
            found += [Candidate(article, "passage", text, piece) for piece in pieces_of(text)]
        found += _key_points(article, texts)
    return heapq.nlargest(_MOST_PIECES, paced(found, 100), key=promise)


def _key_points(article: int, texts: Texts) -> list[Candidate]:
    return [Candidate(article, "key_point", point, point) for point in texts.key_points]


def _telling_words(page: Page) -> dict[str, float]:
    return dict(heapq.nlargest(_TELLING_WORDS, page.weights.items(), key=lambda entry: entry[1]))


def _articles_with(
    db: sqlite3.Connection, lemmas: dict[str, float], lang: str
) -> Iterator[tuple[float, int]]:
    """For each article in this language, the weight of the lemmas that its best text holds."""
    by_term = {lemma_term(lemma): weight for lemma, weight in lemmas.items()}
    wanted = np.array(sorted(by_term), np.uint32)
    weights = np.array([by_term[term] for term in wanted.tolist()])
    # A one-hash Bloom filter on the terms' low bits rules out nearly all rows faster than a binary search.
    may_be_wanted = np.zeros(_FILTER_SIZE, bool)
    may_be_wanted[wanted % _FILTER_SIZE] = True
    for shard, columns in TERMS.read(db):
        terms, bits, slots = columns
        rows = np.flatnonzero(may_be_wanted.take(terms % _FILTER_SIZE))
        places = np.searchsorted(wanted, terms[rows]) % len(wanted)
        held = weights[places] * (wanted[places] == terms[rows])
        sums = [
            np.bincount(slots[rows], held * (bits[rows] & bit > 0), ARTICLES_A_SHARD) for bit in TEXT_BITS
        ]
        best = np.max(sums, axis=0) * (texts_with(columns, [frozenset([language_term(lang)])]) > 0)
        found = np.flatnonzero(best)
        yield from zip(best[found].tolist(), (shard * ARTICLES_A_SHARD + found).tolist(), strict=True)
