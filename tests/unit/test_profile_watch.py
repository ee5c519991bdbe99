"""What the host says unasked about the profile."""

import os
import shutil
from contextlib import closing

import pytest

from dwellmark.history.forgetting import forget
from dwellmark.profile.store import Profile
from dwellmark.settings import change_settings
from dwellmark.wire.profile import Target
from support.host import Host, now_ms, page_message
from support.readings import read_without_camera
from support.summaries import TREES

CHANGED = {"type": "profile_changed"}
CHANGES = [
    ("mute", {"word": "sourdough", "lang": "en", "muted": True}),
    ("set_fading", {"half_life_days": 30}),
    ("set_retention", {"keep_days": 365}),
    ("forget", {"target": {"scope": "word", "name": "sourdough"}}),
]


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    with closing(Profile()) as profile:
        read_without_camera(profile, "The sourdough rises in the oven.", "https://oven.example/", 20)
    return tmp_path


@pytest.fixture
def host(home):
    with Host(home) as started:
        yield started


def news(host):
    """Twice, because a save that the first request waits for starts a check of its own."""
    host.wait_until_saved()
    host.wait_until_saved()
    heard, host.passed_over = host.passed_over, []
    return [message for message in heard if message["type"].startswith("profile_")]


def read(host, tab=1):
    host.send(page_message(TREES, tab))
    host.show([0, 200], now_ms() - 2000, tab)
    host.send({"type": "away", "tab": tab, "t": now_ms()})


def test_each_change_is_announced_once_and_reading_and_rating_are_not(host):
    read(host)
    pick = host.summarize()["picks"][0]
    host.ask("rate", tab=1, revision="r1", start=pick["start"], end=pick["end"], rating=-1)
    assert news(host) == []
    for kind, fields in CHANGES:
        assert host.ask(kind, **fields)["type"] != "error"
        assert news(host) == [CHANGED], kind


def test_expiry_is_announced_only_if_it_removed_something(host):
    change_settings(keep_days=7)
    host.send(page_message(TREES))
    assert news(host) == [CHANGED]
    host.send(page_message(TREES, 2))
    assert news(host) == []


def test_forgetting_by_another_process_is_noticed(host):
    read(host)
    assert news(host) == []
    with closing(Profile()) as profile:
        forget(profile, Target("all"))
    host.summarize()
    assert CHANGED in host.passed_over or host.receive() == CHANGED


def test_only_another_programs_changes_are_counted_as_outside(host):
    def count():
        return host.ask("count_outside_changes")["count"]

    read(host)
    host.ask(
        "keep", url="https://a.example/", title="", lang="en", text=TREES[0], before="", after="", start=0
    )
    for kind, fields in CHANGES:
        assert host.ask(kind, **fields)["type"] != "error"
    assert count() == 0
    with closing(Profile()) as profile:
        read_without_camera(profile, "The barge waits at the lock.", "https://canal.example/")
        profile.fold()
    host.ask("set_fading", half_life_days=90)  # a write of its own does not hide the other's
    assert count() == count() == 1
    change_settings(keep_days=730)
    assert count() == 2


def test_remembered_comments_go_when_another_process_forgets(host):
    def thread(name):
        comments = [{"id": "1", "text": f"> {TREES[1]}\n\nSays {name}.", "author": name}]
        url = f"https://lobste.rs/s/{name}"
        host.send({"type": "thread", "url": url, "site": name, "about": page["url"], "comments": comments})

    def sources():
        return [source["url"] for source in host.ask("find_passages", tab=1, method="default")["sources"]]

    host.send(page := page_message(TREES))
    thread("before")
    assert sources() == ["https://lobste.rs/s/before"]
    with closing(Profile()) as profile:
        forget(profile, Target("site", "lobste.rs"))
    assert sources() == []
    thread("after")
    assert sources() == ["https://lobste.rs/s/after"]


@pytest.mark.parametrize("is_open", [False, True], ids=["before the host starts", "while it runs"])
def test_damage_is_reported_with_the_page_and_so_is_recovery(host, home, is_open):
    if is_open:
        read(host, 3)
        assert news(host) == []
    (home / "profile.sqlite").write_bytes(b"damage" * 9000)
    host.send(page_message(TREES))
    assert "move it away" in host.receive()["fault"]
    read(host)
    assert news(host) == []
    (home / "profile.sqlite").unlink()
    read(host, 2)
    assert news(host) == [{"type": "profile_status"}]


def test_a_damaged_profile_that_is_moved_away_gives_way_to_an_empty_one(host, home):
    def pages():
        return host.ask("get_profile")["overview"]["pages"]

    assert pages() == 1
    (home / "profile.sqlite").write_bytes(b"damage" * 9000)
    assert "move it away" in host.ask("get_profile")["message"]
    (home / "profile.sqlite").rename(home / "damaged")
    with closing(Profile()) as profile:
        profile.generation()  # creates the new file, as the next save would
    assert pages() == 0


@pytest.mark.parametrize("restore", [shutil.copyfile, os.replace], ids=["copied over it", "moved over it"])
@pytest.mark.parametrize("since", [[], ["The quokka naps beneath the wattle."]], ids=["as it was", "read on"])
def test_a_running_host_follows_a_restored_copy(host, home, restore, since):
    def seen_by(host):
        host.send(page_message(TREES, record=False))
        return host.ask("get_profile")["overview"], host.summarize()["picks"]

    def read_texts(name, texts):
        with closing(Profile()) as profile:
            for number, text in enumerate(texts):
                read_without_camera(profile, text, f"https://{name}.example/{number}", 20)

    shutil.copyfile(home / "profile.sqlite", home / "copy")
    read_texts("lost", ["The telescope finds a comet."])
    assert seen_by(host)[0]["pages"] == 2
    restore(home / "copy", home / "profile.sqlite")
    read_texts("later", since * 2)
    with Host(home) as fresh:
        overview, _ = expected = seen_by(fresh)
    assert overview["pages"] == 1 + 2 * len(since)
    assert seen_by(host) == expected


def test_a_running_host_shows_nothing_of_a_deleted_profile(host, home):
    assert host.ask("get_profile")["overview"]["pages"] == 1
    (home / "profile.sqlite").unlink()
    assert host.ask("get_profile")["overview"]["pages"] == 0


def test_a_profile_that_can_be_read_but_not_written_stays_reported(host):
    with closing(Profile()) as profile, profile.transaction(write=True):
        read(host)
        (status,) = news(host)
        assert "locked" in status["fault"]
    assert news(host) == [{"type": "profile_status"}]
