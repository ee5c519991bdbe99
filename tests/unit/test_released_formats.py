"""A profile and its export as the first release wrote them. Never regenerate the files in released/."""

import io
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dwellmark.history.forgetting import forget
from dwellmark.history.importing import import_profile
from dwellmark.history.transfer import export_profile
from dwellmark.library.search.query import search
from dwellmark.profile.database import FORMAT_VERSION, backup_path
from dwellmark.wire.profile import Target
from support.articles import TOWN_NEWS
from support.keeping import keep_span
from support.readings import words_read
from support.summaries import ASIDE, TREES, document_of, learn_selection, span_in, summarize

RELEASED = Path(__file__).with_name("released")
EXPORT = (RELEASED / "export-1.jsonl").read_text(encoding="utf-8").encode()


def restore_the_profile(profile):
    profile.path.parent.mkdir()
    with closing(sqlite3.connect(profile.path)) as db:
        db.executescript((RELEASED / "profile-1.sql").read_text(encoding="utf-8"))


def import_the_export(profile):
    import_profile(profile, io.BytesIO(EXPORT), "export")


def version_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("bring", [restore_the_profile, import_the_export])
def test_it_opens_whole_and_goes_on_learning(new_profile, bring):
    bring(new_profile)
    export_profile(new_profile, again := io.BytesIO())
    assert again.getvalue() == EXPORT
    assert words_read() == {"zebra": 1, "admire": 1, "otter": 1}

    summary = summarize(document_of(TOWN_NEWS, "https://example.org/news"), 100)
    reasons = {pick.text: pick.reason.kind for pick in summary.picks}
    assert (reasons[TOWN_NEWS[4]], reasons[TOWN_NEWS[6]]) == ("selected", "liked")
    assert TOWN_NEWS[1] not in reasons

    learn_selection(document_of(TREES), ASIDE)
    with new_profile.transaction() as db:
        assert db.execute("SELECT count(*) FROM contrasts").fetchone() == (1,)


@pytest.mark.parametrize("bring", [restore_the_profile, import_the_export])
def test_it_gains_a_library_whose_pages_are_the_old_ones(new_profile, bring):
    bring(new_profile)
    document = document_of(TOWN_NEWS, "https://example.org/news")
    keep_span(new_profile, document, span_in(document, TOWN_NEWS[2]))
    assert new_profile.count_pages() == 3
    assert search(new_profile, TOWN_NEWS[2])[0][0].passages[0].text == TOWN_NEWS[2]
    gone = forget(new_profile, Target("page", "example.org/news"))
    assert (gone.pages, gone.passages) == (1, 1)


def test_the_old_file_is_backed_up_until_something_is_forgotten(new_profile):
    restore_the_profile(new_profile)
    assert new_profile.count_pages() == 3
    backup = backup_path(new_profile.path, 1)
    assert (version_of(backup), version_of(new_profile.path)) == (1, FORMAT_VERSION)
    forget(new_profile, Target("word", "zebra"))
    assert not backup.exists()
