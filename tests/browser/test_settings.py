"""The settings page, and blocking a site from the panel."""

from datetime import date, timedelta

import pytest
from playwright.sync_api import expect

from dwellmark.settings import load_settings
from support.articles import article
from support.asking import ask_host
from support.browser import axe_violations


@pytest.fixture
def settings(browser, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(browser.home))
    page = browser.open(browser.url_of("settings.html"))
    expect(page.locator("#keep")).to_be_enabled()
    yield page
    for tab in browser.context.pages:
        if tab == page or tab.url.startswith("http"):
            tab.close()
    browser.save_settings(enabled=True, blockedSites=[], allowedSites=[], chosenSitesOnly=False)


def enter(settings, name, text):
    settings.fill(f"#{name} textarea", text)
    settings.press(f"#{name} textarea", "Enter")


def wait_for_reason(browser, page, reason):
    browser.wait_for(lambda: (browser.tab_state(page.url) or {}).get("unrecorded", "") == reason, str(reason))


def knows(settings, word="paddle"):
    return ask_host(settings, type="find_word", word=word)["report"]["known"]


def read(browser, settings, host):
    ask_host(settings, type="forget", target={"scope": "all"})  # what earlier tests happened to read
    page = browser.open_html(article(), host=host)

    def copied():
        page.locator("p").nth(1).select_text()
        page.keyboard.press("ControlOrMeta+c")
        return knows(settings)

    browser.wait_for(copied, "the reading")
    return page


def test_sites_are_blocked_as_typed_and_a_mistake_is_named(browser, settings):
    page = browser.open_html(article(), host="www.diary.localhost")
    settings.bring_to_front()
    enter(
        settings,
        "blockedSites",
        "HTTPS://WWW.Diary.localhost/login?a=1, *.Bücher.example\n*savings* <b>chase",
    )
    expect(settings.locator("#blockedSites bdi")).to_have_text(
        ["*savings*", "diary.localhost", "bücher.example"]
    )
    expect(settings.locator("#blockedSites [role=alert]")).to_contain_text("Not a site: “<b>chase”")
    expect(settings.locator("#blocked-entry")).to_have_value("<b>chase")
    wait_for_reason(browser, page, "blocked")
    settings.click("summary")
    expect(settings.locator("#built-in")).to_contain_text("paypal.com")
    settings.check("#chosen-only")
    settings.click("#exceptions summary")
    assert axe_violations(settings) == []
    settings.check("#all-sites")
    settings.get_by_label("Remove diary.localhost").click()
    wait_for_reason(browser, page, None)


def test_a_wrongly_caught_site_can_be_allowed_and_recording_kept_to_chosen_sites(browser, settings):
    charity, blog = (browser.open_html(article(), host=f"{name}.localhost") for name in ("seedbank", "blog"))
    wait_for_reason(browser, charity, "blocked")
    settings.bring_to_front()
    settings.click("#exceptions summary")
    enter(settings, "allowedSites", charity.url)
    wait_for_reason(browser, charity, None)
    settings.check("#chosen-only")
    enter(settings, "chosenSites", "blog.localhost")
    wait_for_reason(browser, charity, "blocked")
    wait_for_reason(browser, blog, None)


def test_the_panel_blocks_a_site_offers_to_forget_it_and_unblocks_it(browser, settings):
    page = read(browser, settings, "www.canals.localhost")
    browser.summarize(page)
    panel = browser.panel()
    panel.click("#status summary")
    panel.get_by_role("button", name="Block this site").click()
    expect(panel.locator("#recording")).to_have_text("Not recorded. You have blocked this site.")
    expect(settings.locator("#blockedSites bdi")).to_have_text(["canals.localhost"])
    assert knows(settings)
    panel.click("#site-forget")
    assert axe_violations(panel) == []
    panel.click("#confirm button[value=forget]")
    expect(panel.locator("#site-outcome")).to_have_text("Forgot canals.localhost.")
    assert axe_violations(panel) == []
    assert not knows(settings)
    panel.get_by_role("button", name="Unblock this site").click()
    expect(panel.locator("#recording")).to_have_attribute("data-reason", "recorded")


