"""Forgetting or muting a word takes that word, and no other that looks like it."""

import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from dwellmark.cli import forget as forget_command
from dwellmark.cli.main import app
from dwellmark.history.forgetting import Counts, forget
from dwellmark.history.preview import preview
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.profile.explorer import Explorer
from dwellmark.profile.packing import unpack_sentences
from dwellmark.profile.store import Profile
from dwellmark.profile.vocabulary import mute
from dwellmark.text.word_matcher import WordMatcher
from dwellmark.wire.profile import Target
from support.readings import read_without_camera, words_read

# Typed, its entry, a text with it, and a text with only its lookalike.
LOOKALIKES = [
    ("cola", "cola", "They drank two colas.", "The colon is long."),
    ("gamer", "gamer", "The gamers met.", "The game and the games ended."),
    ("AIDS", "aids", "The AIDS ward is full.", "Foreign aid buys hearing aids."),
    ("aid", "aid", "Foreign aid buys hearing aids.", "The AIDS ward is full."),
    ("Windows", "windows", "Windows crashed again.", "The window and the windows shut."),
    ("window", "window", "The windows shut.", "The laptop runs Windows."),
    ("LED", "led", "An LED glows.", "She led, and they lead."),
    ("IT", "IT", "The people in IT left.", "The dog ate it."),
    ("Go", "Go", "They write in Go daily.", "Go home."),
    ("win", "win", "The team won.", "The wind won't drop."),
    ("NEW", "new", "The NEW fund opened.", "The news spread."),
]


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    with closing(Profile()) as opened:
        yield opened


def put(profile, text, url="https://example.org/a", before="", after="", note="", lang="en"):
    return keep(profile, Source(url, "Notes", lang), Passage(text, before, after, 0, note=note)).uuid


def column(profile, query):
    with profile.transaction() as db:
        return [row[0] for row in db.execute(query)]


def kept(profile):
    return column(profile, "SELECT text FROM kept ORDER BY id")


@pytest.mark.parametrize("is_listed", [False, True])
@pytest.mark.parametrize(("typed", "entry", "holding", "lookalike"), LOOKALIKES)
def test_a_word_takes_one_entry_and_its_passages(profile, typed, entry, holding, lookalike, is_listed):
    for text in (holding, lookalike):
        read_without_camera(profile, text)
        put(profile, text)
    before = set(words_read())
    mute(profile, entry if is_listed else typed, None, muted=True)
    assert column(profile, "SELECT text FROM words WHERE muted") == [entry]
    forget(profile, Target("listed_word", entry) if is_listed else Target("word", typed))
    assert before - set(words_read()) == {entry}
    assert kept(profile) == [lookalike]


@pytest.mark.parametrize(("typed", "entry", "holding", "lookalike"), LOOKALIKES)
def test_a_word_that_was_never_read_does_not_stand_for_its_lookalike(
    profile, typed, entry, holding, lookalike
):
    read_without_camera(profile, lookalike)
    put(profile, lookalike)
    assert not Explorer(profile).find(typed).known
    assert forget(profile, Target("word", typed)) == Counts()


def test_a_second_language_does_not_make_a_note_hold_a_lookalike(profile):
    put(profile, "Das Haus steht leer.", lang="de", note="on AIDS")
    put(profile, "Ears fail.", "https://example.org/b", note="hearing aids")
    forget(profile, Target("word", "AIDS"))
    assert kept(profile) == ["Ears fail."]


def test_a_word_leaves_longer_words_in_links_and_contexts_alone(profile):
    url = "https://airport.example/reports/annual"
    read_without_camera(profile, "The otter swims.", url)
    put(profile, "Sales grew.", url, before="reports say: ", after=" See the report")
    assert forget(profile, Target("word", "port")) == Counts()
    assert column(profile, "SELECT address FROM pages UNION SELECT address FROM articles") == [url]
    assert column(profile, "SELECT before || after FROM kept") == ["reports say:  See the report"]


