"""Which pages are encoded before a press. The test says when the seconds of reading have passed."""

import asyncio
import json
from types import SimpleNamespace

import pytest

from dwellmark.host.reading import ahead
from dwellmark.host.transport.connection import Connection
from dwellmark.semantics.encoder import Encoder
from support.articles import TOWN_NEWS
from support.host import CAMERA_OFF, HELLO, now_ms, page_message
from support.summaries import ASIDE, MAIN_POINT

PAGES = {1: TOWN_NEWS, 2: [MAIN_POINT, ASIDE]}


class Browser:
    def __init__(self, monkeypatch):
        self.encoded, self.waits, self._replies = [], [], asyncio.Queue()
        self._has_been_read, encode = asyncio.Event(), Encoder.encode_batch
        self.connection = Connection(lambda body: self._replies.put_nowait(json.loads(body)))

        async def wait(seconds):
            self.waits.append(seconds)
            self._waiting.append(asyncio.current_task())
            await self._has_been_read.wait()

        self._waiting = []
        monkeypatch.setattr(ahead, "asyncio", SimpleNamespace(sleep=wait))
        monkeypatch.setattr(
            Encoder, "encode_batch", lambda own, batch: self.encoded.extend(batch) or encode(own, batch)
        )

    def send(self, **message):
        self.connection.receive(json.dumps(message).encode())

    async def ask(self, kind, **fields):
        self.send(type=kind, id=1, **fields)
        reply = await self._replies.get()
        assert reply["type"] != "error", reply
        return reply

    async def show(self, tab):
        self.send(type="snapshot", tab=tab, t=now_ms(), visible=[[0, 50]], words=[], painted=[])
        await self.ask("find_passages", tab=tab, method="paper")  # waits until it is parsed
        await self.ask("get_retention")

    async def read_on(self):
        self._has_been_read.set()
        await asyncio.gather(*self._waiting, return_exceptions=True)

    def encoded_of(self, tab):
        return sorted(text for text in self.encoded if text in PAGES[tab])


@pytest.fixture
def play(new_profile, monkeypatch):
    async def run(scenario, record):
        browser = Browser(monkeypatch)
        try:
            async with asyncio.timeout(60):
                await browser.ask("hello", protocol=HELLO["protocol"], version=HELLO["version"])
                browser.send(**CAMERA_OFF)
                for tab, paragraphs in PAGES.items():
                    browser.send(**page_message(paragraphs, tab, record=record))
                await scenario(browser)
        finally:
            await browser.connection.close()

    return lambda scenario, record=True: asyncio.run(run(scenario, record))


def test_only_the_page_on_screen_is_encoded_and_a_press_encodes_none_of_it_again(play):
    async def scenario(browser):
        await browser.show(1)
        await browser.show(1)  # scrolling does not start the wait again
        assert browser.encoded_of(1) == []
        (seconds,) = browser.waits
        assert 1 <= seconds < 5
        await browser.read_on()
        assert (browser.encoded_of(1), browser.encoded_of(2)) == (sorted(PAGES[1]), [])
        await browser.show(1)
        assert (await browser.ask("summarize", tab=1, ratio=0.3, unit="sentence", method="default"))["picks"]
        assert browser.encoded_of(1) == sorted(PAGES[1])

    play(scenario)


@pytest.mark.parametrize("how", ["away", "close", "another tab"])
def test_a_page_that_is_left_at_once_is_not_encoded(play, how):
    async def scenario(browser):
        await browser.show(1)
        assert browser.waits
        if how == "another tab":
            await browser.show(2)
        else:
            browser.send(type=how, tab=1, t=now_ms())
        await browser.read_on()
        assert browser.encoded_of(1) == []

    play(scenario)


def test_a_page_that_is_come_back_to_is_encoded(play):
    async def scenario(browser):
        for tab in (1, 2, 1):
            await browser.show(tab)
        await browser.read_on()
        assert (browser.encoded_of(1), browser.encoded_of(2)) == (sorted(PAGES[1]), [])

    play(scenario)


def test_a_page_that_is_not_recorded_is_not_encoded(play):
    async def scenario(browser):
        await browser.show(1)
        await browser.read_on()
        assert browser.encoded_of(1) == []

    play(scenario, record=False)
