"""Merging the library's lines of an export. Two computers that exchange theirs end with the same library."""

import re
import sqlite3
from functools import reduce

from msgspec.structs import astuple, replace

from dwellmark.addresses import GAP, NO_PLACE, with_gaps_of
from dwellmark.library import undoable
from dwellmark.library.imported.recognizing import (
    BOOK,
    book_titled,
    imported_in,
    kind_of_import,
    named_but_for_gaps,
)
from dwellmark.library.key_points import set_key_points
from dwellmark.library.records import (
    PASSAGE_COLUMNS,
    ArticleRecord,
    PassageRecord,
    RemovalRecord,
    article_record,
)
from dwellmark.library.tombstones import bury, set_versions, tombstone_of, versions_of
from dwellmark.library.upkeep import refresh
from dwellmark.library.versions import Tombstone, ended, merged, merged_tombstones, survivor
from dwellmark.profile import forgotten
from dwellmark.profile.erasing import drop_readings
from dwellmark.profile.reading_records import key_id


class Merge:
    """Takes records in any order, inside the caller's transaction. Call `finish` after the last."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.passages = 0  # how many are new or changed
        self.removed = 0
        self.has_lost_text = False
        self.has_forgotten = False  # the merge deleted a passage that the other computer had forgotten
        self._db = db
        self._changed: set[int] = set()

    def add_removal(self, removal: RemovalRecord) -> None:
        db, uuid, theirs = self._db, removal.uuid, removal.tombstone()
        if versions := versions_of(db, uuid):
            if isinstance(left := survivor(versions, theirs), Tombstone):
                self._bury(uuid, left)
                self.removed += 1
            elif left != versions:
                self._changed.add(set_versions(db, uuid, left))
            return
        ours = tombstone_of(db, uuid)
        if (both := merged_tombstones(ours, theirs) if ours else theirs) != ours:
            self._bury(uuid, both)

    def add_article(self, record: ArticleRecord) -> None:
        db, naming = self._db, _naming(record)
        key = record.key and key_id(db, record.key)
        if (article := self._find(record)) is None:
            added = db.execute(
                """INSERT INTO articles (named, place, address, site, title, lang, original_title, key, file)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                (*naming, record.original_title, key, record.file or b""),
            )
            article = added.lastrowid or 0
            self._changed.add(article)
        held = article_record(db, article)
        if (agreed := _agreed_naming(held, record)) is not held:
            db.execute(
                """UPDATE articles SET (named, place, address, site, title, lang, original_title, key, file)
                = (?, ?, ?, ?, ?, ?, ?, ?, ?) WHERE id = ?""",
                (
                    *_naming(agreed),
                    agreed.original_title,
                    agreed.key and key_id(db, agreed.key),
                    agreed.file or b"",
                    article,
                ),
            )
            self._changed.add(article)
            self.has_lost_text = True  # a title or address changes when a word of it is forgotten
        self._add_key_points(article, held, record)
        for passage in record.passages:
            self._add_passage(article, passage)
        if article in self._changed and not _holds_anything(db, article):
            self.has_lost_text = True  # the empty article will be deleted, so wipe its title

    def drop_twins(self) -> None:
        """Removes the later copy of a passage kept on two computers, unless that copy has a note of
        its own.
        """
        self._join_imports()
        for (uuid,) in self._db.execute(
            """SELECT uuid FROM kept AS later WHERE EXISTS (
            SELECT 1 FROM kept WHERE article = later.article AND text = later.text AND start = later.start
            AND (kept, uuid) < (later.kept, later.uuid) AND later.note IN ('', note))"""
        ).fetchall():
            if versions := versions_of(self._db, uuid):
                self._bury(uuid, ended(versions, "twin"))

    def finish(self) -> None:
        taught = "SELECT id FROM removals CROSS JOIN readings USING (uuid)"
        if lessons := [row[0] for row in self._db.execute(taught)]:
            drop_readings(self._db, lessons)
        refresh(self._db, self._changed)

    def _join_imports(self) -> None:
        """Merges the copies of a highlight that two computers imported, keeping every edit of its note."""
        db = self._db
        repeating = "SELECT DISTINCT article FROM kept GROUP BY article, text HAVING count(*) > 1"
        for (article,) in db.execute(repeating).fetchall():
            for copies in imported_in(db, article).values():
                for uuid, versions in copies[1:]:
                    self._bury(uuid, ended(versions, "twin"))
                if len(copies) > 1:
                    set_versions(db, copies[0][0], reduce(merged, (versions for _, versions in copies)))

    def _bury(self, uuid: bytes, tombstone: Tombstone) -> None:
        if articles := bury(self._db, uuid, tombstone):
            self._changed.update(articles)
            self.has_lost_text = True
            self.has_forgotten |= tombstone.cause == "forgotten"
        if tombstone.cause == "forgotten":
            undoable.end_undoing(self._db)

    def _find(self, record: ArticleRecord) -> int | None:
        """Our article for a record. Its place may differ, if either side forgot a word of the address."""
        db, file = self._db, record.file or b""
        at_place = "SELECT id FROM articles WHERE place = ? AND file = ?"
        if row := db.execute(at_place, (record.place, file)).fetchone():
            return int(row[0])
        for passage in record.passages:
            if row := db.execute("SELECT article FROM kept WHERE uuid = ?", [passage.uuid]).fetchone():
                return int(row[0])
        for article, place in db.execute("SELECT id, place FROM articles WHERE read = ?", [record.read]):
            if NO_PLACE in (place[:1], record.place[:1]):
                return int(article)
        # Never match a book by a title with a gap: different titles may be equal once a word is forgotten.
        title = _original_title(record)
        if record.place.startswith(BOOK) and GAP not in title and (book := book_titled(db, title)):
            return book
        imported = {each.text for each in record.passages if kind_of_import(each.all_versions())}
        return named_but_for_gaps(db, record.address, title, imported) if imported else None

    def _add_key_points(self, article: int, ours: ArticleRecord, theirs: ArticleRecord) -> None:
        """Merges key points. The later visit's win; two lists from the same visit are intersected."""
        db = self._db
        if theirs.read is None or forgotten.is_forgotten(db, its_id := theirs.key_points_id()):
            return
        ids = {its_id} if ours.read is None else {its_id, ours.key_points_id()}
        read: int | None
        if ours.read == theirs.read:
            one, other = sorted((ours.key_points, theirs.key_points))
            points, read, staying = [point for point in one if point in other], ours.read, min(ids)
        else:
            later = ours if ours.read is not None and ours.read > theirs.read else theirs
            points, read, staying = later.key_points, later.read, later.key_points_id()
        if (points, read) != (ours.key_points, ours.read):
            # Clear `points_id` first, or the key_points_changed trigger would add a tombstone for it.
            db.execute("UPDATE articles SET points_id = NULL WHERE id = ?", [article])
            set_key_points(db, article, points, read)
            self._changed.add(article)
            self.has_lost_text |= bool(ours.key_points)
        if points:
            db.execute("UPDATE articles SET points_id = ? WHERE id = ?", (staying, article))
        forgotten.record(db, ids - {staying} if points else ids)

    def _add_passage(self, article: int, new: PassageRecord) -> None:
        db, versions = self._db, new.all_versions()
        if tombstone := tombstone_of(db, new.uuid):
            if isinstance(left := survivor(versions, tombstone), Tombstone):
                bury(db, new.uuid, left)
                return
            versions = left
            db.execute("DELETE FROM removals WHERE uuid = ?", [new.uuid])
        if ours := versions_of(db, new.uuid):
            held = db.execute("SELECT updated, before, after FROM kept WHERE uuid = ?", [new.uuid]).fetchone()
            # `before` and `after` differ between copies only if one was cut short to forget a word.
            before, after = min(held[1], new.before, key=len), min(held[2], new.after, key=len)
            both = (max(held[0], new.updated), before, after)
            versions = merged(ours, versions)
            if (both, versions) == (held, ours):
                return
            db.execute(
                "UPDATE kept SET (updated, before, after) = (?, ?, ?) WHERE uuid = ?", (*both, new.uuid)
            )
            self.has_lost_text = True
        else:
            db.execute(
                f"INSERT INTO kept (article, {PASSAGE_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (article, *astuple(new)[:-1]),
            )
        self._changed.add(set_versions(db, new.uuid, versions))
        self.passages += 1