@pytest.mark.parametrize("scope", ["page", "site", "word", "hour", "period", "all"])
def test_each_kind_of_forgetting(browser, settings, scope):
    page = read(browser, settings, "locks.localhost")
    names = {"page": page.url, "site": "Locks.localhost", "word": "Paddles"}
    page.close()
    settings.select_option("#scope", scope)
    if scope in names:
        settings.fill("#name", names[scope])
    elif scope == "period":
        settings.fill("#since", str(date.today() - timedelta(1)))
        settings.fill("#until", str(date.today()))
    settings.click("#forget button")
    settings.press("#confirm button[value=cancel]", "Escape")
    assert knows(settings)
    settings.click("#forget button")
    settings.click("#confirm button[value=forget]")
    expect(settings.locator("#outcome")).to_contain_text("Forgot ")
    assert not knows(settings)


def test_a_shorter_history_is_confirmed_first(settings):
    for answer, days in (("cancel", 0), ("forget", 30)):
        settings.select_option("#keep", "30")
        settings.click("#retention button")
        settings.click(f"#confirm button[value={answer}]")
        expect(settings.locator("#keep")).to_have_value(str(days))
    expect(settings.locator("#outcome")).to_have_text("Reading is kept for 1 month.")
    assert load_settings().keep_days == 30
    settings.reload()
    expect(settings.locator("#keep")).to_have_value("30")


def test_pausing_and_turning_off(browser, settings):
    page = browser.open_html(article())
    settings.bring_to_front()
    for button, reason in (("Pause", "paused"), ("Resume", None), ("Turn off", "off")):
        settings.get_by_role("button", name=button).click()
        wait_for_reason(browser, page, reason)
    expect(settings.locator("#unavailable code")).to_have_text("dwellmark forget")
    expect(settings.locator("#turn-on")).to_be_focused()
    expect(settings.locator("#keep")).to_have_text("(not known)")
    expect(settings.locator("#store-key-points:indeterminate")).to_be_disabled()
    assert axe_violations(settings) == []


def test_the_pages_notice_a_new_host_a_pause_and_a_damaged_profile(launch):
    browser = launch(register_host=False)
    welcome = browser.turn_on()
    profile, settings = (browser.open(browser.url_of(f"{name}.html")) for name in ("profile", "settings"))
    expect(profile.locator("#cause code")).to_have_text("dwellmark install")
    expect(settings.locator("#unavailable code")).to_have_text("dwellmark install")
    expect(settings.locator("#state")).to_contain_text("records nothing")
    browser.register_host()
    expect(settings.locator("#keep")).to_be_enabled(timeout=40_000)
    expect(settings.locator("#state")).to_contain_text("is learning")
    expect(profile.locator("#empty")).to_be_visible()
    expect(welcome.locator("#host-status")).to_contain_text("is running")

    settings.click("#pause")
    expect(welcome.locator("#while-on")).to_contain_text("Dwellmark is paused")
    welcome.click("#resume")
    expect(welcome.locator("#while-on")).to_be_focused()
    settings.click("#pause")
    settings.click("#turn-off")
    welcome.click("#turn-on")
    expect(welcome.locator("#while-on")).to_contain_text("Dwellmark is on")
    expect(settings.locator("#state")).to_contain_text("is learning")

    browser.home.mkdir(exist_ok=True)
    (browser.home / "profile.sqlite").write_bytes(b"damage" * 9000)
    browser.open_html(article())
    expect(settings.locator("#state")).to_contain_text("cannot save", timeout=20_000)
    expect(settings.locator("#unavailable")).to_contain_text("move it away")
    expect(welcome.locator("#host-status")).to_contain_text("move it away")
