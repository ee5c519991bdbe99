"""Chromium with no native host registered, paired with a real `dwellmark serve`. The tests run in order."""

import pytest
from playwright.sync_api import expect

from support.articles import article
from support.browser import Browser, axe_violations, spot_texts
from support.readings import words_read
from support.serving import Server, stranger

OAK = "Oak gates last for about twenty-five years before they leak too much."
COMMENT = f"""<li class="comment"><b class="comment-author">Ada</b><div class="comment-content">
    <blockquote>{OAK}</blockquote><p>Ours managed forty, and wept at every seam.</p></div></li>"""
POST = article(
    f'<section id="comments"><ol class="comment-list">{COMMENT}{COMMENT.replace("Ada", "Ben")}</ol></section>'
)
TRY_SOCKET = """(address) => new Promise((resolve) => {
    const socket = new WebSocket(address);
    socket.onopen = () => resolve("open");
    socket.onerror = () => resolve("refused");
})"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as started:
        yield started


@pytest.fixture(scope="module")
def browser(playwright, extension, tmp_path_factory):
    with Browser(playwright, extension, tmp_path_factory.mktemp("user"), register_host=False) as started:
        started.turn_on()
        yield started


def pair(browser, code, outcome):
    page = browser.open(browser.url_of("pair.html"))
    page.wait_for_selector("#status[data-state]:not([data-state=checking])")
    page.get_by_label("Paste the code").fill(code)
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_contain_text(outcome)
    return page


def test_without_a_host_the_panel_gives_the_cure_and_the_way_to_pair(browser):
    browser.press_button(browser.open_html(article()))
    panel = browser.panel()
    expect(panel.locator("#situation a")).to_be_visible()
    panel.click("#menu-button")
    panel.click("#check-setup")
    expect(panel.locator("#setup [data-state=fault] code")).to_have_text("dwellmark install")
    assert axe_violations(panel) == []
    panel.click("#setup-close")


def test_a_stranger_on_the_port_hears_only_a_nonce(browser):
    pair(browser, "28417", "not a pairing code").close()
    with stranger() as (port, heard):
        page = pair(browser, f"{port}-{'a' * 32}", "was told nothing")
        expect(page.locator("#unpair")).to_be_hidden()
    assert heard and all(message.keys() == {"type", "nonce"} for message in heard)
    page.close()


def test_the_journey(browser, server, monkeypatch):
    pairing = pair(browser, f" {server.pairing.code().upper()} ", "Paired, and connected")
    assert axe_violations(pairing) == []
    pairing.close()
    page = browser.open_html(POST)
    summary, words = browser.summarize(page), page.inner_text("article").split()
    assert len(summary) >= 3 and all(" ".join(pick.split()) in " ".join(words) for pick in summary)
    assert len(" ".join(summary).split()) < len(words) / 2
    assert OAK in " ".join(browser.wait_for(lambda: spot_texts(page), "the passages"))
    page.mouse.move(200, 200)
    monkeypatch.setenv("DWELLMARK_HOME", str(server.home))
    browser.wait_for(
        lambda: (server.home / "profile.sqlite").exists() and words_read().get("canal"), "reading"
    )
    assert not browser.home.exists()


def test_a_mistyped_code_keeps_the_good_one_and_the_page_follows_the_server(browser, server):
    with stranger() as (closed_port, _):
        pass
    for code in (f"{closed_port}-{server.pairing.token}", f"{server.pairing.port}-{'a' * 32}"):
        pair(browser, code, "keeps the code that it had").close()
    page = browser.open(browser.url_of("pair.html"))
    expect(page.locator("#status")).to_contain_text("Paired, and connected")
    server.stop()
    expect(page.locator("#status")).to_contain_text("not running")
    server.start()
    expect(page.locator("#status")).to_contain_text("Paired, and connected", timeout=40_000)
    page.close()


def test_the_panel_shows_what_doctor_finds(browser, server):
    panel = browser.panel()
    panel.click("#menu-button")
    panel.click("#check-setup")
    rows = panel.locator("#setup li[data-state=ok]")
    expect(rows.filter(has_text=f"port {server.pairing.port} answers")).to_be_visible(timeout=100_000)
    expect(rows.filter(has_text="totals match")).to_be_visible()
    assert axe_violations(panel) == []
    panel.click("#setup-close")


def test_a_web_page_cannot_connect_and_a_content_script_cannot_find_the_token(browser, server):
    address, page = f"ws://127.0.0.1:{server.pairing.port}/", browser.open_html(article())
    assert page.evaluate(TRY_SOCKET, address) == "refused"
    assert browser.evaluate_in_extension(TRY_SOCKET, address) == "open"
    within_reach = browser.evaluate_in_extension(
        """async () => {
            const [{ id: tabId }] = await chrome.tabs.query({ active: true });
            const func = async () => [await indexedDB.databases(), await chrome.storage.local.get()];
            return (await chrome.scripting.executeScript({ target: { tabId }, func }))[0].result;
        }"""
    )
    assert within_reach[0] == [] and within_reach[1]["enabled"]
    assert server.pairing.token not in str(within_reach)


def test_it_reconnects_by_itself_and_the_pairing_outlasts_the_browser(browser, server):
    browser.restart()
    page = browser.open_html(article())
    assert browser.summarize(page)
    server.stop()
    browser.press_button(browser.open_html(article()))
    expect(browser.panel().locator("#situation code")).to_have_text("dwellmark serve")
    browser.open("about:blank")  # nothing is left to send
    server.start()
    browser.wait_for(server.browsers_connected, "the reconnection", 70)


def test_after_a_long_stop_recording_resumes_at_the_next_page(browser, server):
    ours = browser.open(browser.url_of("reader.html"))  # a page that does not try the host by itself
    for page in browser.context.pages:
        if page.url.startswith("http") or page.url.endswith("panel.html"):
            page.close()
    server.stop()
    ask = "(call) => chrome.runtime.sendMessage(call)"
    for _ in range(10):  # as many failures as a stop of some minutes brings
        assert ours.evaluate(ask, {"type": "check-host"})["fault"]["code"] == "not_serving"
    server.start()
    browser.open_html(article())
    browser.wait_for(server.browsers_connected, "the page to be sent")


def test_a_renewed_code_asks_for_pairing_again_and_unpairing_ends_that(browser, server):
    server.stop()
    assert server.run("--renew").returncode == 0
    server.start()
    browser.press_button(browser.open_html(article()))
    expect(browser.panel().locator("#situation-title")).to_have_text("This browser needs pairing again")
    page = browser.open(browser.url_of("pair.html"))
    page.click("#unpair")
    expect(page.locator("#status")).to_contain_text("Not paired")