def _naming(record: ArticleRecord) -> tuple[int, str, str, str, str, str]:
    return record.named, record.place, record.address, record.site, record.title, record.lang


def _agreed_naming(ours: ArticleRecord, theirs: ArticleRecord) -> ArticleRecord:
    """The merged address, site and title: the later ones, with gaps for the words that either forgot.

    Returns `ours` itself if nothing changes.
    """
    earlier, later = sorted((theirs, ours), key=lambda each: (each.place.startswith(NO_PLACE), _naming(each)))
    agreed = replace(
        later,
        address=with_gaps_of(later.address, earlier.address),
        site=with_gaps_of(later.site, earlier.site),
        title=(original := _title_with_gaps_of(_original_title(later), _original_title(earlier))),
    )
    if corrected := [each for each in (ours, theirs) if each.original_title is not None]:
        agreed = replace(agreed, title=_corrected_title(corrected, original), original_title=original)
    is_same = (_naming(agreed), agreed.original_title) == (_naming(ours), ours.original_title)
    return ours if is_same else agreed


def _original_title(record: ArticleRecord) -> str:
    return record.title if record.original_title is None else record.original_title


def _corrected_title(corrected: list[ArticleRecord], original: str) -> str:
    """The user's latest correction of the title, without the words since forgotten from the original."""
    *others, latest = sorted(corrected, key=_naming)
    title, had = latest.title, _original_title(latest)
    for other in others:
        if other.title != other.original_title:  # an uncorrected title's "…" may be no gap
            title = _title_with_gaps_of(title, other.title)
    if original.count(GAP) <= had.count(GAP):
        return title
    lost = set(re.findall(r"\w+", had.casefold())) - set(re.findall(r"\w+", original.casefold()))
    # In text without spaces the lost word cannot be cut out, so drop the correction.
    if any(word in title.casefold() for word in lost if not word.isascii()):
        return original
    return re.sub(r"\w+", lambda word: GAP if word[0].casefold() in lost else word[0], title)


def _title_with_gaps_of(title: str, other: str) -> str:
    """`title` with the gaps of `other` too. If their words differ otherwise, prefers the one with a gap."""
    ours, theirs = (re.split(rf"([\w{GAP}]+)", each) for each in (title, other))
    pairs = list(zip(ours, theirs, strict=False))
    if len(ours) == len(theirs) and all(a == b or GAP in (a, b) for a, b in pairs):
        return "".join(GAP if GAP in pair else pair[0] for pair in pairs)
    return other if GAP in other and GAP not in title else title


def _holds_anything(db: sqlite3.Connection, article: int) -> bool:
    query = """SELECT 1 FROM kept WHERE article = ?1
        UNION ALL SELECT 1 FROM articles WHERE id = ?1 AND read IS NOT NULL"""
    return bool(db.execute(query, [article]).fetchone())
