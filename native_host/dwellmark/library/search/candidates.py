"""The few stored texts that may bear on a page. Every function runs inside the caller's transaction."""

import heapq
import math
import sqlite3
from collections.abc import Collection, Iterator
from functools import cache, partial
from itertools import chain, islice
from typing import Literal, NamedTuple

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.library.search.index import TEXT_BITS, texts_of
from dwellmark.library.search.likeness import LEAST_COSINE, Page
from dwellmark.library.search.meaning import GIST, STEPS, pieces_of
from dwellmark.library.search.shards import ARTICLES_A_SHARD, TERMS, VECTORS
from dwellmark.library.search.terms import language_term, lemma_term
from dwellmark.library.search.word_lookup import texts_with
from dwellmark.semantics.encoder import unit_length

_MOST_PIECES = 32  # from each way of looking
_ARTICLES_BY_GIST, _LEAST_GIST_COSINE = 8, 0.3
_ARTICLES_BY_WORDS = 24
_TELLING_WORDS = 150  # of a page, those that are looked up
_FILTER_SIZE = 1 << 16


class Candidate(NamedTuple):
    article: int
    kind: Literal["passage", "key_point"]
    text: str
    piece: str  # the part of the text that is compared
    vector: Floats | None = None  # of the piece, where one is stored


def by_vectors(
    db: sqlite3.Connection, page: Page, left_out: Collection[int], *, with_key_points: bool
) -> list[Candidate]:
    """The passages closest to any sentence, and key points of the articles closest to the whole page."""
    pieces: list[tuple[float, int, int, int, Floats]] = []
    gists: list[tuple[float, int]] = []
    sentences, whole = page.meanings.T / STEPS, unit_length(page.meanings.sum(axis=0)) / STEPS
    for shard, (numbers, vectors, slots) in VECTORS.read(db):
        first = shard * ARTICLES_A_SHARD
        rows = np.flatnonzero(numbers != GIST)
        cosines = (vectors[rows].astype(np.float32) @ sentences).max(axis=1)
        for cosine, row in _best(cosines, rows, LEAST_COSINE):
            if (article := first + int(slots[row])) in left_out:
                continue
            if len(pieces) == _MOST_PIECES and cosine <= pieces[-1][0]:
                break
            # A passage's vectors are stored in the order of its pieces.
            piece = int(((slots[:row] == slots[row]) & (numbers[:row] == numbers[row])).sum())
            pieces.append((cosine, article, int(numbers[row]), piece, vectors[row] / STEPS))
            pieces = heapq.nlargest(_MOST_PIECES, pieces, key=lambda hit: hit[0])
        if with_key_points:
            rows = np.flatnonzero(numbers == GIST)
            near = _best(vectors[rows].astype(np.float32) @ whole, rows, _LEAST_GIST_COSINE)
            gists += [(cosine, first + int(slots[row])) for cosine, row in near]
    found, texts_in = [], cache(partial(texts_of, db))
    for _, article, number, piece, vector in pieces:
        if (texts := texts_in(article)) and number < len(texts.passages):
            text = texts.passages[number][0]
            # The pieces past the passage's own are its note's.
            own = list(pieces_of(text))[piece : piece + 1]
            found += [Candidate(article, "passage", text, each, vector) for each in own]
    with_points = (
        [Candidate(article, "key_point", point, point) for point in texts.key_points]
        for _, article in sorted(gists, reverse=True)
        if article not in left_out and (texts := texts_in(article)) and texts.key_points
    )
    return [*found, *chain.from_iterable(islice(with_points, _ARTICLES_BY_GIST))]


def by_words(db: sqlite3.Connection, page: Page, left_out: Collection[int]) -> list[Candidate]:
    """Those with the most of the page's telling words, among the texts that vectors cannot find."""
    waiting = {article for (article,) in db.execute("SELECT article FROM search_waiting")}
    telling = dict(heapq.nlargest(_TELLING_WORDS, page.weights.items(), key=lambda entry: entry[1]))
    if not telling or (page.encoder and not waiting):
        return []
    hits = (
        (weight, article)
        for weight, article in _articles_with(db, telling, page.document.lang)
        if article not in left_out and (not page.encoder or article in waiting)
    )
    found = []
    for _, article in heapq.nlargest(_ARTICLES_BY_WORDS, hits):
        if texts := texts_of(db, article):
            found += [
                Candidate(article, "passage", text, piece)
                for text, _ in texts.passages
                for piece in pieces_of(text)
            ]
            found += [Candidate(article, "key_point", point, point) for point in texts.key_points]

    def promise(candidate: Candidate) -> float:
        """A quick guess by spelling, since looking up the dictionary forms of a book would take long."""
        piece = candidate.piece.lower()
        return sum(weight for lemma, weight in telling.items() if lemma in piece) / math.sqrt(1 + len(piece))

    return heapq.nlargest(_MOST_PIECES, found, key=promise)


def _articles_with(
    db: sqlite3.Connection, lemmas: dict[str, float], lang: str
) -> Iterator[tuple[float, int]]:
    """For each article in this language, the weight of the lemmas that its best text holds."""
    by_term = {lemma_term(lemma): weight for lemma, weight in lemmas.items()}
    wanted = np.array(sorted(by_term), np.uint32)
    weights = np.array([by_term[term] for term in wanted.tolist()])
    # A table of the terms' last bits rules out nearly all rows faster than a search would.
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


def _best(cosines: Floats, rows: Ints, least: float) -> list[tuple[float, int]]:
    """The cosines from `least` up, each with its row, the highest first."""
    near = cosines >= least
    return sorted(zip(cosines[near].tolist(), rows[near].tolist(), strict=True), reverse=True)
