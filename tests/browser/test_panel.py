"""The toolbar button and the side panel, with the real host."""

import html
import re

import pytest
from playwright.sync_api import expect

from support.articles import FIRST_TEXTS, TOWN_NEWS, article, article_html
from support.browser import (
    axe_violations,
    go_back,
    highlights,
    overlay_nodes,
    spot_texts,
    summary_texts,
)
from support.private_marks import drawn, wait_until_drawn

COMMENTS = """<section id="comments"><h2>2 comments</h2><ol class="comment-list">
<li class="comment"><b class="comment-author">Ada</b><div class="comment-content">
<blockquote>Oak gates last for about twenty-five years before they leak too much.</blockquote>
<p>Ours managed forty, though they wept at every seam.</p></div></li>
<li class="comment"><b class="comment-author">Ben</b><div class="comment-content">
<p>I had no idea that oak gates last for about twenty-five years. Why not use steel?</p></div></li>
</ol></section>"""


@pytest.fixture(autouse=True)
def usual_settings(browser):
    browser.save_settings(ratio=None, kappa=None, unit="sentence", summaryMethod="default", panelOnly=False)


def expect_listed(panel, page):
    """Waits until the panel lists just what is painted, and returns that in the panel's order."""
    picks, painted = panel.locator("#picks .pick"), summary_texts(page)
    expect(picks).to_have_text([re.compile("|".join(map(re.escape, painted)))] * len(painted))
    assert sorted(picks.all_inner_texts()) == sorted(painted)
    return picks.all_inner_texts()


def stored(browser, name):
    return browser.evaluate_in_extension("(name) => chrome.storage.local.get(name)", name).get(name)


def long_article():
    sections = {**FIRST_TEXTS, "town": TOWN_NEWS}
    markup = "".join(f"<h2>On {name}</h2><p>{' '.join(texts)}</p>" for name, texts in sections.items())
    return article().replace("</article>", f"{markup}</article>")


def test_a_press_paints_and_lists_the_summary_and_a_second_clears_it(browser):
    page = browser.open_html(article())
    painted = browser.summarize(page)
    assert 2 <= len(painted) <= 7
    panel = browser.panel()
    listed = expect_listed(panel, page)
    expect(panel.locator("#recording")).to_have_attribute("data-reason", "recorded")

    browser.press_button(page)
    expect(panel.locator("#paint")).to_have_text("Highlight")
    assert summary_texts(page) == []
    expect(panel.locator("#picks .pick")).to_have_text(listed)


def test_a_length_holds_until_key_points_and_its_number_is_where_its_slider_is(browser):
    page = browser.open_html(long_article())
    key_points = browser.summarize(page)
    panel = browser.panel()
    assert expect_listed(panel, page) == sorted(key_points, key=page.inner_text("article").index)
    expect(panel.locator("#summary-size")).to_have_text(re.compile(r"Summary \d+ (s|min) · article \d+ min"))

    panel.click("#set-length")
    for key, share in [("Home", 0.01), ("End", 1)]:
        panel.press("#ratio", key)
        browser.wait_for(lambda: stored(browser, "ratio") == share)  # noqa: B023
        expect(panel.locator("#ratio-value")).to_have_text(f"{share:.0%}")
    browser.wait_for(lambda: len(summary_texts(page)) > len(key_points))
    assert axe_violations(panel) == []
    browser.save_settings(ratio=0.001)
    expect(panel.locator("#ratio")).to_have_value("0.01")
    expect(panel.locator("#ratio-value")).to_have_text("1%")
    panel.get_by_role("button", name="Key points").click()
    browser.wait_for(lambda: summary_texts(page) == key_points and stored(browser, "ratio") is None)
    expect(panel.locator("#ratio")).to_be_hidden()


def test_a_topic_steers_the_picks_privately_and_skim_dims_the_rest(browser):
    page = browser.open_html(long_article())
    usual = browser.summarize(page)
    panel = browser.panel()
    markup = page.inner_html("body")
    panel.fill("#query", "carpenters in winter")
    panel.press("#query", "Enter")
    expect(panel.locator("#picks")).to_contain_text("Carpenters")
    browser.wait_for(lambda: "Carpenters" in drawn(page, "pick"))
    assert summary_texts(page) == usual
    panel.fill("#query", "<b>chromodynamics")
    panel.press("#query", "Enter")
    expect(panel.locator("#focus-missed")).to_contain_text("“<b>chromodynamics”")
    panel.fill("#query", "")
    expect(panel.locator("#focus-missed")).to_be_hidden()

    layers = set(highlights(page))
    panel.click("#skim")
    browser.wait_for(lambda: set(highlights(page)) > layers)
    expect(panel.locator("#skim")).to_be_checked()
    assert page.inner_html("body") == markup
    dimmed = " ".join(highlights(page)["hl-g"])
    assert not any(text in dimmed for text in usual)
    late = "It rained."
    page.evaluate("(text) => document.querySelector('article p').append(` ${text}`)", late)
    browser.wait_for(lambda: late in " ".join(highlights(page).get("hl-g", [])), "new text to be dimmed")
    panel.click("#skim")
    browser.wait_for(lambda: set(highlights(page)) == layers)
    browser.save_settings(summaryMethod="paper")
    panel.fill("#query", "carpenters")
    panel.press("#query", "Enter")
    expect(panel.locator("#focus-missed")).to_contain_text("takes questions, but no topic")


