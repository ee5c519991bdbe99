"""Reading a PDF in Chromium, with the real host."""

import re

import pytest
from playwright.sync_api import expect

from support.articles import TOWN_NEWS, article
from support.browser import axe_violations, go_back, highlights
from support.pdf_files import make_pdf
from support.pdf_reader import PDF_HEADERS, SECTIONS, paper, press_on_pdf, two_columns, with_attachments
from support.private_marks import wait_until_drawn

PAPER = paper()


pytestmark = pytest.mark.usefixtures("tap")


def read(browser, data=PAPER, path=None, fragment="", host="127.0.0.1"):
    return press_on_pdf(browser, browser.server.add(data, path, host=host, headers=PDF_HEADERS) + fragment)


def highlighted(browser, *arguments, **options):
    page = read(browser, *arguments, **options)
    expect(browser.panel().locator("#paint")).to_have_text("Clear")
    browser.wait_for(lambda: highlights(page), "the highlights")
    return page


def choose(page, selector, data, name="paper.pdf"):
    with page.expect_file_chooser() as chooser:
        page.click(selector)
    chooser.value.set_files({"name": name, "mimeType": "application/pdf", "buffer": data})


def recorded_only_on_request(browser, tap, reason):
    """For the reader that was opened last."""
    panel = browser.panel()
    expect(panel.locator("#recording")).to_have_attribute("data-reason", reason)
    tab = tap.received("page")[-1]["tab"]

    def sent(kind):
        return [message for message in tap.received(kind) if message["tab"] == tab]

    assert ({page["record"] for page in sent("page")}, sent("snapshot")) == ({False}, [])
    panel.get_by_role("button", name="Record this one").click()
    expect(panel.locator("#recording")).to_have_attribute("data-reason", "recorded")
    browser.wait_for(lambda: sent("page")[-1]["record"] and sent("snapshot"), "the reading")


def test_a_press_opens_the_reader_and_a_click_on_each_pick_goes_to_its_words(browser):
    page = highlighted(browser, path="/get")
    panel = browser.panel()
    expect(page).to_have_title("The town council")
    expect(panel.locator("#recording")).to_have_attribute("data-reason", "recorded")
    panel.locator(".fold").first.click()
    expect(panel.locator("#picks .extra").first).to_be_visible()
    pages = set()
    for item in panel.locator("#picks .line:has(.pick)").all():
        text = item.locator(".pick").inner_text()
        (number,) = (n for n, (name, body) in enumerate(SECTIONS.items(), 1) if text in (name, *body))
        expect(item.locator(".page-number")).to_have_text([] if number in pages else [f"p. {number}"])
        item.locator(".pick").click()
        wait_until_drawn(browser, page, "current", text)
        pages.add(number)
    assert len(pages) > 1
    headings = {text.splitlines()[0] for text in panel.locator("#picks li > h2").all_inner_texts()}
    assert headings and headings <= set(SECTIONS)

    page.select_option("#zoom", "1.5")
    page.wait_for_function("document.querySelector('.page').offsetWidth > 1200")
    wait_until_drawn(browser, page, "current", text)
    assert axe_violations(page) == []
    browser.press_button(page)
    browser.wait_for(lambda: not highlights(page), "a second press to clear")
    go_back(page)
    browser.wait_for(lambda: page.url.endswith("/get"), "the browser's own viewer")


def test_a_page_that_is_jumped_to_can_be_painted_at_once_and_scanned_pages_are_counted(browser):
    page = highlighted(browser, make_pdf([two_columns("Roads", TOWN_NEWS), *[[]] * 8], scanned=(2, 4)))
    expect(page.locator("#scanned")).to_have_text("2 scanned pages not read")
    page.fill("#page-number", "6")
    page.select_option("#zoom", "1")  # draws the toolbar again, as each report of progress does
    expect(page.locator("#page-number")).to_have_value("6")
    page.keyboard.press("Enter")
    expect(page.locator(".page[data-page-number='7'] .textLayer")).to_be_attached()  # drawn ahead, and last
    expect(page.locator(".page[data-loaded]:not(:has(.sheet))")).to_have_count(0)


def test_a_selection_over_two_pages_holds_only_their_text_and_pasted_reviews_are_marked(browser):
    page = highlighted(browser)
    first, last = (page.locator(".textLayer span", has_text=text) for text in ("of the month", "Bread and"))
    wanted = "of the month. 2 Bread and stars"
    select = "([first, last]) => (getSelection().setBaseAndExtent(first, 0, last, 1), `${getSelection()}`)"
    ends = [first.element_handle(), last.element_handle()]
    browser.wait_for(lambda: page.evaluate(select, ends).split() == wanted.split(), wanted)
    page.evaluate("getSelection().removeAllRanges()")

    panel = browser.panel()
    panel.click("#comments-tab")
    expect(panel.locator("#comments-situation-title")).to_have_text("No feedback on this PDF yet")
    panel.get_by_role("button", name="Paste feedback").click()
    panel.fill("#feedback-text", f'The claim "{TOWN_NEWS[4]}" is not supported.')
    panel.locator("#feedback button.primary").click()
    wait_until_drawn(browser, page, "discussed", TOWN_NEWS[4])
    panel.click("#summary-tab")


