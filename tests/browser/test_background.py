"""What reaches the host, and what happens when it is missing, stops or is of another release."""

import pytest
from playwright.sync_api import expect

from dwellmark import __version__
from support.articles import article
from support.browser import summary_texts
from support.host import CAMERA_OFF, HELLO
from support.host_tap import HostTap

READY = {"type": "ready", "protocol": 1, "version": __version__, "vectors": True}


def pages_sent(tap, page):
    return [message for message in tap.received("page") if message["url"] == page.url]


def test_no_host_starts_before_turn_on(launch):
    browser = launch()
    tap = HostTap(browser)
    browser.extension_page("welcome.html")
    page = browser.open_html(article())
    browser.press_button(page)
    expect(browser.panel().locator("#situation")).to_have_attribute("data-name", "off")
    assert tap.starts == 0

    browser.turn_on()
    page.bring_to_front()
    browser.wait_for(lambda: pages_sent(tap, page))
    hello, camera, *_ = tap.received()
    assert (hello | {"id": 1}, camera) == (HELLO, CAMERA_OFF)  # so other tests greet as the extension does
    assert tap.starts == 1


def test_a_missing_host_names_the_cure_and_the_cure_works(launch):
    browser = launch(register_host=False)
    expect(browser.turn_on().locator("#host-status code")).to_have_text("dwellmark install")
    page = browser.open_html(article())
    browser.press_button(page)
    panel = browser.panel()
    expect(panel.locator("#situation code")).to_have_text("dwellmark install")
    expect(panel.locator("#recording")).to_have_attribute("data-reason", "host_missing")
    assert browser.evaluate_in_extension("chrome.action.getBadgeText({})") == "!"

    browser.register_host()
    panel.click("#situation-action")
    browser.wait_for(lambda: summary_texts(page))
    assert browser.evaluate_in_extension("chrome.action.getBadgeText({})") == ""


def test_open_tabs_work_after_an_update_and_consent_survives_a_restart(launch):
    browser = launch()
    browser.turn_on()
    page = browser.open_html(article())
    browser.summarize(page)
    browser.load_extension()
    browser.wait_for(lambda: page.evaluate("document.body.append(' ') ?? !CSS.highlights.size"))
    assert browser.summarize(page)

    browser.restart()
    assert browser.summarize(browser.open_html(article()))
    assert not any(page.url.endswith("welcome.html") for page in browser.context.pages)


@pytest.mark.parametrize(
    ("host", "extra", "reason"),
    [("webmail.localhost", "", "blocked"), ("127.0.0.1", "<input type=password>", "sensitive-field")],
)
def test_an_unrecorded_page_is_sent_only_on_a_press(browser, tap, host, extra, reason):
    browser.summarize(browser.open_html(article()))
    page = browser.open_html(article(extra), host=host)
    expect(browser.panel().locator("#situation")).to_have_attribute("data-name", "idle")
    assert pages_sent(tap, page) == []
    browser.summarize(page)
    expect(browser.panel().locator("#recording")).to_have_attribute("data-reason", reason)
    (sent,) = pages_sent(tap, page)
    assert sent["record"] is False

    browser.press_button(page)
    browser.wait_for(lambda: {"type": "close", "tab": sent["tab"]} in tap.received())
    page.reload()
    marker = browser.open_html(article())
    browser.wait_for(lambda: pages_sent(tap, marker))
    of_tab = [message["type"] for message in tap.received() if message.get("tab") == sent["tab"]]
    after_summary = ("find_passages", "find_related")
    assert [kind for kind in of_tab if kind not in after_summary] == ["page", "summarize", "close"]
    assert of_tab[-1] == "close"


