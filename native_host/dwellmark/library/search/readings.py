"""Finding pages of which the profile has only the words."""

import sqlite3
from collections.abc import Iterator
from itertools import islice

from dwellmark.addresses import GAP
from dwellmark.profile.hashes import is_whole_address
from dwellmark.profile.packing import unpack_word_ids
from dwellmark.profile.totals import month_start
from dwellmark.profile.vocabulary import languages, look_up
from dwellmark.text.words import find_words
from dwellmark.wire.library import Entry

_MOST_WORDS = 12  # of the query
_MOST_SEARCHED = 15_000  # readings; each is unpacked

Words = list[list[int]]  # for each word of the query, the ids that it may have


def pages_read_with(db: sqlite3.Connection, query: str) -> Iterator[Entry]:
    """The pages that have every word of the query in one reading, the latest first. A page may recur."""
    wanted = {lang: words for lang in languages(db) if (words := _stored_words(db, query, lang))}
    for page, started, lang, packed in islice(_likely_readings(db, wanted), _MOST_SEARCHED):
        if _has_all(packed, wanted[lang]):
            site, address, file, hashed, secret = db.execute(
                """SELECT site, address, file, hash, secret FROM pages JOIN keys ON keys.id = key
                WHERE pages.id = ?""",
                [page],
            ).fetchone()
            if address:
                # If the query was not stored, the address would open another page. A gap stops it being a
                # link.
                if GAP not in address and not is_whole_address(secret, hashed, address, file):
                    address += f"&{GAP}" if "?" in address else f"?{GAP}"
                yield Entry(address, site, "", started, bool(file), [], [], "reading")


def _stored_words(db: sqlite3.Connection, query: str, lang: str) -> Words:
    """The stored ids for each word of the query. Empty if the profile lacks any of the words."""
    typed = dict.fromkeys(query[word.start : word.end] for word in find_words(query, lang) if word.lemma)
    words = [[word.id for word in look_up(db, lang, each)] for each in islice(typed, _MOST_WORDS)]
    return words if all(words) else []


def _likely_readings(
    db: sqlite3.Connection, wanted: dict[str, Words]
) -> Iterator[tuple[int, int, str, bytes]]:
    """The readings worth unpacking. Skips months whose totals lack a word, or that have key points."""
    if not wanted:
        return
    select = "SELECT page, started, lang, words FROM readings"
    recent = db.execute(f"{select} INDEXED BY readings_to_total WHERE NOT totalled").fetchall()
    yield from sorted((row for row in recent if row[2] in wanted), key=lambda row: -row[1])
    for row, lang, month, kind in db.execute(
        "SELECT rowid, lang, month, kind FROM totals ORDER BY month DESC"
    ).fetchall():
        if lang in wanted and not _is_covered(db, month):
            (packed,) = db.execute("SELECT words FROM totals WHERE rowid = ?", [row]).fetchone()
            if _has_all(packed, wanted[lang]):
                yield from db.execute(
                    f"""{select} WHERE started >= ? AND started < ? AND lang = ? AND kind = ?
                    ORDER BY started DESC""",
                    (month_start(month), month_start(month + 1), lang, kind),
                ).fetchall()


def _is_covered(db: sqlite3.Connection, month: int) -> bool:
    """Whether key points were stored all through the month, judged by it and both its neighbours
    having some.
    """
    query = "SELECT 1 FROM articles WHERE read >= ? AND read < ?"
    return all(
        db.execute(query, (month_start(each), month_start(each + 1))).fetchone()
        for each in (month - 1, month, month + 1)
    )


def _has_all(packed: bytes, words: Words) -> bool:
    ids = unpack_word_ids(packed)
    return all(any(each in ids for each in word) for word in words)
