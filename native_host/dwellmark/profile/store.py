"""The lifetime profile: saving readings and ratings, and finding those of a page."""

from collections.abc import Sequence
from uuid import uuid4

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.attention.reading import Reading
from dwellmark.profile import page_readings, pages, writing
from dwellmark.profile.packing import (
    SENTENCE_STEPS,
    unpack_sentences,
)
from dwellmark.profile.page_readings import PastReading
from dwellmark.profile.transactions import ProfileFile
from dwellmark.profile.writing import Stamp, StoredReading, draft_of
from dwellmark.summary.personal.ratings import is_taking_back, rating_reading
from dwellmark.summary.personal.removed import is_brought_back
from dwellmark.text.document import Document
from dwellmark.text.sentences import Span

_RATINGS_THAT_TUNE = 50


class Profile(ProfileFile):
    def generation(self) -> int:
        """A counter that goes up whenever anything is forgotten, so that caches can be dropped."""
        with self.transaction() as db:
            return int(db.execute("SELECT generation FROM state").fetchone()[0])

    def forgotten_until(self) -> int:
        """The end of the latest span of time that anything was forgotten from, in ms since 1970."""
        with self.transaction() as db:
            return int(db.execute("SELECT forgotten FROM state").fetchone()[0])

    def count_pages(self) -> int:
        """The number of distinct pages. One read on several computers, or a file at several addresses, is
        one.
        """
        with self.transaction() as db:
            return int(
                db.execute("SELECT count(*) - count(tag) + count(DISTINCT tag) FROM pages").fetchone()[0]
            )

    def save(self, document: Document, reading: Reading, stamp: Stamp) -> None:
        """Add the reading, or replace the one with this UUID."""
        with self.transaction(write=True) as db:
            writing.store(db, draft_of(db, document, reading, stamp))

    def append(self, document: Document, readings: Sequence[tuple[Reading, Stamp]]) -> None:
        """Like `save`, for a visit under way: appends to the pending log, which writes far less."""
        with self.transaction(write=True, folds=False) as db:
            self._pending.append(db, [draft_of(db, document, *each) for each in readings])

    def put(self, reading: StoredReading) -> None:
        """Adds or replaces a reading that has its ids already. Does not add it to the totals."""
        with self.transaction(write=True) as db:
            writing.put(db, reading)

    def page_id(
        self,
        key: int,
        hashed: bytes,
        site: str,
        shown: str,
        file: bytes | None = None,
        tag: bytes | None = None,
    ) -> int:
        """The page's id. Adds the page if it is new."""
        with self.transaction(write=True) as db:
            return pages.page_id(db, key, pages.PageName(hashed, site, shown, file, tag))

    def word_ids(self, lang: str, words: Sequence[str]) -> Ints:
        """The id of each word. Adds the words that are new."""
        with self.transaction(write=True) as db:
            return writing.word_ids(db, lang, words)

    def save_rating(self, document: Document, span: Span, reading: Reading, now: int) -> None:
        """Replaces any earlier rating of the same text on the same page.

        A rating of 0 also replaces the ratings that removed text within `span`, which may have been edited
        since.
        """
        with self.transaction(write=True) as db:
            earlier = self.past_readings(document) if is_taking_back(reading) else {}
            undone = {uuid for uuid, each in earlier.items() if is_brought_back(document, each.reading, span)}
            # The same text has several ratings if it was rated on two computers.
            first, *others = page_readings.ratings_of(db, document, span) or [uuid4().bytes]
            nothing = rating_reading(document, span, 0, np.zeros(len(document.sentences)))
            changes = dict.fromkeys(others, nothing) | dict.fromkeys(sorted({first, *undone}), reading)
            for uuid, change in changes.items():
                # Stamp it later than the version it replaces, so that it wins a merge even if the other
                # computer's clock is ahead.
                before = db.execute("SELECT updated FROM readings WHERE uuid = ?", [uuid])
                self.save(document, change, Stamp(uuid, now, max([now, *(row[0] + 1 for row in before)])))

    def latest_ratings(self) -> list[Floats]:
        """The sentence values of the latest ratings, the newest first."""
        query = "SELECT sentences FROM readings WHERE kind = 'feedback' ORDER BY updated DESC LIMIT ?"
        with self.transaction() as db:
            rows = db.execute(query, [_RATINGS_THAT_TUNE]).fetchall()
        return [unpack_sentences(data).values / SENTENCE_STEPS for (data,) in rows]

    def pages_of(self, document: Document) -> list[tuple[int, bytes]]:
        with self.transaction() as db:
            return pages.pages_of(db, document)

    def readings_of(self, document: Document) -> list[Reading]:
        return [each.reading for each in self.past_readings(document).values()]

    def past_readings(self, document: Document) -> dict[bytes, PastReading]:
        """The document's readings, stored and pending, by UUID and oldest first."""
        with self.transaction() as db:
            return page_readings.by_uuid(db, document, self.pending())