def test_reading_ends_when_a_tab_goes_elsewhere_without_a_word(browser, tap):
    page = browser.open_html(article())
    (sent,) = browser.wait_for(lambda: pages_sent(tap, page))
    browser.wait_for(lambda: any(message["tab"] == sent["tab"] for message in tap.received("snapshot")))
    browser.evaluate_in_extension(
        """(tabId) => chrome.scripting.executeScript({
            target: { tabId },
            func: () => void (chrome.runtime.sendMessage = async () => undefined),
        })""",
        sent["tab"],
    )
    before = len(tap.received("away"))
    page.goto(browser.server.add(article(), host="webmail.localhost"))
    browser.wait_for(lambda: any(each["tab"] == sent["tab"] for each in tap.received("away")[before:]))


def test_a_press_while_the_next_page_loads_is_for_that_page(browser):
    page, held = browser.open_html(article()), []
    browser.summarize(page)
    browser.close_panel()
    page.route("**/slow.js", lambda route: held.append(route))
    page.goto(browser.server.add(article() + '<script src="/slow.js"></script>'), wait_until="commit")
    (script,) = browser.wait_for(lambda: held, "the script that holds the page up")
    browser.press_button(page)
    browser.panel()
    script.fulfill(body="")
    browser.wait_for(lambda: summary_texts(page), "the summary")
    browser.close_panel()


def test_an_open_panel_has_only_the_tab_in_front_summarised_and_is_not_leaving(browser, tap):
    behind = browser.open_html(article())
    browser.summarize(behind)
    panel = browser.panel()
    page = browser.open_html(article())
    (sent,) = browser.wait_for(lambda: pages_sent(tap, page))
    browser.wait_for(lambda: any(message["tab"] == sent["tab"] for message in tap.received("snapshot")))
    expect(panel.locator("#paint")).to_have_text("Highlight")
    before = len(tap.received())

    panel.locator("#picks .pick").first.click()
    page.evaluate("document.querySelector('article').style.marginTop = '3000px'")
    listed = panel.locator("#picks .pick").count()
    browser.save_settings(ratio=0.8)
    expect(panel.locator("#picks .pick").nth(listed)).to_be_attached()
    browser.wait_for(lambda: any(message["type"] == "snapshot" for message in tap.received()[before:]))
    since = tap.received()[before:]
    assert "away" not in [message["type"] for message in since]
    asked = [(each["tab"], each["same_evidence"]) for each in since if each["type"] == "summarize"]
    assert asked == [(sent["tab"], True)]
    browser.save_settings(ratio=None)


def test_the_background_does_not_take_a_content_script_at_its_word(browser, tap):
    blocked = browser.open_html(article(), host="webmail.localhost")
    claim = {"type": "page", "revision": "claimed", "url": "https://example.org/", "title": "", "lang": "en"}
    claim |= {"text": "Private words.", "blocks": [], "comments": [], "record": True}
    browser.say_as_content_script(blocked, claim)
    relay = {"type": "ask-host", "request": {"type": "ping"}}
    assert browser.say_as_content_script(blocked, relay) == "no answer"

    browser.say_as_content_script(browser.open_html("<p>Open to all"), claim | {"revision": "allowed"})
    revisions = browser.wait_for(
        lambda: [p["revision"] for p in tap.received("page") if "Private" in p["text"]]
    )
    assert revisions == ["allowed"]


def test_only_the_tab_in_front_is_read(browser, tap):
    first = browser.open_html(article())
    (sent,) = browser.wait_for(lambda: pages_sent(tap, first))
    browser.wait_for(lambda: any(message["tab"] == sent["tab"] for message in tap.received("snapshot")))
    second = browser.open_html(article())
    browser.wait_for(lambda: pages_sent(tap, second))
    of_first = [each["type"] for each in tap.received("snapshot", "away") if each["tab"] == sent["tab"]]
    assert of_first[-1] == "away"


def test_reading_carries_on_after_the_host_is_killed(browser, tap):
    page = browser.open_html(article())
    browser.wait_for(lambda: pages_sent(tap, page))
    starts, choices = tap.starts, len(tap.received("use_camera"))
    tap.kill()
    browser.wait_for(lambda: len(pages_sent(tap, page)) > 1, "the page to be sent again")
    assert (tap.starts, len(tap.received("use_camera"))) == (starts + 1, choices + 1)
    assert browser.summarize(page)


