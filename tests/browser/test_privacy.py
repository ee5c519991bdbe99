"""The promises in docs/privacy.md, through the real extension and host."""

import json
import re
from html import escape

import pytest
from playwright.sync_api import expect

from support.articles import FIRST_TEXTS, article, article_html
from support.asking import ask_host
from support.browser import Browser, highlights, summary_texts
from support.host_tap import HostTap

OAK = "Oak gates last for about twenty-five years before they leak too much."
MARKUP = "<img src=/loaded onerror=alert(1)>"
COMMENTS = "<ol class=comment-list>{}</ol>".format(
    "".join(
        f"<li class=comment><b class=comment-author>{escape(author)}</b><div class=comment-content>"
        f"<blockquote>{OAK}</blockquote><p>Zanzibar teak outlasts it. {escape(MARKUP)}</p></div></li>"
        for author in ("Quillon", "<img src=/a>")
    )
)
FRAME = f'<iframe id=comments title=Comments srcdoc="{escape(COMMENTS)}"></iframe>'
THREAD = f"""<table class=fatitem><tr><td><span class=titleline><a href='https://example.org/'>Locks</a>
    </table>
    <table><tr class='athing comtr'><td indent=0><a class=hnuser>ada</a>
    <div class=commtext>{OAK}</div></table>"""
ARGS = ("--host-resolver-rules=MAP news.ycombinator.com 127.0.0.1", "--no-proxy-server")


@pytest.fixture(scope="module")
def browser(playwright, extension, tmp_path_factory):
    """With no model on disk."""
    folder = tmp_path_factory.mktemp("user")
    env = {"XDG_CACHE_HOME": str(folder / "cache"), "DWELLMARK_MODELS": str(folder / "models")}
    with Browser(playwright, extension, folder, args=ARGS, env=env) as started:
        started.tap = HostTap(started)
        started.turn_on()
        yield started


def open_recorded(browser, html, suffix=""):
    """The page and its tab, once it is being read."""
    url = browser.server.add(html)
    page = browser.open(url + suffix)
    pages = browser.wait_for(lambda: [m for m in browser.tap.received("page") if m["url"].startswith(url)])
    browser.wait_for(lambda: of_tab(browser, pages[-1]["tab"], "snapshot"), "the reading")
    return page, pages[-1]["tab"]


def of_tab(browser, tab, *types):
    return [message for message in browser.tap.received(*types) if message.get("tab") == tab]


def select_and_copy(page):
    page.locator("article p").first.click(click_count=3)
    page.keyboard.press("ControlOrMeta+c")


def test_the_first_press_needs_no_model_camera_or_history(browser):
    welcome = browser.extension_page("welcome.html")
    assert not ask_host(welcome, type="find_word", word="canal")["report"]["vectors"]
    summary = browser.summarize(browser.open_html(article()))
    sentences = re.split(r"(?<=\.) ", " ".join(" ".join(re.findall("(?s)<p>(.+?)</p>", article())).split()))
    assert len(summary) >= 3 and summary == [sentence for sentence in sentences if sentence in summary]
    assert summary[0].startswith("A canal lock lifts boats")
    assert len(" ".join(summary).split()) < len(" ".join(sentences).split()) / 2
    assert browser.tap.received("use_camera", "start_preview", "start_calibration") == [
        {"type": "use_camera", "enabled": False}
    ]
    assert not browser.home.with_name("cache").joinpath("huggingface").exists()


def test_frames_and_threads_wait_for_turn_on_and_never_come_from_a_private_window(launch):
    browser = launch(args=ARGS)
    browser.extension_page("welcome.html")
    browser.load_extension(enableInIncognito=True)
    tap = HostTap(browser)

    def serve():
        return [browser.server.add(THREAD, host="news.ycombinator.com"), browser.server.add(article(FRAME))]

    ordinary, private = serve(), serve()
    page = [browser.open(url) for url in ordinary][-1]
    select_and_copy(page)
    for url in ordinary:
        assert browser.wait_for(lambda url=url: browser.tab_state(url))["unrecorded"] == "off"
    assert tap.starts == 0

    def has_frame_comments():
        return any(message["comments"] for message in tap.received("page", "comments"))

    browser.save_settings(enabled=True)
    browser.wait_for(lambda: tap.received("thread") and has_frame_comments(), "both, once it is on")

    opening = (
        "async (url) => (await chrome.windows.create({ url, incognito: true })).tabs.map(({ id }) => id)"
    )
    tabs = browser.evaluate_in_extension(opening, private)
    for url in private:
        assert browser.wait_for(lambda url=url: browser.tab_state(url))["unrecorded"] == "private"
    browser.summarize(browser.open_html(article()))
    assert not [m for m in tap.received() if m.get("tab") in tabs or m.get("url") in private]


