"""The host's answer to what is typed in the panel's box."""

import pytest

from dwellmark.history import asking
from dwellmark.host.handlers import questions
from dwellmark.profile.store import Profile
from dwellmark.semantics import ms_marco
from support.articles import TOWN_NEWS
from support.connected import Connected, player
from support.host import page_message
from support.manual import ABOUT_RETENTION, MAC_COMMAND, MAC_SENTENCE, RETENTION, UNANSWERED, manual

PAGE = ["Otters 🦦🦦 float on their backs.", *TOWN_NEWS, RETENTION]


class Asker(Connected):
    def __init__(self, monkeypatch):
        super().__init__(monkeypatch)
        self.send(**page_message(PAGE))

    def type_in(self, text, tab=1):
        return self.ask("ask", tab=tab, text=text)

    async def answer(self, text, tab=1):
        return await self.reply(self.type_in(text, tab))


@pytest.fixture
def play(models, tmp_path, monkeypatch):
    return player(Asker, tmp_path, monkeypatch)


def test_an_answer_is_in_the_browsers_offsets_and_reads_no_profile(play, monkeypatch):
    monkeypatch.setattr(Profile, "exists", lambda _: pytest.fail("the profile was looked for"))

    async def scenario(asker):
        reply = await asker.answer(ABOUT_RETENTION)
        assert (reply["type"], reply["revision"], reply["found"]) == ("answered", "r1", True)
        best, units = reply["candidates"][0], page_message(PAGE)["text"].encode("utf-16-le")
        line = best["lines"][best["best"]]
        assert units[2 * line["start"] : 2 * line["end"]].decode("utf-16-le") == line["text"] == RETENTION
        assert line["block"] == len(PAGE) - 1

    play(scenario)


def test_a_candidate_is_in_reading_order_under_its_heading(play):
    document = manual()
    blocks = [{"start": block.start, "end": block.end, "kind": block.kind} for block in document.blocks]

    async def scenario(asker):
        asker.send(**page_message([], 2, text=document.text, blocks=blocks, title=document.title))
        best = (await asker.answer("How do I install it on a Mac?", 2))["candidates"][0]
        lines = [(line["kind"], line["text"]) for line in best["lines"]]
        assert lines.index(("paragraph", MAC_SENTENCE)) + 1 == lines.index(("code", MAC_COMMAND))
        assert (await asker.answer(ABOUT_RETENTION, 2))["candidates"][0]["heading"] == "Restoring"
        under_title = (await asker.answer("Where did its authors begin it?", 2))["candidates"][0]
        assert "Ghent" in under_title["lines"][under_title["best"]]["text"] and under_title["heading"] == ""

    play(scenario)


def test_only_a_real_question_loads_the_reranker(play, monkeypatch):
    asked_for = []
    monkeypatch.setattr(asking, "reranker_in_use", lambda _, lang: asked_for.append(lang))

    async def scenario(asker):
        assert (await asker.answer("deleted files"))["type"] == "topic"
        assert (await asker.answer(""))["type"] == "topic"
        assert (await asker.answer("?"))["code"] == "bad_input"
        assert (await asker.answer("why " * 200))["code"] == "too_large"
        assert (await asker.answer(ABOUT_RETENTION, tab=9))["code"] == "unknown_tab"
        assert asked_for == []
        assert (await asker.answer(ABOUT_RETENTION))["found"] and asked_for == ["en"]

    play(scenario)


def test_the_reply_says_what_stood_in_the_way(play, tmp_path, monkeypatch):
    async def scenario(asker):
        reply = await asker.answer(UNANSWERED)
        assert not reply["found"] and reply["candidates"] and not reply.keys() & {"page_language", "warning"}
        assert (await asker.answer("谁赢得了世界杯？"))["page_language"] == "en"
        (damaged := tmp_path / "model.onnx").write_text("cut short")
        monkeypatch.setattr(ms_marco, "model_path", lambda: damaged)
        reply = await asker.answer(ABOUT_RETENTION)
        assert reply["found"] and "dwellmark install" in reply["warning"]

    play(scenario)


@pytest.mark.parametrize("newer", [ABOUT_RETENTION, "a topic"])
def test_newer_text_replaces_the_question_of_its_own_tab_only(play, newer):
    async def scenario(asker):
        asker.hold_up(questions, "ask", lambda article, question, models: question == UNANSWERED)
        asker.send(**page_message(PAGE, 2))
        older, elsewhere = asker.type_in(UNANSWERED), asker.type_in(ABOUT_RETENTION, 2)
        await asker.until(asker.is_held.is_set)
        assert (await asker.answer(newer))["type"] != "error"
        assert (await asker.reply(older))["code"] == "cancelled"
        assert (await asker.reply(elsewhere))["found"]

    play(scenario)


def test_an_answer_does_not_wait_for_a_save(play):
    async def scenario(asker):
        asker.hold_up(Profile, "append")
        asker.send(type="selected", tab=1, span=[0, 6], copied=False)
        saved = asker.ask("get_retention")
        await asker.until(asker.is_held.is_set)
        assert (await asker.answer(ABOUT_RETENTION))["found"] and saved not in asker.replies

    play(scenario)
