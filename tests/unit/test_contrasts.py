"""The sums that taste is learned from: what is stored, how it travels, and when it goes."""

import io
import json
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dwellmark.attention.reading import Contrast
from dwellmark.errors import DwellmarkError
from dwellmark.history.forgetting import forget
from dwellmark.history.importing import import_profile
from dwellmark.history.transfer import export_profile
from dwellmark.profile import contrasts
from dwellmark.profile.store import Profile
from dwellmark.semantics.encoder import DIMENSIONS, WORDING
from dwellmark.semantics.in_use import encoder_if_usable
from dwellmark.settings import change_settings
from dwellmark.wire.profile import Target
from support.articles import TOWN_NEWS
from support.host import Host, now_ms, page_message
from support.readings import DAY_MS
from support.summaries import ASIDE, MAIN_POINT, TREES, document_of, learn_selection, rate, summarize

ARTICLE = document_of(TREES, "https://trees.example/cool")
NEWS = document_of(TOWN_NEWS, "https://town.example/news")


def stored(profile):
    with profile.transaction() as db:
        return [packed for (packed,) in db.execute("SELECT packed FROM contrasts ORDER BY packed")]


def unpacked(profile, half_life_days=0):
    with profile.transaction() as db:
        return [contrast for _, contrast in contrasts.faded(db, half_life_days, [])]


def is_in_files(profile, packed):
    return any(packed[8:72] in path.read_bytes() for path in profile.path.parent.glob("profile.sqlite*"))


def exported(profile):
    export_profile(profile, file := io.BytesIO())
    return file.getvalue()