def test_a_blocked_page_stores_nothing_even_when_summarised_rated_and_copied(browser):
    ask_host(browser.extension_page("welcome.html"), type="forget", target={"scope": "all"})
    browser.save_settings(blockedSites=["diary.localhost"])
    before = len(browser.tap.received())
    page = browser.open_html(article(FRAME), host="diary.localhost")
    select_and_copy(page)
    assert browser.tab_state(page.url)["unrecorded"] == "blocked"
    browser.summarize(page)
    select_and_copy(page)
    browser.panel().get_by_role("button", name="More like this").first.press("Enter")
    browser.wait_for(lambda: browser.tap.received("rate"))
    page.close()

    overview = ask_host(browser.extension_page("welcome.html"), type="get_profile")["overview"]
    assert (overview["pages"], overview["words"]) == (0, 0)
    since = browser.tap.received()[before:]
    assert [(m["record"], m["comments"]) for m in since if m["type"] == "page"] == [(False, [])]
    assert not {m["type"] for m in since} & {"snapshot", "selected", "click", "comments", "thread"}


STORAGE = """async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const kept = [{ ...localStorage }, await caches.keys()];
    for (const area of ["local", "session", "sync"]) kept.push(await chrome.storage[area].get());
    for (const { name } of await indexedDB.databases()) {
        const database = await result(indexedDB.open(name));
        for (const store of database.objectStoreNames) {
            kept.push(await result(database.transaction(store).objectStore(store).getAll()));
        }
    }
    return kept;
}"""


def test_no_file_holds_text_title_query_fragment_comments_or_typing(browser):
    fields = "<p>Reply: <input id=one><textarea id=two></textarea></p><p id=three contenteditable>Say</p>"
    html = (
        article(COMMENTS).replace("</article>", f"{fields}</article>").replace("<title>", "<title>Xylograph ")
    )
    page, tab = open_recorded(browser, html, "?token=Quokkaquery#!Fjordfragment")
    for field in ("#one", "#two", "#three"):
        page.click(field)
        page.keyboard.type("Typedsecret")
        page.keyboard.press("Shift+Home")
        page.keyboard.press("ControlOrMeta+c")
    select_and_copy(page)
    browser.summarize(page)
    browser.panel().get_by_role("button", name="More like this").first.press("Enter")
    browser.wait_for(lambda: of_tab(browser, tab, "rate") and of_tab(browser, tab, "selected"))
    page.close()
    browser.wait_for(lambda: of_tab(browser, tab, "close"))
    assert ask_host(browser.extension_page("welcome.html"), type="find_word", word="canal")["report"]["known"]
    assert "Typedsecret" not in json.dumps(browser.tap.received())

    files = [path for path in browser.home.rglob("*") if path.is_file()]
    kept = json.dumps(browser.extension_page("welcome.html").evaluate(STORAGE)).encode()
    held = b"".join([kept, *(path.read_bytes() for path in files)]).lower()
    assert b"canal" in held and b"enabled" in kept and b"127.0.0.1" not in kept
    secrets = [
        "canal lock",
        "lifts boats",
        "xylograph",
        "quokkaquery",
        "fjordfragment",
        "zanzibar",
        "quillon",
    ]
    assert [secret for secret in secrets if secret.encode() in held] == []
    assert [path for path in (browser.home, *browser.home.rglob("*")) if path.stat().st_mode & 0o077] == []


