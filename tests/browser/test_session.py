"""The panel and the page stay in step, whatever happens to the page or the profile."""

import re

from playwright.sync_api import expect

from support.articles import TOWN_NEWS, article, article_html
from support.asking import ask_host
from support.browser import go_back, overlay_nodes, summary_texts


def listed(panel):
    return sorted(" ".join(text.split()) for text in panel.locator("#picks .pick").all_text_contents())


def copied(browser):
    """Copies the panel's summary, and returns what pasting it gives."""
    browser.panel().click("#copy")
    expect(browser.panel().locator("#copied")).to_have_text("Copied as Markdown")
    pasted = browser.open_html("<textarea></textarea>").locator("textarea")
    pasted.press("ControlOrMeta+V")
    expect(pasted).not_to_be_empty()
    return pasted.input_value()


def test_going_back_shows_that_articles_list(browser):
    script = "<script>onpageshow = ({ persisted }) => persisted && (document.title += ' again')</script>"
    page = browser.open_html(article(script))
    url, first = page.url, sorted(browser.summarize(page))
    panel = browser.panel()
    page.goto(browser.server.add(article_html(TOWN_NEWS)))
    second = sorted(browser.summarize(page))
    browser.wait_for(lambda: listed(panel) == second, "the second article's list")

    go_back(page)
    titles = "chrome.tabs.query({}).then((tabs) => tabs.map(({ title }) => title))"
    browser.wait_for(lambda: "How a canal lock works again" in browser.evaluate_in_extension(titles))
    browser.wait_for(lambda: listed(panel) == first, "the first article's list")
    assert browser.tab_state(url)["painted"]
    markdown = copied(browser)
    assert markdown.startswith("# How a canal lock works\n")
    assert all(text in markdown for text in first)
    assert not any(text in markdown for text in second)
    page.close()


def test_a_title_that_is_set_after_the_text_is_the_one_copied(browser):
    page = browser.open_html(article())
    browser.summarize(page)
    panel = browser.panel()
    page.evaluate(
        """(texts) => {
            history.pushState(null, "", "/council");
            document.querySelector("article").innerHTML = texts.map((text) => `<p>${text}</p>`).join("");
        }""",
        TOWN_NEWS,
    )
    expect(panel.locator("#picks .pick").first).to_have_text(re.compile("|".join(TOWN_NEWS)))
    page.evaluate("document.title = 'The council meets'")
    # Only a copy shows that the title has come, and a tab to paste in would make the panel ask afresh.
    panel.evaluate("void (navigator.clipboard.writeText = async (text) => (window.markdown = text))")
    copy = "document.getElementById('copy').click() ?? window.markdown ?? ''"
    browser.wait_for(lambda: panel.evaluate(copy).startswith("# The council meets\n"), "the new title")
    browser.close_panel()


def test_the_list_follows_the_text_and_the_other_picks_stay(browser):
    page = browser.open_html(article())
    *staying, going = browser.summarize(page)
    panel = browser.panel()
    page.evaluate(
        """(going) => {
            for (const p of document.querySelectorAll("p")) {
                const text = p.textContent.replace(/\\s+/g, " ");
                if (text.includes(going)) p.textContent = text.replace(going, "");
            }
        }""",
        going,
    )
    browser.wait_for(lambda: going not in listed(panel), "the removed sentence to leave the list")
    browser.wait_for(lambda: listed(panel) == sorted(summary_texts(page)), "the page to match the list")
    assert set(staying) <= set(listed(panel))  # a shorter article need not get a pick in its place


def test_comments_that_load_after_a_press_on_a_private_page_get_marks(browser):
    page = browser.open_html(article(), host="webmail.localhost")
    browser.summarize(page)
    quote = "Nothing is pumped, because water only ever runs downhill through the chamber."
    comments = "".join(
        f"<li class=comment id=comment-{name}><cite class=fn>{name}</cite><div class=comment-content>"
        f"<blockquote>{quote}</blockquote><p>{text}</p></div></li>"
        for name, text in [
            ("Ada", "That surprised me a great deal."),
            ("Ben", "Ours has a pump for dry years."),
        ]
    )
    page.evaluate(
        "(html) => document.body.insertAdjacentHTML('beforeend', html)",
        f"<section id=comments><ol class=comment-list>{comments}</ol></section>",
    )
    browser.wait_for(lambda: overlay_nodes(page, "button"), "a mark in the margin")


def test_forgetting_reaches_an_open_panel_at_once(launch):
    browser = launch()
    welcome = browser.turn_on()
    page = browser.open_html(article())
    browser.summarize(page)
    panel = browser.panel()
    listed = panel.locator("#picks .pick").all_text_contents()
    panel.get_by_role("button", name="More like this").last.press("Enter")
    liked = panel.locator("#picks [aria-pressed=true]")
    expect(liked).to_have_count(1)
    ask_host(welcome, type="forget", target={"scope": "all"})
    expect(liked).to_have_count(0)
    expect(panel.locator("#picks .pick")).to_have_text(listed)


def test_a_damaged_profile_is_not_called_recorded(launch):
    browser = launch()
    browser.home.mkdir(exist_ok=True)
    (browser.home / "profile.sqlite").write_bytes(b"not a database, " * 500)
    browser.turn_on()
    browser.summarize(browser.open_html(article()))
    expect(browser.panel().locator("#recording")).to_contain_text("Not recorded")
    expect(browser.panel().locator("#trouble")).to_contain_text("is damaged; restore a copy")
    expect(browser.panel().get_by_text("restore a copy")).to_have_count(1)
    welcome = browser.extension_page("welcome.html")
    expect(welcome.locator("#host-status")).to_contain_text("is damaged")
    expect(welcome.locator(".step")).to_have_count(0)
