"""Going back, a stopped background and a lost focus, on a real window system."""

import pytest

from support.articles import article
from support.browser import Browser, go_back, summary_texts
from support.desktop import virtual_desktop
from support.host import now_ms
from support.host_tap import HostTap


@pytest.fixture(scope="module")
def desktop():
    with virtual_desktop() as started:
        yield started


@pytest.fixture(scope="module")
def on_desktop(desktop):
    return {"env": desktop.env, "args": ("--ozone-platform=x11",), "headless": False}


@pytest.fixture(scope="module")
def browser(playwright, extension, tmp_path_factory, on_desktop):
    folder = tmp_path_factory.mktemp("user")
    with Browser(playwright, extension, folder, **on_desktop) as started:
        started.tap = HostTap(started)
        started.turn_on()
        yield started


def wait_until_read(browser, url, since=0):
    """Returns the tab."""

    def tab():
        messages = browser.tap.received()[since:]
        for index, page in enumerate(messages):
            if page["type"] == "page" and page["url"] == url and page["record"]:
                later = [(each["type"], each.get("tab")) for each in messages[index:]]
                return ("snapshot", page["tab"]) in later and page["tab"]
        return None

    return browser.wait_for(tab, f"{url} to be read")


def test_no_time_counts_while_another_program_has_the_focus(
    browser, playwright, desktop, on_desktop, tmp_path
):
    page = browser.open_html(article())
    tab = wait_until_read(browser, page.url)
    # Playwright would have the page believe that it always has the focus.
    cdp = browser.context.new_cdp_session(page)
    for enabled in (True, False):
        cdp.send("Emulation.setFocusEmulationEnabled", {"enabled": enabled})

    def last_word():
        return [m["type"] for m in browser.tap.received("snapshot", "away") if m["tab"] == tab][-1]

    with Browser(playwright, browser.extension, tmp_path, register_host=False, **on_desktop) as other:
        other.open_html("<title>Another program</title>")
        desktop.do("search", "--sync", "--name", "Another program", "windowactivate", "--sync")
        focused = "chrome.windows.getLastFocused().then(({ focused }) => focused)"
        browser.wait_for(lambda: not browser.evaluate_in_extension(focused), "the focus to go", 10)
        browser.wait_for(lambda: last_word() == "away", "the reader to be away", 10)
        page.evaluate("document.body.style.marginTop = '300px'")
        assert page.evaluate("document.visibilityState") == "visible"
        since = len(browser.tap.received("snapshot"))
        page.mouse.move(200, 200)  # a page that is being read would report this at once
        page.evaluate("new Promise(requestAnimationFrame).then(() => new Promise(requestIdleCallback))")
        browser.tab_state(page.url)
        focus_returns = now_ms()
    reports = browser.wait_for(lambda: browser.tap.received("snapshot")[since:], "the user to be back")
    assert reports[0]["t"] >= focus_returns


def test_a_page_from_the_back_forward_cache_is_read_and_summarised(browser):
    script = "<script>onpageshow = ({ persisted }) => persisted && (document.title = 'Restored')</script>"
    back = browser.server.add(article("<a href='javascript:history.back()'>Back</a>"))
    page = browser.open_html(article(f"<a href='{back}'>On</a>{script}"))
    url = page.url
    tab = wait_until_read(browser, url)
    page.click("a")
    wait_until_read(browser, back)
    since = len(browser.tap.received())
    go_back(page)
    title = "async (tab) => (await chrome.tabs.get(tab)).title"
    browser.wait_for(lambda: browser.evaluate_in_extension(title, tab) == "Restored", "the cached page")
    wait_until_read(browser, url, since)
    browser.wait_for(lambda: page.url == url)
    browser.press_button(page)
    browser.wait_for(lambda: browser.tab_state(url)["painted"], "the summary")
    page.close()


@pytest.mark.parametrize("panel", ["closed", "open"])
def test_reading_carries_on_after_the_background_is_stopped(browser, panel):
    page = browser.open_html(article())
    wait_until_read(browser, page.url)
    browser.summarize(page)
    if panel == "closed":  # an open one wakes the background by itself
        browser.close_panel()
    starts, since = browser.tap.starts, len(browser.tap.received())
    cdp = browser.context.new_cdp_session(page)
    cdp.send("ServiceWorker.enable")
    cdp.send("ServiceWorker.stopAllWorkers")
    wait_until_read(browser, page.url, since)
    assert browser.tap.starts == starts + 1
    browser.press_button(page)
    browser.wait_for(lambda: not summary_texts(page), "the old paint to go")
    assert browser.summarize(page)
