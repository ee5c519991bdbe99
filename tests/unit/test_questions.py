"""Questions about a document. The tests check kinds and order, never scores, so that a refit breaks none."""

import shutil
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dwellmark import paths
from dwellmark.answers.asking import Models, ask
from dwellmark.answers.candidates import candidates
from dwellmark.answers.last_layer import tuned_odds
from dwellmark.answers.question import is_question
from dwellmark.errors import DwellmarkError
from dwellmark.history.asking import models_for
from dwellmark.inputs.blocks import Piece, join_pieces
from dwellmark.semantics import ms_marco
from dwellmark.settings import change_settings
from dwellmark.summary.article import Article
from dwellmark.wire.limits import MAX_QUERY_CHARS
from support.articles import TOWN_NEWS
from support.manual import (
    ABOUT_RETENTION,
    MAC_COMMAND,
    MAC_SENTENCE,
    RETENTION,
    TABLE_HEADER,
    TEAM_ROW,
    UNANSWERED,
    manual,
)
from support.summaries import document_of

pytestmark = pytest.mark.usefixtures("new_profile")

GERMAN = [
    "Die Stadtbibliothek wurde im Jahr 1911 gegründet und steht seither am Marktplatz.",
    "Im Lesesaal gibt es Zeitungen aus vielen Ländern und einige ruhige Arbeitsplätze.",
    "Ein Ausweis für Erwachsene kostet zwanzig Euro im Jahr.",
    "Für Kinder wird an jedem Samstag eine Geschichte vorgelesen.",
    "Das Dach soll im kommenden Sommer erneuert werden.",
]
CHINESE = [
    "这座图书馆建于一九一一年，位于市中心的广场旁边。",
    "阅览室里有许多国家的报纸和安静的座位。",
    "成人借书证的费用是每年二十元。",
    "每个星期六都有老师给孩子们讲故事。",
    "屋顶将在明年夏天重新修理。",
]


@pytest.fixture(params=["reranker", "encoder", "no model"])
def english(request):
    """The models with which each of the three networks has the last word."""
    models, warning = models_for("en")
    assert all(models) and not warning
    return {"reranker": models, "encoder": models._replace(reranker=None), "no model": Models()}[
        request.param
    ]


def texts(document, passage):
    return [document.text[start:end] for start, end in passage.shown]


def best_passage(document, question, models):
    return texts(document, ask(Article(document), question, models).candidates[0])


def test_the_answer_comes_first_under_its_heading(english):
    document = manual()
    answers = ask(Article(document), ABOUT_RETENTION, english)
    assert answers.found and not answers.is_foreign and len(answers.candidates) == 3
    assert texts(document, answers.candidates[0])[0] == RETENTION
    assert document.text[slice(*answers.candidates[0].heading)] == "Restoring"


def test_a_command_comes_with_its_sentence(english):
    assert {MAC_SENTENCE, MAC_COMMAND} <= set(
        best_passage(manual(), "How do I install it on a Mac?", english)
    )


def test_a_list_is_given_whole_and_an_unlikely_paragraph_before_it_is_not():
    firms = [f"- Firm {name} builds its landers in a large works near the old harbour" for name in "ABCDEFG"]
    document = document_of([TOWN_NEWS[0], "Fourteen firms may now bid.", "The new ones are:", *firms])
    layout = Article(document).layout
    scores = np.array([-3, 0, -1, *[-2] * len(firms)], float)
    assert sorted(candidates(layout, scores)[0].shown) == list(map(tuple, layout.spans[1:].tolist()))


def test_a_table_row_comes_with_its_header(english):
    lines = best_passage(manual(), "What is the price of the Team plan?", english)
    assert {TEAM_ROW, TABLE_HEADER} <= set(lines)


def test_without_an_answer_the_closest_passages_are_offered_as_such(english):
    answers = ask(Article(manual()), UNANSWERED, english)
    assert not answers.found and not answers.is_foreign and answers.candidates


@pytest.mark.parametrize(
    "question", ["Wer hat die Weltmeisterschaft im Fußball gewonnen?", "谁赢得了世界杯？"]
)
def test_a_question_in_another_language_is_told_apart(english, question):
    answers = ask(Article(manual()), question, english)
    assert answers.is_foreign and not answers.found


def test_the_last_section_of_a_very_long_document_is_searched(english):
    sections = [
        line
        for number in range(400)
        for line in (f"# Meeting {number}", *(f"In week {number}: {news}" for news in TOWN_NEWS))
    ]
    document = document_of([*sections, "# Restoring", RETENTION])
    assert len(document.words) > 40_000
    assert RETENTION in best_passage(document, ABOUT_RETENTION, english)


@pytest.mark.parametrize(
    ("lang", "lines", "question"),
    [("de", GERMAN, "Was kostet ein Ausweis für Erwachsene?"), ("zh", CHINESE, "成人借书证的费用是多少？")],
)
def test_other_languages_need_no_model(lang, lines, question):
    assert models_for(lang) == (Models(), None)
    document = document_of(lines, lang=lang)
    answers = ask(Article(document), question, Models())
    assert answers.found and texts(document, answers.candidates[0])[0] == lines[2]