def test_it_opens_at_the_same_page_and_has_a_viewers_controls(browser):
    elsewhere = browser.server.add(article())
    data = paper(link=elsewhere, script="app.alert('Ran'); app.launchURL('http://127.0.0.1:1/')")
    page = read(browser, data, "/a%20paper.pdf", "#page=2")
    dialogs = []
    page.on("dialog", dialogs.append)
    number = page.locator("#page-number")
    expect(number).to_have_value("2")
    page.keyboard.press("ArrowRight")
    expect(number).to_have_value("3")
    page.reload()
    expect(number).to_have_value("3")
    page.click("#outline-button")
    page.get_by_role("button", name="1 The council").click()
    expect(number).to_have_value("1")
    page.locator(".linkAnnotation a[href^='#']").first.click()
    expect(number).to_have_value("3")
    for step, wanted in (("back", "1"), ("forward", "3"), ("back", "1")):
        page.evaluate(f"history.{step}()")
        expect(number).to_have_value(wanted)
    with browser.context.expect_page() as linked:
        page.locator(".linkAnnotation a[href^='http']").click()
    expect(linked.value).to_have_url(elsewhere)

    page.bring_to_front()
    page.keyboard.press("ControlOrMeta+f")
    page.keyboard.type("encore")
    expect(page.locator("#found")).to_have_text("1 of 1")
    expect(page.locator(".highlight.selected")).to_be_in_viewport()
    page.keyboard.press("Escape")
    number.fill("99")
    number.press("Enter")
    expect(number).to_have_value("3")
    with page.expect_download() as saving:
        page.keyboard.press("ControlOrMeta+s")
    assert (saving.value.suggested_filename, saving.value.path().read_bytes()) == ("a paper.pdf", data)
    assert dialogs == []

    page.select_option("#zoom", "3")
    page.click("#zoom-in")
    page.keyboard.press("ArrowLeft")
    expect(number).to_have_value("2")
    page.keyboard.press("ControlOrMeta+a")
    selected = browser.wait_for(lambda: page.evaluate("`${getSelection()}`.trim()"), "the zoomed text")
    assert selected.startswith(tuple(SECTIONS)) and "Original" not in selected
    page.evaluate("() => { navigator.clipboard.writeText = async (text) => (window.copied = text) }")
    page.keyboard.press("ControlOrMeta+c")
    copied = browser.wait_for(lambda: page.evaluate("window.copied"), "the whole text")
    assert all(heading in copied for heading in SECTIONS)


def test_a_file_is_saved_under_its_servers_name_and_its_attachments_open(browser):
    attached = {"data.csv": b"1,2", "empty.txt": b"", "annex.pdf": PAPER}
    headers = PDF_HEADERS | {"Content-Disposition": "inline; filename*=UTF-8''Caf%C3%A9%20report.pdf"}
    page = press_on_pdf(browser, browser.server.add(with_attachments(attached), "/get.php", headers=headers))

    def saved(action):
        with page.expect_download() as saving:
            action()
        return saving.value.suggested_filename, saving.value.path().read_bytes()

    assert saved(page.locator("#download").click)[0] == "Café report.pdf"
    assert saved(page.locator(".fileAttachmentAnnotation").dblclick) == ("pinned.txt", b"Pinned")
    page.get_by_role("button", name="3 attachments").click()
    assert saved(page.get_by_role("button", name="data.csv").click) == ("data.csv", b"1,2")
    page.get_by_role("button", name="empty.txt").click()
    expect(page.locator("#attachment-fault")).to_contain_text("it is empty")
    assert axe_violations(page) == []
    with browser.context.expect_page() as opened:
        page.get_by_role("button", name="annex.pdf").click()
    expect(opened.value.locator("#page-count")).to_have_text("of 3")


def test_reading_and_copying_are_recorded_and_a_rating_follows_the_file_to_another_name(browser, tap):
    data = paper(sections={"1 The council": TOWN_NEWS[::-1], "2 Again": SECTIONS["2 Bread and stars"]})
    page = highlighted(browser, data, "/first.pdf")
    sent = tap.received("page")[-1]
    assert (sent["url"].endswith("/first.pdf"), sent["record"]) == (True, True)

    def latest(kind):
        return next((m for m in reversed(tap.received(kind)) if m["tab"] == sent["tab"]), None)

    def shown():
        return " ".join(sent["text"][a:b] for a, b in (latest("snapshot") or {}).get("visible", []))

    browser.wait_for(lambda: TOWN_NEWS[3] in shown(), "the first page to be reported")
    assert "telescope" not in shown()
    line = page.locator(".textLayer span", has_text="The clerk reminded")
    line.select_text()
    page.keyboard.press("ControlOrMeta+c")
    start, end = browser.wait_for(lambda: latest("selected"), "the copy")["span"]
    assert sent["text"][start:end] == line.inner_text()

    panel = browser.panel()
    first = panel.locator("#picks .line:has(.pick)").first
    removed = first.locator(".pick").inner_text()
    first.get_by_role("button", name="Less like this").press("Enter")
    expect(panel.locator("#removed li")).to_contain_text([removed])
    page.close()
    panel.click("#menu-button")
    with browser.context.expect_page() as opened:
        choose(panel, "#choose-pdf", data, "renamed.pdf")
    browser.wait_for(lambda: tap.received("page")[-1]["url"] == "file:///renamed.pdf")
    browser.wait_for(lambda: highlights(opened.value))
    recorded_only_on_request(browser, tap, "local-file")
    expect(panel.locator("#removed li")).to_contain_text([removed])


