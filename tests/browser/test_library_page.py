"""The library page, and the library's part in the settings and in forgetting, against the real host."""

import zipfile
from contextlib import closing
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from dwellmark.library.articles import Source
from dwellmark.library.keeping import now_ms
from dwellmark.library.key_points import store_key_points
from dwellmark.profile.store import Profile
from support.asking import ask_host, keep
from support.browser import axe_violations
from support.readings import read_without_camera
from support.returning import URL, long_article, screens, visit

LOCKS = "The locks lift each boat by three metres."
BREAD = "A sourdough starter needs flour and patience."
MARKUP = "<img src=x onerror=alert(1)> **bold** </li>"

# Stands between the page and the background: `answer` may change or delay a reply of the host's.
INTERCEPT = """(() => {
  const send = chrome.runtime.sendMessage.bind(chrome.runtime);
  chrome.runtime.sendMessage = async (call) => {
    const outcome = await send(call);
    await (%s)(call.request ?? {}, outcome.value);
    return outcome;
  };
})()"""


@pytest.fixture
def page(browser, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(browser.home))
    with closing(browser.open(browser.url_of("library.html"))) as opened:
        ask_host(opened, type="forget", target={"scope": "all"})
        ask_host(opened, type="store_key_points", enabled=False)
        opened.reload()
        expect(opened.locator("#empty")).to_be_visible()
        yield opened


def test_an_empty_library_teaches_and_then_follows_what_is_kept(page):
    expect(page.locator("#query")).to_be_focused()
    expect(page.locator("#empty")).to_contain_text("Shift+H")
    expect(page.locator("#download")).to_be_hidden()
    assert axe_violations(page) == []
    keep(page, LOCKS)
    keep(page, MARKUP, "https://odd.example/", MARKUP)
    expect(page.locator("article h3")).to_have_text([MARKUP, "Canals"])
    expect(page.locator("#entries h2")).to_have_text(["Today"])
    expect(page.locator("#entries img")).to_have_count(0)
    expect(page.get_by_role("link", name=LOCKS)).to_have_attribute("href", "https://canals.example/locks")
    page.click("#key-points summary")
    assert axe_violations(page) == []
    ask_host(page, type="forget", target={"scope": "site", "name": "canals.example"})
    expect(page.locator("article")).to_have_count(1)
    assert "three metres" not in page.content()


def test_pages_left_half_read_are_listed_and_linked_only_by_a_whole_address(page):
    expect(page.locator("#unfinished")).to_have_count(0)
    with closing(Profile()) as profile:
        visit(profile, long_article(), screens(0, 15))
        visit(profile, long_article(1), screens(0, 9), 50, "https://forum.example/item?id=7")
    page.reload()
    expect(page.locator("#unfinished .name")).to_have_text(["canals.example/long-read", "forum.example/item"])
    expect(page.locator("#unfinished a")).to_have_attribute("href", URL)
    assert axe_violations(page) == []
    ask_host(page, type="forget", target={"scope": "all"})
    expect(page.locator("#unfinished")).to_have_count(0)


def test_a_pdf_opens_in_the_reader_and_other_schemes_are_not_linked(browser, page):
    keep(page, LOCKS, "https://canals.example/a.pdf", file="a" * 64, page=3)
    reader = browser.url_of("reader.html?file=https%3A%2F%2Fcanals.example%2Fa.pdf#page=3")
    reader += f"&passage={quote(LOCKS, safe='')}"
    expect(page.get_by_role("link", name=LOCKS)).to_have_attribute("href", reader)
    page.evaluate(
        INTERCEPT
        % """(_, reply) => reply.entries?.forEach((entry) => {
          entry.url = entry.passages[0].link = "javascript:alert(1)";
        })"""
    )
    page.press("#query", "Enter")
    expect(page.locator("article a")).to_have_count(0)
    expect(page.locator("article")).to_contain_text(LOCKS)


def test_search_marks_words_labels_mere_readings_and_says_when_nothing_is_found(page):
    keep(page, LOCKS)
    keep(page, BREAD, "https://oven.example/", "Bread")
    with closing(Profile()) as profile:
        read_without_camera(profile, "The telescope shows a faint nebula.", "https://sky.example/night")
    page.keyboard.type("sourdough")
    expect(page.locator("article h3")).to_have_text(["Bread"])
    expect(page.locator("mark")).to_have_text(["sourdough"])
    assert axe_violations(page) == []
    page.fill("#query", "telescope nebula")
    expect(page.locator(".found-by-reading h3")).to_have_text("sky.example/night")
    expect(page.locator(".found-by-reading")).to_contain_text("None of its text is stored")
    page.fill("#query", 'zzqx" OR (')
    expect(page.locator("#no-hits")).to_contain_text('zzqx" OR (')
    page.fill("#query", "")
    expect(page.locator("article")).to_have_count(2)