def test_the_dom_is_left_alone_personal_paint_waits_for_a_press_and_comments_stay_text(browser):
    watch = """<script>changes = [];
        addEventListener("DOMContentLoaded", () => new MutationObserver((found) => changes.push(...found))
            .observe(document, { subtree: true, childList: true, attributes: true, characterData: true }));
        </script>"""
    browser.summarize(browser.open_html(article()))
    panel = browser.panel()
    page, _ = open_recorded(browser, article(COMMENTS + watch).replace("<title>", f"<title>{MARKUP}"))
    expect(panel.locator("#paint")).to_have_text("Highlight")
    assert browser.painted(page, "hl-b") == [OAK]
    assert list(highlights(page)) == ["hl-b"]
    panel.get_by_role("tab", name="Comments").click()
    panel.get_by_text("2 commenters").click()
    expect(panel.locator("main")).to_contain_text(MARKUP)
    assert panel.locator("img[src^='/']").count() == 0
    panel.get_by_role("tab").first.click()

    browser.summarize(page)
    changed = "[...new Set(changes.map(({ type, target }) => `${type} of ${target.nodeName}`))]"
    assert page.evaluate(changed) == ["childList of HTML"]
    added = "[...document.querySelectorAll('body ~ *')].map((each) => [each.outerHTML, each.shadowRoot])"
    assert page.evaluate(added) == [["<div></div>", None]]


PRETEND = """() => {
    const paragraph = document.querySelectorAll("article p")[3];
    getSelection().selectAllChildren(paragraph);
    const init = { bubbles: true, detail: 2, shiftKey: true, ctrlKey: true, code: "KeyC", key: "ArrowDown" };
    for (const type of ["keydown", "keyup"]) paragraph.dispatchEvent(new KeyboardEvent(type, init));
    for (const type of ["mousedown", "mouseup", "pointerup", "click", "contextmenu", "copy"]) {
        paragraph.dispatchEvent(new MouseEvent(type, init));
    }
    for (const type of ["toggle-summary", "paint-summary", "rate-highlight", "selected"]) {
        postMessage({ type, span: [0, 9], spans: [[0, 9]], pick: 0, rating: 1 }, "*");
    }
    // In a real click a page may select, and its copying is a trusted event.
    onmouseup = () => {
        getSelection().selectAllChildren(paragraph);
        window.copied = document.execCommand("copy");
    };
}"""


def test_a_page_cannot_fake_a_selection_a_copy_a_rating_or_a_press(browser):
    page, tab = open_recorded(browser, article("<button class=icon>More like this</button>"))
    page.evaluate(PRETEND)
    page.click("button")
    page.keyboard.press("Shift+A")
    assert page.evaluate("copied")
    # The next heartbeat comes long after a selection would have settled.
    beats = len(of_tab(browser, tab, "snapshot"))
    browser.wait_for(lambda: len(of_tab(browser, tab, "snapshot")) > beats)
    assert of_tab(browser, tab, "selected", "rate") == []
    assert summary_texts(page) == []

    page.evaluate("onmouseup = null")
    box = page.locator("article p").first.bounding_box()
    page.mouse.move(box["x"] + 1, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + 300, box["y"] + 10, steps=3)
    page.mouse.up()
    browser.wait_for(lambda: len(of_tab(browser, tab, "selected")) == 1, "a real drag")
    page.keyboard.press("Shift+ArrowDown")
    browser.wait_for(lambda: len(of_tab(browser, tab, "selected")) == 2, "real keys")


def test_a_page_can_neither_load_our_files_nor_message_us(browser):
    page = browser.open_html(article())
    loads = "(url) => fetch(url).then(() => true, () => false)"
    assert page.evaluate(loads, page.url)
    for name in ("settings.html", "content.js", "icons/16.png"):
        assert not page.evaluate(loads, browser.url_of(name))
    assert page.evaluate("typeof globalThis.chrome?.runtime") == "undefined"
    manifest = browser.evaluate_in_extension("chrome.runtime.getManifest()")
    assert not manifest.keys() & {"web_accessible_resources", "externally_connectable"}


@pytest.mark.parametrize(
    ("field", "reason"),
    [
        ("<input style='-webkit-text-security: disc'>", "sensitive-field"),
        ("<input placeholder='Account number'>", "sensitive-field"),
        ("<input name=PIN>", "sensitive-field"),
        ("<iframe srcdoc='<input type=password>'></iframe>", "sensitive-field"),
        ("<iframe hidden srcdoc='<input type=password>'></iframe>", None),
        ("<input type=search name=shipping><input type=email>", None),
    ],
)
def test_the_fields_that_banks_use_stop_the_recording(browser, field, reason):
    page = browser.open_html(article_html(FIRST_TEXTS["baking"] * 2) + field)
    assert browser.wait_for(lambda: browser.tab_state(page.url))["unrecorded"] == reason
