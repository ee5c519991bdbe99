"""How the search index is stored: column arrays, sharded by article id, that a search scans in full.

SQLite's full-text index keeps deleted words until all of it is rewritten. Here a deletion rewrites one shard,
or blanks rows in place. New rows go to the shard's tail: a second, short record, stored under `~shard`, which
is merged into the body once it has grown. Every function runs inside the caller's transaction.
"""

import math
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from dwellmark.errors import DwellmarkError
from dwellmark.semantics.encoder import DIMENSIONS

ARTICLES_A_SHARD = 256  # an article's slot in its shard fits a byte
_USUAL_CHANGE_BYTES = 1000
_BLOCK_BYTES = 1024  # an in-place update writes only the blocks of this size that changed

Columns = Sequence[NDArray[Any]]


class Table(NamedTuple):
    name: str
    types: tuple[np.dtype[Any], ...]  # of its columns; the last is the slot
    mark: tuple[int, int]  # (column, value): a row with this value in this column is blank, that is, deleted

    def read(self, db: sqlite3.Connection) -> Iterator[tuple[int, Columns]]:
        """Each shard's number and columns. They may have blank rows, which match no search."""
        stored = {key for (key,) in db.execute(f"SELECT shard FROM {self.name}")}
        for shard in sorted({max(key, ~key) for key in stored}):
            parts = []
            for key in (key for key in (shard, ~shard) if key in stored):
                with db.blobopen(self.name, "packed", key, readonly=True) as packed:  # spares a copy
                    parts.append(self._unpack(packed.read()))
            yield shard, _joined(parts) if len(parts) > 1 else parts[0]

    def rows_of(self, db: sqlite3.Connection, article: int) -> Columns:
        shard = article // ARTICLES_A_SHARD
        parts = [self._stored(db, key) for key in (shard, ~shard)]
        return self._filled(_joined([_where(part, part[-1] == slot_of(article)) for part in parts]))

    def replace(
        self, db: sqlite3.Connection, shard: int, slots: Sequence[int], new: Sequence[Columns]
    ) -> None:
        """Drops the rows of these slots, without even a blank in their place, and adds the new ones."""
        old = self._stored(db, shard), self._stored(db, ~shard)
        body, tail = (_where(part, ~np.isin(part[-1], slots)) for part in old)
        if len(body[0]) < len(old[0][0]):
            self._fold(db, shard, [body, tail, *new])
        elif new or len(tail[0]) < len(old[1][0]):
            self._set_tail(db, shard, body, [tail, *new])

    def amend(
        self,
        db: sqlite3.Connection,
        article: int,
        column: int,
        values: NDArray[Any],
        new: Sequence[Columns] = (),
    ) -> None:
        """Sets one column of the article's rows, in the order of `rows_of`, and writes only what changes.

        A row that is given the mark's value becomes blank.
        """
        shard, (marked, blank) = article // ARTICLES_A_SHARD, self.mark
        old_body, old_tail = self._stored(db, shard), self._stored(db, ~shard)
        columns, split = _joined([old_body, old_tail]), len(old_body[0])
        rows = np.flatnonzero((columns[-1] == slot_of(article)) & (columns[marked] != blank))
        columns[column][rows] = values
        gone = rows[columns[marked][rows] == blank]
        for each in columns[:-1]:
            each[gone] = 0
        columns[marked][gone] = blank
        body, tail = [each[:split] for each in columns], [each[split:] for each in columns]
        if split:
            self._overwrite(db, shard, self._pack([old_body]), self._pack([body]))
        if new or not all(map(np.array_equal, tail, old_tail)):
            self._set_tail(db, shard, body, [self._filled(tail), *new])

    def _overwrite(self, db: sqlite3.Connection, key: int, old: bytes, new: bytes) -> None:
        with db.blobopen(self.name, "packed", key) as packed:
            for start in range(0, len(new), _BLOCK_BYTES):
                if (block := new[start : start + _BLOCK_BYTES]) != old[start : start + _BLOCK_BYTES]:
                    packed.seek(start)
                    packed.write(block)

    def _set_tail(self, db: sqlite3.Connection, shard: int, body: Columns, tail: Sequence[Columns]) -> None:
        packed = self._pack(tail)
        # Merge at the break-even length, where rewriting the tail at each change has cost as much as
        # rewriting the body once.
        if len(packed) > math.sqrt(2 * _USUAL_CHANGE_BYTES * sum(column.nbytes for column in body)):
            self._fold(db, shard, [body, *tail])
        else:
            self._store(db, ~shard, packed)

    def _fold(self, db: sqlite3.Connection, shard: int, parts: Sequence[Columns]) -> None:
        self._store(db, ~shard, b"")
        self._store(db, shard, self._pack([self._filled(part) for part in parts]))

    def _filled(self, columns: Columns) -> Columns:
        return _where(columns, columns[self.mark[0]] != self.mark[1])

    def _store(self, db: sqlite3.Connection, key: int, packed: bytes) -> None:
        db.execute(f"DELETE FROM {self.name} WHERE shard = ?", [key])
        if packed:
            # SQLite leaves copies of a row's start behind when it rearranges pages, which secure_delete
            # misses. A page of padding puts all the data in overflow pages, which it does overwrite.
            # So a file must never be vacuumed to larger pages than it had.
            padding = db.execute("PRAGMA page_size").fetchone()[0]
            db.execute(f"INSERT INTO {self.name} VALUES (?, ?, ?)", (key, bytes(padding), packed))

    def _stored(self, db: sqlite3.Connection, key: int) -> Columns:
        stored = db.execute(f"SELECT packed FROM {self.name} WHERE shard = ?", [key]).fetchone()
        return self._unpack(stored[0] if stored else b"")

    def _pack(self, parts: Sequence[Columns]) -> bytes:
        return b"".join(
            np.asarray(part[number], kind.base).tobytes()
            for number, kind in enumerate(self.types)
            for part in parts
        )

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


NO_TEXT = -2  # the text number that marks a blank row of VECTORS
# Columns: a term, the bit mask of the article's texts that have it, and the slot.
TERMS = Table("search_terms", (np.dtype("<u4"), np.dtype("<u2"), np.dtype("u1")), (1, 0))
# Columns: the passage's number (or GIST), its quantized vector, and the slot.
VECTORS = Table(
    "search_vectors", (np.dtype("<i4"), np.dtype(("i1", DIMENSIONS)), np.dtype("u1")), (0, NO_TEXT)
)


def _joined(parts: Sequence[Columns]) -> Columns:
    return [np.concatenate(columns) for columns in zip(*parts, strict=True)]


def _where(columns: Columns, stays: NDArray[np.bool_]) -> Columns:
    return columns if stays.all() else [column[stays] for column in columns]


def by_shard(articles: Iterable[int]) -> dict[int, list[int]]:
    shards = defaultdict(list)
    for article in sorted(set(articles)):
        shards[article // ARTICLES_A_SHARD].append(article)
    return shards


def slot_of(article: int) -> int:
    return article % ARTICLES_A_SHARD
