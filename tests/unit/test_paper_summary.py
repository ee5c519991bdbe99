"""Xu, Jiang and Lau's equations, on examples small enough to check by hand."""

import math

import numpy as np
import pytest

from dwellmark.attention.boxes import Boxes
from dwellmark.attention.history import History
from dwellmark.attention.kernel import kernel_attention
from dwellmark.attention.reading import ATTENTION, Reading
from dwellmark.attention.replay import replay
from dwellmark.summary.analysis import Analysis
from dwellmark.summary.article import Article
from dwellmark.summary.paper import mead
from dwellmark.summary.paper import method as paper
from dwellmark.summary.personal.interests import Interests
from dwellmark.summary.personal.lexicon import Lexicon
from dwellmark.summary.personal.scores import User
from dwellmark.summary.personal.taste import Taste
from dwellmark.summary.terms import Terms
from dwellmark.text.document import make_document
from dwellmark.wire.record import RecordReading
from support.readings import table_of


def history_of(attention):
    words = sorted(attention)
    values = np.zeros((len(words), 4))
    values[:, ATTENTION] = [attention[word] for word in words]
    return History().including([Reading("gaze", "en", 1, words, values, [], np.zeros((0, 2)))])


def summarize(text, attention, ratio, kappa=1, unit="sentence"):
    user = User(Interests(history_of(attention), Lexicon("en", None)), Taste(), [], 0.5)
    return Analysis(Article(make_document(text)), None, user).summarize(ratio, kappa, unit, "paper")


def test_equation_1_is_a_gaussian_of_the_distance_to_each_centre():
    boxes = Boxes(
        np.arange(3), np.array([0.0, 40, 0]), np.array([0.0, 0, 40]), np.full(3, 40), np.full(3, 20)
    )
    attention = kernel_attention(boxes, np.array([[0.0, 0]]), sigma_x=40, sigma_y=20)
    assert attention == pytest.approx([1, math.exp(-0.5), math.exp(-2)])


def test_equation_1_sums_samples_and_occurrences_and_leaves_unshown_words_unspecified():
    document = make_document("cat the cat dog bird")
    words = [[0, 3, 0, 0, 40, 20], [4, 7, 40, 0, 40, 20], [8, 11, 80, 0, 40, 20], [12, 15, 0, 900, 40, 20]]
    (reading,) = replay(document, RecordReading(words=words, gaze=[[0, 20, 10], [50, 20, 10]]))
    attention = dict(zip(reading.words, reading.word_values[:, ATTENTION], strict=True))
    assert attention == pytest.approx({"cat": 2 * (1 + math.exp(-2)), "dog": 0})


def test_equations_2_and_3_weigh_neighbours_above_the_threshold():
    predicted = paper.predict_attention(
        np.array([[10, 4, 1000], [5, 5, 5]]), np.array([[0.8, 0.2, 0.1], [0.1, 0, -1]])
    )
    assert predicted == pytest.approx([(10 * 0.8 + 4 * 0.2) / (0.8 + 0.2), 0])


def test_an_unseen_word_takes_its_ten_nearest_known_words(tmp_path):
    near = {f"near{i}": (0.8, 0.6) for i in range(10)}
    table = table_of(tmp_path / "table", {"new": (1, 0), "eleventh": (0.6, 0.8), **near})
    history = history_of({"eleventh": 1000} | dict.fromkeys(near, 3))
    attention, sampled = paper.word_attention(["new", "eleventh", "absent"], history, table)
    assert attention == pytest.approx([3, 1000, 0])
    assert sampled.tolist() == [False, True, False]


def test_equation_4_counts_distinct_words_and_discounts_predictions():
    terms = Terms(make_document("The cat and the cat saw a dog. A dog."))
    assert terms.lemmas == ["cat", "see", "dog"]
    weighted = paper.weighted_attention(np.array([5, 1, 10]), np.array([True, True, False]))
    assert paper.sentence_attention(terms, weighted) == pytest.approx([5 + 1 + 6, 6])


@pytest.mark.parametrize(("kappa", "expected"), [(1, [8, 2, 5]), (0.5, [8, 6, 5]), (0, [8, 10, 5])])
def test_equations_5_and_6_raise_meads_picks(kappa, expected):
    assert (
        paper.calibrated_attention(np.array([8, 2, 5]), np.array([False, True, False]), kappa).tolist()
        == expected
    )


def test_kappa_0_is_mead_even_where_its_pick_had_no_attention():
    assert paper.rank(np.array([8.0, 0]), np.array([1.0, 2]), 1, kappa=0)[1] == [1]


def test_with_no_attention_meads_picks_are_returned():
    assert paper.rank(np.zeros(3), np.array([1.0, 3, 2]), 2, kappa=1)[1] == [1, 2]


def test_meads_features():
    terms = Terms(make_document("Cat dog. Cat cat fish. Bird."))
    cat, dog, fish, bird = terms.idf
    sums = np.array([3 * cat + dog, 3 * cat + fish, bird])
    assert mead.centroid(terms) == pytest.approx(sums / sums.max())
    assert mead.position(4).tolist() == [1, 0.75, 0.5, 0.25]
    assert mead.first_sentence_overlap(terms).tolist() == [1, 1, 0]


def test_mead_drops_short_sentences_and_repeats():
    long = "The harbour master closed the port before the storm arrived"
    other = "Fishermen tied their boats to the quay and went home early."
    scores = mead.mead_scores(Terms(make_document(f"{long}. Storm warning. {long} today. {other}")))
    assert (scores > 0).tolist() == [True, False, False, True]


TEXT = "Cats purr. Dogs bark.\n\nBirds sing. Solar panels hum.\n\nSolar panels age."
ATTENTION_BY_WORD = {"cat": 5, "dog": 1, "bird": 4, "solar": 2, "panel": 1.5}


@pytest.mark.parametrize(("ratio", "selected"), [(0.01, [0]), (0.4, [0, 2]), (1, [0, 1, 2, 3, 4])])
def test_the_compression_ratio_keeps_the_top_share(ratio, selected):
    assert summarize(TEXT, ATTENTION_BY_WORD, ratio).selected == selected


def test_a_paragraph_sums_its_sentences():
    summary = summarize(TEXT, ATTENTION_BY_WORD, 0.3, unit="paragraph")
    assert [pick.text for pick in summary.picks] == ["Birds sing. Solar panels hum."]
    assert summary.selected == [2, 3]


def test_keywords_include_phrases_that_recur():
    picks = summarize(TEXT, ATTENTION_BY_WORD, 1 / 3, unit="keyword").picks
    assert [pick.text for pick in picks] == ["Cats", "Birds", "Solar panels"]
