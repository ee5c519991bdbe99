"""The profile's subjects, and words that are stored as several."""

import json
from contextlib import closing

import numpy as np
import pytest
from typer.testing import CliRunner

from dwellmark.cli.main import app
from dwellmark.history.forgetting import forget
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.paths import own_vectors_dir, private_dir
from dwellmark.profile import subjects
from dwellmark.profile.explorer import Explorer
from dwellmark.profile.grouping import PageWords, groups_of
from dwellmark.profile.store import Profile
from dwellmark.profile.vocabulary import mute
from dwellmark.settings import change_settings
from dwellmark.wire.profile import Target
from support.readings import read_without_camera, table_of

RIVER = ["The otter, the otter, the heron and the beaver.", "The otter and the heron.", "An otter, a beaver."]
OVEN = ["The sourdough, the sourdough and the yeast.", "The sourdough and the yeast.", "The sourdough."]


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "home"))
    change_settings(use_vectors=False)
    with closing(Profile()) as opened:
        yield opened


def read(profile, site, texts, days_ago=0):
    for number, text in enumerate(texts):
        read_without_camera(profile, text, f"https://{site}.example/{number}", days_ago)


def shown(explorer):
    return [(subject.words[0], subject.page_count) for subject in explorer.overview().subjects]


def command(*arguments):
    return CliRunner().invoke(app, ["profile", *arguments], catch_exceptions=False).stdout


def test_a_subject_needs_three_pages_and_others_leave_it_as_it_is(profile):
    explorer = Explorer(profile)
    read(profile, "river", RIVER[:2])
    read(profile, "river", RIVER[:2])
    assert shown(explorer) == []
    read(profile, "river", RIVER)
    (before,) = explorer.overview().subjects
    assert (before.words[0], set(before.words), before.page_count) == (
        "otter",
        {"otter", "heron", "beaver"},
        3,
    )
    read(profile, "other", ["The piano and the violin.", *OVEN])
    assert shown(explorer) == [("otter", 3), ("sourdough", 3)]
    assert explorer.overview().subjects[0] == before
    assert [series.word for series in explorer.overview().trend.series] == ["otter", "sourdough"]


def test_subjects_fade_and_lose_what_is_muted_or_forgotten(profile, monkeypatch):
    read(profile, "river", [*RIVER, "The heron and the otter."], 700)
    read(profile, "oven", OVEN)
    explorer = Explorer(profile)
    assert shown(explorer) == [("sourdough", 3), ("otter", 4)]
    change_settings(half_life_days=0)
    mute(profile, "otter", "en", muted=True)
    assert shown(explorer) == [("heron", 4), ("sourdough", 3)]
    with monkeypatch.context() as patch:
        patch.setattr(subjects, "_MOST_PAGES", 3)
        assert shown(Explorer(profile)) == [("sourdough", 3)]
    forget(profile, Target("site", "oven.example"))
    assert shown(explorer) == [("heron", 4)]


def test_each_language_has_its_own(profile):
    read(profile, "river", RIVER)
    read(profile, "de", [f"Der Biber und der Reiher sind nicht {where}." for where in ("hier", "da", "dort")])
    assert [set(each.words) for each in Explorer(profile).overview("de").subjects] == [{"biber", "reiher"}]


def test_vectors_place_a_page_that_is_left_over_and_join_no_subjects(profile):
    read(profile, "any", [*RIVER, *OVEN, "The mink."])
    vectors = {"otter": [1, 0], "mink": [1, -0.3], "sourdough": [1, 0.4]}
    table_of(private_dir(own_vectors_dir()) / "en", vectors)
    explorer = Explorer(profile)
    assert shown(explorer) == [("otter", 3), ("sourdough", 3)]
    change_settings(use_vectors=True)
    assert shown(explorer) == [("otter", 4), ("sourdough", 3)]


@pytest.mark.parametrize("seed", range(10))
def test_groups_are_disjoint_and_do_not_depend_on_the_order_of_the_pages(seed):
    random = np.random.default_rng(seed)
    weights = random.random((60, 6))
    pages = [PageWords(random.choice(90, 6, replace=False), each / np.linalg.norm(each)) for each in weights]
    order = random.permutation(len(pages))
    groups = sorted(sorted(group.pages) for group in groups_of(pages, None))
    shuffled = groups_of([pages[page] for page in order], None)
    assert groups == sorted(sorted(order[group.pages].tolist()) for group in shuffled)
    members = [page for group in groups for page in group]
    assert len(members) == len(set(members)) > 0


def test_the_command_gives_a_page_its_own_title_or_else_its_address(profile):
    urls = ["https://river.example/a", "https://river.example/?id=1", "https://river.example/?id=2"]
    for url, text in zip(urls, RIVER, strict=True):
        read_without_camera(profile, text, url)
    keep(profile, Source(urls[1], "By the weir", "en"), Passage(RIVER[1], "", "", 0))
    (subject,) = json.loads(command("--json"))["subjects"]
    assert sorted(page.get("title", "") for page in subject["pages"]) == ["", "", "By the weir"]
    for printed in (command(), command("--word", "otter")):
        assert "By the weir" in printed
        assert urls[0] in printed


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("open-source", ["open", "source"]),
        ("Sea\u2011Otters", ["sea", "otter"]),
        ("HIV/AIDS", ["hiv", "aids"]),
        ("COVID-19", ["covid"]),
        ("mother-in-law", ["mother", "law"]),
        ("numpy.linalg", ["numpy", "linalg"]),
    ],
)
def test_a_compound_is_found_and_muted_by_its_parts(profile, typed, parts):
    read(
        profile, "any", [f"They wrote about the {typed} in the garden.", "The piano, the source and the sea."]
    )
    explorer = Explorer(profile)
    report = explorer.find(typed)
    assert (report.known, report.word, report.parts) == (True, typed, parts)
    assert [page.address for page in report.pages] == ["https://any.example/0"]
    assert "counted under" in command("--word", typed)
    mute(profile, typed, None, muted=True)
    assert explorer.find(typed).muted
    assert explorer.overview().muted == sorted(parts)


def test_a_compound_is_unknown_unless_its_parts_were_read_together(profile):
    read(profile, "any", ["The otter.", "The piano."])
    assert not Explorer(profile).find("otter-piano").known
    assert not Explorer(profile).find("otter-hound").known
