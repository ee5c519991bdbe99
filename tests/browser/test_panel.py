"""The toolbar button, the side panel and the practice article, with the real host."""

import pytest
from playwright.sync_api import expect

from support.articles import article
from support.browser import ROOT, passage_texts, summary_texts

COMMENTS = """<section id="comments"><h2>2 comments</h2><ol class="comment-list">
<li class="comment"><b class="comment-author">Ada</b><div class="comment-content">
<blockquote>Oak gates last for about twenty-five years before they leak too much.</blockquote>
<p>Ours managed forty, though they wept at every seam.</p></div></li>
<li class="comment"><b class="comment-author">Ben</b><div class="comment-content">
<p>I had no idea that oak gates last for about twenty-five years. Why not use steel?</p></div></li>
</ol></section>"""


@pytest.fixture(autouse=True)
def usual_settings(browser):
    browser.save_settings(ratio=0.2, kappa=None, unit="sentence", summaryMethod="default")


def expect_listed(panel, page):
    expect(panel.locator("#picks button")).to_have_text(summary_texts(page))


def test_a_press_paints_and_lists_the_summary_and_a_second_clears_it(browser):
    page = browser.open_html(article())
    assert len(browser.summarize(page)) == 3
    panel = browser.panel()
    expect_listed(panel, page)
    expect(panel.locator("#recording")).to_have_attribute("data-reason", "recorded")

    browser.press_button(page)
    expect(panel.locator("#situation")).to_have_attribute("data-name", "idle")
    assert summary_texts(page) == []
    expect(panel.locator("#picks button")).to_have_count(0)


def test_a_click_reveals_its_sentence_even_after_the_article_grew(browser):
    page = browser.open_html(article().replace("<article>", '<article style="margin-top: 3000px">'))
    browser.summarize(page)
    browser.panel().locator("#picks button").last.click()
    page.wait_for_function("scrollY > 2000")

    page.evaluate("""() => {
        document.querySelector("h1").after(Object.assign(document.createElement("p"), {
            textContent: "This paragraph was added by the editors some time after the article came out." }));
        scrollTo({ top: 0, behavior: "instant" });
    }""")
    page.wait_for_function("scrollY === 0")
    browser.panel().locator("#picks button").last.click()
    page.wait_for_function("scrollY > 2000")


def test_settings_repaint_the_summary_and_are_kept(browser):
    page = browser.open_html(article())
    browser.summarize(page)
    panel = browser.panel()
    panel.fill("#ratio", "0.4")
    expect(panel.locator("#picks button")).to_have_count(6)
    expect_listed(panel, page)

    panel.evaluate("document.querySelector('details').open = true")
    panel.fill("#kappa", "0")
    expect(panel.locator("#summary-basis")).to_have_text("Chosen from the article alone.")
    panel.select_option("#summary-method", "paper")
    panel.select_option("#unit", "paragraph")
    expect(panel.locator("#summary-size")).to_contain_text("2 paragraphs")
    chosen = {"ratio": 0.4, "kappa": 0, "unit": "paragraph", "summaryMethod": "paper"}
    assert browser.evaluate_in_extension("(names) => chrome.storage.local.get(names)", [*chosen]) == chosen


def test_the_panel_follows_tabs_and_navigation(browser):
    first = browser.open_html(article())
    browser.summarize(first)
    panel = browser.panel()
    second = browser.open_html(article())
    expect(panel.locator("#situation")).to_have_attribute("data-name", "idle")
    assert summary_texts(second) == []

    first.bring_to_front()
    expect_listed(panel, first)
    first.goto(browser.server.add(article()))
    expect(panel.locator("#situation")).to_have_attribute("data-name", "idle")
    first.go_back()
    panel.click("#situation-action")
    assert browser.wait_for(lambda: summary_texts(first))


def test_markup_in_a_sentence_stays_text(browser):
    page = browser.open_html(article().replace(". ", " &lt;img src=x&gt; here. "))
    browser.save_settings(unit="paragraph")
    browser.summarize(page)
    expect(browser.panel().locator("#picks")).to_contain_text("<img src=x>")


def test_commented_passages_are_painted_unasked(browser):
    page = browser.open_html(article(COMMENTS))
    assert any("Oak gates" in text for text in browser.wait_for(lambda: passage_texts(page)))
    assert summary_texts(page) == []


def test_the_panel_explains_pages_without_a_summary(browser):
    browser.press_button(browser.open("chrome://version"))
    situation = browser.panel().locator("#situation")
    expect(situation).to_have_attribute("data-name", "unreadable")
    browser.press_button(browser.open_html("<!doctype html><title>Blank</title>"))
    expect(situation).to_have_attribute("data-name", "no-text")


def test_the_button_works_on_the_practice_article(browser):
    browser.extension_page("welcome.html").click("#practice")
    practice = browser.extension_page("practice.html")
    painted = browser.summarize(practice)
    assert all(text in practice.inner_text("article") for text in painted)
    expect_listed(browser.panel(), practice)
    practice.close()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_on_our_pages(browser, scheme):
    browser.summarize(browser.open_html(article()))
    panel = browser.panel()
    panel.evaluate("document.querySelector('details').open = true")
    panel.wait_for_selector("#picks button")
    for name in ("panel.html", "welcome.html", "practice.html"):
        page = panel if name == "panel.html" else browser.open(browser.url_of(f"{name}?{scheme}"))
        page.emulate_media(color_scheme=scheme)
        page.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
        assert page.evaluate("axe.run().then(({ violations }) => violations)") == [], name
        if page is not panel:
            page.close()
