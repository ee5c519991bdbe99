"""Simulated readers: a known time on each word, seen through a tracker with a known error."""

import numpy as np
import pytest

from dwellmark.attention.boxes import Boxes
from dwellmark.attention.dwell import TrackerError
from dwellmark.attention.pace import expected_ms
from dwellmark.attention.reading import AMOUNT, ATTENTION, COUNT, LEAN, MS
from dwellmark.attention.visit import Visit
from dwellmark.summary.article import Article
from dwellmark.summary.personal.page_gaze import page_gaze
from dwellmark.text.document import make_document
from support.host import Host, now_ms, page_message
from support.readings import words_read

SUBJECTS = ["baker", "sailor", "farmer", "doctor", "painter", "miner", "judge", "pilot", "poet", "tailor"]
REST = "walked slowly along the river and watched several boats drift past the old stone bridge at dusk"
SENTENCES = [f"The {subject} {REST}." for subject in SUBJECTS]
DOCUMENT = make_document("\n\n".join(" ".join(SENTENCES[i : i + 2]) for i in range(0, 10, 2)), lang="en")
EXPECTED = expected_ms(DOCUMENT)
WORDS = np.arange(len(EXPECTED))
SENTENCE_OF = WORDS // (len(WORDS) // len(SUBJECTS))
BOXES = Boxes(WORDS, 30.0 + 60 * (WORDS % 11), 28.0 * (WORDS // 11), 50.0 + 0 * WORDS, 20.0 + 0 * WORDS)
IN_ORDER = range(len(SUBJECTS))
GOOD = TrackerError(30, 30, 30)


def gaze_on_page(readings):
    return page_gaze(Article(DOCUMENT).sentence_seconds, DOCUMENT.sentence_blocks, readings)


def gaze(sentences=IN_ORDER, slow=None, offset=(0, 0)):
    words = np.concatenate([WORDS[sentence == SENTENCE_OF] for sentence in sentences])
    ends = np.cumsum(EXPECTED[words] * np.where(SENTENCE_OF[words] == slow, 2, 1))
    times = np.arange(0, ends[-1], 66.0)
    looked_at = words[np.searchsorted(ends, times)]
    points = np.column_stack((BOXES.x[looked_at], BOXES.y[looked_at])) + offset
    return np.column_stack((times, np.random.default_rng(0).normal(points, 30)))


def read(samples, error=GOOD, painted=None):
    visit = Visit(DOCUMENT)
    visit.add_gaze(BOXES, samples, error, painted)
    (reading,) = visit.readings()
    return reading


def of_sentence(reading, sentence, column):
    return reading.word_values[reading.words.index(SUBJECTS[sentence]), column]


@pytest.mark.parametrize("offset", [(0, 0), (40, 60), (-40, -60)])
def test_lingering_is_found_through_an_offset_of_two_lines(offset):
    reading = read(gaze(slow=4, offset=offset), TrackerError(40, 50, 30))
    assert np.argmax([of_sentence(reading, sentence, LEAN) for sentence in IN_ORDER]) == 4
    assert gaze_on_page([reading]).score.argmax() == 4
    assert min(of_sentence(reading, sentence, COUNT) for sentence in IN_ORDER) > 0.8


def test_gaze_that_arrives_in_batches_gives_what_a_replay_gives():
    samples, visit = gaze(slow=4, offset=(20, 40)), Visit(DOCUMENT)
    for batch in np.array_split(samples, 17):
        visit.add_gaze(BOXES, batch, GOOD)
        (live,) = visit.readings()
    assert live.sentence_values[:, AMOUNT] == pytest.approx(read(samples).sentence_values[:, AMOUNT], rel=0.1)


def test_the_reader_is_followed_across_a_scroll():
    samples, visit = gaze(slow=7), Visit(DOCUMENT)
    before, after = np.array_split(samples, 2)
    lower = Boxes(*(column[66:] for column in BOXES))
    visit.add_gaze(Boxes(*(column[:132] for column in BOXES)), before, GOOD)
    visit.add_gaze(lower._replace(y=lower.y - 168), after - (0, 0, 168), GOOD)
    assert gaze_on_page(visit.readings()).score.argmax() == 7


def test_the_only_passage_read_stands_out_unless_the_tracker_is_bad():
    score = gaze_on_page([read(gaze([6, 7]))]).score
    assert score[6:8].min() > 2.5
    assert np.delete(score, [6, 7]).max() < 0.5
    bad = gaze_on_page([read(gaze([6, 7]), TrackerError(300, 300, 200))])
    assert np.abs(bad.score).max() < 0.1


def test_a_poor_visit_does_not_drown_a_good_one():
    good, poor = read(gaze(slow=4)), read(gaze([8, 9] * 5), TrackerError(300, 300, 200))
    assert gaze_on_page([good, poor]).score == pytest.approx(gaze_on_page([good]).score, abs=0.2)


def test_gaze_beside_the_text_reads_nothing():
    reading = read(gaze(offset=(1500, 0)))
    assert not reading.word_values[:, COUNT].any()
    assert np.abs(gaze_on_page([reading]).score).max() < 0.01


@pytest.mark.parametrize("sentences", [[0, 1, 2, 3, 4, 5, 6, 7, 4, 8, 9], [0, 1, 2, 3, 5, 6, 7, 8, 9]])
def test_a_highlight_is_neither_lingered_on_nor_skipped(sentences):
    samples = gaze(sentences, slow=4)
    plain, painted = read(samples), read(samples, painted=SENTENCE_OF == 4)
    assert abs(gaze_on_page([plain]).score[4]) > 0.5
    assert gaze_on_page([painted]).score[4] == pytest.approx(0, abs=0.05)
    assert of_sentence(painted, 4, COUNT) == pytest.approx(int(4 in sentences), abs=0.1)
    assert of_sentence(painted, 4, MS) <= EXPECTED[SENTENCE_OF == 4][1]
    assert of_sentence(painted, 4, LEAN) == 0
    assert painted.word_values[:, ATTENTION] == pytest.approx(plain.word_values[:, ATTENTION])


@pytest.mark.parametrize("pace", [0.3, 1, 1.7])
def test_painted_words_on_screen_are_read_like_those_around_them(pace):
    plain, painted = Visit(DOCUMENT), Visit(DOCUMENT)
    plain.add_visible(WORDS >= 0, pace * EXPECTED.sum())
    painted.add_visible(WORDS >= 0, pace * EXPECTED.sum(), painted=SENTENCE_OF == 4)
    counts = [visit.readings()[0].word_values[:, COUNT] for visit in (plain, painted)]
    assert counts[0] == pytest.approx(counts[1])


def test_a_highlight_that_fills_the_screen_is_read_but_not_lingered_on():
    visit = Visit(DOCUMENT)
    visit.add_visible(SENTENCE_OF == 4, 60_000, painted=SENTENCE_OF == 4)
    (reading,) = visit.readings()
    assert of_sentence(reading, 4, COUNT) == 1
    assert of_sentence(reading, 4, MS) == pytest.approx(EXPECTED[SENTENCE_OF == 4][1])


def test_words_in_code_are_not_learned():
    blocks = [block._replace(kind="code") if i == 0 else block for i, block in enumerate(DOCUMENT.blocks)]
    visit = Visit(make_document(DOCUMENT.text, blocks=blocks))
    visit.add_gaze(BOXES, gaze(slow=1), GOOD)
    visit.add_visible(WORDS >= 0, EXPECTED.sum())
    visit.add_selection(WORDS >= 0, copied=True)
    gazed, visible, selected = visit.readings()
    assert set(SUBJECTS) - set(selected.words) == set(SUBJECTS[:2])
    assert set(SUBJECTS[:2]).isdisjoint(visible.words)
    assert [of_sentence(gazed, 1, column) for column in (COUNT, MS, LEAN)] == [0, 0, 0]
    assert of_sentence(gazed, 1, ATTENTION) > 0


def test_a_screen_left_open_counts_once():
    visit = Visit(DOCUMENT)
    visit.add_visible(WORDS >= 0, 3_600_000)
    (reading,) = visit.readings()
    assert of_sentence(reading, 3, COUNT) == 1
    assert reading.sentence_values[:, AMOUNT].sum() < 3 * EXPECTED.sum() / 1000


@pytest.mark.parametrize(("ms_per_word", "is_read"), [(250, True), (25, False)])
def test_steady_scrolling_counts_only_at_a_reading_pace(ms_per_word, is_read):
    visit = Visit(DOCUMENT)
    for top in WORDS:
        visit.add_visible((top <= WORDS) & (top + 40 > WORDS), ms_per_word)
    assert any(SUBJECTS[5] in reading.words for reading in visit.readings()) == is_read


def test_the_host_learns_what_a_snapshot_calls_painted(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    with Host(tmp_path) as host:
        host.send(page_message(["Otters float.", "Herons stand."]))
        shown = {"visible": [[0, 28]], "words": [], "painted": [[15, 28]]}
        host.send({"type": "snapshot", "tab": 1, "t": now_ms() - 3000, **shown})
        assert host.finish() == 0
    assert words_read() == {"otter": 1, "float": 1, "heron": 1, "stand": 1}
