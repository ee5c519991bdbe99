"""Simulated readers scroll through pages of several shapes, and each paragraph gets its state."""

import json
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

from dwellmark.attention.boxes import Boxes
from dwellmark.attention.coverage import coverage, seconds_spent
from dwellmark.attention.dwell import TrackerError
from dwellmark.attention.pace import expected_ms
from dwellmark.attention.reading import COUNT, MS, SENTENCE_COLUMNS, WORD_COLUMNS, Reading
from dwellmark.attention.reading_line import ReadingLine
from dwellmark.attention.visit import Visit
from dwellmark.cli.summarize import app
from dwellmark.summary.stored_points import is_really_read
from dwellmark.text.document import Block, make_document

SENTENCE = "Several fishermen walked slowly along the river towards their boats."  # ten words
WORD_MS = 250  # 240 words a minute
SCREEN = 300  # words


def page(*parts):
    """A part is a paragraph's number of sentences, or a kind of block and its text."""
    text, blocks = "", []
    for part in parts:
        kind, more = ("paragraph", " ".join([SENTENCE] * part)) if isinstance(part, int) else part
        blocks.append(Block(len(text), len(text) + len(more), kind))
        text += more + "\n\n"
    return make_document(text, lang="en", blocks=blocks)


ARTICLE = page(*[6] * 25)
SHAPES = {
    "article": ARTICLE,
    "short paragraphs": page(*[1] * 90),
    "one screen": page(5, 5, 5),
    "long": page(*[8] * 100),
    "one block": page(150),
    "guide": page(
        *[("heading", "Boats"), 5, *[("item", "Two oars")] * 4, ("paragraph", "* * *"), 3] * 8,
        ("code", "launch(boat, river)\n" * 30),
        4,
    ),
}


def show(visit, first, last, ms, **more):
    words = np.arange(len(visit.document.words))
    visit.add_visible((first <= words) & (words < last), ms, **more)


def scroll(visit, step=30, word_ms=WORD_MS, line=0.4, first=0, last=None, **more):
    """Reads `step` words at a time, having brought the first of them to this far down the screen."""
    count = len(visit.document.words)
    for word in range(first, last or count, step):
        top = max(0, min(word - line * SCREEN, count - SCREEN))
        show(visit, top, top + SCREEN, min(step, (last or count) - word) * word_ms, **more)
    return visit


def states(visit):
    return coverage(visit.document, visit.readings()).states