@pytest.fixture
def second(new_profile, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("DWELLMARK_HOME", str(tmp_path / "second"))
        profile = Profile()
    with closing(profile):
        yield profile


def test_a_reading_stores_one_sum_which_is_no_sentence_s_vector(new_profile):
    learn_selection(NEWS, TOWN_NEWS[4])
    (contrast,) = unpacked(new_profile)
    vectors = encoder_if_usable("en").encode(TOWN_NEWS)[:, WORDING]
    assert contrast.vector == pytest.approx(vectors[4] - vectors.mean(axis=0), abs=0.02)
    assert (vectors @ contrast.vector / np.linalg.norm(contrast.vector)).max() < 0.9


@pytest.mark.parametrize(
    ("lines", "selected"),
    [(TOWN_NEWS[:3], TOWN_NEWS[:1]), (TOWN_NEWS, TOWN_NEWS), (TOWN_NEWS, [])],
    ids=["too few sentences", "all selected", "only on screen"],
)
def test_a_reading_with_no_contrast_stores_no_sum(new_profile, lines, selected):
    learn_selection(document_of(lines), *selected)
    assert (new_profile.count_pages(), stored(new_profile)) == (1, [])


def test_none_is_stored_with_vectors_off(new_profile):
    change_settings(use_vectors=False)
    learn_selection(ARTICLE, ASIDE)
    assert stored(new_profile) == []


def test_undoing_a_rating_drops_its_sum(new_profile):
    rate(new_profile, ARTICLE, ASIDE, 1, round(now_ms()))
    (packed,) = stored(new_profile)
    rate(new_profile, ARTICLE, ASIDE, 0, round(now_ms()))
    assert not is_in_files(new_profile, packed)


@pytest.mark.parametrize("record", [True, False])
def test_a_visit_keeps_one_sum_however_often_it_is_saved(new_profile, record):
    with Host(new_profile.path.parent) as host:
        host.send(page_message(TOWN_NEWS, record=record))
        for span in (NEWS.sentences[1], NEWS.sentences[4]):
            host.send({"type": "selected", "tab": 1, "span": span, "copied": False})
            host.wait_until_saved()
    assert len(stored(new_profile)) == record


@pytest.mark.parametrize(
    "target",
    [
        Target("page", ARTICLE.url),
        Target("site", "trees.example"),
        Target("word", "trumpet"),
        Target("word", "asphalt"),
    ],
    ids=["page", "site", "a selected word", "another word read there"],
)
def test_forgetting_drops_the_sums_of_that_page_alone(new_profile, target):
    learn_selection(NEWS, TOWN_NEWS[4])
    others = stored(new_profile)
    learn_selection(ARTICLE, ASIDE)
    rate(new_profile, ARTICLE, MAIN_POINT, 1, round(now_ms()))
    own = set(stored(new_profile)) - set(others)
    assert [is_in_files(new_profile, packed) for packed in own] == [True, True]
    forget(new_profile, target)
    assert stored(new_profile) == others
    assert not any(is_in_files(new_profile, packed) for packed in own)


def test_forgetting_a_period_or_everything_drops_its_sums(new_profile):
    rate(new_profile, NEWS, TOWN_NEWS[4], 1, round(now_ms()) - 9 * DAY_MS)
    (older,) = stored(new_profile)
    learn_selection(ARTICLE, ASIDE)
    forget(new_profile, Target("period", since=round(now_ms()) - DAY_MS))
    assert stored(new_profile) == [older]
    forget(new_profile, Target("all"))
    assert not is_in_files(new_profile, older)


def test_sums_are_exported_and_merged_once(new_profile, second):
    learn_selection(ARTICLE, ASIDE)
    rate(second, NEWS, TOWN_NEWS[4], 1, round(now_ms()))
    both = sorted(stored(new_profile) + stored(second))
    assert len(both) == 2
    for source, target in [(new_profile, second), (second, new_profile)] * 2:
        import_profile(target, io.BytesIO(exported(source)), "export")
    assert stored(new_profile) == stored(second) == both
    assert exported(new_profile) == exported(second)
    page = document_of(TOWN_NEWS[2:])
    ours, theirs = (summarize(page, kappa=1, profile=profile).scores for profile in (new_profile, second))
    assert theirs == pytest.approx(ours, abs=1e-3)


def test_a_later_version_of_a_reading_takes_its_sum_away(new_profile, second):
    for rating in (1, 0):
        rate(new_profile, ARTICLE, ASIDE, rating, round(now_ms()) - rating)
        import_profile(second, io.BytesIO(exported(new_profile)), "export")
        assert len(stored(second)) == rating


def test_an_export_with_a_cut_sum_is_refused(new_profile, second):
    learn_selection(ARTICLE, ASIDE)
    (text,) = (
        line["contrast"] for line in map(json.loads, exported(new_profile).splitlines()) if "contrast" in line
    )
    with pytest.raises(DwellmarkError, match="line"):
        import_profile(second, io.BytesIO(exported(new_profile).replace(text.encode(), b"AAAA")), "export")
    assert second.count_pages() == 0


def test_only_the_latest_of_a_kind_are_kept_and_old_ones_fade(new_profile, monkeypatch):
    monkeypatch.setattr(contrasts, "MOST_OF_A_KIND", 2)
    with new_profile.transaction(write=True) as db:
        for days in (10, 0, 20):
            packed = contrasts.pack(Contrast(np.ones(DIMENSIONS), 1))
            contrasts.put(db, bytes([days]), "gaze", round(now_ms()) - days * DAY_MS - 1000, packed)
    assert sorted(contrast.weight for contrast in unpacked(new_profile, 10)) == [0.5, 1]


@given(seed=st.integers(0, 99), size=st.sampled_from([0, 1e-9, 0.01, 1, 500]), weight=st.floats(0, 5000))
def test_packing_loses_under_a_hundredth(seed, size, weight):
    vector = np.random.default_rng(seed).normal(0, size, DIMENSIONS)
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(
            "CREATE TABLE contrasts (uuid, kind, updated, packed); CREATE TABLE readings (uuid, page, kind)"
        )
        contrasts.put(db, b"a", "gaze", 0, contrasts.pack(Contrast(vector, weight)))
        ((_, found),) = contrasts.faded(db, 0, [])
    assert found.vector == pytest.approx(vector, abs=1e-6 + np.abs(vector).max() / 100)
    assert found.weight == pytest.approx(weight, abs=1e-4)