def test_the_list_has_three_quarters_of_a_laptops_panel(launch):
    browser = launch(args=("--window-size=1366,768",))
    browser.turn_on()
    browser.summarize(browser.open_html(long_article()))
    panel = browser.panel()
    panel.wait_for_selector("#picks li")
    height = panel.evaluate("innerHeight")
    assert height < 768
    assert panel.locator("#scroller").bounding_box()["height"] >= 0.75 * height
    expect(panel.locator("#recording")).to_be_in_viewport(ratio=1)


def test_a_draft_of_feedback_outlasts_a_look_at_another_tab(browser):
    page = browser.open_html(article())
    browser.summarize(page)
    panel = browser.panel()
    panel.click("#comments-tab")
    panel.click("#comments-situation-action")
    panel.keyboard.type("Half a thought")
    browser.open_html(article(COMMENTS))
    expect(panel.locator(".passage")).to_have_count(1)
    expect(panel.locator("#feedback-text")).to_have_value("")
    page.bring_to_front()
    expect(panel.locator("#feedback-text")).to_have_value("Half a thought")
    panel.click("#summary-tab")


@pytest.mark.parametrize("background", [[], TOWN_NEWS[:3]], ids=["a bare question", "with picks"])
def test_a_threads_answers_are_listed_as_text(browser, background):
    answer = "You should replace the oak gates with <b>steel</b>, because old oak leaks at every seam."
    posts = {
        "Ash": " ".join([*background, "Why do our oak lock gates leak?"]),
        "Sam": "I have the same problem with my oak gates.",
        "Bea": html.escape(answer),
    }
    page = browser.open_html(
        "<!doctype html><html lang=en><title>Leaking gates</title><h1>Leaking gates</h1>"
        + "".join(
            f'<div class="topic-post"><div class="names"><b class="first">{name}</b></div>'
            f'<div class="cooked"><p>{text}</p></div></div>'
            for name, text in posts.items()
        )
    )
    browser.press_button(page)
    panel = browser.panel()
    expect(panel.locator("#answers li p")).to_have_text([answer, "Bea"])
    expect(panel.locator("#answers")).to_be_visible()
    assert bool(panel.locator("#picks li").count()) == bool(background)
    assert axe_violations(panel) == []

    browser.summarize(browser.open_html(article()))
    expect(browser.panel().locator("#answers")).to_be_hidden()


def test_a_click_reveals_its_sentence_even_after_the_article_grew(browser):
    page = browser.open_html(article().replace("<article>", '<article style="margin-top: 3000px">'))
    page.emulate_media(reduced_motion="reduce")  # a scroll still under way would undo the test's own
    browser.summarize(page)
    browser.panel().locator("#picks .pick").last.click()
    page.wait_for_function("scrollY > 2000")

    page.mouse.move(100, 100)
    page.mouse.wheel(0, -9000)  # by hand, or the pick would be held in place
    page.wait_for_function("scrollY === 0")
    page.evaluate("""() => {
        document.querySelector("h1").after(Object.assign(document.createElement("p"), {
            textContent: "This paragraph was added by the editors some time after the article came out." }));
    }""")
    browser.panel().locator("#picks .pick").last.click()
    page.wait_for_function("scrollY > 2000")


