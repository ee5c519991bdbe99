"""The long pages that were lately left half read."""

import sqlite3
from collections import defaultdict
from typing import NamedTuple

from dwellmark.addresses import parse_address
from dwellmark.attention.progress import Progress, is_finished, joined, share_done
from dwellmark.profile.hashes import is_whole_address
from dwellmark.profile.store import Profile
from dwellmark.profile.trails import PROGRESS_BYTES, unpack_progress

_LATELY_MS = 30 * 86_400_000
_MOST_VISITS = 5000
_MOST_LISTED = 5
_LONG_S = 5 * 60
_LEAST_READ_S = 60  # with less reading than this, the page was only tried and dropped


class UnfinishedPage(NamedTuple):
    address: str
    is_link: bool  # the address is complete, so it can be opened
    is_pdf: bool
    title: str
    last_read: int
    share_read: float
    seconds_left: float


def unfinished_pages(profile: Profile, now: float) -> list[UnfinishedPage]:
    """The half-read pages, the latest first. `now` is in ms since 1970."""
    if not profile.exists():
        return []
    visits: dict[bytes | int, list[tuple[int, int, bytes]]] = defaultdict(list)
    found: list[UnfinishedPage] = []
    with profile.transaction() as db:
        rows = db.execute(
            f"""SELECT updated, page, progress, coalesce(tag, page)
            FROM readings JOIN pages ON pages.id = page
            WHERE started >= ? AND length(progress) = {PROGRESS_BYTES} AND address != ''
            ORDER BY started DESC LIMIT ?""",
            (now - _LATELY_MS, _MOST_VISITS),
        )
        for updated, page, packed, name in sorted(rows, key=lambda row: -row[0]):
            visits[name].append((updated, page, packed))
        for its_visits in visits.values():
            progress = joined([unpack_progress(packed)[0] for *_, packed in reversed(its_visits)])
            if _is_half_read(progress):
                found.append(_described(db, *its_visits[0][:2], progress))
            if len(found) == _MOST_LISTED:
                break
    return found


def _is_half_read(progress: Progress) -> bool:
    is_begun = progress.stopped_at is not None and share_done(progress) * progress.seconds >= _LEAST_READ_S
    return progress.seconds >= _LONG_S and is_begun and not is_finished(progress)


def _described(db: sqlite3.Connection, updated: int, page: int, progress: Progress) -> UnfinishedPage:
    listed, hashed, file, secret = db.execute(
        "SELECT address, hash, file, secret FROM pages JOIN keys ON keys.id = key WHERE pages.id = ?", [page]
    ).fetchone()
    address = parse_address(listed)
    is_whole = is_whole_address(secret, hashed, listed, file)
    titles = db.execute("SELECT title FROM articles WHERE place = ? ORDER BY id DESC", [address.page])
    title = next((row[0] for row in titles.fetchall() if is_whole), "")
    left = progress.seconds - (progress.stopped_at or 0)
    return UnfinishedPage(listed, is_whole, bool(file), title, updated, share_done(progress), left)