def test_earlier_questions_change_neither_an_answer_nor_the_key_points():
    models, _ = models_for("en")
    fresh, used = Article(manual()), Article(manual())
    ask(used, UNANSWERED, models)
    assert (
        ask(used, ABOUT_RETENTION, models).candidates[0] == ask(fresh, ABOUT_RETENTION, models).candidates[0]
    )
    unasked = Article(manual())
    assert (used.encoding(models.encoder).judged == unasked.encoding(models.encoder).judged).all()


def test_the_converted_reranker_tells_an_answer_from_a_text_on_the_same_subject():
    lines = [
        "Deleted files go to the archive.",
        RETENTION,
        "The bridge opens in ninety days.",
        "",
        "word " * 900,
    ]
    relevance = models_for("en")[0].reranker.judge(ABOUT_RETENTION, lines).odds
    assert relevance[1] > relevance[0] > max(relevance[2:])


def test_the_tuned_layer_tells_them_apart_too():
    lines = ["Deleted files go to the archive.", RETENTION, "The bridge opens in ninety days."]
    assert tuned_odds(models_for("en")[0].reranker.judge(ABOUT_RETENTION, lines).states).argmax() == 1


def test_with_vectors_off_no_model_is_used():
    change_settings(use_vectors=False)
    assert models_for("en") == (Models(), None)


def test_a_missing_reranker_is_done_without_and_a_damaged_one_is_named(tmp_path, monkeypatch):
    sound, copy = ms_marco.model_path(), tmp_path / "reranker" / "model.onnx"
    monkeypatch.setattr(ms_marco, "model_path", lambda: copy)
    models, warning = models_for("en")
    assert models.encoder and not models.reranker and not warning

    shutil.copytree(sound.parent, copy.parent)
    with copy.open("r+b") as file:
        file.seek(1_000_000)
        file.write(b"damage")
    models, warning = models_for("en")
    assert models.encoder and not models.reranker
    assert "reranker" in warning and "dwellmark install" in warning

    shutil.copyfile(sound, copy)
    models, warning = models_for("en")
    assert models.reranker and not warning


def test_damaged_settings_are_named_and_the_defaults_used():
    (paths.private_dir(paths.home_dir()) / "settings.json").write_text("{")
    models, warning = models_for("en")
    assert all(models) and "settings" in warning


@pytest.mark.parametrize(
    ("question", "cause"),
    [("", "empty"), (" \n", "empty"), ("???", "empty"), ("why " * MAX_QUERY_CHARS, "at most")],
)
def test_an_unusable_question_is_refused_with_the_cause(question, cause):
    with pytest.raises(DwellmarkError, match=cause):
        ask(Article(manual()), question, Models())


QUESTIONS = [
    "can cats eat cheese",
    "will prices go up",
    "How do I install it on a Mac?",
    "how do i install it on a mac",
    "how to install on a mac",
    "HOW MUCH DOES IT COST",
    "what's the price",
    "what’s the catch",
    "whats the sample size",
    "  why did it fail ",
    "is it free",
    "does it work offline",
    "doesn't it need a licence",
    "can I use it at work",
    "price?",
    "in which year was it founded",
    "so who pays for it",
    "wie viel kostet das",
    "combien ça coûte",
    "¿cuánto cuesta",
    "сколько это стоит",
    "费用是多少",
    "料金はいくらですか",
]
TOPICS = [
    "",
    "   ",
    "and ",
    "pricing",
    "side effects",
    "installation on a Mac",
    "how to",
    "WHO guidelines on sugar",
    "Will Smith filmography",
    "can opener reviews",
    "whale songs and migration",
    "island nations and tourism",
    "know-how in the industry",
    "https://example.org/search?q=otters",
    "Kosten und Gebühren",
    "图书馆的费用",
    "料金プラン",
]


def test_questions_are_told_from_topics_as_people_type_them():
    assert [text for text in QUESTIONS if not is_question(text)] == []
    assert [text for text in TOPICS if is_question(text)] == []


WORDS = [
    "the",
    "Otters",
    "swim",
    "cost",
    "12",
    "€",
    "it",
    "is",
    "费用",
    "🦦",
    "e\u0301",
    "\0",
    "|",
    ":",
    ".",
    "?",
    "\n",
]
phrases = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), min_size=1, max_size=25).map(" ".join)
KINDS = ["paragraph", "heading", "item", "quote", "caption", "code", "table", "reference"]
pieces = st.builds(Piece, phrases.filter(str.strip), st.sampled_from(KINDS), st.just(()), st.integers(0, 3))


@given(st.text(max_size=40) | phrases)
def test_any_text_is_a_question_or_a_topic(text):
    assert is_question(text) in (True, False)
    assert is_question(f"{text}?")


def test_passages_of_any_document_lie_in_it_and_differ(english):
    @settings(max_examples=30)
    @given(
        st.lists(pieces, min_size=1, max_size=10), phrases.filter(lambda text: any(map(str.isalnum, text)))
    )
    def check(pieces, question):
        document = join_pieces(pieces, lang="en")
        answers = ask(Article(document), question, english)
        assert len(answers.candidates) <= 3 and bool(answers.candidates) == bool(document.sentences)
        assert answers.candidates or not answers.found
        for shown, heading in answers.candidates:
            spans = sorted([*shown, heading] if heading else shown)
            assert all(0 <= start < end <= len(document.text) for start, end in spans)
            assert all(one[1] <= other[0] for one, other in combinations(spans, 2))
        for earlier, later in combinations(answers.candidates, 2):
            assert later.shown[0] not in earlier.shown

    check()
