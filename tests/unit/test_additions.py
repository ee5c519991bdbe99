"""What a reader gets on top of a stranger's key points, and the reasons given."""

from contextlib import closing

import pytest

from dwellmark.demo.sample_blog import history_file
from dwellmark.history.forgetting import forget
from dwellmark.history.learning import learn
from dwellmark.history.summarizer import Summarizer
from dwellmark.inputs.records import read_records
from dwellmark.inputs.sources import read_input
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.library.search.meaning import encode_waiting
from dwellmark.profile.store import Profile
from dwellmark.summary import selection
from dwellmark.summary.personal.additions import additions
from dwellmark.wire.profile import Target
from support.articles import MIXED_NEWS
from support.host import now_ms
from support.summaries import MAIN_POINT, TREES, by_rank, document_of, learn_selection, rate, summarize

PAGE = document_of(TREES, url="https://trees.example/study")
SHADE = "Households on shaded streets spend a fifth less on air conditioning."
KEPT = "Homes on shady streets pay about twenty percent less for air conditioning."
ELSEWHERE = Source("https://bills.example/summer", "Summer bills", "en")


@pytest.fixture
def profile(models, tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    with closing(Profile()) as opened:
        yield opened


def added(profile, document=PAGE, shown=(MAIN_POINT,)):
    analysis = Summarizer(profile).analyse(document)
    texts = [document.sentence_text(i) for i in range(len(document.sentences))]
    evidence = analysis._article, analysis._encoding, analysis._blend, analysis._user
    return {texts[i]: reason for i, reason in additions(*evidence, [texts.index(text) for text in shown])}


def keep_text(profile, source, text, note=""):
    keep(profile, source, Passage(text, "", "", 0, note=note))
    encode_waiting(profile, 60)


def test_an_empty_or_unrelated_history_adds_nothing(profile):
    assert added(profile) == {}
    learn(read_records(history_file("stargazer")))
    keep_text(profile, ELSEWHERE, "Rye flour wakes a sluggish starter faster than white flour does.")
    assert added(profile) == {}


def test_a_sentence_like_a_kept_passage_quotes_it_until_that_is_forgotten(profile):
    keep_text(profile, ELSEWHERE, KEPT)
    reason = added(profile)[SHADE]
    assert (reason.kind, reason.passage, reason.title) == ("kept", KEPT, "Summer bills")
    assert SHADE not in added(profile, shown=[SHADE])
    forget(profile, Target("site", "bills.example"))
    assert added(profile) == {}


def test_neither_a_note_nor_a_passage_of_this_page_is_quoted(profile):
    keep_text(profile, ELSEWHERE, "Jupiter has four bright moons.", note=KEPT)
    keep_text(profile, Source.of(PAGE), SHADE)
    assert added(profile) == {}


def test_what_was_selected_here_is_added_unless_it_is_rated_down(profile):
    learn_selection(PAGE, SHADE)
    assert {text: reason.kind for text, reason in added(profile).items()} == {SHADE: "selected"}
    rate(profile, PAGE, SHADE, -1, round(now_ms()))
    assert added(profile) == {}


def test_there_are_three_at_most_and_none_repeats_what_is_shown(profile):
    echo = MAIN_POINT.replace("has found", "has now found")
    page = document_of([*TREES, echo], url=PAGE.url)
    learn_selection(page, page.text)
    found = added(profile, page)
    assert len(found) == 3
    assert echo not in found


@pytest.mark.parametrize(
    ("name", "words"),
    [("baker", ("dough", "loaf", "crust", "sourdough")), ("stargazer", ("star", "galaxy", "jupiter"))],
)
def test_an_aside_on_the_readers_subject_is_added_and_the_subject_named(profile, name, words):
    learn(read_records(history_file(name)))
    post = next(read_input(str(history_file(name).parents[1] / "blog" / "index.html"))).document
    found = added(profile, post, shown=[])
    assert found
    for text, reason in found.items():
        assert any(word in text.lower() for word in words)
        assert reason.word


def test_a_reader_who_only_rated_down_is_told_of_no_interest(profile):
    for number, text in enumerate(MIXED_NEWS[:3]):
        page = document_of(MIXED_NEWS, url=f"https://news.example/{number}")
        rate(profile, page, text, -1, round(now_ms()))
    picks = summarize(document_of(MIXED_NEWS, url="https://news.example/new"), 4, 1, profile=profile).picks
    personal = [pick.reason for pick in picks if pick.is_personal]
    assert personal
    assert all(reason.source == "feedback" and not reason.word for reason in personal)


def test_past_the_compared_picks_a_longer_summary_still_only_adds_and_copies_go_last(profile, monkeypatch):
    monkeypatch.setattr(selection, "_MOST_COMPARED", 3)
    page = document_of([*MIXED_NEWS, *MIXED_NEWS])
    longest = by_rank(summarize(page, len(MIXED_NEWS), profile=profile))
    assert sorted(longest) == sorted(MIXED_NEWS)
    for count in (2, 3, 5):
        assert by_rank(summarize(page, count, profile=profile)) == longest[:count]
