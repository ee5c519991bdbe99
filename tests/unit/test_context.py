"""The earlier text that comes with a pick which cannot stand alone."""

import pytest

from dwellmark.settings import change_settings
from support.summaries import document_of, summarize

OPENING = "The harbour was rebuilt after the storm of last winter."
MASON = "Ada Brandt has mended sea walls for thirty years."
REASONS = "The wall failed for two reasons."
QUESTION = "Why did you choose granite for the new wall?"
ANSWER = "Granite outlasts concrete in salt water by a century."
LEAD_IN = "Every mason carries the same tools:"


@pytest.fixture(autouse=True)
def without_the_encoder(new_profile):
    change_settings(use_vectors=False)


def context_of_last(lines, lang="en"):
    document = document_of(lines, lang=lang)
    return [document.text[start:end] for start, end in summarize(document, 100).picks[-1].context]


@pytest.mark.parametrize(
    ("lines", "context"),
    [
        ([f"{MASON} She says that lime mortar is best."], [MASON]),
        ([MASON, "But her firm will close next spring."], [MASON]),
        (
            [f"{REASONS} First, the footing was shallow. Sand lay under it. Second, the mortar was weak."],
            [REASONS],
        ),
        ([f"* {QUESTION}", ANSWER], [QUESTION]),
        ([f"Q: {QUESTION}", "A: We tried many stones in the yard.", ANSWER], [f"Q: {QUESTION}"]),
        (["* Revetment", "A sloping face of stone that absorbs the force of waves."], ["Revetment"]),
        ([LEAD_IN, "- A trowel with a narrow blade.", "- A mallet made of beech wood."], [LEAD_IN]),
    ],
    ids=["pronoun", "after a conjunction", "series", "question", "marked question", "term", "list"],
)
def test_a_pick_brings_what_it_leans_on(lines, context):
    assert context_of_last([OPENING, *lines]) == context


@pytest.mark.parametrize(
    "lines",
    [
        [f"{MASON} {ANSWER}"],
        [f"{MASON} It is hard to find good granite today."],
        [f"{MASON} This article explains how a wall is built."],
        [f"{MASON} Heavy stones belong at the foot of a wall."],  # starts with the letters of "he"
        [f"{MASON} Second homes line the rebuilt quay."],
        [MASON, "# The money", "They cost the town two million crowns."],
    ],
    ids=["plain", "empty it", "this article", "no pronoun", "no series", "another section"],
)
def test_a_pick_that_stands_alone_brings_nothing(lines):
    assert context_of_last([OPENING, *lines]) == []


def test_the_first_sentence_has_nothing_to_lean_on():
    assert context_of_last(["She says that lime mortar is best."]) == []


@pytest.mark.parametrize(
    ("lang", "first", "second"),
    [
        ("de", "Die Maurerin baut seit dreißig Jahren Deiche.", "Sie hält den Kalk für den besten Mörtel."),
        ("fr", "La maçonne répare les digues depuis trente ans.", "Elle préfère la chaux au ciment."),
        ("zh", "这位石匠修了三十年的海堤。", "她认为石灰是最好的材料。"),
    ],
)
def test_pronouns_of_other_languages(lang, first, second):
    assert context_of_last([first, second], lang) == [first]


def test_a_word_that_points_back_from_inside_a_sentence_brings_the_one_before():
    assert context_of_last([OPENING, f"{MASON} Stone for those walls came by sea."]) == [MASON]
    assert context_of_last([OPENING, f"{MASON} Hard stones such as granite came by sea."]) == []


def test_a_question_is_found_past_a_line_that_names_the_speaker():
    assert QUESTION in context_of_last([OPENING, "Editor:", QUESTION, "Ada:", ANSWER])


def test_a_question_brings_its_answer():
    document = document_of([OPENING, "Editor:", QUESTION, "Ada:", ANSWER])
    (asked,) = (pick for pick in summarize(document, 100).picks if pick.text == QUESTION)
    assert document.text[slice(*asked.context[-1])] == ANSWER