@pytest.mark.parametrize(
    ("before", "after", "left"),
    [
        ("A zebra ran. ", " So a zebra did", " ran. | So a "),
        ("ebras ran. ", " So did zeb", " ran. | So did "),
    ],
)
def test_the_text_between_the_word_and_a_passage_stays(profile, before, after, left):
    put(profile, "Lions sleep.", before=before, after=after)
    forget(profile, Target("word", "zebra"))
    assert column(profile, "SELECT before || '|' || after FROM kept") == [left]


def test_the_hash_of_a_heading_that_is_the_word_goes(profile):
    read_without_camera(profile, "Zebras\n\nThe otter swims all day.")
    counts = [len(unpack_sentences(*column(profile, "SELECT sentences FROM readings")).keys)]
    forget(profile, Target("word", "zebra"))
    counts.append(len(unpack_sentences(*column(profile, "SELECT sentences FROM readings")).keys))
    assert counts == [2, 1]


def test_the_profile_can_be_written_while_a_words_forms_are_listed(profile, monkeypatch):
    read_without_camera(profile, "The mouse sleeps.")
    list_forms, listings = WordMatcher.forms, []

    def write_and_list(word):
        with closing(sqlite3.connect(profile.path, timeout=0)) as other:
            other.execute("BEGIN EXCLUSIVE")
        listings.append(list_forms(word))
        return listings[-1]

    monkeypatch.setattr(WordMatcher, "forms", write_and_list)
    preview(profile, Target("word", "mouse"))
    assert forget(profile, Target("word", "mouse")) == Counts(words=1)
    assert ["mice" in forms for forms in listings] == [True, True]


def test_turkish_words_that_differ_by_a_dot_stay_apart():
    word = WordMatcher({"tr": ["sinir"]})
    assert [word.is_in(text, "tr") for text in ("Bu SİNİR", "Bu sınır", "Bu SINIR")] == [True, False, False]


@pytest.mark.parametrize(
    ("part", "holds"), [("aids-care", True), ("WorldAidsDay", True), ("aids2024", True), ("raids", False)]
)
def test_an_address_has_whole_words_in_any_case(part, holds):
    assert WordMatcher({"en": ["aids"]}).is_in_address(part) == holds


def test_the_preview_names_the_forms_and_only_the_agreed_passages_go(profile):
    read_without_camera(profile, "The mouse sleeps.")
    put(profile, "Three mice ran.")
    noted = put(profile, "Cats wait.", note="for a Mouse")
    loss = preview(profile, Target("word", "mouse"))
    assert loss.forms[:2] == ("mouse", "mice")
    assert [(each.text.word, each.note.word) for each in loss.holding] == [("", "Mouse"), ("mice", "")]
    put(profile, "A mouse that was kept after the preview.")
    assert forget(profile, Target("word", "mouse"), only_passages=[noted]) == Counts(words=1, passages=1)
    assert kept(profile) == ["Three mice ran.", "A mouse that was kept after the preview."]


@pytest.mark.parametrize(
    ("flags", "typed", "left"),
    [
        (["--yes"], "", []),
        ([], "y\n", []),
        ([], "7\n2\ny\n", ["Two colas."]),
        ([], "1, 2\ny\n", ["Two colas.", "A cola."]),
        ([], "1\n\n", ["Two colas.", "A cola."]),
    ],
)
def test_the_command_lists_the_passages_and_spares_those_named(profile, monkeypatch, flags, typed, left):
    monkeypatch.setattr(forget_command, "can_ask", lambda: True)
    put(profile, "Two colas.")
    put(profile, "A cola.", note="fizzy\x1b[2J")
    shown = CliRunner().invoke(app, ["forget", "--word", "cola", *flags], input=typed).stdout
    assert "Forms: cola, colas\n" in shown
    assert "1. A cola. (Notes)\n      Note: fizzy [2J\n   2. Two colas. (Notes)\n" in shown
    assert kept(profile) == left
