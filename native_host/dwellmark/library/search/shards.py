"""How the search index is stored: arrays, each for a run of article ids, that a search reads right through.

SQLite's full-text index keeps deleted words until all of it is rewritten. Here a change rewrites one small
shard. Every function runs inside the caller's transaction.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dwellmark.errors import DwellmarkError
from dwellmark.semantics.encoder import DIMENSIONS

ARTICLES_A_SHARD = 256  # an article's slot in its shard fits a byte

Columns = Sequence[NDArray[Any]]


class Table(NamedTuple):
    name: str
    types: tuple[np.dtype[Any], ...]  # of its columns; the last is the slot

    def read(self, db: sqlite3.Connection) -> Iterator[tuple[int, Columns]]:
        """Each shard's number and columns."""
        for (shard,) in db.execute(f"SELECT shard FROM {self.name}").fetchall():
            with db.blobopen(self.name, "packed", shard, readonly=True) as packed:  # spares a copy
                columns = self._unpack(packed.read())
            yield shard, columns

    def rows_of(self, db: sqlite3.Connection, article: int) -> Columns:
        columns = self._stored(db, article // ARTICLES_A_SHARD)
        return [column[columns[-1] == slot_of(article)] for column in columns]

    def replace(
        self, db: sqlite3.Connection, shard: int, slots: Sequence[int], new: Sequence[Columns]
    ) -> None:
        """Drops the rows of these slots, and adds the new ones."""
        old = self._stored(db, shard)
        stays = ~np.isin(old[-1], slots)
        if stays.all() and not new:
            return
        parts = [[column[stays] for column in old], *new]
        packed = b"".join(
            np.asarray(part[number], kind.base).tobytes()
            for number, kind in enumerate(self.types)
            for part in parts
        )
        db.execute(f"DELETE FROM {self.name} WHERE shard = ?", [shard])
        if packed:
            # SQLite leaves copies of a row's start behind when it rearranges pages, which secure_delete
            # misses. A page of padding puts all the data in overflow pages, which it does overwrite.
            # So a file must never be vacuumed to larger pages than it had.
            padding = db.execute("PRAGMA page_size").fetchone()[0]
            db.execute(f"INSERT INTO {self.name} VALUES (?, ?, ?)", (shard, bytes(padding), packed))

    def _stored(self, db: sqlite3.Connection, shard: int) -> Columns:
        stored = db.execute(f"SELECT packed FROM {self.name} WHERE shard = ?", [shard]).fetchone()
        return self._unpack(stored[0] if stored else b"")

    def _unpack(self, packed: bytes) -> Columns:
        rows, left_over = divmod(len(packed), sum(kind.itemsize for kind in self.types))
        if left_over:
            raise DwellmarkError(
                "the profile's search index is damaged; export the profile, and import it into a new one",
                "profile_unavailable",
            )
        columns, start = [], 0
        for kind in self.types:
            columns.append(np.frombuffer(packed, kind, rows, start))
            start += columns[-1].nbytes
        return columns


# A term, and a bit for each text that has it.
TERMS = Table("search_terms", (np.dtype("<u4"), np.dtype("<u2"), np.dtype("u1")))
# Which text, and its direction.
VECTORS = Table("search_vectors", (np.dtype("<i4"), np.dtype(("i1", DIMENSIONS)), np.dtype("u1")))


def by_shard(articles: Iterable[int]) -> dict[int, list[int]]:
    shards = defaultdict(list)
    for article in sorted(set(articles)):
        shards[article // ARTICLES_A_SHARD].append(article)
    return shards


def slot_of(article: int) -> int:
    return article % ARTICLES_A_SHARD