def test_a_question_gets_its_answer_on_top_until_that_is_forgotten(page):
    keep(page, LOCKS)
    bread = keep(page, BREAD, "https://oven.example/", "Bread")
    ask_host(page, type="edit_kept", uuid=bread["uuid"], note=f"Bake rye loaves for 50 minutes. {MARKUP}")
    answer = page.locator(".library-answer")
    page.fill("#query", "How long do I bake rye loaves?")
    expect(answer.locator(".own-note")).to_contain_text(MARKUP)
    expect(answer).to_contain_text("Your own note")
    page.fill("#query", "how far do the locks lift a boat")
    expect(answer.locator("blockquote")).to_have_text(LOCKS)
    expect(answer.get_by_role("link", name="Canals")).to_have_attribute(
        "href", "https://canals.example/locks"
    )
    assert axe_violations(page) == []
    ask_host(page, type="forget", target={"scope": "site", "name": "canals.example"})
    expect(page.locator("#no-answer")).to_be_visible()
    assert "three metres" not in page.content()


def test_the_answer_to_an_earlier_search_is_never_shown(page):
    keep(page, LOCKS)
    keep(page, BREAD, "https://oven.example/", "Bread")
    expect(page.locator("article")).to_have_count(2)
    page.evaluate(INTERCEPT % "({ query }) => query && new Promise((go) => (window[query] = go))")
    page.fill("#query", "locks")
    page.wait_for_function("() => window.locks")
    page.fill("#query", "sourdough")
    page.press("#query", "Enter")
    page.evaluate("locks()")
    page.wait_for_function("() => window.sourdough")
    assert page.locator("article").count() == 2
    page.evaluate("sourdough()")
    expect(page.locator("article h3")).to_have_text(["Bread"])


def test_scrolling_loads_the_rest_and_a_removal_keeps_the_place_and_can_be_undone(page):
    for number in range(70):
        keep(page, f"Boat {number} passed the lock.", f"https://site{number}.example/", f"Log {number}")
    expect(page.locator("#counts")).to_have_text("70 kept passages.")
    expect(page.locator("article")).to_have_count(30)
    for count in (60, 70):
        page.locator("article").last.scroll_into_view_if_needed()
        expect(page.locator("article")).to_have_count(count)
    expect(page.locator("article h3")).to_have_text([f"Log {number}" for number in reversed(range(70))])
    page.locator("article").last.get_by_role("button", name="Remove").press("Enter")
    expect(page.locator("article")).to_have_count(69)
    undo = page.get_by_role("button", name="Undo")
    expect(undo).to_be_in_viewport()
    expect(undo).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Boat 0 passed")).to_be_focused()
    expect(page.locator("#counts")).to_have_text("70 kept passages.")


def test_two_removals_are_both_undone_after_a_reload(page):
    texts = [f"Boat {number} passed the lock." for number in range(2)]
    for number, text in enumerate(texts):
        keep(page, text, f"https://site{number}.example/", f"Log {number}")
    for left in (2, 1):
        expect(page.locator("article")).to_have_count(left)
        page.get_by_role("button", name="Remove").first.click()
    expect(page.locator("article")).to_have_count(0)
    page.reload()
    for text in texts:
        expect(page.locator(".kept-undo")).to_contain_text(text)
        page.get_by_role("button", name="Undo").click()
    expect(page.locator("article")).to_have_count(2)
    expect(page.locator(".kept-undo")).to_be_empty()


def test_a_note_that_another_window_saved_meanwhile_stays_and_a_long_joined_one_can_be_edited(page):
    uuid, theirs, ours = keep(page, LOCKS)["uuid"], "Theirs. " * 900 + "End.", "Ours. " * 900 + "End."
    page.get_by_role("button", name="Add note").click()
    page.locator("textarea").fill(ours)
    ask_host(page, type="edit_kept", uuid=uuid, note=theirs)
    expect(page.get_by_role("button", name="Edit note")).to_be_visible()
    page.get_by_role("button", name="Save").click()
    for text in (ours, theirs):
        expect(page.locator(".note")).to_contain_text(text)
    page.get_by_role("button", name="Edit note").click()
    page.keyboard.type(" Agreed. ")
    page.get_by_role("button", name="Save").click()
    page.locator(".note").wait_for()
    page.reload()
    for text in (ours, theirs, "End. Agreed."):
        expect(page.locator(".note")).to_contain_text(text)


