import json
from contextlib import closing

import pytest
from typer.testing import CliRunner

from dwellmark.cli.main import app
from dwellmark.paths import own_vectors_dir, private_dir
from dwellmark.profile import explorer
from dwellmark.profile.explorer import Explorer
from dwellmark.profile.store import Profile
from dwellmark.profile.vocabulary import mute
from dwellmark.settings import change_settings
from support.readings import read_without_camera, table_of


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "home"))
    with closing(Profile()) as opened:
        yield opened


def top(overview):
    return [interest.word for interest in overview.interests]


def command(*arguments):
    return CliRunner().invoke(app, ["profile", *arguments], catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("days", "step"), [(7, "day"), (60, "week"), (300, "month"), (1000, "quarter"), (3000, "year")]
)
def test_the_trend_suits_the_length_of_the_history(profile, days, step):
    read_without_camera(profile, "The otter. " * 5, "https://example.org/old", days)
    looking = Explorer(profile)
    assert len(looking.overview().trend.starts) == 1
    read_without_camera(profile, "The heron. " * 5, "https://example.org/new")
    trend = looking.overview().trend
    rest = [0] * (len(trend.starts) - 1)
    assert trend.step == step
    assert [(series.word, series.levels) for series in trend.series] == [
        ("otter", [1, *rest]),
        ("heron", [*rest, 1]),
    ]


def test_fading_and_muting_change_the_top_interests(profile):
    read_without_camera(profile, "The otter. " * 20, "https://example.org/old", 700)
    read_without_camera(profile, "The heron. " * 5, "https://example.org/new")
    looking = Explorer(profile)
    assert top(looking.overview()) == ["heron", "otter"]
    command("--half-life", "0")
    assert top(looking.overview()) == ["otter", "heron"]
    assert "Muted: otter" in command("--mute", "Otters")
    overview = looking.overview()
    assert (top(overview), [series.word for series in overview.trend.series]) == (["heron"], ["heron"])
    mute(profile, "otter", "en", muted=False)
    assert top(looking.overview()) == ["otter", "heron"]


@pytest.mark.parametrize(
    ("typed", "word", "lang"),
    [(" “Mice” ", "mouse", "en"), ("häusern", "haus", "de"), ("HÄUSER", "haus", "de")],
)
def test_a_typed_word_finds_its_entry_in_any_language(profile, typed, word, lang):
    read_without_camera(profile, "The mouse sleeps.")
    read_without_camera(
        profile, "Die Häuser stehen an der Straße und sind nicht alt.", "https://example.org/de"
    )
    report = Explorer(profile).find(typed, "en")
    assert (report.word, report.lang, len(report.pages)) == (word, lang, 1)


def test_pages_come_newest_first_and_once_and_the_search_is_bounded(profile, monkeypatch):
    with profile.transaction(write=True):
        for day in range(45):
            read_without_camera(
                profile, "The heron." if day % 3 else "The otter.", f"https://a.example/{day % 42}", day * 5
            )
    report = Explorer(profile).find("otters")
    assert [page.address for page in report.pages] == [f"https://a.example/{day}" for day in range(0, 42, 3)]
    assert not report.more_pages
    monkeypatch.setattr(explorer, "_MOST_SEARCHED", 4)
    report = Explorer(profile).find("otters")
    assert (len(report.pages), report.more_pages) == (2, True)


def test_neighbours_are_words_read_by_meaning_or_else_by_spelling(profile):
    read_without_camera(profile, "The otter, the beaver, the otterhound and the piano.")
    vectors = {"otter": [1, 0], "beaver": [0.9, 0.2], "mink": [1, 0.1], "piano": [0, 1]}
    table_of(private_dir(own_vectors_dir()) / "en", vectors)
    assert Explorer(profile).find("otter").neighbours == ["beaver"]
    unread = Explorer(profile).find("minks")
    assert (unread.known, unread.neighbours) == (False, ["otter", "beaver"])
    change_settings(use_vectors=False)
    assert Explorer(profile).find("otter").neighbours == ["otterhound"]


def test_the_command_counts_and_prints_addresses_as_text(profile):
    assert "Nothing has been read" in command()
    assert not profile.path.exists()
    read_without_camera(profile, "The otter swims.", "https://example.org/\x1b[2J")
    shown = json.loads(command("--json"))
    assert (shown["pages"], shown["words"]) == (1, 2)
    assert "https://example.org/ [2J" in command("--word", "Otter")
