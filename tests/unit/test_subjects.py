from contextlib import closing

import pytest

from dwellmark.profile.explorer import Explorer
from dwellmark.profile.store import Profile
from dwellmark.summary.keywords.subjects import SUBJECT, subject_scores
from support.readings import read_without_camera


@pytest.mark.parametrize(
    ("lang", "subjects", "others"),
    [
        ("en", "sourdough climate python ai tax bread music money c++ US", "say new time thing example"),
        ("en", "farm star garden travel", "enable allow include suggest require apply occur buy"),
        ("en", "animal plastic hospital italy", "quickly meanwhile useful obvious effective cheap crucial"),
        ("en", "css gpu kubernetes", "tuesday march com www err str utf8 million"),
        ("de", "brot klima garten steuer", "ermöglichen erlauben dienstag wichtig schnell"),
        ("fr", "pain climat boulanger", "utiliser mardi rapidement possible"),
        ("es", "pan clima impuesto", "permitir utilizar martes rápidamente"),
        ("ja", "パン 気候", "書く 高い"),
    ],
)
def test_subjects_are_told_from_other_words(lang, subjects, others):
    words = f"{subjects} {others}".split()
    scores = subject_scores(words, lang)
    assert [word for word, score in zip(words, scores, strict=True) if score >= SUBJECT] == subjects.split()
    assert 0 <= scores.min() <= scores.max() <= 1


def test_no_words_have_no_scores():
    assert subject_scores([], "en").shape == (0,)


def test_the_profile_shows_subjects_and_still_finds_other_words(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    with closing(Profile()) as profile:
        explorer = Explorer(profile)
        read_without_camera(profile, "Meanwhile on Tuesday the err and str enabled the sourdough. " * 9)
        assert [interest.word for interest in explorer.overview().interests] == ["sourdough"]
        read_without_camera(profile, "They allowed AI. " * 9, url="https://example.org/b")
        overview = explorer.overview()
        assert {interest.word for interest in overview.interests} == {"sourdough", "ai"}
        assert [series.word for series in overview.trend.series] == [overview.interests[0].word]
        assert explorer.find("err").interest.strength > 0
