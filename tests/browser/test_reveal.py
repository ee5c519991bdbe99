"""Bringing a pick on screen whatever the layout, and answering after Back."""

import pytest

from support.page_spy import SpiedTab, article, hostless_browser, numbered, span_of
from support.private_marks import drawn, wait_until_drawn


@pytest.fixture(scope="module")
def browser(playwright, extension, tmp_path_factory):
    with hostless_browser(playwright, extension, tmp_path_factory.mktemp("user")) as started:
        yield started


@pytest.mark.parametrize(
    "style",
    [
        "article { columns: 380px; column-fill: auto; height: 500px; overflow-x: auto }",
        "article { columns: 380px; column-fill: auto; height: 500px }",
        "article { columns: 380px; column-fill: auto; height: 500px; overflow-x: auto; direction: rtl }",
        "p { content-visibility: auto; contain-intrinsic-size: auto 2000px }",
        "p { content-visibility: auto; contain-intrinsic-size: auto 10px; line-height: 9 }",
    ],
)
def test_a_pick_comes_on_screen(browser, style):
    tab = SpiedTab(browser, article(numbered(30), head=f"<style>{style}</style>"))
    report = tab.command("get-page")
    for entry in (24, 3, 15):
        span = span_of(report["text"], f"Entry{entry} begins here.")
        tab.command("reveal", revision=report["revision"], span=span, mark=True)
        wait_until_drawn(browser, tab.page, "current", f"Entry{entry} begins here.")
        tab.page.wait_for_timeout(250)
        assert drawn(tab.page, "current") == f"Entry{entry}beginshere."
    tab.page.close()


def test_the_scroll_does_not_tell_the_page_which_sentence_it_is_for(browser):
    tab = SpiedTab(
        browser, article("".join(f"<p>Line{n} is one of many short lines.</p>" for n in range(90)))
    )
    tab.page.emulate_media(reduced_motion="reduce")
    report, stops = tab.command("get-page"), set()
    for line in range(30, 50):
        tab.command("reveal", revision=report["revision"], span=span_of(report["text"], f"Line{line} is"))
        stops.add(tab.page.evaluate("scrollY"))
    assert 1 < len(stops) <= 5
    tab.page.close()


def test_a_page_that_was_left_in_the_middle_of_its_scan_answers_after_back(browser):
    back = browser.server.add("<script>onload = () => setTimeout(() => history.back(), 200)</script>")
    titles = "chrome.tabs.query({}).then((tabs) => tabs.map(({ title }) => title))"
    for delay in (60, 120, 250):
        script = f"""<script>onpageshow = ({{ persisted }}) => persisted
            ? (document.title = "Back {delay}")
            : setTimeout(() => (location.href = "{back}"), {delay})</script>"""
        url = browser.server.add(article(numbered(2500), after=script))
        page = browser.open(browser.server.add("<p>Start"))
        page.evaluate(f"document.body.innerHTML = '<a href={url}>On</a>'")
        page.click("a", no_wait_after=True)
        browser.wait_for(lambda title=f"Back {delay}": title in browser.evaluate_in_extension(titles), "Back")
        ask = """async (url) => {
            const { id } = (await chrome.tabs.query({})).find((tab) => tab.url === url);
            const late = new Promise((resolve) => setTimeout(resolve, 20000, null));
            return Promise.race([chrome.tabs.sendMessage(id, { type: "get-state" }), late]);
        }"""
        assert browser.evaluate_in_extension(ask, url)["revision"]
        page.close()
