"""What the panel and the badge remember of a page, with the real host."""

from contextlib import closing
from itertools import chain

from playwright.sync_api import expect

from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.profile.store import Profile
from support.articles import FIRST_TEXTS, TOWN_NEWS, article_html
from support.asking import ask_host
from support.browser import axe_violations
from support.private_marks import badge, wait_until_drawn
from support.returning import screens, visit
from support.summaries import TREES

SHADE = "Households on shaded streets spend a fifth less on air conditioning."
KEPT = "On shaded streets, households spend much less on air conditioning."
NOTE = "<img src=x> Ask about our street"
NEWS = (
    "The council has since voted to close the upper lock for repairs, which will last all through the summer."
)
BILLS = Source("https://bills.example/summer", "Summer <b>bills</b>", "en")
SPACED = "<style>p { margin: 8em 0 }</style>"
SHOWS = """(number) => {
    const { top, bottom } = document.querySelectorAll("p")[number].getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
}"""
TOOLTIP = "async () => chrome.action.getTitle({ tabId: (await chrome.tabs.query({ active: true }))[0].id })"


def test_a_return_offers_the_place_the_changes_and_what_was_kept_until_all_is_forgotten(browser, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(browser.home))
    trees = [line for line in TREES if not line.startswith("#")]
    before = [*trees, *TOWN_NEWS, *chain(*FIRST_TEXTS.values())]
    url = browser.server.add(article_html([*before[:12], NEWS, *before[12:]]) + SPACED)
    with closing(Profile()) as profile:
        visit(profile, before, screens(0, 9), hours_ago=72, url=url)
        keep(profile, BILLS, Passage(KEPT, "", "", 0, note=NOTE))
    page = browser.open(url)
    browser.summarize(page)
    panel = browser.panel()
    expect(panel.locator("#continue")).to_contain_text("days ago Continue")
    expect(panel.locator("#continue")).to_be_in_viewport()
    assert (badge(browser, page), panel.locator("#passed-over").count()) == ("", 0)
    assert not page.evaluate(SHOWS, 7)
    panel.press("#continue", "Enter")
    page.wait_for_function(SHOWS, arg=7)

    panel.click("#changed")
    expect(panel.locator(".place")).to_have_text([f"New {NEWS}"])
    panel.click(".place")
    page.wait_for_function(SHOWS, arg=12)

    panel.click("#related")
    expect(panel.locator(".place")).to_have_text([f"Here {SHADE}"])
    expect(panel.locator(".own-note")).to_contain_text(NOTE)
    expect(panel.get_by_role("link", name=BILLS.title)).to_have_attribute("href", BILLS.url)

    panel.click(".place")
    wait_until_drawn(browser, page, "current", SHADE)

    page.evaluate("scrollTo(0, 1e6)")
    marked = panel.locator("#picks .line:has(.passed-over) .pick")
    listed = panel.locator("#picks .pick")
    all_picks = listed.all_inner_texts()
    panel.click("#passed-over")
    expect(panel.locator("#passed-over")).to_contain_text("Show all")
    assert listed.all_inner_texts() == marked.all_inner_texts() != all_picks
    assert not [text for text in listed.all_inner_texts() if text in " ".join(trees)]
    browser.wait_for(lambda: badge(browser, page) == str(marked.count()), "the badge")
    assert "You passed over" in browser.evaluate_in_extension(TOOLTIP)
    assert axe_violations(panel) == []

    ask_host(panel, type="forget", target={"scope": "all"})
    expect(panel.locator("#continue, #changed, #related")).to_have_count(0)
