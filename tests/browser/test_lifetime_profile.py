"""What was read, selected or copied on one page, with the camera off, moves the summary of another."""

from contextlib import suppress

import pytest

from dwellmark.settings import change_settings
from dwellmark.text.words import find_words
from support.articles import FIRST_TEXTS, MIXED_NEWS, SECOND_TEXTS, TOWN_NEWS, article_html
from support.private_marks import own_picks
from support.readings import words_read


@pytest.fixture
def reader(models, launch, monkeypatch):
    browser = launch()
    monkeypatch.setenv("DWELLMARK_HOME", str(browser.home))
    browser.turn_on()
    # The news gives each topic a passing mention, which is too slight to be added unless Personal is raised.
    browser.save_settings(ratio=0.3, kappa=1)
    return browser


def lemmas(text):
    return {word.lemma for word in find_words(text, "en")} - {""}


def topics_in_the_news(reader):
    """Always at one address, so that looking at the news is no evidence about it."""
    page = reader.open_html(article_html(MIXED_NEWS), "/news")
    summary = own_picks(reader, page)
    page.close()
    return {topic for topic, sentence in SECOND_TEXTS.items() if sentence in summary}


def test_the_topics_share_no_word_with_the_news():
    assert all(
        not lemmas(" ".join(FIRST_TEXTS[topic])) & lemmas(SECOND_TEXTS[topic]) for topic in FIRST_TEXTS
    )


def test_reading_moves_another_summary_even_after_a_restart_and_an_unread_tab_does_not(reader):
    assert topics_in_the_news(reader) == set()
    unread = reader.server.add(article_html(FIRST_TEXTS["stars"] * 2))
    with reader.context.expect_page() as opened:
        reader.evaluate_in_extension("(url) => chrome.tabs.create({ url, active: false })", unread)
    opened.value.wait_for_selector("article")
    reader.open_html(article_html(FIRST_TEXTS["baking"] * 2)).mouse.move(200, 200)
    reader.wait_for(lambda: words_read().get("sourdough", 0) >= 2, "the paragraph to be read", 60)
    assert "telescope" not in words_read()  # although its tab has been open for longer
    assert not words_read("selected")

    reader.restart()
    assert topics_in_the_news(reader) == {"baking"}
    change_settings(use_vectors=False)
    assert topics_in_the_news(reader) == set()


def select_with_the_mouse(page, paragraph):
    paragraph.click(click_count=3)


def copy_without_selecting(page, paragraph):
    paragraph.select_text()  # by script, which does not count as the reader's selection
    page.keyboard.press("ControlOrMeta+c")


@pytest.mark.parametrize(
    ("act", "topic", "strength"), [(select_with_the_mouse, "stars", 1), (copy_without_selecting, "music", 2)]
)
def test_selecting_and_copying_each_move_another_summary(reader, act, topic, strength):
    assert topics_in_the_news(reader) == set()
    # Reading is credited from the top, so the topics come after minutes' worth of small print.
    paragraphs = [
        *[" ".join(TOWN_NEWS)] * 10,
        *map(" ".join, FIRST_TEXTS.values()),
        *[" ".join(TOWN_NEWS)] * 10,
    ]
    page = reader.open_html(article_html(paragraphs) + "<style>article { font-size: 8px }</style>")
    paragraph = page.get_by_text(FIRST_TEXTS[topic][0])

    def noticed():
        act(page, paragraph)  # again and again, as the page may not be watched yet
        with suppress(TimeoutError):
            return reader.wait_for(lambda: words_read("selected"), timeout=5)

    assert reader.wait_for(noticed, "the selection").keys() == lemmas(" ".join(FIRST_TEXTS[topic]))
    assert min(words_read("selected").values()) == strength
    page.close()
    assert topics_in_the_news(reader) == {topic}
    assert not words_read().keys() & lemmas(" ".join(FIRST_TEXTS[topic]))
