"""The sentence encoder, and summaries when it cannot be used."""

import shutil

import huggingface_hub
import numpy as np
import pytest

from dwellmark import paths
from dwellmark.history.summarizer import Summarizer
from dwellmark.semantics import hub, minilm
from dwellmark.semantics.encoder import DIMENSIONS, MEANING
from dwellmark.semantics.in_use import encoder_if_usable
from dwellmark.settings import change_settings
from support.articles import FIRST_TEXTS, SECOND_TEXTS
from support.summaries import ASIDE, TREES, document_of, learn_selection, summarize

pytestmark = pytest.mark.usefixtures("new_profile")
ARTICLE = document_of(TREES)


@pytest.fixture
def plain():
    change_settings(use_vectors=False)
    summary = summarize(ARTICLE)
    change_settings(use_vectors=True)
    return summary


@pytest.fixture
def installed(plain, tmp_path, monkeypatch):
    """The real encoder's folder. From here on the cache is empty, and no other copy can be found."""
    folder = paths.encoder_dir()
    monkeypatch.setattr(paths, "cache_dir", lambda: tmp_path / "cache")
    monkeypatch.delenv("DWELLMARK_MODELS", raising=False)
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_: None)
    monkeypatch.setattr(hub, "fetch", lambda *_: pytest.fail("it downloaded"))
    return folder


def summary_and_warning(document=ARTICLE):
    summarizer = Summarizer()
    return summarizer.analyse(document).summarize(1, None, "sentence", "default", count=3), summarizer.warning


def test_texts_on_one_subject_lie_closest():
    encoder = encoder_if_usable("en")
    first = encoder.encode([" ".join(texts) for texts in FIRST_TEXTS.values()])[:, MEANING]
    second = encoder.encode(list(SECOND_TEXTS.values()))[:, MEANING]
    assert (first @ second.T).argmax(axis=1).tolist() == [0, 1, 2]


def test_any_text_gets_two_vectors_of_length_1_in_the_order_asked():
    vectors = encoder_if_usable("en").encode(["word " * 5000, "", "🦦\0", "Otters.", "word " * 5000])
    assert vectors.shape == (5, 2, DIMENSIONS)
    assert np.linalg.norm(vectors, axis=2) == pytest.approx(1, abs=1e-4)
    assert (vectors[0] == vectors[4]).all()


def test_it_changes_the_scores_and_the_same_page_gets_the_same_ones(plain):
    assert summarize(ARTICLE).scores == summarize(document_of(TREES)).scores != plain.scores


def test_before_it_is_installed_the_plain_model_serves_without_complaint(installed, plain):
    assert summary_and_warning() == (plain, None)


def test_when_it_has_gone_missing_the_summary_says_so(installed, plain):
    paths.default_vectors_dir().mkdir(parents=True)
    summary, warning = summary_and_warning()
    assert summary == plain
    assert "encoder is missing; run `dwellmark install`" in warning


@pytest.mark.parametrize("name", [minilm.MODEL, minilm.TOKENIZER])
def test_when_it_is_damaged_the_summary_says_so_and_learning_goes_on(installed, plain, new_profile, name):
    shutil.copytree(installed, paths.encoder_dir())
    with (paths.encoder_dir() / name).open("r+b") as file:
        file.seek(1000)
        file.write(bytes(100))
    summary, warning = summary_and_warning()
    assert summary == plain
    assert "damaged; run `dwellmark install`" in warning
    learn_selection(ARTICLE, ASIDE)
    assert new_profile.count_pages() == 1


def test_another_language_is_ranked_as_with_vectors_off():
    lines = ["Die Bäume kühlen die Stadt im Sommer.", "Das Laub hält die Sonne von der Straße fern."]
    summary, warning = summary_and_warning(document_of(lines, lang="de"))
    assert (len(summary.picks), warning) == (2, None)
    change_settings(use_vectors=False)
    assert summary_and_warning(document_of(lines, lang="de")) == (summary, None)
