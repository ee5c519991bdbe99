"""Kept passages and key points through the real host."""

import base64
import io
import zipfile

import pytest

from support.articles import TOWN_NEWS
from support.host import Host, now_ms, page_message

URL = "https://example.org/news?id=7"
TEXT = "\n\n".join(TOWN_NEWS)


@pytest.fixture
def host(new_profile):
    with Host(new_profile.path.parent) as started:
        yield started


def keep(host, text, **fields):
    message = {"url": URL, "title": "Town", "lang": "en", "before": "", "after": ""}
    (passage,) = host.ask("keep", **message | {"text": text, "start": TEXT.index(text)} | fields)["passages"]
    return passage


def lesson(**fields):
    return {"tab": 1, "revision": "r1", "unprompted": False} | fields


def rows(profile, query):
    with profile.transaction() as db:
        return db.execute(query).fetchall()


def test_looking_creates_no_profile(host, new_profile):
    assert host.ask("get_kept", url=URL, title="Town")["passages"] == []
    assert host.ask("list_library", offset=0, limit=5)["entries"] == []
    assert host.ask("search_library", query="town news")["entries"] == []
    assert host.ask("get_notes")["files"] == 0
    assert host.ask("count_kept", target={"scope": "all"})["passages"] == 0
    state = host.ask("store_key_points", enabled=False, erase=True)
    assert (state["passages"], state["stores_key_points"]) == (0, False)
    assert host.ask("edit_kept", uuid="nonsense", note="")["code"] == "bad_input"
    assert host.finish() == 0
    assert not new_profile.path.exists()


def test_keep_edit_find_remove_and_restore(host, new_profile):
    host.send(page_message(TOWN_NEWS, url=URL))
    passage = keep(host, TOWN_NEWS[2], lesson=lesson())
    assert keep(host, TOWN_NEWS[2], lesson=lesson()) == passage
    assert host.ask("edit_kept", uuid=passage["uuid"], note="quokkas")["type"] == "done"
    passage["note"] = "quokkas"
    assert {"type": "library_changed"} in host.passed_over
    assert host.ask("search_library", query="quokka")["entries"][0]["passages"] == [passage]
    with zipfile.ZipFile(io.BytesIO(base64.b64decode(host.ask("get_notes")["zip"]))) as notes:
        assert b"quokkas" in notes.read(notes.namelist()[0])
    taught = rows(
        new_profile, "SELECT uuid, kind, sentences, packed FROM readings JOIN contrasts USING (uuid, kind)"
    )
    assert len(taught) == 1

    assert host.ask("remove_kept", uuid=passage["uuid"])["type"] == "done"
    assert host.ask("search_library", query="quokka")["entries"] == []
    for table in ("readings", "contrasts", "words", "pages", "articles"):
        assert rows(new_profile, f"SELECT * FROM {table}") == []

    assert host.ask("restore_kept", uuid=passage["uuid"])["type"] == "done"
    assert host.ask("get_kept", url=URL, title="")["passages"] == [passage]
    assert (
        rows(
            new_profile,
            "SELECT uuid, kind, sentences, packed FROM readings JOIN contrasts USING (uuid, kind)",
        )
        == taught
    )


def test_removals_are_undone_one_by_one_after_a_restart(host, new_profile):
    passages = [keep(host, text) for text in TOWN_NEWS[:2]]
    for passage in passages:
        host.ask("remove_kept", uuid=passage["uuid"])
    assert host.finish() == 0
    with Host(new_profile.path.parent) as again:
        for passage in reversed(passages):
            latest = again.ask("get_library_state")["undoable"][0]
            assert latest == {"uuid": passage["uuid"], "text": passage["text"]}
            assert again.ask("restore_kept", uuid=latest["uuid"])["type"] == "done"
        assert again.ask("get_library_state")["undoable"] == []
        assert again.ask("get_kept", url=URL, title="")["passages"] == passages


