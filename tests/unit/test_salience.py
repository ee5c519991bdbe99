import json
from collections import Counter
from math import e

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from dwellmark.cli.main import app
from dwellmark.salience.cues import find_cues, longest_cue
from dwellmark.salience.delort import cue_weight, score_sentences, select_top
from dwellmark.salience.methods import find_salience
from dwellmark.text.document import Comment, make_document

STOP = frozenset({"the", "of"})
POST = "Bread 🍞 is simple. A cold oven ruins the crust every time. Rye flour ferments faster than wheat."
QUOTE = Comment("c1", "> A cold oven ruins the crust\nNot with a cast iron pot!", "ann")


def cues_of(sentences, feedback, ngram):
    return find_cues([text.split() for text in sentences], [text.split() for text in feedback], STOP, ngram)


def test_cues_are_shared_runs_up_to_n_that_are_not_all_stop_words():
    cues = cues_of(["end of the road"], ["end of the road", "end"], 2)
    assert set(cues.sentences[0]) == {("end",), ("road",), ("end", "of"), ("the", "road")}


def test_a_cue_does_not_run_from_one_comment_into_the_next():
    assert longest_cue(cues_of(["red fox"], ["red", "fox"], 8)) == 1


@pytest.mark.parametrize(("comment", "size"), [("of the", 0), ("a road", 1), ("an end of the line", 3)])
def test_longest_cue(comment, size):
    assert longest_cue(cues_of(["end of the road"], [comment], 8)) == size


def test_a_cue_weighs_k_times_e_to_its_size():
    assert cue_weight(2, 3) == pytest.approx(40.171, abs=0.001)


def test_a_sentence_scores_the_dot_product_of_its_counts_and_the_weights():
    # The query: red 2e, fox e, "red fox" e^2. The first sentence holds red once and fox twice.
    cues = cues_of(["red fox saw fox", "red hen", "the dog"], ["the red fox", "red"], 2)
    assert score_sentences(cues) == pytest.approx([2 * e + 2 * e + e**2, 2 * e, 0])


texts = st.lists(st.lists(st.sampled_from(["the", "of", "red", "fox", "hen"]), max_size=9), max_size=4)


@settings(derandomize=True, deadline=None)
@given(texts, texts, st.integers(1, 5))
def test_scores_equal_the_formula_over_every_ngram(sentences, feedback, ngram):
    def grams(terms):
        runs = [tuple(terms[i : i + n]) for n in range(1, ngram + 1) for i in range(len(terms) - n + 1)]
        return [run for run in runs if not set(run) <= STOP]

    query = Counter(run for text in feedback for run in grams(text))
    expected = [sum(query[run] * e ** len(run) for run in grams(terms)) for terms in sentences]
    assert score_sentences(find_cues(sentences, feedback, STOP, ngram)) == pytest.approx(expected)


@pytest.mark.parametrize(("top", "selected"), [(1, [1]), (2, [1, 0, 3]), (3, [1, 0, 3]), (9, [1, 0, 3, 4])])
def test_the_top_p_include_ties_and_no_zeros(top, selected):
    assert select_top([2, 5, 0, 2, 1], top) == selected


def test_the_generic_baseline_is_the_document_as_its_own_feedback():
    found = find_salience(make_document("Red fox. Red hen. Dogs."), [QUOTE], "generic", 1, 1)
    assert found.scores == pytest.approx([3 * e, 3 * e, e])
    assert (found.selected, found.links) == ([0, 1], [])


def test_each_comment_links_to_its_own_best_sentence():
    comments = [Comment("a", "rye flour"), Comment("b", "Oven!"), Comment("c", "Thanks")]
    links = find_salience(make_document(POST), comments, "paper").links
    assert links == [("a", 2, pytest.approx(2 * e + e**2)), ("b", 1, pytest.approx(e))]


def test_the_command_takes_feedback_and_prints_no_control_characters(tmp_path):
    (tmp_path / "review.txt").write_text(QUOTE.text)
    command = ["salience", "-", "--feedback", str(tmp_path / "review.txt")]
    result = json.loads(CliRunner().invoke(app, [*command, "--json"], input=POST).stdout)
    assert (result["selected"], len(result["scores"])) == ([1], 3)
    assert [(link["comment"], link["sentence"]) for link in result["links"]] == [("feedback-1", 1)]
    record = json.dumps({"text": POST, "title": "Bread\x1b[2J"})
    assert CliRunner().invoke(app, command, input=record, color=True).stdout == (
        "Bread [2J\n\n1. A cold oven ruins the crust every time.\n"
        "   feedback-1 quoted it: Not with a cast iron pot!\n\n"
    )


def test_the_command_prints_one_quotation_as_one_passage():
    quoted = "A cold oven ruins the crust every time. Rye flour ferments faster than wheat."
    record = json.dumps({"text": POST, "comments": [{"id": "c", "text": f"> {quoted}\nNot in my kitchen."}]})
    printed = CliRunner().invoke(app, ["salience", "-"], input=record).stdout
    assert f"1. {quoted}\n   c quoted it: Not in my kitchen.\n" in printed
    assert printed.count("quoted it") == 1