def test_settings_repaint_the_summary_and_are_kept(browser):
    page = browser.open_html(article())
    key_points = browser.summarize(page)
    panel = browser.panel()
    panel.click("#set-length")
    panel.fill("#ratio", "0.8")
    browser.wait_for(lambda: len(summary_texts(page)) > len(key_points))
    expect_listed(panel, page)
    panel.fill("#ratio", "0.4")

    panel.click("#menu-button")
    panel.fill("#kappa", "0")
    expect(panel.locator("#kappa-value")).to_have_text("0%")
    assert axe_violations(panel) == []
    panel.keyboard.press("Escape")
    settings = browser.open(browser.url_of("settings.html"))
    settings.select_option("#summary-method", "paper")
    settings.select_option("#unit", label="Paragraphs")
    page.bring_to_front()
    expect(panel.locator("#picks")).to_have_attribute("data-unit", "paragraph")
    expect(panel.locator("#picks .pick")).to_have_count(2)
    chosen = {"ratio": 0.4, "kappa": 0, "unit": "paragraph", "summaryMethod": "paper"}
    assert browser.evaluate_in_extension("(names) => chrome.storage.local.get(names)", [*chosen]) == chosen

    expect(panel.locator("#ratio-value")).to_have_text("40%")
    browser.save_settings(unit="keyword", ratio=0.2)
    expect(panel.locator("#summary-size")).to_contain_text("keywords")


def test_the_panel_follows_tabs_and_navigation(browser):
    first = browser.open_html(article())
    browser.summarize(first)
    panel = browser.panel()
    second = browser.open_html(article_html(TOWN_NEWS))
    in_news = re.compile("|".join(TOWN_NEWS))
    expect(panel.locator("#picks .pick").first).to_have_text(in_news)
    assert highlights(second) == {}

    first.bring_to_front()
    listed = expect_listed(panel, first)
    first.goto(browser.server.add(article_html(TOWN_NEWS[:5])))
    expect(panel.locator("#picks .pick").first).to_have_text(in_news)
    assert highlights(first) == {}
    go_back(first)
    expect(panel.locator("#picks .pick")).to_have_text(listed)


def test_markup_in_a_sentence_stays_text(browser):
    page = browser.open_html(article().replace(". ", " &lt;img src=x&gt; here. "))
    browser.save_settings(unit="paragraph")
    browser.summarize(page)
    expect(browser.panel().locator("#picks")).to_contain_text("<img src=x>")


def test_commented_passages_are_painted_unasked(browser):
    page = browser.open_html(article(COMMENTS))
    assert any("Oak gates" in text for text in browser.wait_for(lambda: spot_texts(page)))
    assert summary_texts(page) == []


def test_the_panel_explains_pages_without_a_summary(browser):
    browser.press_button(browser.open("chrome://version"))
    situation = browser.panel().locator("#situation")
    expect(situation).to_have_attribute("data-name", "unreadable")
    browser.press_button(browser.open_html("<!doctype html><title>Blank</title>"))
    expect(situation).to_have_attribute("data-name", "no-text")
    assert axe_violations(browser.panel()) == []


def test_arrow_keys_and_commands_go_from_pick_to_pick(browser):
    browser.save_settings(ratio=0.4)
    page = browser.open_html(article())
    in_page = browser.summarize(page)
    panel = browser.panel()
    first, second, third, *_ = expect_listed(panel, page)
    panel.locator("#picks .pick").first.focus()
    for key, text in [("Enter", first), ("ArrowDown", second), ("ArrowDown", third), ("ArrowUp", second)]:
        panel.keyboard.press(key)
        wait_until_drawn(browser, page, "current", text)
        expect(panel.locator(":focus[aria-current]")).to_have_text(text)

    # No test driver can press an extension's shortcut, so its event is raised in the background.
    shortcuts = browser.evaluate_in_extension("chrome.commands.getAll()")
    # Chromium gives keys to four commands only, so the page listens for these two.
    assert {each["name"] for each in shortcuts if not each["shortcut"]} == {
        "keep-selection",
        "previous-highlight",
    }
    raise_command = """async (name) =>
        chrome.commands.onCommand.dispatch(name, (await chrome.tabs.query({ active: true }))[0])"""
    at = in_page.index(second)
    for name, step in [("next", 1), ("next", 2), ("previous", 1)]:
        text = in_page[(at + step) % len(in_page)]
        browser.evaluate_in_extension(raise_command, f"{name}-highlight")
        wait_until_drawn(browser, page, "current", text)
        expect(panel.locator("#picks [aria-current]")).to_have_text(text)
    page.keyboard.press("Alt+Shift+K")
    wait_until_drawn(browser, page, "current", second)


def test_panel_only_paints_nothing(browser):
    page = browser.open_html(article(COMMENTS).replace("<article>", '<article style="margin-top: 3000px">'))
    browser.summarize(page)
    browser.wait_for(lambda: spot_texts(page))
    panel = browser.panel()
    listed = expect_listed(panel, page)
    panel.click("#menu-button")
    panel.check("#panel-only")
    panel.keyboard.press("Escape")
    browser.wait_for(lambda: not highlights(page))
    expect(panel.locator("#picks .pick")).to_have_text(listed)
    browser.press_button(page)
    panel.locator("#picks .pick").last.click()
    page.wait_for_function("scrollY > 2000")
    assert highlights(page) == {}

    panel.click("#menu-button")
    panel.uncheck("#panel-only")
    panel.keyboard.press("Escape")
    browser.wait_for(lambda: summary_texts(page) and spot_texts(page))