@pytest.fixture(scope="module")
def scripted(browser, tap):
    """The real host does not come back, so the tests that use this come last."""

    def start(**replies):
        tap.use_script(**replies)
        return browser.restart_host()

    return start


@pytest.mark.parametrize(
    ("ready", "state", "words"),
    [
        (READY, "good", "is running"),
        (READY | {"version": "0.10.0"}, "danger", "is older than its host program (0.10.0)"),
        (READY | {"version": "0.1.0"}, "danger", "The host program (0.1.0) is older"),
        (READY | {"protocol": 99}, "danger", "different releases"),
        (READY | {"vectors": "yes"}, "danger", "does not understand"),
    ],
)
def test_the_handshake_is_joined_from_chunks_and_checked(scripted, ready, state, words):
    status = scripted(hello=ready).locator("#host-status")
    expect(status).to_have_attribute("data-state", state)
    expect(status).to_contain_text(words)


def test_an_older_host_is_told_nothing_and_the_panel_gives_the_cure(browser, tap, scripted):
    scripted(hello=READY | {"version": "0.1.0"})
    before = len(tap.received())
    browser.press_button(browser.open_html(article()))
    panel = browser.panel()
    expect(panel.locator("#situation")).to_contain_text("(0.1.0) is older")
    expect(panel.locator("#situation code").last).to_have_text("dwellmark install")
    expect(panel.locator("#recording")).to_have_attribute("data-reason", "protocol_mismatch")
    assert {message["type"] for message in tap.received()[before:]} <= {"hello"}
    for name, notice in (("settings", "#unavailable"), ("profile", "#cause"), ("library", "main")):
        page = browser.open(browser.url_of(f"{name}.html"))
        expect(page.locator(notice)).to_contain_text("(0.1.0) is older")
        page.close()


def test_a_failed_summary_shows_the_hosts_words(browser, scripted):
    scripted(hello=READY, summarize={"type": "error", "code": "internal", "message": "the <b> disk is full"})
    browser.press_button(browser.open_html(article()))
    expect(browser.panel().locator("#situation-text")).to_have_text("The <b> disk is full.")


def test_a_time_out_fails_one_request_and_cancels_it_while_the_host_goes_on(browser, tap, scripted):
    welcome = scripted(hello=READY, ping={"type": "done"})
    starts = tap.starts

    def ask(kind, **options):
        call = {"type": "ask-host", "request": {"type": kind}, **options}
        return welcome.evaluate("(call) => chrome.runtime.sendMessage(call)", call)

    assert ask("get_retention", timeoutMs=100)["fault"]["code"] == "timed_out"
    assert "fault" not in ask("ping")
    assert tap.received("cancel")[-1]["request"] == tap.received("get_retention")[-1]["id"]
    assert tap.starts == starts


def test_a_summary_is_cancelled_when_its_tab_closes(browser, tap, scripted):
    scripted(hello=READY, ping={"type": "done"})
    before = len(tap.received("summarize"))
    page = browser.open_html(article())
    browser.press_button(page)
    asked = browser.wait_for(lambda: tap.received("summarize")[before:])[-1]
    seen = len(tap.received("cancel"))
    page.close()
    browser.wait_for(lambda: {"type": "cancel", "request": asked["id"]} in tap.received("cancel")[seen:])


def test_a_silent_host_is_given_up_on_and_started_again(browser, tap, scripted):
    welcome = scripted(hello=READY)
    starts = tap.starts
    call = {"type": "ask-host", "request": {"type": "ping"}, "timeoutMs": 100}
    assert (
        welcome.evaluate("(call) => chrome.runtime.sendMessage(call)", call)["fault"]["code"] == "host_silent"
    )
    browser.wait_for(lambda: tap.starts > starts)
