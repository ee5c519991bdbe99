"""A reading as a line of an export, and merging one into the profile."""

import sqlite3
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from dwellmark.attention.reading import SENTENCE_COLUMNS, WORD_COLUMNS, Kind
from dwellmark.profile import contrasts
from dwellmark.profile.hashes import TAG_BYTES, evident_tag
from dwellmark.profile.packing import Rows, sum_rows, unpack_sentences, unpack_words
from dwellmark.profile.store import Profile
from dwellmark.profile.trails import PROGRESS_BYTES
from dwellmark.profile.writing import Stamp, StoredReading
from dwellmark.text.words import is_clause
from dwellmark.wire.limits import MAX_TEXT_CHARS, MAX_WORD_CHARS

_Amount = Annotated[int, Meta(ge=0, le=2**40)]
_Signed = Annotated[int, Meta(ge=-(2**40), le=2**40)]
Moment = Annotated[int, Meta(ge=0, le=2**43)]  # ms since 1970, up to the year 2248
Id = Annotated[bytes, Meta(min_length=16, max_length=16)]
Key = Annotated[bytes, Meta(min_length=32, max_length=32)]
_Contrast = Annotated[bytes, Meta(min_length=contrasts.PACKED_BYTES, max_length=contrasts.PACKED_BYTES)]
Lang = Annotated[str, Meta(pattern=r"^[a-z]{2,3}\Z")]
Word = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]+\Z", max_length=MAX_WORD_CHARS)]


class ReadingRecord(Struct, tag="reading", omit_defaults=True):
    uuid: Id
    started: Moment
    updated: Moment
    kind: Kind
    lang: Lang
    quality: Annotated[float, Meta(ge=0, le=1)]
    key: Key
    page: Id
    site: str
    address: str
    words: dict[Word, tuple[_Amount, _Amount, _Amount, _Signed, Annotated[int, Meta(ge=1, le=1)]]]
    sentences: list[tuple[_Amount, _Signed, _Signed]]
    contrast: _Contrast | None = None
    file: Id | None = None
    # None if `evident_tag` can derive it.
    tag: Annotated[bytes, Meta(min_length=TAG_BYTES, max_length=TAG_BYTES)] | None = None
    marks: Annotated[bytes, Meta(max_length=MAX_TEXT_CHARS)] | None = None
    progress: Annotated[bytes, Meta(min_length=PROGRESS_BYTES, max_length=PROGRESS_BYTES)] | None = None


def reading_records(db: sqlite3.Connection, only: bytes | None = None) -> Iterator[ReadingRecord]:
    """All readings as export records, or just the one whose UUID is `only`."""
    texts = dict(db.execute("SELECT id, text FROM words"))
    for *fields, words, sentences, contrast, file, tag, marks, progress in db.execute(
        f"""SELECT uuid, started, updated, kind, lang, quality, secret, hash, site, address, words, sentences,
        (SELECT packed FROM contrasts WHERE contrasts.uuid = readings.uuid), file, tag, marks, progress
        FROM readings JOIN pages ON pages.id = page JOIN keys ON keys.id = key
        {"WHERE uuid = ?" if only else ""} ORDER BY started, uuid""",
        [only] if only else [],
    ):
        ids, values = unpack_words(words)
        named = dict(sorted(zip(map(texts.__getitem__, ids.tolist()), values.tolist(), strict=True)))
        rows = np.column_stack(unpack_sentences(sentences)).tolist()
        record = ReadingRecord(*fields, words=named, sentences=rows, contrast=contrast, file=file)  # type: ignore[misc]
        record.tag = None if tag == _evident_tag(record) else tag
        record.marks, record.progress = marks, progress
        yield record


def _evident_tag(record: ReadingRecord) -> bytes | None:
    return evident_tag(record.key, record.page, record.address, record.file)


def merge_reading(profile: Profile, db: sqlite3.Connection, reading: ReadingRecord) -> bool:
    """Stores the reading unless it was forgotten or is already up to date. Returns whether it was stored.

    The later version wins, since a visit can go on after an export was made.
    """
    if db.execute(
        "SELECT 1 FROM readings WHERE uuid = ? AND updated >= ?", (reading.uuid, reading.updated)
    ).fetchone():
        return False
    if db.execute(
        "SELECT 1 FROM removals WHERE uuid = ?", [reading.uuid]
    ).fetchone():  # the lesson of a passage that was removed
        return False
    lost = db.execute("SELECT is_whole FROM forgotten WHERE id = ?", [reading.uuid]).fetchone()
    if lost and lost[0]:
        return False
    key = key_id(db, reading.key)
    # Old exports hold whole clauses as words: see clauses.py.
    words = {word: row for word, row in reading.words.items() if not is_clause(word)}
    values = np.array(list(words.values()), np.int64).reshape(-1, WORD_COLUMNS + 1)
    sentences = np.array(reading.sentences, np.int64).reshape(-1, SENTENCE_COLUMNS + 1)
    profile.put(
        StoredReading(
            Stamp(reading.uuid, reading.started, reading.updated),
            profile.page_id(
                key,
                reading.page,
                reading.site,
                reading.address,
                reading.file,
                reading.tag or _evident_tag(reading),
            ),
            reading.kind,
            reading.lang,
            reading.quality,
            sum_rows([Rows(profile.word_ids(reading.lang, list(words)), values)], WORD_COLUMNS + 1),
            sum_rows([Rows(sentences[:, 0], sentences[:, 1:])], SENTENCE_COLUMNS),
            None if lost else reading.contrast,
            reading.marks,
            reading.progress,
        )
    )
    return True


def key_id(db: sqlite3.Connection, secret: bytes) -> int:
    """The id of a hashing key. Adds the key if it is new."""
    db.execute("INSERT OR IGNORE INTO keys (secret, is_local) VALUES (?, 0)", [secret])
    return int(db.execute("SELECT id FROM keys WHERE secret = ?", [secret]).fetchone()[0])
