"""A newcomer's first minutes: the welcome page, the panel beside our own pages, and the button's warning."""

from playwright.sync_api import expect

from support.articles import article
from support.browser import axe_violations, highlights
from support.host_tap import HostTap

STALE = "the example's stored lines differ from a real press: run scripts/rank_welcome_example.py"


def test_from_the_example_to_a_first_success(launch):
    browser = launch()
    tap = HostTap(browser)
    welcome = browser.extension_page("welcome.html")
    welcome.set_viewport_size({"width": 1366, "height": 625})  # what a browser leaves of 768 pixels
    for part in ("#example", "#recorded", "#store-key-points", "#turn-on"):
        expect(welcome.locator(part)).to_be_in_viewport(ratio=1)
    welcome.click("#try")
    stored = browser.painted(welcome, "example")
    expect(welcome.locator("#store-key-points")).not_to_be_checked()
    welcome.check("#store-key-points")
    assert axe_violations(welcome) == []
    assert tap.starts == 0

    browser.turn_on()
    (choice,) = browser.wait_for(lambda: tap.received("store_key_points"))
    assert choice["enabled"] is True
    expect(welcome.locator("#first-press")).to_be_visible()
    expect(welcome.locator("#use-camera")).to_have_count(0)
    assert tap.received("page") == []

    assert browser.summarize(welcome) == stored, STALE
    browser.wait_for(lambda: "example" not in highlights(welcome), "the stored lines to make way")
    expect(welcome.locator("#use-camera")).to_be_visible()
    expect(browser.panel().locator("#picks .pick")).to_have_text(stored)
    expect(browser.panel().locator("#recording")).to_have_attribute("data-reason", "own-page")
    assert {page["record"] for page in tap.received("page")} == {False}
    assert axe_violations(welcome) == []

    welcome.reload()
    expect(welcome.locator("#store-key-points")).to_be_checked()
    welcome.uncheck("#store-key-points")
    browser.wait_for(lambda: tap.received("store_key_points")[-1]["enabled"] is False)


def test_the_panel_leads_to_the_library_knows_our_pages_and_leaves_a_calibration(browser):
    browser.summarize(browser.open_html(article()))
    panel = browser.panel()
    panel.click("#library")
    browser.extension_page("library.html").close()
    for name in ("settings", "library", "profile", "pair", "calibration"):
        browser.open("about:blank")
        expect(panel.locator("#situation")).to_have_attribute("data-name", "unreadable")
        page = browser.open(browser.url_of(f"{name}.html?touch-up"))
        expect(panel.locator("#situation")).to_have_attribute("data-name", "own-page")
    page.click("#start-touch-up")
    browser.wait_for(panel.is_closed, "the panel to close")


def test_the_button_warns_while_nothing_is_saved_even_after_the_background_has_slept(launch):
    browser = launch(register_host=False)

    def wait_for_warning(cause):
        script = "Promise.all([chrome.action.getBadgeText({}), chrome.action.getTitle({})])"
        browser.wait_for(lambda: cause in watcher.evaluate(script)[1], cause)
        assert watcher.evaluate(script)[0] == "!"

    browser.turn_on().close()
    watcher = browser.open(browser.url_of("reader.html"))  # a page that does not try the host by itself
    wait_for_warning("not set up")

    cdp = browser.context.new_cdp_session(watcher)
    cdp.send("ServiceWorker.enable")
    cdp.send("ServiceWorker.stopAllWorkers")
    watcher.evaluate("chrome.action.setTitle({ title: 'asleep' })")
    watcher.evaluate("void chrome.runtime.connect({ name: 'host-health' })")
    wait_for_warning("not set up")

    browser.home.mkdir(exist_ok=True)
    (browser.home / "profile.sqlite").write_bytes(b"damage" * 9000)
    browser.register_host()
    browser.open_html(article())
    wait_for_warning("profile cannot be used")