def test_a_blocked_sites_pdf_is_highlighted_and_not_recorded(browser, tap):
    before = len(tap.received())
    page = highlighted(browser, host="webmail.localhost")
    page.mouse.wheel(0, 200)
    expect(browser.panel().locator("#recording")).to_have_attribute("data-reason", "blocked")
    since = tap.received()[before:]
    assert {each["record"] for each in since if each["type"] == "page"} == {False}
    assert "snapshot" not in [each["type"] for each in since]


def test_a_locked_file_asks_for_its_password(browser, tap):
    page = read(browser, paper(password="open sesame"))
    expect(browser.panel().locator("#situation")).to_have_attribute("data-name", "locked")
    for password, outcome in (("wrong", "That password is wrong"), ("open sesame", None)):
        page.fill("#password", password)
        page.keyboard.press("Enter")
        if outcome:
            expect(page.locator("#notice")).to_contain_text(outcome)
            assert axe_violations(page) == []
    browser.wait_for(lambda: highlights(page), "the highlights")
    recorded_only_on_request(browser, tap, "locked-pdf")


@pytest.mark.parametrize(
    ("headers", "reason"),
    [({"Cache-Control": "no-store"}, "private-pdf"), ({"X-Robots-Tag": "noindex"}, "noindex")],
)
def test_a_pdf_sent_as_private_is_recorded_only_on_request(browser, tap, headers, reason):
    page = press_on_pdf(browser, browser.server.add(PAPER, headers=PDF_HEADERS | headers))
    browser.wait_for(lambda: highlights(page), "the highlights")
    recorded_only_on_request(browser, tap, reason)


def test_a_scan_is_shown_with_the_reason_that_it_has_no_highlights(browser):
    page = read(browser, make_pdf([[], []]))
    expect(page.locator("#notice")).to_contain_text(re.compile("No highlights.*scan"))
    expect(page.locator("#page-count")).to_have_text("of 2")
    expect(browser.panel().locator("#situation")).to_contain_text("scan")
    page.get_by_role("button", name="Go back").click()
    browser.wait_for(lambda: page.url.startswith("http"), "the way back")


@pytest.mark.parametrize(("caching", "opens"), [("private, max-age=60", True), ("no-store", False)])
def test_a_link_that_works_once_comes_from_the_cache_or_else_the_file_is_asked_for(browser, caching, opens):
    path = f"/once-{opens}.pdf"
    page = browser.open(browser.server.add(PAPER, path, headers={**PDF_HEADERS, "Cache-Control": caching}))
    browser.server.add("<p>This link has expired.</p>", path)
    browser.press_button(page)
    page.wait_for_url("**/reader.html?*")
    if not opens:
        expect(page.locator("#notice")).to_contain_text("not a PDF")
        choose(page, "#choose", b"%PDF-1.4 and no more")
        expect(page.locator("#notice")).to_contain_text("damaged")
        choose(page, "#choose", PAPER)
    browser.wait_for(lambda: highlights(page), "the highlights")
    reason = "private-pdf" if opens else "local-file"
    expect(browser.panel().locator("#recording")).to_have_attribute("data-reason", reason)


def test_no_web_page_can_open_the_reader_or_have_it_fetch(browser):
    secret = browser.server.add(PAPER, "/secret.pdf", headers=PDF_HEADERS)
    reader = browser.url_of(f"reader.html?file={secret}")
    page = browser.open_html(article(f'<iframe src="{reader}"></iframe><a href="{reader}">Read</a>'))
    page.evaluate("(url) => void open(url)", reader)
    page.click("a", no_wait_after=True)
    highlighted(browser)  # by now a reader that had opened would have fetched its file
    assert "/secret.pdf" not in browser.server.requested


def test_with_the_camera_chosen_each_words_box_is_reported(browser, tap):
    browser.save_settings(camera=True)
    try:
        page = highlighted(browser)
        sent = tap.received("page")[-1]
        start = sent["text"].index("Councillors")

        def reported():
            words = next((m["words"] for m in tap.received("snapshot")[::-1] if m["tab"] == sent["tab"]), [])
            return next((box[2:] for box in words if box[0] == start), None)

        x, y, width, height = browser.wait_for(reported, "the word's box")
        line = page.locator(".textLayer span", has_text="Councillors").bounding_box()
        assert line["x"] - 2 <= x < x + width <= line["x"] + line["width"] + 2
        assert line["y"] < y + height / 2 < line["y"] + line["height"]
    finally:
        browser.save_settings(camera=False)
