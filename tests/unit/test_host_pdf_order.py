"""What passes a PDF that is being read, what stops it, and what the host holds. Reading is held up."""

import base64
import gc
import os
import weakref
from pathlib import Path

import pytest

from dwellmark.host.handlers import pdfs, ranker
from dwellmark.inputs.pdf_process import parent
from support.articles import TOWN_NEWS
from support.connected import Connected, player
from support.host import page_message
from support.pdf_files import make_pdf
from support.pdf_process import CRASHES, HANGS, faulty_command, pdf_processes

PAGE = [(40, 700 - 40 * row, 10, text) for row, text in enumerate(TOWN_NEWS)]
PAPER, BOOK = make_pdf([PAGE]), make_pdf([PAGE, [], []])


class Reader(Connected):
    """`start_book` is held up after its first page, until it is released."""

    def __init__(self, monkeypatch):
        super().__init__(monkeypatch)
        self._gate = Path(os.environ["DWELLMARK_HOME"], "gate")
        monkeypatch.setattr(parent, "COMMAND", faulty_command(self._gate))
        monkeypatch.setattr(pdfs, "PROGRESS_EVERY_S", 0)

    def release(self):
        self._gate.touch()

    def part(self, data, tab, offset=0):
        reply = self.replies.get(
            self.ask("pdf_part", tab=tab, offset=offset, data=base64.b64encode(data).decode())
        )
        return reply.get("code", reply["type"])

    def read(self, data, tab, **fields):
        assert self.part(data, tab) == "done"
        return self.ask("read_pdf", tab=tab, **fields)

    def progress(self):
        return [(m["tab"], m["read"], m["pages"]) for m in self.messages if m["type"] == "pdf_progress"]

    async def start_book(self):
        request = self.read(BOOK, -1, password=HANGS)
        await self.until(self.progress)
        return request


@pytest.fixture
def play(tmp_path, monkeypatch):
    yield player(Reader, tmp_path, monkeypatch)
    for process in pdf_processes():  # those of a test that failed
        process.kill()


def test_a_paper_and_a_page_pass_books(play):
    async def scenario(reader):
        books = [await reader.start_book(), reader.read(BOOK, -2, password=HANGS)]
        assert (await reader.reply(reader.read(PAPER, -3)))["type"] == "pdf_text"
        reader.send(**page_message(TOWN_NEWS))
        summary = reader.ask("summarize", tab=1, ratio=0.3, unit="sentence", method="default")
        assert (await reader.reply(summary))["picks"]
        assert not any(map(reader.replies.get, books))
        reader.release()
        for book in books:
            assert len((await reader.reply(book))["words"]) == 3
        assert not pdf_processes()

    play(scenario)


def test_a_crash_is_reported_and_a_file_that_waited_for_its_turn_is_read(play, monkeypatch):
    monkeypatch.setattr(pdfs, "MAX_PDFS_AT_ONCE", 1)

    async def scenario(reader):
        bad, good = reader.read(BOOK, -1, password=CRASHES), reader.read(PAPER, -2)
        assert len(pdf_processes()) == 1
        assert "crashed" in (await reader.reply(bad))["message"]
        assert (await reader.reply(good))["type"] == "pdf_text"

    play(scenario)


@pytest.mark.parametrize(
    "message",
    [{"type": "cancel"}, {"type": "close"}, {"type": "pdf_part", "id": 99, "offset": 0, "data": ""}],
    ids=lambda message: message["type"],
)
def test_a_reading_is_stopped_and_the_tab_can_begin_again(play, message):
    async def scenario(reader):
        book = await reader.start_book()
        (process,) = pdf_processes()
        reader.send(**message, tab=-1, request=book)
        assert (await reader.reply(book))["code"] == "cancelled"
        await reader.until(lambda: not process.is_running())
        assert (await reader.reply(reader.read(PAPER, -1)))["type"] == "pdf_text"

    play(scenario)


def test_a_stray_part_or_a_second_request_does_not_harm_a_reading(play):
    async def scenario(reader):
        book = await reader.start_book()
        assert reader.part(b"more", -1, len(BOOK)) == "bad_input"
        assert (await reader.reply(reader.ask("read_pdf", tab=-1)))["code"] == "bad_input"
        reader.release()
        assert (await reader.reply(book))["type"] == "pdf_text"

    play(scenario)


@pytest.mark.parametrize(("every_s", "reported"), [(0, 3), (3600, 0)])
def test_progress_comes_in_order_and_no_oftener_than_it_may(play, monkeypatch, every_s, reported):
    async def scenario(reader):
        monkeypatch.setattr(pdfs, "PROGRESS_EVERY_S", every_s)
        await reader.reply(reader.read(BOOK, -1))
        assert reader.progress() == [(-1, page + 1, reported) for page in range(reported)]
        assert reader.messages[-1]["type"] == "pdf_text"

    play(scenario)


def test_one_file_and_all_files_together_are_bounded(play, monkeypatch):
    most = len(BOOK)
    monkeypatch.setattr(pdfs, "MAX_PDF_BYTES", most)
    monkeypatch.setattr(pdfs, "MAX_HELD_PDF_BYTES", 2 * most)

    async def scenario(reader):
        assert (reader.part(BOOK, -2), reader.part(b"x", -2, most)) == ("done", "too_large")
        book = await reader.start_book()
        assert (reader.part(BOOK, -2), reader.part(b"x", -3)) == ("done", "too_large")
        reader.release()
        await reader.reply(book)
        assert reader.part(BOOK, -3) == "done"

    play(scenario)


def test_an_abandoned_file_is_dropped_but_not_one_that_is_being_read(play, monkeypatch):
    monkeypatch.setattr(pdfs, "MAX_PART_GAP_S", 0.01)

    async def scenario(reader):
        book = await reader.start_book()
        reader.part(PAPER[:9], -2)
        await reader.until(lambda: -2 not in reader.connection._services._pdfs._files)
        assert reader.part(PAPER[9:], -2, 9) == "bad_input"
        assert len(pdf_processes()) == 1
        reader.release()
        assert (await reader.reply(book))["type"] == "pdf_text"

    play(scenario)


def test_the_ranking_is_loaded_once_from_the_first_part_on(play, monkeypatch):
    loaded = []
    monkeypatch.setattr(ranker.Ranker, "load", lambda _, lang: loaded.append(lang))

    async def scenario(reader):
        reader.part(PAPER, -1)
        await reader.until(lambda: loaded)
        await reader.reply(reader.read(PAPER, -2))
        assert loaded == ["en"]

    play(scenario)


@pytest.mark.parametrize("ending", ["refused", "cancelled"])
def test_a_reading_that_ends_badly_is_freed_without_the_garbage_collector(play, monkeypatch, ending):
    """An idle host may not collect for hours, and the reading holds the file and its password."""

    async def scenario(reader):
        reader.part(PAPER, -1)
        held = weakref.ref(reader.connection._services._pdfs._files[-1].process)
        request = reader.ask("read_pdf", tab=-1, password=HANGS if ending == "cancelled" else CRASHES)
        if ending == "cancelled":
            await reader.until(reader.progress)
            reader.send(type="cancel", request=request)
        await reader.until(lambda: held() is None)

    gc.disable()
    try:
        play(scenario)
    finally:
        gc.enable()
