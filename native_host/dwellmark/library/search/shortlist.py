"""The few stored texts that may answer a question. Every function runs inside the caller's transaction."""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.library.search.index import (
    GIST,
    TEXT_BITS,
    TITLE_BIT,
    Texts,
    key_point_bit,
    passage_bit,
    texts_of,
)
from dwellmark.library.search.meaning import closest
from dwellmark.library.search.shards import ARTICLES_A_SHARD, TERMS, Columns
from dwellmark.library.search.terms import Query, language_term
from dwellmark.library.search.word_lookup import queries_for, texts_with
from dwellmark.text.languages import frequency
from dwellmark.wire.library import AnswerKind

_ARTICLES_BY_WORDS, _ARTICLES_BY_MEANING = 12, 8
_MOST_WORDS = 12  # only this many of a question's words count, the rarest
_LEAST_SHARE = 0.25  # of the question's weight, that a text and its title must hold between them
TITLE_SHARE = 0.6  # what a word counts for when only the title has it
_MOST_CHARS = 30_000  # of text taken from one article, which may be a book with hundreds of passages
_COMMONEST = 0.01  # the frequency at which a word weighs nothing


class Stored(NamedTuple):
    """A passage, note or key point."""

    article: int
    title: str
    kind: AnswerKind
    text: str
    query: Query  # the question, as words of this text's language
    is_close: bool  # in meaning


def shortlist(
    db: sqlite3.Connection, question: str, vector: Floats | None, except_articles: Collection[int]
) -> list[Stored]:
    """The stored texts with the most of the question's rare words, and those closest in meaning."""
    queries = {query.lang: _rarest(query) for query in queries_for(db, question)}
    hits = [
        (share, article, bits)
        for shard, columns in (TERMS.read(db) if queries else [])
        for query in queries.values()
        for share, slot, bits in _best_in_shard(columns, query)
        if (article := shard * ARTICLES_A_SHARD + slot) not in except_articles
    ]
    by_words = {article: bits for _, article, bits in sorted(hits, reverse=True)[:_ARTICLES_BY_WORDS]}
    close = defaultdict(
        set, {} if vector is None else closest(db, vector, _ARTICLES_BY_MEANING, except_articles)
    )
    return [
        stored
        for article in sorted({*by_words, *close})
        if (texts := texts_of(db, article)) and (query := queries.get(texts.lang))
        for stored in _texts_of(article, texts, query, by_words.get(article, 0), close[article])
    ]


def weights_of(query: Query) -> Floats:
    """Each word's rarity, like an IDF: log10 of _COMMONEST over its frequency, and at least 0.1."""
    return np.array([max(0.1, math.log10(_COMMONEST / frequency(form, query.lang))) for form in query.forms])


def _rarest(query: Query) -> Query:
    order = np.argsort(-weights_of(query), kind="stable").tolist()
    forms = dict(list({query.forms[each]: query.words[each] for each in order}.items())[:_MOST_WORDS])
    return Query(query.lang, list(forms.values()), list(forms))


def _best_in_shard(columns: Columns, query: Query) -> Iterator[tuple[float, int, int]]:
    """For the shard's best articles: the best text's share of the question, the slot, and a mask of texts.

    The mask has the texts that reach _LEAST_SHARE.
    """
    in_language = texts_with(columns, [frozenset([language_term(query.lang)])]) > 0
    if not in_language.any():
        return
    held = np.array([texts_with(columns, word) for word in query.words])
    slots = np.flatnonzero(in_language & held.any(axis=0))
    held, weights = held[:, slots, None], weights_of(query)
    counted = np.maximum(held & TEXT_BITS > 0, TITLE_SHARE * (held & TITLE_BIT > 0))  # axes: word, slot, text
    shares = np.tensordot(weights / weights.sum(), counted, 1)
    best, bits = shares.max(axis=1), (shares >= _LEAST_SHARE) @ TEXT_BITS
    for row in np.argsort(-best)[:_ARTICLES_BY_WORDS].tolist():
        if bits[row]:
            yield float(best[row]), int(slots[row]), int(bits[row])


def _texts_of(article: int, texts: Texts, query: Query, bits: int, close: set[int]) -> list[Stored]:
    kinds: tuple[AnswerKind, ...] = ("passage", "note")
    found = [
        Stored(article, texts.title, kind, text, query, number in close)
        for number, passage in enumerate(texts.passages)
        for kind, text in zip(kinds, passage, strict=True)
        if text and (number in close or bits & passage_bit(number))
    ]
    found += [
        Stored(article, texts.title, "key_point", point, query, GIST in close)
        for number, point in enumerate(texts.key_points)
        if GIST in close or bits & key_point_bit(number)
    ]
    if sum(len(each.text) for each in found) > _MOST_CHARS:
        found.sort(key=_promise, reverse=True)
    return found[: int(np.searchsorted(np.cumsum([len(each.text) for each in found]), _MOST_CHARS)) + 1]


def _promise(stored: Stored) -> int:
    """A rough score by substring matches, because lemmatizing a whole book would take too long."""
    text = stored.text.lower()
    return stored.is_close + sum(form in text for form in stored.query.forms)
