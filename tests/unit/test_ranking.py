"""The default method. The tests check order, not figures, so that tuning breaks none."""

from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dwellmark.attention.replay import replay
from dwellmark.history.forgetting import forget
from dwellmark.history.summarizer import Summarizer
from dwellmark.inputs.blocks import Piece, join_pieces
from dwellmark.profile.store import Profile
from dwellmark.profile.writing import Stamp
from dwellmark.settings import change_settings
from dwellmark.text.document import make_document
from dwellmark.wire.profile import Target
from dwellmark.wire.record import RecordReading
from support.articles import FIRST_TEXTS, MIXED_NEWS, SECOND_TEXTS, TOWN_NEWS
from support.host import now_ms
from support.readings import gaze_along, lay_out, read_without_camera

NEWS = make_document("\n\n".join(MIXED_NEWS), url="https://example.org/news")


@pytest.fixture
def profile(models, tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    with closing(Profile()) as opened:
        yield opened


def summary_of(document, ratio=0.3, kappa=None, unit="sentence", profile=None):
    return Summarizer(profile).analyse(document).summarize(ratio, kappa, unit, "default")


def texts(summary):
    return [pick.text for pick in summary.picks]


def favourite(profile):
    scores = summary_of(NEWS, kappa=1, profile=profile).scores
    return max(SECOND_TEXTS, key=lambda topic: scores[MIXED_NEWS.index(SECOND_TEXTS[topic])])


def read_topic(profile, topic, times=1, days_ago=0):
    for number in range(times):
        read_without_camera(
            profile, " ".join(FIRST_TEXTS[topic]), f"https://{topic}.example/{number}", days_ago
        )


@pytest.mark.parametrize("topic", FIRST_TEXTS)
def test_what_was_read_brings_in_its_topic_and_the_reason_names_a_word_of_it(profile, topic):
    generic = summary_of(NEWS, 1, profile=profile).order
    read_topic(profile, topic, times=3)
    sentence = MIXED_NEWS.index(SECOND_TEXTS[topic])
    assert summary_of(NEWS, 1, profile=profile).order.index(sentence) < generic.index(sentence)
    summary = summary_of(NEWS, 0.1, 1, profile=profile)
    assert texts(summary) == [SECOND_TEXTS[topic]]
    reason = summary.picks[0].reason
    assert (reason.kind, reason.exact, reason.source) == ("interest", False, "visible")
    assert reason.word in " ".join(FIRST_TEXTS[topic]).lower()
    assert summary.evidence == ["visible"]
    assert summary_of(NEWS, 1, 0, profile=profile).order == generic


@pytest.mark.parametrize("slow", FIRST_TEXTS)
def test_of_topics_read_equally_often_the_one_lingered_on_wins(profile, slow):
    for number in range(6):
        order = np.roll(list(FIRST_TEXTS), number)
        document = make_document(
            "\n\n".join(" ".join(FIRST_TEXTS[t]) for t in order), url=f"https://a.example/{number}"
        )
        boxes, gaze = lay_out(document.text), []
        for topic, block in zip(order, document.blocks, strict=True):
            own = [box for box in boxes if block.start <= box[0] < block.end]
            start = gaze[-1][0] + 50 if gaze else 0
            gaze += gaze_along(own, 400 if topic == slow else 250, start, scatter=20)
        for reading in replay(document, RecordReading(words=boxes, gaze=gaze, offset=[10, 10], scatter=20)):
            profile.save(document, reading, Stamp(bytes([number] * 16), round(now_ms()), round(now_ms())))
    assert favourite(profile) == slow


def test_old_interests_fade_at_the_rate_set(profile):
    read_topic(profile, "baking", times=4, days_ago=730)
    read_topic(profile, "stars")
    assert favourite(profile) == "stars"
    change_settings(half_life_days=0)
    assert favourite(profile) == "baking"


def test_having_a_page_on_screen_does_not_change_its_own_summary(profile):
    before = summary_of(NEWS, profile=profile)
    read_without_camera(profile, "\n\n".join(MIXED_NEWS[4:6]), NEWS.url)
    assert summary_of(NEWS, profile=profile) == before


def test_a_muted_word_is_neither_scored_nor_given_as_a_reason(profile):
    change_settings(use_vectors=False)
    for number in range(3):
        read_without_camera(profile, "Bagels are boiled. " * 8, f"https://bagels.example/{number}")
    assert summary_of(NEWS, 0.1, 1, profile=profile).picks[0].reason.word == "bagel"
    with profile.transaction(write=True) as db:
        db.execute("UPDATE words SET muted = 1 WHERE text = 'bagel'")
    assert texts(summary_of(NEWS, 0.1, 1, profile=profile)) == texts(summary_of(NEWS, 0.1, 0))


def test_a_near_repeat_is_passed_over():
    echo = TOWN_NEWS[0].replace("met on Monday", "met again on Monday")
    picks = texts(summary_of(make_document(" ".join([TOWN_NEWS[0], echo, *TOWN_NEWS[1:]])), 0.6))
    assert (TOWN_NEWS[0] in picks) != (echo in picks)


@pytest.mark.parametrize("unit", ["sentence", "paragraph"])
def test_only_prose_is_picked_and_fragments_last(unit):
    others = [Piece(TOWN_NEWS[i], kind) for i, kind in enumerate(("heading", "caption", "code", "reference"))]
    document = join_pieces(
        [*others, *(Piece(text, "paragraph") for text in ["Town budget.", *TOWN_NEWS[4:]])]
    )
    assert texts(summary_of(document, 3 / 8, unit=unit)) == TOWN_NEWS[4:]
    assert texts(summary_of(document, 1, unit=unit)) == ["Town budget.", *TOWN_NEWS[4:]]


def test_picks_spread_through_a_long_article_that_starts_strong():
    random = np.random.default_rng(0)
    words = sorted({word.lemma for word in make_document(" ".join(MIXED_NEWS)).words} - {""})
    sentences = [
        f"The {' '.join(random.choice(words, random.integers(8, 14) + 3 * (number < 50)))}."
        for number in range(200)
    ]
    quarters = np.bincount(
        np.array(summary_of(make_document(" ".join(sentences)), 0.1).selected) // 50, minlength=4
    )
    assert quarters.min() >= 2


@settings(max_examples=30)
@given(
    st.lists(st.sampled_from([*MIXED_NEWS, "Yes.", "12.", "—", "\n\n"]), min_size=1, max_size=25),
    st.floats(0.01, 1),
    st.floats(0, 1),
)
def test_the_count_is_exact_and_a_longer_summary_only_adds(parts, ratio, kappa):
    document = make_document(" ".join(parts))
    shorter, longer = (summary_of(document, share, kappa) for share in (ratio / 2, ratio))
    count = len(document.sentences)
    assert len(longer.selected) == min(count, max(1, round(ratio * count)))
    assert set(shorter.selected) <= set(longer.selected)
    assert np.isfinite(longer.scores).all()


def test_a_summarizer_that_has_run_all_along_agrees_with_a_new_one(profile):
    running = Summarizer(profile)
    for change in (*FIRST_TEXTS, "telescope", "baking"):
        if change in FIRST_TEXTS:
            read_topic(profile, change)
        else:
            forget(profile, Target("word", change))
        scores = running.analyse(NEWS).summarize(0.3, 1, "sentence", "default").scores
        assert scores == pytest.approx(summary_of(NEWS, kappa=1, profile=profile).scores, abs=1e-4)
