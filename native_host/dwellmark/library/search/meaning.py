"""Search by meaning: encoding the queued articles, and finding the vectors nearest to a query."""

import math
import sqlite3
import time
from collections.abc import Collection, Iterator

import numpy as np

from dwellmark.arrays import Floats, unit_length
from dwellmark.concurrency import checkpoint
from dwellmark.library.search.index import ENCODED_LANGUAGE, GIST, Texts, texts_of
from dwellmark.library.search.shards import ARTICLES_A_SHARD, VECTORS, Columns, by_shard, slot_of
from dwellmark.profile.store import Profile
from dwellmark.semantics.encoder import MEANING, Encoder
from dwellmark.semantics.in_use import encoder_if_usable
from dwellmark.wire.library import Backlog

# The least cosine that counts. Among more vectors the closest unrelated one is closer, so it rises by
# _RISE_TENFOLD for each tenfold growth of the index beyond _FEW_VECTORS.
_LEAST_CLOSENESS, _FEW_VECTORS, _RISE_TENFOLD = 0.3, 50, 0.025
_MOST_BEHIND = 0.15  # drop hits whose cosine is this far below the best; they only dilute a good answer
STEPS = 400  # scale for quantizing vectors to int8; a component is very seldom above 127 / STEPS
_WORDS_A_PIECE, _MOST_PIECES = 45, 12  # the encoder reads about so many words of a text
_ARTICLES_AT_ONCE = 4
# An article is encoded in one go, so a call skips those with more passages than its time allows.
_FEW_PASSAGES, _PASSAGES_A_SECOND = 25, 100


def encode_waiting(profile: Profile, seconds: float) -> int:
    """Encodes queued articles, the newest first, for about `seconds`. Call it outside a transaction.

    It skips those with too many passages for that time. Returns how many are left if the time runs out, or
    else 0. Without an encoder they stay queued.
    """
    deadline = time.monotonic() + seconds
    most = max(_FEW_PASSAGES, seconds * _PASSAGES_A_SECOND)
    while profile.exists():
        with profile.transaction() as db:
            waiting = db.execute("SELECT count(*) FROM search_waiting").fetchone()[0]
            newest = db.execute(
                """SELECT article, (SELECT count(*) FROM kept WHERE article = waiting.article) AS passages
                FROM search_waiting AS waiting WHERE passages <= ? ORDER BY 1 DESC LIMIT ?""",
                (most, _ARTICLES_AT_ONCE),
            ).fetchall()
            if sum(passages for _, passages in newest) > _FEW_PASSAGES:
                del newest[1:]
            batch = {article: texts_of(db, article) for article, _ in newest}
            held = {article: _encoded_in(db, article) for article in batch}
        if not batch or (encoder := encoder_if_usable(ENCODED_LANGUAGE)) is None:
            break
        if time.monotonic() >= deadline:
            return int(waiting)
        rows = {
            article: _vector_rows(encoder, article, texts, held[article])
            for article, texts in batch.items()
            if texts
        }
        with profile.transaction(write=True, folds=False) as db:
            # What was edited or forgotten meanwhile must not get the vectors of its old text.
            same = [article for article, texts in batch.items() if texts_of(db, article) == texts]
            # Meanwhile another lane may have stored the same vectors, or the article lost those that it had.
            now = {article: _encoded_in(db, article) for article in same}
            for shard, articles in by_shard(rows.keys() & same).items():
                new = [
                    [column[~np.isin(rows[article][0], list(now[article]))] for column in rows[article]]
                    for article in articles
                ]
                VECTORS.replace(db, shard, [], new)
            done = [(article,) for article in same if held[article] <= now[article]]
            db.executemany("DELETE FROM search_waiting WHERE article = ?", done)
        checkpoint()
    return 0


def backlog(profile: Profile) -> Backlog | None:
    """How far encoding has got.

    None if nothing waits or there is no encoder. Call it outside a transaction.
    """
    if not profile.exists():
        return None
    with profile.transaction() as db:
        if not (waiting := db.execute("SELECT count(*) FROM search_waiting").fetchone()[0]):
            return None
        query = "SELECT count(*) FROM articles WHERE lang IN (?, '')"
        (total,) = db.execute(query, [ENCODED_LANGUAGE]).fetchone()
    return Backlog(total - waiting, total) if encoder_if_usable(ENCODED_LANGUAGE) else None


def query_vector(query: str) -> Floats | None:
    letters = [letter for letter in query if letter.isalpha()]
    is_readable = 2 * sum(map(str.isascii, letters)) > len(letters)
    encoder = encoder_if_usable(ENCODED_LANGUAGE) if is_readable else None
    return encoder.encode_batch([query])[0, MEANING] if encoder else None


def closest(
    db: sqlite3.Connection, query: Floats, count: int, except_articles: Collection[int] = ()
) -> dict[int, set[int]]:
    """Articles, the closest first, each with the numbers of its passages that are close, or `GIST`."""
    hits: list[tuple[float, int, int]] = []
    total = _FEW_VECTORS
    for shard, (texts, vectors, slots) in VECTORS.read(db):
        total += len(texts)
        closeness = vectors.astype(np.float32) @ query / STEPS
        hits += [
            (float(closeness[row]), shard * ARTICLES_A_SHARD + int(slots[row]), int(texts[row]))
            for row in np.flatnonzero(closeness >= _LEAST_CLOSENESS)
        ]
    hits = sorted((hit for hit in hits if hit[1] not in except_articles), reverse=True)
    least = _LEAST_CLOSENESS + _RISE_TENFOLD * math.log10(total / _FEW_VECTORS)
    found: dict[int, set[int]] = {}
    for near, article, text in hits:
        if near >= max(least, hits[0][0] - _MOST_BEHIND) and (article in found or len(found) < count):
            found.setdefault(article, set()).add(text)
    return found


def _encoded_in(db: sqlite3.Connection, article: int) -> set[int]:
    return set(VECTORS.rows_of(db, article)[0].tolist())


def _vector_rows(encoder: Encoder, article: int, texts: Texts, done: Collection[int]) -> Columns:
    """The index rows for an article: a vector for each piece of a passage or note, and one GIST vector.

    One vector for title and key points keeps ten years of them small enough to scan. The passages in `done`
    have vectors already, and are left out.
    """
    pieces = [
        (number, piece)
        for number, passage in enumerate(texts.passages)
        if number not in done
        for text in passage
        for piece in pieces_of(text)
    ]
    gist = [text for text in (texts.title, *texts.key_points) if text.strip()]
    encoded = encoder.encode([*(piece for _, piece in pieces), *gist])[:, MEANING]
    vectors = np.vstack((encoded[: len(pieces)], unit_length(encoded[len(pieces) :].sum(axis=0))))
    numbers = np.array([*(number for number, _ in pieces), GIST])
    return numbers, np.clip(np.rint(vectors * STEPS), -127, 127), np.full(len(numbers), slot_of(article))


def pieces_of(text: str) -> Iterator[str]:
    """Splits a text for the encoder, into pieces of equal length: a short remainder would mislead."""
    words = text.split()
    count = min(-(-len(words) // _WORDS_A_PIECE), _MOST_PIECES)
    for number in range(count):
        yield " ".join(words[number * len(words) // count : (number + 1) * len(words) // count])
