"""With the real host, highlights start and end on the right characters in each language."""

import pytest

from support.articles import article_html
from support.browser import highlights
from support.languages import SAMPLES


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_highlights_are_whole_sentences(browser, sample):
    browser.save_settings(ratio=1)
    # Each of these takes two of the browser's offsets and one of the host's.
    wide = "🍞𠮷🔭"
    page = browser.open_html(article_html([wide, *sample.news_paragraphs], lang=sample.lang))
    browser.summarize(page)
    painted = {text for texts in highlights(page).values() for text in texts}
    assert painted - {wide} == {" ".join(sentence.split()) for sentence in sample.news}
    page.close()
