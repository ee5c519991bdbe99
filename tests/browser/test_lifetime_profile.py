"""What was read on one page moves the summary of another, through word vectors."""

import pytest

from dwellmark.semantics.build import prepare_default_vectors
from dwellmark.settings import change_settings
from dwellmark.text.words import find_words
from support.articles import FIRST_TEXTS, MIXED_NEWS, SECOND_TEXTS, article_html
from support.readings import words_read


@pytest.fixture
def reader(launch, monkeypatch):
    prepare_default_vectors(lambda done, total: None)
    browser = launch()
    monkeypatch.setenv("DWELLMARK_HOME", str(browser.home))
    browser.turn_on()
    browser.save_settings(ratio=0.3)
    return browser


def lemmas(text):
    return {word.lemma for word in find_words(text, "en")} - {""}


def test_after_a_restart_the_topic_in_other_words_enters_another_summary(reader):
    read, related = FIRST_TEXTS["baking"], SECOND_TEXTS["baking"]
    assert not lemmas(" ".join(read)) & lemmas(related)
    reader.open_html(article_html(read * 2)).mouse.move(200, 200)
    reader.wait_for(lambda: words_read().get("sourdough", 0) >= 2, "the paragraph to be read", 60)

    reader.restart()
    summary = reader.summarize(reader.open_html(article_html(MIXED_NEWS)))
    assert related in summary

    change_settings(use_vectors=False)
    assert related not in reader.summarize(reader.open_html(article_html(MIXED_NEWS)))