def test_a_title_is_corrected_and_a_search_and_a_narrowed_list_outlast_a_reload(page):
    keep(page, BREAD, "https://oven.example/", "Bread")
    keep(page, LOCKS)
    titles = page.locator("article h3")
    expect(titles).to_have_text(["Canals", "Bread"])
    page.get_by_role("button", name="Edit title").first.click()
    page.keyboard.type("Waterways")
    assert axe_violations(page) == []
    page.keyboard.press("Enter")
    expect(titles).to_have_text(["Waterways", "Bread"])
    expect(page.get_by_role("button", name="Edit title").first).to_be_focused()
    page.fill("#site", "https://www.Oven.example/rye")
    expect(titles).to_have_text(["Bread"])
    page.fill("#to", "2020-01-01")
    expect(page.locator("#none-within")).to_be_visible()
    for field in ("#from", "#to"):
        page.fill(field, page.evaluate("new Date().toLocaleDateString('sv')"))
    expect(titles).to_have_text(["Bread"])
    page.fill("#query", "waterways")
    expect(titles).to_have_text(["Waterways"])
    page.reload()
    expect(page.locator("#query")).to_have_value("waterways")
    expect(titles).to_have_text(["Waterways"])
    assert page.evaluate("[location.search, location.hash, history.state, sessionStorage.length]") == [
        "",
        "",
        None,
        0,
    ]
    page.evaluate(INTERCEPT % "(_, reply) => reply.trials && (reply.backlog = { done: 120, total: 2500 })")
    page.fill("#query", "zzqx")
    expect(page.locator("#no-hits")).to_contain_text("Nothing found so far")
    expect(page.locator("#backlog")).to_contain_text("120 of 2,500 articles")
    page.fill("#query", "")
    expect(titles).to_have_text(["Bread"])


def test_the_notes_download_as_a_zip(page):
    ask_host(page, type="edit_kept", uuid=keep(page, LOCKS)["uuid"], note="See Anderton")
    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "dwellmark-notes.zip"
    with zipfile.ZipFile(download.value.path()) as notes:
        [text] = [notes.read(name).decode() for name in notes.namelist()]
    assert "lift each boat" in text
    assert "See Anderton" in text


def test_the_key_points_switch_is_one_choice_on_both_pages_and_offers_to_erase(browser, page):
    page.click("#key-points summary")
    page.check("#store-key-points")
    expect(page.locator("#key-points summary")).to_contain_text("is on")
    with closing(Profile()) as profile:
        for site, point in (("canals", LOCKS), ("oven", BREAD)):
            store_key_points(profile, Source(f"https://{site}.example/", site, "en"), [point], now_ms())
    page.fill("#query", "sourdough")
    expect(page.locator(".key-points a")).to_have_text([BREAD])
    assert axe_violations(page) == []
    with closing(browser.open(browser.url_of("settings.html"))) as settings:
        expect(settings.locator("#store-key-points")).to_be_checked()
        settings.uncheck("#store-key-points")
        settings.click("#erase-key-points")
        state = ask_host(settings, type="get_library_state")
        assert (state["stores_key_points"], state["summarized"]) == (False, 2)
        settings.click("#confirm button[value=erase]")
        expect(settings.locator("#outcome")).to_have_text("Erased the key points of 2 articles.")
        expect(settings.locator("#erase-key-points")).to_be_hidden()
        expect(page.locator("#no-hits")).to_be_visible()
        settings.check("#show-kept")
        settings.reload()
        expect(settings.locator("#show-kept")).to_be_checked()
        settings.uncheck("#show-kept")


def test_forgetting_counts_the_kept_passages_before_and_after(browser, page):
    keep(page, LOCKS)
    keep(page, "Each boat waits for its turn.", start=100)
    keep(page, BREAD, "https://oven.example/", "Bread")
    with closing(browser.open(browser.url_of("settings.html"))) as settings:
        settings.select_option("#scope", "word")
        settings.fill("#name", "boat")
        settings.click("#forget button")
        expect(settings.locator("#confirm-loss")).to_have_text(
            "You will lose 2 kept passages, with any notes."
        )
        assert axe_violations(settings) == []
        settings.click("#confirm button[value=forget]")
        expect(settings.locator("#outcome")).to_have_text("Forgot “boat”, with 2 kept passages.")
    expect(page.locator("article h3")).to_have_text(["Bread"])


def test_the_profile_page_shows_both_rates_only_once_there_are_enough(browser, page):
    with closing(Profile()) as profile:
        read_without_camera(profile, BREAD, "https://oven.example/")
    page.click("nav a[href='profile.html']")
    expect(page.locator("#filled")).to_be_visible()
    expect(page.locator("#trials")).to_be_hidden()
    trials = "{ count: 40, needed: 40, with_profile: 18, without_profile: 10 }"
    page.evaluate(INTERCEPT % f"(_, reply) => reply.trials &&= {trials}")
    keep(page, LOCKS)
    expect(page.locator("#rates li")).to_have_text(["With your profile45%", "Without it25%"])
    assert axe_violations(page) == []


def test_nothing_stays_on_show_without_the_host(browser, page):
    keep(page, LOCKS)
    expect(page.locator("article")).to_have_count(1)
    browser.save_settings(enabled=False)
    expect(page.locator("#cause")).to_contain_text("not turned on")
    assert "three metres" not in page.content()
    assert axe_violations(page) == []
    browser.save_settings(enabled=True)
    expect(page.locator("article")).to_have_count(1)
