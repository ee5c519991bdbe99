"""Searching the library: by words first, then by meaning, then through the words of what was only read."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import compress

import numpy as np
from msgspec.structs import replace

from dwellmark.addresses import parse_address
from dwellmark.errors import DwellmarkError
from dwellmark.library.entries import entries, joined_by_file
from dwellmark.library.search.index import GIST, PASSAGE_BITS, TITLE_BIT
from dwellmark.library.search.meaning import closest, encode_waiting, query_vector
from dwellmark.library.search.readings import pages_read_with
from dwellmark.library.search.shards import ARTICLES_A_SHARD, TERMS, Columns
from dwellmark.library.search.terms import Query, folded, has_word, language_term, terms_of
from dwellmark.library.search.word_lookup import queries_for, texts_with
from dwellmark.profile.store import Profile
from dwellmark.text.typed import tidied
from dwellmark.wire.library import Entry
from dwellmark.wire.limits import MAX_QUERY_CHARS

MOST_RESULTS = 50
_MOST_BY_MEANING = 20
_MOST_BY_READING = 20


def search(profile: Profile, query: str, encoding_s: float = 0.1) -> tuple[list[Entry], bool]:
    """The matching entries, the best first, and whether there are more. Call it outside a transaction.

    It first spends up to `encoding_s` on encoding queued articles, so that they can be found by meaning.
    """
    if len(query) > MAX_QUERY_CHARS:
        raise DwellmarkError(f"a search may hold {MAX_QUERY_CHARS} characters at most", "too_large")
    query = tidied(query)
    if not query or not profile.exists():
        return [], False
    with suppress(DwellmarkError):  # a profile that cannot be written can still be searched
        encode_waiting(profile, encoding_s)
    vector = query_vector(query)
    with profile.transaction() as db:
        by_words = _by_words(db, query)
        if len(by_words) > MOST_RESULTS:
            return joined_by_file(db, by_words)[:MOST_RESULTS], True
        close = {} if vector is None else closest(db, vector, len(by_words) + _MOST_BY_MEANING + 1)
        by_meaning = [
            (article, _close_part(entry, texts))
            for article, texts in close.items()
            if article not in by_words
            for entry in entries(db, [article])
        ]
        found = joined_by_file(db, by_words | dict(by_meaning[:_MOST_BY_MEANING]))
        by_reading = _by_reading(db, query, found)
    found += by_reading[:_MOST_BY_READING]
    more = (
        len(found) > MOST_RESULTS or len(by_meaning) > _MOST_BY_MEANING or len(by_reading) > _MOST_BY_READING
    )
    return found[:MOST_RESULTS], more


def words_sought(profile: Profile, query: str) -> list[str]:
    """The query's words less its stop words, in the library's language that finds the most of those."""
    if not profile.exists():
        return []
    with profile.transaction() as db:
        return min((each.forms for each in queries_for(db, tidied(query))), key=len, default=[])


def _by_words(db: sqlite3.Connection, typed: str) -> dict[int, Entry]:
    """Articles that have every word.

    Up to MOST_RESULTS + 1, so that the caller can tell if there are more.
    """
    queries = queries_for(db, typed)
    hits = [
        (score, shard * ARTICLES_A_SHARD + slot, number)
        for shard, columns in (TERMS.read(db) if queries else [])
        for number, query in enumerate(queries)
        for slot, score in _scores(columns, query)
    ]
    found = []
    for score, article, number in sorted(hits, reverse=True)[: MOST_RESULTS + 1]:
        for entry in entries(db, [article]):
            part = _matching_part(entry, queries[number])
            has_phrase = any(folded(typed) in folded(text) for text in _texts(part))
            found.append((has_phrase, score, entry.time, article, part))
    return {article: part for *_, article, part in sorted(found, reverse=True)}


def _scores(columns: Columns, query: Query) -> Iterator[tuple[int, int]]:
    """(slot, score) for each article of a shard that has every word.

    It scores for having them all in one text: most in the title, then in a passage, then in a key point.
    """
    has_all = texts_with(columns, [frozenset([language_term(query.lang)])]) > 0
    together = np.full(ARTICLES_A_SHARD, 0xFFFF, np.uint16)
    for word in query.words:
        if not has_all.any():
            return
        texts = texts_with(columns, word)
        has_all &= texts > 0
        together &= texts
    scores = (together > 0) + 2 * (together & PASSAGE_BITS > 0) + 3 * (together & TITLE_BIT > 0)
    yield from zip(np.flatnonzero(has_all).tolist(), scores[has_all].tolist(), strict=True)


def _matching_part(entry: Entry, query: Query) -> Entry:
    """The entry cut down to the texts with all the words, or failing that with one that the title lacks."""

    def words_in(text: str) -> set[int]:
        terms = terms_of(text, query.lang)
        return {number for number, word in enumerate(query.words) if has_word(terms, word)}

    title, *others = map(words_in, _texts(entry))
    shown = [len(words) == len(query.words) for words in others]
    if not any(shown):
        shown = [bool(words - title) or len(title) == len(query.words) for words in others]
    passages = list(compress(entry.passages, shown))
    key_points = list(compress(entry.key_points, shown[len(entry.passages) :]))
    return replace(entry, passages=passages, key_points=key_points, found_by="words")


def _texts(entry: Entry) -> list[str]:
    passages = (f"{kept.text}\n{kept.note}" for kept in entry.passages)
    return [entry.title, *passages, *(point.text for point in entry.key_points)]


def _close_part(entry: Entry, texts: set[int]) -> Entry:
    passages = [kept for number, kept in enumerate(entry.passages) if number in texts]
    key_points = entry.key_points if GIST in texts else []
    return replace(entry, passages=passages or entry.passages, key_points=key_points, found_by="meaning")


def _as_listed(entry: Entry) -> str:
    return parse_address(parse_address(entry.url).listed).page


def _by_reading(db: sqlite3.Connection, query: str, found: Sequence[Entry]) -> list[Entry]:
    """Pages that were read with the words and are not in `found`. Up to _MOST_BY_READING + 1."""
    seen, pages = {_as_listed(entry) for entry in found}, []
    for entry in pages_read_with(db, query):
        if _as_listed(entry) not in seen:
            seen.add(_as_listed(entry))
            pages.append(entry)
            if len(pages) > _MOST_BY_READING:
                break
    return sorted(pages, key=lambda entry: -entry.time)
