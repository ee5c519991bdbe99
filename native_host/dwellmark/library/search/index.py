"""Keeping the search index in step with the articles. Every function runs inside the caller's transaction."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from dwellmark.library.search.shards import NO_TEXT, TERMS, VECTORS, Columns, by_shard, slot_of
from dwellmark.library.search.terms import language_term, terms_of

ENCODED_LANGUAGE = "en"
GIST = -1  # the text number of the one vector for an article's title and key points together
# Each term has a 16-bit mask of the article's texts that hold it. If there are more texts than bits, some
# share one.
TITLE_BIT, PASSAGE_BITS, KEY_POINT_BITS = 0x0001, 0x00FE, 0xFF00
TEXT_BITS = 1 << np.arange(1, 16, dtype=np.uint16)  # all but the title's
_IN_ORDER = "FROM kept WHERE article = ? ORDER BY start, kept, uuid"

TermsOf = Callable[[str, str], set[int]]  # `terms_of`, or a cache of it that the caller has filled


class Texts(NamedTuple):
    lang: str
    title: str
    passages: list[tuple[str, str]]  # each with its note, in reading order
    key_points: list[str]


def passage_bit(number: int) -> int:
    return 0x2 << number % 7


def key_point_bit(number: int) -> int:
    return 0x100 << number % 8


def index_articles(db: sqlite3.Connection, ids: Iterable[int], terms: TermsOf = terms_of) -> None:
    """Reindexes the articles.

    Deleted ones leave the index; others lack vectors until `encode_waiting` runs.
    """
    for shard, articles in by_shard(ids).items():
        found = {article: texts for article in articles if (texts := texts_of(db, article))}
        rows = [_as_rows(article, _bits_of(texts, terms)) for article, texts in found.items()]
        slots = [slot_of(article) for article in articles]
        TERMS.replace(db, shard, slots, rows)
        VECTORS.replace(db, shard, slots, [])
        db.executemany("DELETE FROM search_waiting WHERE article = ?", [(article,) for article in articles])
        for article, texts in found.items():
            _await_encoder(db, article, texts)


def index_addition(db: sqlite3.Connection, article: int, uuid: bytes | None = None) -> None:
    """Updates the index after an article's title or key points changed, or it gained the passage `uuid`.

    Its other passages keep their vectors.
    """
    if (texts := texts_of(db, article)) is None:
        return
    _amend_terms(db, article, _bits_of(texts, terms_of))
    numbers = VECTORS.rows_of(db, article)[0]
    moved = numbers + (numbers >= _number_of(db, article, uuid)) if uuid else numbers
    VECTORS.amend(db, article, 0, np.where(numbers == GIST, NO_TEXT, moved))
    _await_encoder(db, article, texts)


def index_note(db: sqlite3.Connection, article: int, uuid: bytes) -> None:
    """Updates the index after the note of the passage `uuid` changed. Other passages keep their vectors."""
    if (texts := texts_of(db, article)) is None:
        return
    number = _number_of(db, article, uuid)
    bit = passage_bit(number)
    terms, old_bits, _ = TERMS.rows_of(db, article)
    pairs = zip(terms.tolist(), old_bits.tolist(), strict=True)
    bits = defaultdict(int, {term: old & ~bit for term, old in pairs if old != bit})
    for other, passage in enumerate(texts.passages):
        if passage_bit(other) == bit:
            for term in terms_of("\n".join(passage), texts.lang):
                bits[term] |= bit
    _amend_terms(db, article, bits)
    numbers = VECTORS.rows_of(db, article)[0]
    VECTORS.amend(db, article, 0, np.where(numbers == number, NO_TEXT, numbers))
    _await_encoder(db, article, texts)


def texts_of(db: sqlite3.Connection, article: int) -> Texts | None:
    row = db.execute("SELECT lang, title, key_points FROM articles WHERE id = ?", [article]).fetchone()
    if row is None:
        return None
    passages = db.execute(f"SELECT text, note {_IN_ORDER}", [article])
    return Texts(row[0] or ENCODED_LANGUAGE, row[1], passages.fetchall(), json.loads(row[2] or "[]"))


def _number_of(db: sqlite3.Connection, article: int, uuid: bytes) -> int:
    return db.execute(f"SELECT uuid {_IN_ORDER}", [article]).fetchall().index((uuid,))


def _await_encoder(db: sqlite3.Connection, article: int, texts: Texts) -> None:
    if texts.lang == ENCODED_LANGUAGE:
        db.execute("INSERT OR IGNORE INTO search_waiting VALUES (?)", [article])


def _amend_terms(db: sqlite3.Connection, article: int, bits: dict[int, int]) -> None:
    held = TERMS.rows_of(db, article)[0].tolist()
    added = {term: bits[term] for term in bits.keys() - held}
    values = np.array([bits.get(term, 0) for term in held])
    TERMS.amend(db, article, 1, values, [_as_rows(article, added)] if added else [])


def _bits_of(texts: Texts, terms_in: TermsOf) -> dict[int, int]:
    bits: dict[int, int] = defaultdict(int, {language_term(texts.lang): TITLE_BIT})
    for bit, text in (
        (TITLE_BIT, texts.title),
        *((passage_bit(number), "\n".join(passage)) for number, passage in enumerate(texts.passages)),
        *((key_point_bit(number), point) for number, point in enumerate(texts.key_points)),
    ):
        for term in terms_in(text, texts.lang):
            bits[term] |= bit
    return bits


def _as_rows(article: int, bits: dict[int, int]) -> Columns:
    terms = sorted(bits)  # so that the order of the rows does not reveal the text
    return np.array(terms), np.array([bits[term] for term in terms]), np.full(len(terms), slot_of(article))
