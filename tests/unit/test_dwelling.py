"""A paragraph that was clearly dwelt on gives a personal pick, through a usual webcam too."""

import numpy as np
import pytest

from dwellmark.attention.boxes import Boxes
from dwellmark.attention.dwell import TrackerError
from dwellmark.attention.pace import expected_ms
from dwellmark.attention.visit import Visit
from dwellmark.history.summarizer import Summarizer
from dwellmark.summary.article import Article
from support.articles import FIRST_TEXTS, TOWN_NEWS
from support.summaries import document_of

ASIDE = " ".join(FIRST_TEXTS["music"] + FIRST_TEXTS["stars"])
DOCUMENT = document_of([" ".join(TOWN_NEWS[:4]), " ".join(TOWN_NEWS[4:]), ASIDE, *FIRST_TEXTS["baking"]])
EXPECTED = expected_ms(DOCUMENT)
WORDS = np.arange(len(EXPECTED))
FIRST = len(" ".join(TOWN_NEWS).split())
IN_ASIDE = (WORDS >= FIRST) & (FIRST + len(ASIDE.split()) > WORDS)
BOXES = Boxes(WORDS, 30.0 + 60 * (WORDS % 11), 28.0 * (WORDS // 11), 50.0 + 0 * WORDS, 20.0 + 0 * WORDS)


def personal_picks(error, ms_by_word, seed=0):
    ends = np.cumsum(ms_by_word)
    times = np.arange(0, ends[-1], 66.0)
    looked_at = np.searchsorted(ends, times)
    random = np.random.default_rng(seed)
    points = np.column_stack((BOXES.x[looked_at], BOXES.y[looked_at])) + random.normal(0, 30, 2)
    visit = Visit(DOCUMENT)
    visit.add_gaze(BOXES, np.column_stack((times, random.normal(points, error.scatter))), error)
    summary = Summarizer().analyse_with(Article(DOCUMENT), visit.readings()).key_points()
    return [pick.text for pick in summary.picks if pick.is_personal and pick.reason.kind == "dwelt"]


@pytest.mark.parametrize("error", [TrackerError(30, 30, 30), TrackerError()], ids=["good", "usual"])
def test_a_long_look_adds_a_pick_and_even_reading_does_not(error):
    for seed in range(3):
        (pick,) = personal_picks(error, EXPECTED * np.where(IN_ASIDE, 3, 1), seed)
        assert pick in ASIDE
        assert personal_picks(error, EXPECTED, seed) == []


def test_a_tracker_that_cannot_tell_paragraphs_apart_adds_nothing():
    assert personal_picks(TrackerError(300, 300, 200), EXPECTED * np.where(IN_ASIDE, 3, 1)) == []