def look(visit, first, last, error=None):
    """Gaze that reads these words at the usual pace, with the whole page on screen."""
    words = np.arange(len(visit.document.words))
    boxes = Boxes(words, 30.0 + 60 * (words % 10), 28.0 * (words // 10), 50.0 + 0 * words, 20.0 + 0 * words)
    times = np.arange(0, (last - first) * WORD_MS, 125)
    at = first + times // WORD_MS
    visit.add_gaze(
        boxes, np.column_stack((times, boxes.x[at], boxes.y[at])), error or TrackerError(30, 30, 30)
    )
    return visit


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("step", "line"), [(30, 0.4), (30, 0.1), (30, 0.8), (150, 0.2), (270, 0.05)])
def test_someone_who_reads_at_240_words_a_minute_has_read_it_all(shape, step, line):
    visit = scroll(Visit(SHAPES[shape]), step, line=line)
    found = coverage(visit.document, visit.readings())
    assert found.is_through
    assert "skipped" not in found.states
    # Whoever reads along the very top scrolls the first screen away sooner than the model expects.
    assert found.share_read >= (0.85 if line == 0.1 else 1)


@pytest.mark.parametrize(("word_ms", "state"), [(250, "read"), (120, "skimmed"), (30, "skipped")])
def test_the_pace_of_scrolling_decides(word_ms, state):
    assert set(states(scroll(Visit(ARTICLE), word_ms=word_ms))[30:120]) == {state}


def test_text_that_flew_past_is_skipped_until_another_visit_reads_it():
    first = scroll(scroll(Visit(ARTICLE), last=450), word_ms=5, first=450, last=1050)
    scroll(first, first=1050)
    found = coverage(ARTICLE, first.readings())
    assert found.is_through
    assert set(found.states[:30] + found.states[120:]) == {"read"}
    assert set(found.states[66:90]) == {"skipped"}
    second = scroll(Visit(ARTICLE), first=390, last=1110)
    assert coverage(ARTICLE, first.readings() + second.readings()).share_read == 1


def test_being_through_takes_both_ends_and_a_while():
    for visit in (
        scroll(Visit(ARTICLE), last=700),
        scroll(Visit(ARTICLE), first=900),
        scroll(Visit(ARTICLE), word_ms=8),
    ):
        assert not coverage(ARTICLE, visit.readings()).is_through


def test_a_screen_left_open_and_a_stay_among_the_comments_read_only_what_they_show():
    visit = Visit(ARTICLE)
    show(visit, 0, SCREEN, 3_600_000)
    show(visit, 1490, 1500, 600_000)
    assert states(visit) == ["read"] * 30 + ["skipped"] * 120


def test_a_glance_at_a_page_that_fits_the_screen_goes_to_its_top():
    visit = Visit(page(*[6] * 5))
    show(visit, 0, SCREEN, 20_000)
    assert (states(visit)[6], states(visit)[-1]) == ("skimmed", "skipped")


def test_two_columns_are_read_though_each_screen_shows_half_of_both():
    visit = Visit(page(*[6] * 10))
    is_upper = np.arange(600) % 300 < 150
    for shown in (is_upper, ~is_upper) * 2:
        visit.add_visible(shown, 150 * WORD_MS)
    assert set(states(visit)) == {"read"}


def test_highlights_are_read_like_any_other_text():
    assert set(states(scroll(Visit(ARTICLE), painted=np.arange(1500) % 200 < 120))) == {"read"}


def test_the_line_shares_out_all_the_time_however_it_is_cut_up():
    random, usual = np.random.default_rng(0), expected_ms(ARTICLE)
    whole, in_pieces = ReadingLine(ARTICLE, usual), ReadingLine(ARTICLE, usual)
    for _ in range(40):
        shown = np.abs(np.arange(1500) - random.integers(1500)) <= random.integers(200)
        ms = 10 ** random.uniform(0, 6)
        shares = whole.share(shown, ms)
        assert shares.sum() == pytest.approx(ms, rel=1e-3)
        assert sum(in_pieces.share(shown, ms / 3) for _ in range(3)) == pytest.approx(shares, rel=0.01, abs=5)


def test_gaze_tells_which_part_of_a_screen_was_read_unless_the_tracker_is_bad():
    def read_the_end(error):
        visit = look(Visit(page(*[6] * 5)), 180, 300, error)
        show(visit, 0, SCREEN, 120 * WORD_MS, watch="gazed")
        return states(visit)[::6]

    good, bad = read_the_end(TrackerError(30, 30, 30)), read_the_end(TrackerError(300, 400, 200))
    assert (good[1], good[3]) == ("skipped", "read")
    assert bad[1] == "skimmed"
    assert bad[3] != "read"


@pytest.mark.parametrize("watch", ["gazed", "missed", None])
def test_gaze_alone_never_makes_a_paragraph_skipped(watch):
    visit = look(Visit(page(*[6] * 5)), 0, 60)
    if watch:
        show(visit, 0, SCREEN, SCREEN * WORD_MS, watch=watch)
    assert "skipped" not in states(visit)
    assert states(visit)[-1] == "skimmed"


def test_a_short_look_with_the_camera_is_not_taken_for_gaze_alone():
    visit = look(Visit(page(*[6] * 5)), 80, 110)
    show(visit, 0, SCREEN, 30 * WORD_MS, watch="gazed")
    assert states(visit)[-1] == "skipped"


def test_an_empty_chair_leaves_nothing():
    assert scroll(Visit(ARTICLE), watch="missed").readings() == []


def test_reading_with_the_camera_counts_once():
    visit = look(Visit(page(*[6] * 5)), 0, SCREEN)
    show(visit, 0, SCREEN, SCREEN * WORD_MS, watch="gazed")
    readings = visit.readings()
    river = sum(r.word_values[r.words.index("river")] for r in readings if "river" in r.words)
    assert [reading.kind for reading in readings] == ["gaze", "visible"]
    assert river[COUNT] == pytest.approx(30, rel=0.02)
    assert river[MS] == pytest.approx(30 * WORD_MS, rel=0.2)
    assert seconds_spent(30, readings).sum() == pytest.approx(75, rel=0.05)


def test_readings_that_releases_stored_give_states():
    """They hold equal shares of time, or gaze alone with seconds of rereading beside it."""
    seconds = np.zeros((12, SENTENCE_COLUMNS))
    seconds[:6, 0] = 2.5
    visible = Reading("visible", "en", 1, [], np.zeros((0, WORD_COLUMNS)), list(range(6)), seconds[:6])
    gaze = replace(visible, kind="gaze", sentences=list(range(12)), sentence_values=seconds[:, [0, 0]])
    assert coverage(ARTICLE, [visible]).states[:18:6] == ["read", "skipped", "skipped"]
    assert coverage(ARTICLE, [gaze]).states[:18:6] == ["read", "skimmed", "skipped"]


@pytest.mark.parametrize(
    ("seconds", "words", "is_stored"),
    [(40, 1500, True), (15, 1500, False), (40, 200, False), (130, 400, True)],
)
def test_key_points_are_stored_for_what_was_gone_through_or_long_read(seconds, words, is_stored):
    visit = scroll(Visit(ARTICLE), word_ms=1000 * seconds / words, last=words)
    assert is_really_read(ARTICLE, visit.readings()) == is_stored


def test_summarize_gives_the_states_of_a_record_that_has_a_reading(tmp_path):
    text = page(6, 6).text
    records = [{"text": text, "reading": {"visible": [[0, len(text) // 2, 15_000]]}}, {"text": text}]
    (path := tmp_path / "read.jsonl").write_text("\n".join(map(json.dumps, records)))
    read, unread = map(json.loads, CliRunner().invoke(app, [str(path), "--json"]).stdout.splitlines())
    assert read["attention"] == ["read"] * 6 + ["skipped"] * 6
    assert "attention" not in unread
