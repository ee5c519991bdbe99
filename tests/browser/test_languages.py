"""With the real host, highlights start and end on the right characters in each language."""

import pytest

from support.articles import article_html
from support.languages import SAMPLES


@pytest.mark.parametrize("sample", SAMPLES.values(), ids=SAMPLES)
def test_highlights_are_whole_sentences(browser, sample):
    browser.save_settings(ratio=0.5)
    # Each of these takes two of the browser's offsets and one of the host's.
    page = browser.open_html(article_html(["🍞𠮷🔭", *sample.news_paragraphs], lang=sample.lang))
    painted = browser.summarize(page)
    assert len(set(painted)) == 4
    assert set(painted) <= {" ".join(sentence.split()) for sentence in sample.news}
    page.close()
