from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dwellmark.library.links import passage_link

URL = "https://example.org/a?b=1"


def directives(text, **neighbours):
    found = passage_link(URL, text, **neighbours).partition("#:~:text=")[2].split("&text=")
    return [[unquote(term) for term in each.split(",") if term] for each in found]


def terms(text, **neighbours):
    """Of the first directive, less its prefix and suffix."""
    return [
        term for term in directives(text, **neighbours)[0] if "-" not in (term[0], term[-1]) or not neighbours
    ]


def test_a_short_passage_is_quoted_whole_and_escaped():
    assert passage_link(URL, "R&D, well-run") == f"{URL}#:~:text=R%26D%2C%20well%2Drun"


def test_a_long_passage_is_named_by_whole_words_at_its_ends():
    assert terms(" ".join(f"word{n}" for n in range(100))) == [
        "word0 word1 word2 word3 word4 word5",
        "word95 word96 word97 word98 word99",
    ]


def test_a_word_that_the_passage_cuts_is_completed():
    assert terms("or told residents as", before="The may", after="ked why") == ["mayor told residents asked"]
    assert terms("t go, I don", before="We can’", after="'t") == ["can’t go, I don't"]
    assert terms("told them.", before="The mayor ", after="Next") == ["told them."]
    assert terms("分句", before="字" * 32, after="字" * 32) == ["分句"]


def test_a_clause_stands_in_where_the_page_may_have_a_note_mark():
    text = "They float, and hold hands while they sleep. Nobody taught them."
    assert directives(text) == [[text], ["and hold hands while they sleep."]]
    assert directives("Reeds filter water well in shallow ponds.")[1:] == [
        ["Reeds filter water"],
        ["in shallow ponds."],
    ]
    assert directives("They hold hands.") == [["They hold hands."]]


def test_neighbours_tell_repeats_apart_and_outlast_a_rewording():
    assert directives("Do not wade in.", before="hes on their arms. ", after="\n\nIn the second ye") == [
        ["on their arms.-", "Do not wade in.", "-In the second"],
        ["on their arms.-", "Do not wade in."],
        ["Do not wade in.", "-In the second"],
        ["Do not wade in."],
        ["on their arms.-", "Do"],
        ["in.", "-In the second"],
    ]


def test_a_neighbour_stays_within_one_block_and_stops_at_a_formula():
    assert directives("Wade.", before="end.\n\nThe pond\n\n", after=" So \ufffc is")[0] == [
        "The pond-",
        "Wade.",
        "-So",
    ]
    assert directives("Wade.", before="so \ufffc ", after=" Unfini") == [["Wade."]]


def test_the_end_does_not_occur_earlier():
    refrain = "and so the long day wore on and on."
    assert terms(f"{'It began to rain. ' * 3}First {refrain} Then {refrain}")[1] == f"Then {refrain}"


@pytest.mark.parametrize(
    "gap", ["\n\n", " \ufffc ", " 👍 ", " ❤️ ", " 10⁶ ", " 10⁻¹² ", " 2^k ", " T_(max) ", r" $x^2$ "]
)
def test_no_end_crosses_a_paragraph_or_formula(gap):
    assert terms(f"We let{gap}be small") == ["We let", "be small"]


def test_unspaced_text_is_cut_at_punctuation():
    start, end = terms("".join(f"这是第{n}个分句，" for n in range(30)))
    assert start.endswith("，") and end.startswith("这是")


def test_addresses():
    assert passage_link("file:///c/a b.pdf#page=1", "x", 3) == "file:///c/a%20b.pdf#page=3"
    assert passage_link("https://a.org/#/post:~:text=old", "new") == "https://a.org/#/post:~:text=new"
    assert passage_link(URL, "\ufffc") == URL
    for url in ("", "javascript:alert(1)", "data:text/html,x", "notes.txt", "https://", "file:///chosen.pdf"):
        assert passage_link(url, "x") == ""


@settings(derandomize=True, max_examples=200)
@given(st.text("ab ,-&\n\ufffc字。", max_size=400))
def test_the_terms_are_in_the_text_in_order(text):
    rest = " ".join(text.split())
    for term in terms(text):
        assert term in rest
        rest = rest.partition(term)[2]