def test_forgetting_counts_passages_and_ends_undoing(host):
    first, _ = keep(host, TOWN_NEWS[0]), keep(host, TOWN_NEWS[1])
    keep(host, TOWN_NEWS[2], url="https://other.example/")
    listed = host.ask("list_library", offset=0, limit=1)
    assert ([entry["site"] for entry in listed["entries"]], listed["more"]) == (["other.example"], True)
    host.ask("remove_kept", uuid=first["uuid"])
    target = {"scope": "site", "name": "example.org"}
    assert host.ask("count_kept", target=target)["passages"] == 1
    assert host.ask("forget", target=target)["passages"] == 1
    assert host.ask("restore_kept", uuid=first["uuid"])["type"] == "error"
    assert host.ask("get_library_state")["passages"] == 1


@pytest.mark.parametrize(
    ("record", "fields"),
    [
        (True, {}),
        (False, {"lesson": lesson(unprompted=True)}),
        (True, {"lesson": lesson(tab=2)}),
        (True, {"lesson": lesson(revision="r0")}),
        (True, {"lesson": lesson(), "start": 3}),
    ],
)
def test_without_a_valid_lesson_it_leaves_no_reading(host, new_profile, record, fields):
    host.send(page_message(TOWN_NEWS, url=URL, record=record))
    keep(host, TOWN_NEWS[2], **fields)
    assert rows(new_profile, "SELECT trial FROM kept") == [(None,)]
    assert rows(new_profile, "SELECT id FROM readings UNION ALL SELECT id FROM pages") == []


def test_a_trial_is_blind_to_what_was_selected_and_kept_on_the_page(host):
    host.send(page_message(TOWN_NEWS, url=URL))
    picked = [pick["text"] for pick in host.press()["picks"] if not pick.get("folded")]
    others = [text for text in TOWN_NEWS if not any(pick in text for pick in picked)]
    for text in (*others[:2], picked[0]):
        span = [TEXT.index(text), TEXT.index(text) + len(text)]
        host.send({"type": "selected", "tab": 1, "span": span, "copied": True})
        assert any(pick["text"] in text and not pick.get("folded") for pick in host.press()["picks"])
        keep(host, text, lesson=lesson(unprompted=True))
    keep(host, others[2], lesson=lesson())
    trials = host.ask("get_library_state")["trials"]
    assert trials == {"count": 3, "needed": 20, "with_profile": 1, "without_profile": 1}
    host.ask("forget", target={"scope": "page", "name": URL})
    assert host.ask("get_library_state")["trials"]["count"] == 0


def read(host, tab, seconds, **fields):
    host.send(page_message(TOWN_NEWS, tab, title=f"Title {tab}", **fields))
    for ago in range(seconds, 0, -2):
        host.show([0, len(TEXT)], now_ms() - 1000 * ago, tab)
    host.send({"type": "away", "tab": tab, "t": now_ms()})
    host.wait_until_saved()


def test_key_points_are_stored_only_when_on_recorded_and_really_read(host, new_profile):
    read(host, 1, 40)
    assert host.finish() == 0
    for tab, seconds, record in ((2, 40, False), (3, 4, True), (4, 40, True)):
        with Host(new_profile.path.parent) as again:
            assert again.ask("store_key_points", enabled=True)["stores_key_points"]
            read(again, tab, seconds, record=record)
            assert again.finish() == 0
    assert rows(new_profile, "SELECT title, json_array_length(key_points) FROM articles") == [("Title 4", 3)]
    with Host(new_profile.path.parent) as again:
        (entry,) = again.ask("search_library", query="Title 4")["entries"]
        assert all(point["text"] in TEXT for point in entry["key_points"])
        assert again.ask("store_key_points", enabled=False)["summarized"] == 1
        assert again.ask("store_key_points", enabled=False, erase=True)["summarized"] == 0
    assert b"Title 4" not in new_profile.path.read_bytes()
