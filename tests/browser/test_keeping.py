"""Keeping passages on a page and finding them there again, with the real host."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from dwellmark.install.extension import chromium_id
from support.articles import TOWN_NEWS, article, article_html
from support.asking import ask_host
from support.browser import axe_violations
from support.pdf_reader import PDF_HEADERS, paper, press_on_pdf, squeezed
from support.private_marks import badge, drawn, in_overlay, wait_until_drawn
from support.scripts import SCRIPTS

OAK = "Oak gates last for about twenty-five years before they leak too much."
CREW = "A crew of two can pass through in about a quarter of an hour."
SAID = "function () { return this.dataset.text }"
SELECT = """(text) => {
    const pattern = new RegExp(text.replaceAll(" ", "\\\\s+"));
    for (const { firstChild: node } of document.querySelectorAll("p")) {
        const found = pattern.exec(node.data);
        if (found) getSelection().setBaseAndExtent(node, found.index, node, found.index + found[0].length);
    }
}"""


@pytest.fixture(autouse=True)
def empty_library(browser, tap):
    yield
    for page in browser.context.pages:
        if page.url.startswith("http") or "reader.html" in page.url:
            page.close()
    ask_host(browser.extension_page("welcome.html"), type="forget", target={"scope": "all"})
    browser.save_settings(showKept=False)


def library(browser):
    welcome = browser.extension_page("welcome.html")
    entries = ask_host(welcome, type="list_library", offset=0, limit=50)["entries"]
    return [(passage["text"], passage["note"]) for entry in entries for passage in entry["passages"]]


def keep_by_key(browser, page, text):
    browser.wait_for(lambda: browser.tab_state(page.url))
    page.evaluate(SELECT, text)
    page.keyboard.press("Alt+Shift+H")
    browser.wait_for(lambda: squeezed(text) in drawn(page, "kept"), "the green")


def test_a_selection_is_kept_by_its_button_and_is_a_fair_trial(browser, tap):
    page = browser.open_html(article_html(TOWN_NEWS))
    browser.wait_for(lambda: tap.received("snapshot"))
    page.locator("p").nth(3).click(click_count=3)
    browser.click_overlay(page, "Keep")
    wait_until_drawn(browser, page, "kept", TOWN_NEWS[3])
    assert library(browser) == [(TOWN_NEWS[3], "")]
    assert tap.received("keep")[-1]["lesson"]["unprompted"]
    assert ask_host(browser.extension_page("welcome.html"), type="get_library_state")["trials"]["count"] == 1

    browser.click_overlay(page, "Remove")
    browser.wait_for(lambda: not drawn(page, "kept"), "the green to go")
    assert library(browser) == []
    browser.click_overlay(page, "Undo")
    wait_until_drawn(browser, page, "kept", TOWN_NEWS[3])


def test_on_return_there_is_only_a_badge_until_the_reader_asks(browser):
    page = browser.open_html(article(), "/locks")
    keep_by_key(browser, page, OAK)
    page.reload()
    browser.wait_for(lambda: badge(browser, page) == "1", "the badge")
    assert page.query_selector("body ~ *") is None
    keep_by_key(browser, page, CREW)
    wait_until_drawn(browser, page, "kept", CREW, OAK)

    browser.save_settings(showKept=True)
    page.reload()
    wait_until_drawn(browser, page, "kept", CREW, OAK)
    ask_host(browser.extension_page("welcome.html"), type="forget", target={"scope": "word", "name": "oak"})
    wait_until_drawn(browser, page, "kept", CREW)
    page.goto(browser.server.add(article_html(TOWN_NEWS)))
    browser.wait_for(lambda: badge(browser, page) == "", "the badge to go")


def test_the_green_follows_its_text_and_keeps_off_a_sticky_header(browser):
    header = """<div style="position: fixed; inset: 0 0 auto; height: 120px; background: white"></div>
        <style>article { height: 600px; overflow: auto } article::after { content: ""; display: block;
        height: 2000px } h1 { margin-top: 150px }</style>"""
    page = browser.open_html(article(header))
    keep_by_key(browser, page, CREW)
    page.evaluate("document.querySelector('h1').after('A late word from the editor.')")
    wait_until_drawn(browser, page, "kept", CREW)
    first = page.locator("p").first.bounding_box()
    under_header = first["y"] + first["height"] - 115
    for top, texts in [(60, [CREW]), (under_header, []), (0, [CREW])]:
        page.evaluate("(top) => document.querySelector('article').scrollTop = top", top)
        wait_until_drawn(browser, page, "kept", *texts)


def test_an_edited_passage_is_found_at_a_changed_address_and_a_deleted_one_is_listed(browser, tap):
    page = browser.open_html(article(), "/canal")
    for text in (OAK, CREW):
        keep_by_key(browser, page, text)
    edited = article().replace("twenty-five", "thirty").replace(CREW, "A crew of ten takes all day to moor.")
    page.goto(browser.server.add(edited, "/canal/") + "?utm_source=mail")
    browser.summarize(page)
    wait_until_drawn(browser, page, "kept", OAK.replace("twenty-five", "thirty"))
    items = browser.panel().locator("#kept li")
    expect(items.locator(".passage")).to_have_text([OAK, CREW])
    expect(items.last).to_contain_text("Not found")
    expect(items.first).not_to_contain_text("Not found")


def test_a_pick_is_kept_in_the_panel_given_a_note_removed_and_brought_back(browser, tap):
    page = browser.open_html(article())
    browser.summarize(page)
    panel = browser.panel()
    first = panel.locator("#picks .line:has(.pick)").first
    text = first.locator(".pick").inner_text()
    first.get_by_role("button", name="Keep", exact=True).press("Enter")
    wait_until_drawn(browser, page, "kept", text)
    assert not tap.received("keep")[-1]["lesson"]["unprompted"]

    kept = panel.locator("#kept")
    kept.get_by_role("button", name="Add note").click()
    panel.keyboard.type("<b>Ask</b> the keeper")
    assert axe_violations(panel) == []
    panel.keyboard.press("Enter")
    expect(kept.locator(".note")).to_have_text("<b>Ask</b> the keeper")
    kept.get_by_role("button", name="Remove").click()
    expect(kept).to_be_hidden()
    panel.get_by_role("button", name="Undo").click()
    expect(kept.locator(".note")).to_have_text("<b>Ask</b> the keeper")

    keep_by_key(browser, page, CREW)
    kept.locator("li", has_text=CREW).get_by_role("button", name="Add note").click()
    kept.locator("textarea").fill("Left half written")
    browser.open_html(article_html(TOWN_NEWS))
    browser.wait_for(lambda: (CREW, "Left half written") in library(browser), "the draft to be saved")


def test_on_a_blocked_site_only_the_passage_reaches_the_host_and_it_teaches_nothing(browser, tap):
    before = len(tap.received())
    page = browser.open_html(article(), host="webmail.localhost")
    keep_by_key(browser, page, OAK)
    page.reload()
    assert browser.wait_for(lambda: browser.tab_state(page.url))["unrecorded"] == "blocked"
    assert library(browser) == [(OAK, "")]
    since = tap.received()[before:]
    assert "page" not in [each["type"] for each in since]
    assert next(each["type"] for each in since if each.get("url") == page.url) == "keep"
    assert "lesson" not in tap.received("keep")[-1]
    assert ask_host(browser.extension_page("welcome.html"), type="get_profile")["overview"]["words"] == 0
    browser.summarize(page)
    expect(browser.panel().locator("#kept-stored")).to_be_visible()


def test_what_was_selected_is_kept_exactly_and_is_found_again(browser):
    tex = '<annotation encoding="application/x-tex">t = 0.69/r</annotation>'
    formulas = {
        f'<span class="katex"><math><semantics><mi>t</mi>{tex}</semantics></math></span>': "$t = 0.69/r$",
        "<math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math>": r"$\frac{1}{x^{2}}$",
        '<span class="MathJax">b</span><script type="math/tex">\\beta</script>': r"$\beta$",
        '<span class="mwe-math-element"><img alt="{\\displaystyle a_{1}}"></span>': "$a_{1}$",
    }
    code = "for pond in ponds:\n    if pond.green:\n        flag(pond)"
    warning = "Never cut the reeds in May."
    inside = "".join(f"<p class=k>We found {', '.join(each)} there.</p>" for each in (SCRIPTS, formulas))
    around = f"""{inside}<pre class=k>{code}</pre></article>
        <footer><p id=clock>1</p><p class=k>{warning} <span contenteditable>My draft</span></p></footer>"""
    page = browser.open_html(article_html(TOWN_NEWS).replace("</article>", around), "/exact")
    page.set_viewport_size({"width": 1200, "height": 1400})
    browser.wait_for(lambda: browser.tab_state(page.url))
    for count, element in enumerate(page.locator(".k").all(), 1):
        element.evaluate("(element) => getSelection().selectAllChildren(element)")
        page.keyboard.press("Alt+Shift+H")
        browser.wait_for(lambda count=count: len(library(browser)) == count, "the passage")
        page.wait_for_function("getSelection().isCollapsed")
    texts = [f"We found {', '.join(each.values())} there." for each in (SCRIPTS, formulas)]
    assert [text for text, _ in library(browser)] == [*texts, code, warning]

    browser.save_settings(showKept=True)
    page.reload()
    for change in ("", "A much longer line, which moves the rest. " * 9):
        page.evaluate("(text) => document.querySelector('#clock').append(text)", change)
        browser.wait_for(lambda: squeezed(warning) in drawn(page, "kept"), "the green outside the article")
        assert drawn(page, "kept").count("Wefound") == 2


def test_text_in_a_field_is_not_kept(browser):
    page = browser.open_html(article("<textarea>My own private draft, typed just now.</textarea>"))
    browser.wait_for(lambda: browser.tab_state(page.url))
    page.locator("textarea").select_text()
    page.keyboard.press("Alt+Shift+H")
    browser.evaluate_in_extension(
        """async () => chrome.contextMenus.onClicked.dispatch(
            { menuItemId: "keep" }, (await chrome.tabs.query({ active: true }))[0])"""
    )
    browser.wait_for(lambda: "own text" in (in_overlay(page, ".card span", SAID) or ""))
    assert not page.evaluate("find('own text')")
    assert library(browser) == []


def test_a_key_given_in_the_browser_takes_the_place_of_the_pages_own(browser):
    page = browser.open_html(article_html(TOWN_NEWS))
    browser.wait_for(lambda: browser.tab_state(page.url))
    page.evaluate("addEventListener('keydown', (event) => (window.isLetGo = !event.defaultPrevented))")
    shortcuts = browser.open("chrome://extensions/shortcuts")

    def give(keybinding):
        command = {"extensionId": chromium_id(), "commandName": "keep-selection", "keybinding": keybinding}
        shortcuts.evaluate("(command) => chrome.developerPrivate.updateExtensionCommand(command)", command)

    def is_let_go():
        page.evaluate(SELECT, TOWN_NEWS[3])
        page.keyboard.press("Alt+Shift+H")
        return page.evaluate("isLetGo")

    give("Ctrl+Shift+Y")
    try:
        page.bring_to_front()
        browser.wait_for(is_let_go, "the page to get Alt+Shift+H")
    finally:
        give("")
        shortcuts.close()


def test_nothing_is_kept_in_a_private_window(launch):
    browser = launch()
    browser.turn_on()
    browser.load_extension(enableInIncognito=True)
    url = browser.server.add(article())
    opening = "async (url) => (await chrome.windows.create({ url, incognito: true })).tabs[0].id"
    tab = browser.evaluate_in_extension(opening, url)
    browser.wait_for(lambda: browser.tab_state(url))
    call = {"type": "keep-pick", "tab": tab, "quote": {"text": OAK, "start": 0}}
    outcome = browser.open(browser.url_of("settings.html")).evaluate(
        "(c) => chrome.runtime.sendMessage(c)", call
    )
    assert outcome["fault"]["message"] == "Nothing is kept in a private window."


def test_a_passage_of_a_pdf_is_kept_with_its_page_and_returns_under_another_address(browser):
    def read(path):
        page = press_on_pdf(browser, browser.server.add(data, path, headers=PDF_HEADERS) + "#page=2")
        expect(browser.panel().locator("#paint")).to_have_text("Clear")
        return page

    data = paper()
    page = read("/one.pdf")
    line = page.locator(".textLayer span", has_text="The baker kneads")
    text = line.inner_text()
    line.select_text()
    page.keyboard.press("Alt+Shift+H")
    expect(browser.panel().locator("#kept li")).to_contain_text([f"{text}Page 2"])
    page.close()
    page = read("/other.pdf")
    wait_until_drawn(browser, page, "kept", text)


def test_a_highlight_imported_in_the_library_is_on_its_page_at_the_next_visit(browser, tmp_path):
    page = browser.open_html(article_html(TOWN_NEWS))
    rows = [f'"{TOWN_NEWS[3].replace(" ", "  ")}",Town,,{page.url}', ",Nothing,,"]
    rows += [f"Lock {number} leaks.,Canals,Ann Lee," for number in range(21)]
    (path := tmp_path / "readwise.csv").write_text("\n".join(["Highlight,Title,Author,URL", *rows]), "utf-8")
    with closing(browser.open(browser.url_of("library.html"))) as shown:
        with shown.expect_file_chooser() as chooser:
            shown.click("#import-first")
        chooser.value.set_files(path)
        expect(shown.locator("#importing")).to_contain_text("Imported 22 highlights.", timeout=30_000)
        expect(shown.locator("#importing li")).to_contain_text("row 3")
        book = shown.locator("article", has_text="Canals — Ann Lee")
        expect(book.locator(".text")).to_have_count(20)
        assert axe_violations(shown) == []
        book.get_by_role("button", name="Show all 21").click()
        expect(book.locator(".text")).to_have_count(21)
        book.get_by_role("button", name="Forget…").click()
        expect(shown.get_by_role("dialog")).to_contain_text("21 kept passages")
        shown.get_by_role("dialog").get_by_role("button", name="Forget").click()
        expect(shown.locator("article h3")).to_have_text(["Town"])
    browser.save_settings(showKept=True)
    page.bring_to_front()
    page.reload()
    wait_until_drawn(browser, page, "kept", TOWN_NEWS[3])
