"""Kept passages as Markdown notes, one for each article."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import Path

from dwellmark.concurrency import checkpoint
from dwellmark.library.entries import whole_entries, with_passages
from dwellmark.library.notes.folder import Outcome, write_folder
from dwellmark.library.notes.naming import Names, Titles
from dwellmark.library.notes.updating import Writer, new_note
from dwellmark.profile.store import Profile
from dwellmark.wire.library import Entry

_ARTICLES_AT_ONCE = 100  # in one transaction, during which nothing can be saved


def kept_articles(profile: Profile) -> Iterator[Entry]:
    """The entries of all articles with kept passages, the oldest first."""
    if not profile.exists():
        return
    with profile.transaction() as db:
        articles = with_passages(db)[::-1]
    for first in range(0, len(articles), _ARTICLES_AT_ONCE):
        with profile.transaction() as db:
            batch = whole_entries(db, articles[first : first + _ARTICLES_AT_ONCE])
        yield from (entry for entry in batch if entry.passages)
        checkpoint()


def write_notes(profile: Profile, folder: Path) -> Outcome:
    return write_folder(folder, kept_articles(profile), _writer(profile))


def notes_zip(profile: Profile) -> tuple[int, bytes]:
    """How many notes there are, and the archive."""
    names, titles, data, writer = Names(), Titles({}), io.BytesIO(), _writer(profile)
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry in kept_articles(profile):
            name = names.give(entry)
            archive.writestr(name, titles.made_distinct(Path(name), new_note(entry, writer)))
        files = len(archive.infolist())
    return files, data.getvalue()


def _writer(profile: Profile) -> Writer:
    if not profile.exists():
        return Writer(b"")
    with profile.transaction() as db:
        (secret,) = db.execute("SELECT secret FROM keys WHERE is_local").fetchone()
        removed = db.execute("SELECT uuid FROM removals WHERE uuid NOT IN (SELECT uuid FROM kept)").fetchall()
    return Writer(secret, (uuid.hex() for (uuid,) in removed))
