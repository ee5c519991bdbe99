import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dwellmark.attention.boxes import place_words, words_within
from dwellmark.attention.replay import replay
from dwellmark.attention.timeline import SNAPSHOT_LIFE_MS, Timeline
from dwellmark.text.document import make_document
from dwellmark.wire.record import RecordReading

WORD_SPANS = make_document("well-known fact about tides and the moon").word_spans
spans = st.lists(st.tuples(st.integers(0, 45), st.integers(0, 45)), max_size=6)


def test_words_that_share_a_box_divide_it():
    boxes = place_words(WORD_SPANS, np.array([[11.0, 15, 200, 0, 50, 20], [0, 10, 0, 0, 100, 20]]))
    assert boxes.words.tolist() == [0, 1, 2]
    assert boxes.x.tolist() == [20, 75, 225]
    assert boxes.width.tolist() == [40, 50, 50]


@settings(derandomize=True, deadline=None)
@given(spans)
def test_any_boxes_place_each_word_they_cover_once(reported):
    covered = [i for i, (start, _) in enumerate(WORD_SPANS) if any(a <= start < b for a, b in reported)]
    boxes = place_words(
        WORD_SPANS, np.array([[*span, 0, 0, 9, 9] for span in reported], float).reshape(-1, 6)
    )
    assert boxes.words.tolist() == covered
    assert np.isfinite(boxes.x).all()
    assert np.flatnonzero(words_within(WORD_SPANS, np.array(reported))).tolist() == covered


def test_text_that_flew_past_is_not_read():
    document = make_document("Glaciers carve valleys slowly. Bakers knead dough daily.")
    (reading,) = replay(document, RecordReading(visible=[[0, 30, 1500], [31, 56, 100]]))
    assert reading.words == ["carve", "glacier", "slowly", "valley"]


def test_each_moment_belongs_to_the_snapshot_then_on_screen():
    timeline = Timeline()
    timeline.show("top", 1000)
    timeline.show("bottom", 3000)
    assert list(timeline.take(3500)) == [("top", 1000, 3000), ("bottom", 3000, 3500)]
    timeline.hide(4000)
    assert list(timeline.take(9000)) == [("bottom", 3500, 4000)]
    assert not timeline


def test_a_snapshot_that_is_not_repeated_expires():
    timeline = Timeline()
    timeline.show("page", 0)
    assert list(timeline.take(7 * 3_600_000)) == [("page", 0, SNAPSHOT_LIFE_MS)]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["show", "hide", "take"]), st.integers(0, 40_000))))
def test_no_moment_is_counted_twice(events):
    timeline, taken = Timeline(), []
    for action, t in events:
        if taken and not timeline:  # an empty one starts afresh, as it must after the clock is set back
            t = max(t, taken[-1][1])
        if action == "take":
            taken += [period[1:] for period in timeline.take(t)]
        elif action == "show":
            timeline.show("page", t)
        else:
            timeline.hide(t)
    edges = [edge for period in taken for edge in period]
    assert edges == pytest.approx(sorted(edges))