def test_the_summary_is_copied_as_markdown_with_its_source(browser):
    page = browser.open_html(article().replace("<title>How", "<title>*How*"))
    browser.summarize(page)
    panel = browser.panel()
    listed = expect_listed(panel, page)
    panel.click("#copy")
    expect(panel.locator("#copied")).to_have_text("Copied as Markdown")
    pasted = browser.open_html("<textarea></textarea>").locator("textarea")
    pasted.press("ControlOrMeta+V")
    expect(pasted).not_to_be_empty()
    title, *paragraphs, source = pasted.input_value().split("\n\n")
    assert (title, source) == ("# \\*How\\* a canal lock works", f"Source: <{page.url}>\n")
    assert re.search(".*".join(map(re.escape, listed)), " ".join(paragraphs))


def test_ratings_in_the_panel_change_the_summary_and_can_be_undone(browser):
    page = browser.open_html(article())
    browser.summarize(page)
    panel = browser.panel()
    first, *_ = expect_listed(panel, page)
    panel.locator("#picks .less").first.press("Enter")
    wait_until_drawn(browser, page, "removed", first)
    expect(panel.locator("#dismissed")).to_contain_text(first)
    expect(panel.locator("#picks :focus")).to_have_count(1)
    panel.click("#undo")
    wait_until_drawn(browser, page, "removed")

    item = panel.locator("#picks .line", has_text=first)
    item.locator(".pick").click()
    item.locator(".less").click()
    wait_until_drawn(browser, page, "removed", first)
    panel.click("#removed summary")
    expect(panel.locator("#removed li p")).to_have_text([first])
    assert axe_violations(panel) == []
    panel.get_by_role("button", name="Bring back").click()
    wait_until_drawn(browser, page, "removed")
    expect(panel.locator("#removed")).to_be_hidden()
    item.locator(".pick").click()
    item.locator(".more").click()
    expect(item.locator(".more")).to_have_attribute("aria-pressed", "true")
    expect(item.locator(".why b")).to_have_text("For you")
    expect(item.locator(".reason")).to_have_text("You asked for more like this")


def test_a_rating_reaches_a_second_tab_of_the_same_page(browser):
    url = browser.server.add(article())
    other = browser.open(f"{url}#again")
    first, *_ = browser.summarize(other)
    page = browser.open(url)
    browser.summarize(page)
    panel = browser.panel()
    panel.locator("#picks .line", has_text=first).locator(".less").press("Enter")
    wait_until_drawn(browser, page, "removed", first)
    other.bring_to_front()
    wait_until_drawn(browser, other, "removed", first)
    expect(panel.locator("#picks .pick", has_text=first)).to_have_count(0)


def test_a_highlights_card_works_on_an_unfriendly_page_and_leaves_no_trace(browser):
    style = "<style>div, div::before, button { display: none !important; content: 'x' }</style>"
    policy = {
        "Content-Security-Policy": "default-src 'none'; style-src 'nonce-a'; "
        "require-trusted-types-for 'script'"
    }
    page = browser.open(
        browser.server.add(article(style.replace("<style", "<style nonce=a")), headers=policy)
    )
    first, *_ = browser.summarize(page)
    browser.wait_for(lambda: page.query_selector("body + div"), "our canvas")
    markup = page.content()
    point = page.evaluate("""() => {
        const { x, y, height } = [...CSS.highlights.get("hl-a")][0].getClientRects()[0];
        const [clientX, clientY] = [x + 5, y + height / 2];
        document.body.dispatchEvent(new MouseEvent("click", { clientX, clientY, detail: 1, bubbles: true }));
        return [clientX, clientY];
    }""")
    assert page.content() == markup

    page.mouse.click(*point)
    _, top = browser.wait_for(lambda: overlay_nodes(page, "dialog").get("Dwellmark highlight"))
    assert 0 < abs(top - point[1]) < 80
    assert page.evaluate("document.documentElement.lastChild.shadowRoot") is None
    browser.click_overlay(page, "Less like this")
    wait_until_drawn(browser, page, "removed", first)
    browser.click_overlay(page, "Undo")
    wait_until_drawn(browser, page, "removed")
    page.keyboard.press("Escape")
    assert page.content() == markup

    page.mouse.dblclick(*point)
    assert page.evaluate("getSelection().toString()")
    assert page.content() == markup
