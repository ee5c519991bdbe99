"""Questions across the library. The cases are plain ones, which any sound bar lets through or stops."""

import json

import pytest
from typer.testing import CliRunner

from dwellmark.cli.main import app
from dwellmark.history.forgetting import forget
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, edit_note, keep
from dwellmark.library.key_points import store_key_points
from dwellmark.library.removing import remove
from dwellmark.library.search import answering
from dwellmark.library.search.answering import find_answer
from dwellmark.library.search.meaning import encode_waiting
from dwellmark.settings import change_settings
from dwellmark.wire.profile import Target
from support.articles import TOWN_NEWS
from support.host import Host, page_message

HANDS = "Sea otters hold hands while they sleep so that they do not drift apart."
WHY = "Why do sea otters hold hands?"
OTTERS = Source("https://sea.example/otters", "Sea otters", "en")


def add(profile, text, source=OTTERS, start=0, **fields):
    return keep(profile, source, Passage(text, "", "", start, **fields))


def answer_to(profile, question, page=None):
    found = find_answer(profile, question, page)
    return found and found.answer


@pytest.fixture
def profile(new_profile):
    add(new_profile, "Their fur is the densest of any animal.", start=500)
    add(new_profile, "A starter needs flour and patience.", Source("https://oven.example/", "Bread", "en"))
    return new_profile


def test_passages_notes_and_key_points_answer_and_lead_to_their_place(profile, either_model):
    kept = add(profile, HANDS)
    paper = Source("https://canals.example/a.pdf", "Canals", "en", "a" * 64)
    noted = add(profile, "Boats wait at the lower gate.", paper, page=3, note="A mooring permit costs £40.")
    point = "The Hubble telescope was launched in April 1990."
    store_key_points(profile, Source("https://sky.example/", "Space", "en"), ["Stars are far.", point], 1)
    answer = answer_to(profile, WHY)
    assert (answer.kind, answer.text, answer.title, answer.link) == (
        "passage",
        HANDS,
        OTTERS.title,
        kept.link,
    )
    answer = answer_to(profile, "how much does a mooring permit cost")
    assert (answer.kind, answer.text, answer.noted_on) == ("note", noted.note, noted.text)
    assert (answer.link, answer.page, answer.is_pdf) == (f"{paper.url}#page=3", 3, True)
    answer = answer_to(profile, "When was the Hubble telescope launched?")
    assert (answer.kind, answer.text) == ("key_point", point) and "text=The%20Hubble" in answer.link
    for question in (
        "Who won the World Cup in 1998?",
        "How many teeth do sea otters have?",
        "why?",
        "?\ud800",
    ):
        assert answer_to(profile, question) is None, question


def test_with_the_reranker_an_answer_need_not_have_every_word(profile):
    add(profile, HANDS)
    encode_waiting(profile, 60)
    question = "How do sea otters avoid floating apart at night?"
    assert answer_to(profile, question).text == HANDS
    change_settings(use_vectors=False)
    assert answer_to(profile, question) is None


def test_other_languages_are_answered_by_their_words(profile):
    cases = {
        "de": ("Wann wurde der Kölner Dom vollendet?", "Der Kölner Dom wurde 1880 vollendet."),
        "zh": ("大熊猫吃什么？", "大熊猫主要吃竹子。"),
    }
    for lang, (_, text) in cases.items():
        add(profile, text, Source(f"https://{lang}.example/", "", lang))
    for question, text in cases.values():
        answer = answer_to(profile, question)
        assert (answer.text, answer.is_likely) == (text, False)
    assert answer_to(profile, "Wie viele Stufen hat der Kölner Dom?") is None


def test_a_long_passage_of_a_much_kept_book_gives_the_sentences_that_answer(profile):
    change_settings(use_vectors=False)
    filler = " ".join(TOWN_NEWS)[:900].rpartition(". ")[0]
    for number in range(50):
        add(profile, f"{filler}. Sea chart {number}.", start=1000 * (number + 1))
    add(profile, f"{filler}. {HANDS} {filler}.", start=99_000)
    answer = answer_to(profile, WHY)
    assert HANDS in answer.text and len(answer.text) < len(filler)
    assert f"text={answer.text.split()[0]}%20" in answer.link


