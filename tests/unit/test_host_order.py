"""What passes slow work, what waits for it, and what cuts it short. Work is held up to stand for slow."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from dwellmark.history.forgetting import forget
from dwellmark.host import tabs
from dwellmark.host.comments import spots
from dwellmark.host.handlers import ranker
from dwellmark.host.reading import saver
from dwellmark.host.transport.requests import decode_request
from dwellmark.host.work import jobs
from dwellmark.profile.explorer import Explorer
from dwellmark.profile.store import Profile
from dwellmark.wire.limits import MAX_MEDIUM_CHARS
from dwellmark.wire.profile import Target
from support.articles import TOWN_NEWS
from support.connected import Connected, player
from support.host import Host, page_message
from support.readings import read_without_camera, words_read

SUMMARY = {"ratio": 0.3, "unit": "sentence", "method": "default"}
PADDING = " " * MAX_MEDIUM_CHARS  # makes a page or a thread large at little cost
SMALL = ["Herons stand still in the shallows all morning.", *TOWN_NEWS]
LARGE = ["Walruses sleep on the ice all afternoon.", *TOWN_NEWS, f"The end.{PADDING}"]
QUOTE = {"id": "q", "text": f"> {TOWN_NEWS[3]}\nNever."}
LONG_THREAD = [QUOTE, *({"id": str(n), "text": PADDING[:90_000]} for n in range(3))]


class Browser(Connected):
    def summarize(self, tab):
        return self.ask("summarize", tab=tab, **SUMMARY)

    def select_first_word(self, paragraphs, tab):
        self.send(**page_message(paragraphs, tab))
        self.send(type="selected", tab=tab, span=[0, 5], copied=False)


@pytest.fixture
def play(tmp_path, monkeypatch):
    return player(Browser, tmp_path, monkeypatch)


def start_parsing(browser):
    browser.hold_up(tabs, "make_document", lambda text: len(text) > MAX_MEDIUM_CHARS)
    browser.send(**page_message(LARGE))
    return browser.summarize(1)


def start_ranking(browser):
    browser.hold_up(ranker.Ranker, "summarize", lambda _, request, evidence: evidence.tab.is_large)
    browser.send(**page_message(LARGE))
    return browser.summarize(1)


def start_linking(browser):
    browser.hold_up(spots, "find_salience", lambda document, comments, method: len(comments) > 1)
    browser.send(**page_message(TOWN_NEWS, comments=LONG_THREAD))
    return browser.ask("find_passages", tab=1, method="default")


each_slow_work = pytest.mark.parametrize("start", [start_parsing, start_ranking, start_linking])


@each_slow_work
def test_small_requests_and_recording_pass_slow_work(play, start):
    async def scenario(browser):
        slow = start(browser)
        await browser.until(browser.is_held.is_set)
        browser.select_first_word(SMALL, 2)
        browser.send(type="comments", tab=2, comments=[QUOTE])
        assert "selected" in (await browser.reply(browser.summarize(2)))["evidence"]
        assert (await browser.reply(browser.ask("find_passages", tab=2, method="default")))["passages"]
        assert words_read("selected") == {"heron": 1}
        assert slow not in browser.replies
        browser.released.set()
        assert (await browser.reply(slow))["type"] != "error"

    play(scenario)


@each_slow_work
@pytest.mark.parametrize(
    "message", [{"type": "cancel"}, {"type": "close", "tab": 1}, page_message(SMALL, revision="r2")]
)
def test_unwanted_large_work_is_cut_short_and_told_so(play, start, message):
    async def scenario(browser):
        slow = start(browser)
        await browser.until(browser.is_held.is_set)
        browser.send(**message, request=slow)
        assert (await browser.reply(slow))["code"] == "cancelled"

    play(scenario)


def test_a_page_that_is_crowded_out_and_sent_again_keeps_its_request(play, monkeypatch):
    monkeypatch.setattr(tabs, "MAX_TABS", 1)

    async def scenario(browser):
        slow = start_ranking(browser)
        browser.send(**page_message(SMALL, 2))
        browser.send(**page_message(LARGE))
        browser.released.set()
        assert (await browser.reply(slow))["picks"]

    play(scenario)


def test_the_reading_of_a_large_page_is_saved_though_its_tab_closes_unparsed(play):
    async def scenario(browser):
        start_parsing(browser)
        browser.select_first_word(LARGE, 1)
        browser.send(type="close", tab=1)

    play(scenario)
    assert words_read("selected") == {"walrus": 1}


def test_a_summary_passes_the_profile_page_but_not_a_forget(play):
    async def scenario(browser):
        browser.hold_up(Explorer, "overview")
        view = browser.ask("get_profile")
        await browser.until(browser.is_held.is_set)
        browser.select_first_word(SMALL, 1)
        assert "selected" in (await browser.reply(browser.summarize(1)))["evidence"]
        forgetting, summary = browser.ask("forget", target={"scope": "all"}), browser.summarize(1)
        browser.send(type="cancel", request=forgetting)
        browser.send(type="cancel", request=view)
        assert (await browser.reply(summary))["evidence"] == []
        assert (browser.replies[view]["code"], browser.replies[forgetting]["pages"]) == ("cancelled", 1)

    play(scenario)


def test_a_forget_takes_the_reading_that_was_still_being_added_up(play):
    async def scenario(browser):
        browser.hold_up(saver, "Visit")
        browser.select_first_word(LARGE, 1)
        forgetting = browser.ask("forget", target={"scope": "site", "name": "example.org"})
        await browser.until(browser.is_held.is_set)
        browser.released.set()
        assert (await browser.reply(forgetting))["pages"] == 1

    play(scenario)
    assert words_read("selected") == {}


def test_a_slow_first_save_does_not_undo_what_another_program_forgot(play):
    async def scenario(browser):
        browser.hold_up(saver, "Visit", lambda document: len(document.text) > MAX_MEDIUM_CHARS)
        browser.select_first_word(LARGE, 1)
        browser.select_first_word(SMALL, 2)
        await browser.reply(browser.summarize(2))
        await browser.until(browser.is_held.is_set)
        browser.select_first_word(SMALL, 3)
        await browser.reply(
            browser.summarize(3)
        )  # by its save, the large page's visit is known to have begun
        forget(profile, Target("all"))

    with closing(Profile()) as profile:
        read_without_camera(profile, "Otters float.")
        play(scenario)
    assert words_read("selected") == {}


def test_a_brief_lock_loses_none_of_many_pages(play, tmp_path):
    async def scenario(browser):
        with closing(sqlite3.connect(tmp_path / "profile.sqlite", isolation_level=None)) as db:
            db.execute("BEGIN IMMEDIATE")
            for tab in range(40):
                browser.select_first_word(SMALL, tab)
            assert "locked" in (await browser.reply(browser.summarize(39)))["warning"]

    with closing(Profile()) as profile:
        read_without_camera(profile, "Otters float.")
    play(scenario)
    assert words_read("selected") == {"heron": 40}


@pytest.mark.slow
def test_a_flood_of_work_stops_the_reading_of_messages_until_some_ends(play):
    async def scenario(browser):
        start_linking(browser)
        await browser.connection.wait_for_room()
        for _ in range(jobs.MAX_JOBS):
            browser.ask("find_passages", tab=1, method="default")
        room = asyncio.create_task(browser.connection.wait_for_room())
        await browser.until(browser.is_held.is_set)
        assert not room.done()
        browser.send(type="close", tab=1)
        await room

    play(scenario)


def test_pipelined_requests_see_what_came_before_and_are_answered_before_the_host_exits(tmp_path):
    start = len(SMALL[0]) + 2
    rating = {"revision": "r1", "start": start, "end": start + len(SMALL[1]), "rating": 1}
    messages = [
        page_message(TOWN_NEWS[:3], 2),
        {"type": "selected", "tab": 2, "span": [0, 40], "copied": True},
        page_message(SMALL),
        {"type": "summarize", "id": "after reading"},
        {"type": "rate", "id": "rate", **rating},
        {"type": "summarize", "id": "after rating", "same_evidence": True},
        {"type": "forget", "id": "forget", "target": {"scope": "all"}},
        {"type": "get_profile", "id": "profile"},
        {"type": "summarize", "id": "after forgetting", "same_evidence": True},
        {"type": "close"},
    ]
    with Host(tmp_path) as host:
        for number, message in enumerate(messages):
            host.send({"tab": 1, **SUMMARY, **message, "id": number})
        assert host.finish() == 0
        replies = [reply for _ in range(7) if (reply := host.receive())["type"] != "profile_changed"]
    after = {messages[reply["id"]]["id"]: reply for reply in replies}
    assert after["after reading"]["evidence"] == ["selected"]
    assert [pick["text"] for pick in after["after rating"]["picks"] if pick["liked"]] == [SMALL[1]]
    assert (after["forget"]["pages"], after["profile"]["overview"]["pages"]) == (2, 0)
    assert after["after forgetting"]["evidence"] == []


def test_bold_spans_and_the_thread_flag_reach_the_tab():
    page = page_message(["😀 Otters float."], strong=[[3, 9]], is_thread=True)
    tab = tabs.Tab(decode_request(json.dumps(page).encode()))
    assert ([tab.text[start:end] for start, end in tab.document.strong], tab.is_thread) == (["Otters"], True)
