import numpy as np

from dwellmark.summary.keywords.phrases import find_keywords, recurring_runs, select_keywords
from dwellmark.summary.terms import Terms
from dwellmark.text.document import make_document

TEXT = (
    "Meanwhile the sourdough starter allows a slow rise, says Marta. Feed the sourdough starter on "
    "Tuesday. Meanwhile rye flour allows the baker's hands a rest, says Marta. Order rye flour on Tuesday "
    "at mill.com or bake.com. A sourdough starter allows you a choice of rye flour. The baker's oven is "
    "hot, and the oven is old. "
)


def best(document, count):
    units, scores = find_keywords(Terms(document))
    return [document.text[units[i].start : units[i].end] for i in select_keywords(units, scores, count)]


def test_phrases_come_first_and_filler_last():
    keywords = best(make_document(TEXT), 5)
    assert set(keywords[:2]) == {"sourdough starter", "rye flour"}
    assert set(keywords[2:4]) == {"baker", "oven"}
    assert keywords[4] not in ("Meanwhile", "com", "Tuesday", "allows", "says Marta")


def test_what_the_author_made_stand_out_ranks_higher():
    text = "An otter is here. A heron is there. So is an otter, and so is a heron."
    for word in ("otter", "heron"):
        start = text.index(word)
        assert best(make_document(text, title=f"On the {word}"), 1) == [word]
        assert best(make_document(text, strong=[(start, start + 5)]), 1) == [word]


def test_any_candidate_can_be_raised_to_the_top_as_by_a_rating():
    terms = Terms(make_document(TEXT))
    units, scores = find_keywords(terms)
    assert [unit.lemmas for unit in units] == [unit.lemmas for unit in recurring_runs(terms)]
    for index in range(len(units)):
        assert select_keywords(units, scores + 2 * (np.arange(len(units)) == index), 3)[0] == index


def test_a_text_of_stop_words_has_none():
    assert best(make_document("It is what it is."), 12) == []