def test_a_note_that_only_asks_is_no_answer(profile, either_model):
    add(profile, "Kelp grows fast.", note=WHY)
    assert answer_to(profile, WHY) is None


@pytest.mark.parametrize("how", ["removed", "site", "word"])
def test_what_goes_while_it_is_judged_is_not_quoted(profile, monkeypatch, how):
    kept, judge = add(profile, HANDS), answering.verdict_on

    def judge_and_lose(*arguments, **options):
        best = judge(*arguments, **options)
        assert best.piece.text == HANDS
        if how == "removed":
            remove(profile, kept.uuid)
        else:
            forget(profile, Target(how, name={"site": "sea.example", "word": "drift"}[how]))
        return best

    monkeypatch.setattr(answering, "verdict_on", judge_and_lose)
    assert answer_to(profile, WHY) is None


def test_an_edited_note_answers_no_more(profile):
    kept = add(profile, "Kelp grows fast.", note=HANDS)
    assert answer_to(profile, WHY).kind == "note"
    edit_note(profile, kept.uuid, "Tell Ann.", None)
    assert answer_to(profile, WHY) is None


def test_a_question_about_a_page_is_not_answered_about_something_else(profile):
    text = "To install it on a Mac, run brew install ffmpeg."
    add(profile, text, Source("https://video.example/", "FFmpeg for beginners", "en"))
    question = "How do I install it on a Mac?"
    assert answer_to(profile, question).text == text
    assert answer_to(profile, question, Source("https://a.example/", "Pandoc for beginners")) is None
    assert (
        answer_to(profile, question, Source("https://a.example/", "Cutting clips with FFmpeg")).text == text
    )


@pytest.mark.parametrize(
    ("query", "sought"),
    [
        ("the otters of the sea", ["otters", "sea"]),
        ("What do otters eat?", ["otters", "eat"]),
        ("they", ["they"]),
    ],
)
def test_a_search_names_the_words_worth_marking(profile, query, sought):
    add(profile, HANDS)
    with Host(profile.path.parent) as host:
        assert host.ask("search_library", query=query)["sought"] == sought


def test_the_host_looks_in_the_library_when_asked_and_the_page_has_no_answer(profile):
    add(profile, HANDS)
    with Host(profile.path.parent) as host:
        found = host.ask("search_library", query=WHY)
        assert (found["is_question"], found["answer"]["text"]) == (True, HANDS)
        assert not {"is_question", "answer"} & set(host.ask("search_library", query="otters hold hands"))
        host.send(page_message(TOWN_NEWS))
        host.send(page_message(TOWN_NEWS, tab=2, url=f"{OTTERS.url}?utm_source=mail", record=False))
        host.send(page_message([*TOWN_NEWS, HANDS], tab=3))
        assert host.ask("ask", tab=1, text=WHY, library=True)["library"] == found["answer"]
        assert "library" not in host.ask("ask", tab=1, text=WHY)
        for tab in (2, 3):
            reply = host.ask("ask", tab=tab, text=WHY, library=True)
            assert reply["found"] == (tab == 3) and "library" not in reply


def test_the_command_prints_the_answer_first_or_says_that_there_is_none(profile):
    kept = add(profile, HANDS)

    def search(*arguments):
        return CliRunner().invoke(app, ["search", *arguments])

    assert search(WHY).stdout.splitlines() == [f"Likely answer:  “{HANDS}”  Sea otters  {kept.link}"]
    first = json.loads(search(WHY, "--json").stdout.splitlines()[0])
    assert (first["url"], first["answer"]["text"], first["passages"][0]["uuid"]) == (
        OTTERS.url,
        HANDS,
        kept.uuid,
    )
    assert search("Who won the World Cup?").stderr == "Nothing in your library seems to answer that.\n"
