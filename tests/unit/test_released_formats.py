"""Profiles and their exports as each release wrote them. Never regenerate the files in released/."""

import base64
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dwellmark.history.forgetting import forget
from dwellmark.history.importing import import_profile
from dwellmark.history.transfer import export_profile
from dwellmark.library.notes.export import kept_articles
from dwellmark.library.search.query import search
from dwellmark.profile.database import FORMAT_VERSION, backup_path
from dwellmark.text.document import make_document
from dwellmark.wire.profile import Target
from support.articles import TOWN_NEWS
from support.keeping import keep_span
from support.readings import read_without_camera, words_read
from support.summaries import ASIDE, TREES, document_of, learn_selection, span_in, summarize
from support.word_list_search import recovered

RELEASED = Path(__file__).with_name("released")
EXPORT = (RELEASED / "export-1.jsonl").read_text(encoding="utf-8").encode()
EXPORT_2 = (RELEASED / "export-2.jsonl").read_text(encoding="utf-8").encode()
# Where the second release read, with {} for what was searched for, or forgotten since.
PRIVATE_ADDRESSES = [
    "https://find.example/search?q={}",
    "https://{}.example/{}-facts/2",
    "https://papers.example/get?name={}",
]


def restore_the_profile(profile, version=1):
    profile.path.parent.mkdir()
    with closing(sqlite3.connect(profile.path)) as db:
        db.executescript((RELEASED / f"profile-{version}.sql").read_text(encoding="utf-8"))


def import_the_export(profile):
    import_profile(profile, io.BytesIO(EXPORT), "export")


def restore_profile_7(profile):
    restore_the_profile(profile, 7)


def import_export_2(profile):
    import_profile(profile, io.BytesIO(EXPORT_2), "export")


def exported(profile):
    export_profile(profile, export := io.BytesIO())
    return export.getvalue()


def lines(export, kind):
    return [line for line in map(json.loads, export.splitlines()) if line["type"] == kind]


def readings_in(export):
    """All but the names of pages and ratings, which an upgrade may replace."""
    fields = (
        "started",
        "updated",
        "kind",
        "lang",
        "quality",
        "key",
        "words",
        "sentences",
        "contrast",
        "file",
    )
    return sorted(json.dumps([line.get(name) for name in fields]) for line in lines(export, "reading"))


def version_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.mark.parametrize("bring", [restore_the_profile, import_the_export])
def test_it_opens_whole_and_goes_on_learning(new_profile, bring):
    bring(new_profile)
    again = exported(new_profile)
    assert (readings_in(again), lines(again, "muted")) == (readings_in(EXPORT), lines(EXPORT, "muted"))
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


@pytest.mark.parametrize("bring", [restore_profile_7, import_export_2])
def test_the_second_release_opens_whole(new_profile, bring):
    bring(new_profile)
    again = exported(new_profile)
    assert readings_in(again) == readings_in(EXPORT_2)
    assert new_profile.count_pages() == 6
    entries = list(kept_articles(new_profile))
    assert [(each.url, [(kept.text, kept.note) for kept in each.passages]) for each in entries] == [
        ("https://www.example.org/herons", [("Herons wade in the river.", "Seen twice.")]),
        ("https://example.org/item?id=7", [("Beavers build dams of mud.", "")]),
        ("https://….example/…/2", [("Lions sleep ", "")]),
        ("https://docs.example/view?doc=3", [("The vote was put off.", "Ask why.")]),
        ("https://docs.example/sheet", [("Row 0 is due.", "")]),
        ("https://docs.example/sheet", [("Row 1 is due.", "")]),
        ("https://papers.example/otters.pdf", [("Otters use stones as tools.", "")]),
    ]
    assert [point.text for point in entries[0].key_points] == ["They fish at dawn."]
    assert (entries[-1].is_pdf, entries[-1].passages[0].page) == (True, 2)
    assert lines(EXPORT_2, "removal")[1]["uuid"] in [line["uuid"] for line in lines(again, "removal")]
    assert search(new_profile, "vote")[0][0].title == "Minutes"


@pytest.mark.parametrize("bring", [restore_profile_7, import_export_2])
def test_its_secrets_searches_and_forgotten_words_are_gone(new_profile, bring):
    keys = [base64.b64decode(lines(EXPORT_2, "reading")[0]["key"])]
    assert recovered(EXPORT_2, keys, PRIVATE_ADDRESSES) == {"narwhal", "quokka", "zebra"}
    bring(new_profile)
    stored = exported(new_profile) + new_profile.path.read_bytes()
    assert recovered(stored, keys, PRIVATE_ADDRESSES, ["found"]) == set()
    assert not [secret for secret in (b"Zq81LmXv02", b"482913", b"7hG2kq9ZpL") if secret in stored]


@pytest.mark.parametrize("bring", [restore_profile_7, import_export_2])
def test_its_pages_are_known_on_a_return(new_profile, bring):
    bring(new_profile)
    for text, url, readings in (
        ("Herons wade in the river. They fish at dawn.", "https://example.org/herons", 3),
        ("Puffins nest on steep cliffs.", "https://example.org/item?id=8", 1),
        ("Nothing was found about that.", "https://find.example/search?q=narwhal", 2),
        ("Lions sleep all day. The zebra grazes.", "https://zebra.example/zebra-facts/2", 2),
    ):
        assert len(new_profile.readings_of(make_document(text, url=url))) == readings
        read_without_camera(new_profile, text, url)
    assert new_profile.count_pages() == 6
    for page in ("example.org/item?id=7", "example.org/item?id=8"):
        assert forget(new_profile, Target("page", page)).readings == 2


def test_an_upgraded_profile_gains_nothing_from_its_own_old_export(new_profile):
    restore_profile_7(new_profile)
    before = exported(new_profile)
    import_export_2(new_profile)
    assert exported(new_profile) == before
