"""Each supported language, from sentences to a personal summary."""

from contextlib import closing

import numpy as np
import pytest

from dwellmark.history.summarizer import Summarizer
from dwellmark.profile.store import Profile
from dwellmark.text.document import make_document
from dwellmark.text.words import find_words
from support.languages import SAMPLES
from support.readings import read_without_camera

each_language = pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)


def summarize(document, ratio, kappa=None, unit="sentence"):
    with closing(Profile()) as profile:
        return Summarizer(profile).analyse(document).summarize(ratio, kappa, unit, "default")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))


@each_language
def test_the_language_is_told_and_sentences_are_whole(sample):
    for sentences in (sample.bread, sample.news):
        document = make_document(sample.join(sentences), lang="en-US")
        assert document.lang == sample.lang
        assert [document.text[start:end] for start, end in document.sentences] == sentences


@each_language
def test_subjects_have_lemmas_and_stop_words_have_none(sample):
    words = find_words(sample.join(sample.bread), sample.lang)
    assert sample.subjects <= {word.lemma for word in words}
    assert sample.stop_words <= {word.form for word in words if not word.lemma}


@each_language
def test_keywords_name_the_subject(sample):
    summary = summarize(make_document("\n\n".join(sample.news_paragraphs)), 0.15, unit="keyword")
    keywords = " ".join(pick.text for pick in summary.picks)
    assert any(budget in keywords for budget in ("budget", "Haushalt", "presupuesto", "预算", "預算", "予算"))


@each_language
def test_two_readers_each_get_the_sentence_on_what_they_read(sample, tmp_path, monkeypatch):
    # A digest: interests do not act on a page that keeps to one topic.
    news = make_document("\n\n".join([sample.news[0], *sample.news[3:7]]))
    generic = summarize(news, 0.125).scores
    for name, wanted in (("bread", 2), ("stars", 3)):
        monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / name))
        with closing(Profile()) as profile:
            # The spaces give text without any the time to be read.
            read_without_camera(profile, " ".join(getattr(sample, name) * 3) + " ." * 100)
        assert np.argmax(np.subtract(summarize(news, 0.125).scores, generic)) == wanted
        assert summarize(news, 0.125, kappa=1).selected == [wanted]


@pytest.mark.parametrize(
    ("lang", "text", "lemmas"),
    [
        ("ja", "書いた、書きます、書かない", {"書く"}),
        ("ja", "高い、高く", {"高い"}),
        ("ja", "食べた、食べる", {"食べる"}),
        ("ja", "ｺﾝﾋﾟｭｰﾀｰとコンピューター", {"コンピューター"}),
        ("zh", "電腦和电脑", {"电脑"}),
        ("de", "Häuser bzw. das Haus", {"haus"}),
        ("fr", "l’étoile, d'étoiles", {"étoile"}),
    ],
)
def test_forms_of_one_word_share_a_lemma(lang, text, lemmas):
    assert {word.lemma for word in find_words(text, lang)} - {""} == lemmas
