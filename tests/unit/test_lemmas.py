from contextlib import closing

import pytest

from dwellmark.concurrency import on_checkpoint
from dwellmark.history.forgetting import forget
from dwellmark.profile.explorer import Explorer
from dwellmark.profile.store import Profile
from dwellmark.text.words import find_words
from dwellmark.wire.profile import Target
from support.readings import read_without_camera, words_read


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    with closing(Profile()) as opened:
        yield opened


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("AI, ai and ML", "ai ai ml"),
        ("IT is what the WHO and the US's DOS have", "IT WHO US dos"),
        ("It is NOT for us, who do", ""),
        ("WHO WE ARE\nand an LED that led", "led lead"),
        ("an LLM and two LLMs", "llm two llm"),
        ("in Go, R, C, C++ or C#", "Go R C c++ c#"),
        ("Go home to R&D with John C. Smith", "go home john smith"),
        ("Windows has windows, and AIDS no aids", "windows window aids aid"),
        ("win wins won winning", "win win win win"),
        ("playing developed fixed cancelled gone thieves", "play develop fix cancel go thief"),
        ("Wales united media cola slang ground", "wales united media cola slang ground"),
    ],
)
def test_english_lemmas(text, lemmas):
    assert [word.lemma for word in find_words(text, "en") if word.lemma] == lemmas.split()


def test_an_acronym_is_kept_in_a_language_where_it_spells_a_stop_word():
    assert [word.lemma for word in find_words("Nous, on a ce que j'ai : une AI", "fr") if word.lemma] == [
        "ai"
    ]


@pytest.mark.parametrize(("typed", "stored"), [("AI", "ai"), ("IT", "IT"), ("it", "IT"), ("C++", "c++")])
def test_a_name_is_learned_found_and_forgotten(profile, typed, stored):
    read_without_camera(profile, "The people in IT write AI with C++.")
    assert Explorer(profile).find(typed).word == stored
    before = set(words_read())
    forget(profile, Target(scope="word", name=typed))
    assert before - set(words_read()) == {stored}


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("win", "won"), ("won", "won"), ("play", "playing"), ("go", "gone")],
)
def test_forgetting_reaches_the_form_that_an_older_profile_holds(profile, typed, stored):
    read_without_camera(profile, "The otter and the player.")
    with profile.transaction(write=True) as db:
        db.execute("UPDATE words SET text = ? WHERE text = 'otter'", [stored])
    forget(profile, Target(scope="word", name=typed))
    assert set(words_read()) == {"player"}


def test_finding_the_words_of_a_long_text_can_be_abandoned():
    def abandon():
        raise InterruptedError

    token = on_checkpoint.set(abandon)
    try:
        with pytest.raises(InterruptedError):
            find_words("word " * 2000, "en")
    finally:
        on_checkpoint.reset(token)
