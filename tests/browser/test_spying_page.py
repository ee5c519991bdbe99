"""A page that looks with every means it has sees the same of a stranger and of a reader with a history."""

import json

import pytest
from marionette_driver.errors import MarionetteException

from dwellmark.install.extension import write_package
from support.articles import article
from support.commented import DROUGHT, OAK, comment_list, hacker_news
from support.firefox import Firefox
from support.pdf_reader import squeezed
from support.private_marks import UNDER_LOOK, in_overlay

CREW = "A crew of two can pass through in about a quarter of an hour."
WINTER = "Carpenters replace them in winter, when few boats are moving."
RELATED = "The gates meet at an angle that points upstream, so the weight of the water seals them."
KEPT_ELSEWHERE = "Lock gates meet at an angle pointing upstream, and are sealed by the weight of the water."
SPY = """<script>
const added = [];
let keys = "";
const noteAdded = (changes) => added.push(...changes.flatMap((each) => [...each.addedNodes].map(String)));
onload = () => new MutationObserver(noteAdded).observe(document, { childList: true, subtree: true });
for (const type of ["keydown", "keyup"]) addEventListener(type, ({ key }) => (keys += key), true);
window.heard = () => keys;

function rangeOf(text) {
    const pattern = new RegExp(text.replaceAll(" ", "\\\\s+"));
    for (const { firstChild: node } of document.querySelectorAll("article p")) {
        const [found, range] = [pattern.exec(node.data), new Range()];
        if (!found) continue;
        range.setStart(node, found.index);
        range.setEnd(node, found.index + found[0].length);
        return range;
    }
}

/** Chromium alone says which elements are covered. */
function uncovered() {
    const blocks = [...document.querySelectorAll("h1, article p")];
    return new Promise((resolve) => {
        const observer = new IntersectionObserver((entries) => {
            observer.disconnect();
            resolve(entries.map(({ isVisible }) => isVisible ?? null));
        }, { trackVisibility: true, delay: 100 });
        blocks.forEach((block) => observer.observe(block));
    });
}

async function look() {
    const covering = await uncovered();
    const root = document.documentElement;
    const hits = [];
    for (let y = 0; y < innerHeight; y += 10)
        for (let x = 0; x < innerWidth; x += 10)
            if (document.elementsFromPoint(x, y).some((hit) => hit !== root && !document.body.contains(hit)))
                hits.push([x, y]);
    const words = ["For you", "You ", "Mentions", "Close to", "kept", "Central", "Hacker News", "Pasted"];
    const found = words.filter((word) => find(word, true, false, true));
    getSelection().removeAllRanges();
    return {
        highlights: [...CSS.highlights].map(([name, ranges]) => [name, [...ranges].map(String)]),
        style: getComputedStyle(document.body, "::highlight(hl-a)").backgroundColor,
        after: document.body.nextElementSibling?.outerHTML ?? null,
        extent: [root.scrollWidth, root.scrollHeight, scrollX, scrollY],
        added, covering, hits, found, frames: length,
    };
}
</script>"""
TO_LOOPBACK = ("--host-resolver-rules=MAP news.ycombinator.com 127.0.0.1", "--no-proxy-server")
SHADOW = "function () { return this.getRootNode().innerHTML }"
PICKS = "return [...document.querySelectorAll('.pick')].map((pick) => pick.textContent)"
BADGE = """const [{ id: tabId }] = await chrome.tabs.query({ active: true, currentWindow: true });
    return chrome.action.getBadgeText({ tabId })"""


class InChromium:
    def __init__(self, browser):
        self.browser, self.server, self.wait_for = browser, browser.server, browser.wait_for
        self.page = browser.open("about:blank")

    def open(self, url):
        self.page.goto(url)

    def run(self, script):
        return self.page.evaluate(f"() => {{ {script} }}")

    def in_panel(self, script):
        return self.browser.panel().evaluate(f"() => {{ {script} }}")

    def in_overlay(self, selector, function, argument=None):
        return in_overlay(self.page, selector, function, argument)

    def press(self):
        self.browser.press_button(self.page)

    def click(self, x, y):
        self.page.mouse.click(x, y)

    def press_keep_key(self):
        self.page.keyboard.press("Alt+Shift+H")

    def type_in_page(self, text):
        self.page.keyboard.type(text)

    def write_note(self, text):
        note = self.wait_for(lambda: next((p for p in self.page.context.pages if "note.html" in p.url), None))
        note.wait_for_selector("textarea:focus")
        note.keyboard.type(text)
        note.evaluate("setTimeout(() => document.querySelector('form').requestSubmit())")


class InFirefox:
    def __init__(self, firefox):
        self.firefox, self.server, self.wait_for = firefox, firefox.server, firefox.wait_for
        self.open, self.run, self.press = firefox.open, firefox.evaluate, firefox.press_button
        self.in_panel, self.driver = firefox.in_sidebar, firefox.driver

    def in_overlay(self, selector, function, argument=None):
        script = f"return ({function}).call(arguments[0], arguments[1])"
        try:
            return next(
                (self.run(script, each, argument) for each in self.firefox.in_overlay(selector)), None
            )
        except MarionetteException:  # it has just gone
            return None

    def click(self, x, y):
        pointer = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        pointer.pointer_move(round(x), round(y)).click().perform()

    def press_keep_key(self):
        self.firefox.press_alt("y")

    def type_in_page(self, text):
        self.driver.actions.sequence("key", "keyboard").send_keys(text).perform()

    def write_note(self, text):
        page = self.driver.current_window_handle
        self.firefox.switch_to("note.html")
        self.firefox.shown("textarea").send_keys(text)
        self.run("setTimeout(() => document.querySelector('form').requestSubmit())")
        self.driver.switch_to_window(page)


@pytest.fixture(params=["chromium", "firefox"])
def user(request, extension, tmp_path):
    """Begins with an empty profile, and the panel open so that the window keeps its size."""
    if request.param == "chromium":
        browser = request.getfixturevalue("launch")(args=TO_LOOPBACK)
        browser.turn_on()
        yield with_panel(InChromium(browser))
        return
    write_package(extension, "gecko", tmp_path / "dwellmark.zip")
    with Firefox(tmp_path / "dwellmark.zip", tmp_path) as firefox:
        firefox.turn_on()
        yield with_panel(InFirefox(firefox))


def with_panel(user):
    user.open(user.server.add(article()))
    user.press()
    user.wait_for(lambda: user.in_panel(PICKS), "the panel")
    return user


def drawn(user, look):
    return user.in_overlay("canvas", UNDER_LOOK, look) or ""


def click_text(user, text):
    box = user.run(f"return rangeOf({json.dumps(text)}).getClientRects()[0].toJSON()")
    user.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def keep(user, text):
    user.run(f"getSelection().removeAllRanges(); getSelection().addRange(rangeOf({json.dumps(text)}))")
    user.press_keep_key()
    user.wait_for(lambda: squeezed(text) in drawn(user, "kept"), "the green")


def seen(user):
    """All that the page's script finds, and besides that all of our shadow root."""
    return {**user.run("return look()"), "shadow": user.in_overlay("style", SHADOW)}


def arrive(user, url, badge=""):
    user.open(user.server.add("<!doctype html><title>Between visits</title>"))
    user.wait_for(lambda: not user.in_panel(PICKS), "the last visit's list to go")
    user.open(url)
    user.wait_for(lambda: user.in_panel(PICKS), "the list")
    user.wait_for(
        lambda: user.in_panel(f"return (async () => {{ {BADGE} }})()") == badge, f"the badge {badge}"
    )


def open_thread(user, html):
    url = user.server.add(html, host="news.ycombinator.com")
    user.in_panel(f"chrome.tabs.create({{ url: {json.dumps(url)}, active: false }})")


def keep_elsewhere(user, text):
    source = {"url": "https://gates.example/", "title": "Gates", "lang": "en"}
    request = {"type": "keep", **source, "text": text, "before": "", "after": "", "start": 0}
    user.in_panel(
        f"return chrome.runtime.sendMessage({json.dumps({'type': 'ask-host', 'request': request})})"
    )


def press(user):
    user.press()
    styled = "return getComputedStyle(document.body, '::highlight(hl-a)').backgroundColor.includes('229')"
    user.wait_for(lambda: user.run(styled) and user.in_overlay("canvas", SHADOW), "the paint")
    return [" ".join(text.split()) for text in user.run("return [...CSS.highlights.get('hl-a')].map(String)")]


def click_and_look(user, text):
    user.run("document.activeElement.blur()")
    click_text(user, text)
    return seen(user)


def test_a_page_sees_no_difference_between_a_stranger_and_a_reader(user):
    url = user.server.add(article(SPY))
    arrive(user, url)
    on_arrival = seen(user)
    assert (on_arrival["added"], on_arrival["highlights"], on_arrival["shadow"]) == ([], [], None)
    assert False not in on_arrival["covering"]
    assert "229" not in on_arrival["style"]
    strangers_picks = press(user)
    after_press = seen(user)
    after_click = click_and_look(user, strangers_picks[0])
    assert after_click["hits"], "the spy finds the card"

    kept, discussed = [each for each in (CREW, WINTER, DROUGHT, OAK) if each not in strangers_picks][:2]
    keep(user, kept)
    user.wait_for(lambda: sorted(user.in_panel(PICKS)) == sorted(strangers_picks))
    removed = user.in_panel("document.querySelector('#picks .less').click(); " + PICKS)[0]
    user.wait_for(lambda: removed not in user.in_panel(PICKS), "the rating")
    open_thread(user, hacker_news(url, discussed))

    arrive(user, url, badge="2")
    assert seen(user) == on_arrival
    press(user)
    for look, text in [("kept", kept), ("discussed", discussed), ("removed", removed)]:
        user.wait_for(lambda: drawn(user, look) == squeezed(text), f"{look} on {text}")  # noqa: B023
    personal = [pick for pick in user.in_panel(PICKS) if pick not in strangers_picks]
    assert kept in personal
    assert seen(user) == after_press

    assert click_and_look(user, kept) == after_press
    reason = "return document.querySelector('#picks .line:has([aria-current]) .why')?.innerText"
    assert "You selected or kept this" in user.wait_for(lambda: user.in_panel(reason), "the reason")
    assert click_and_look(user, discussed) == after_press
    user.wait_for(lambda: user.in_panel("return !!document.querySelector('#spots [open]')"), "its comments")
    assert click_and_look(user, strangers_picks[0]) == after_click

    keep_elsewhere(user, KEPT_ELSEWHERE)
    arrive(user, url, badge="2")
    open_related = "const line = document.querySelector('#related'); line?.click(); return !!line"
    user.wait_for(lambda: user.in_panel(open_related), "what was kept elsewhere")
    user.wait_for(lambda: user.in_panel("return !!document.querySelector('.elsewhere')"), "its list")
    assert seen(user) == on_arrival
    press(user)
    user.wait_for(lambda: drawn(user, "recalled") == squeezed(RELATED), "the sentence that it bears on")
    assert seen(user) == after_press


def test_neither_unfolding_nor_skimming_tells_a_page_more(user):
    url = user.server.add(article(SPY))

    def skim(badge):
        arrive(user, url, badge)
        picks = press(user)
        user.in_panel("document.getElementById('skim').click()")
        user.wait_for(lambda: user.in_overlay(".lens", SHADOW), "the dimming")
        return picks, seen(user)

    strangers_picks, as_stranger = skim("")
    kept = next(each for each in (CREW, WINTER, DROUGHT, OAK) if each not in strangers_picks)
    keep(user, kept)
    assert skim("1")[1] == as_stranger
    before = user.wait_for(lambda: kept in (listed := user.in_panel(PICKS)) and listed, "their own pick")
    user.in_panel("document.querySelector('.fold').click()")
    user.wait_for(lambda: len(user.in_panel(PICKS)) > len(before) and drawn(user, "pick"), "more picks")
    assert seen(user) == as_stranger


def test_a_thread_elsewhere_changes_nothing_in_a_public_passages_mark_or_card(user):
    url = user.server.add(article(SPY + comment_list(OAK, "Cy", "Di")))

    def look_at_card(badge):
        arrive(user, url, badge)
        user.wait_for(lambda: user.in_overlay(".mark", SHADOW), "the mark")
        user.wait_for(lambda: "229" in user.run("return look()")["style"], "the styles")
        assert False not in user.run("return look()")["covering"]
        return click_and_look(user, OAK)

    alone = look_at_card("")
    assert "Cy" in alone["shadow"]
    open_thread(user, hacker_news(url))
    assert look_at_card("1") == alone


def test_what_is_typed_after_add_a_note_never_reaches_the_page(user):
    arrive(user, user.server.add(article(SPY)))
    keep(user, CREW)
    box = "function () { return this.getBoundingClientRect().toJSON() }"
    user.wait_for(lambda: "Add a note" in user.in_overlay("style", SHADOW), "the card")
    button = user.in_overlay(".card button", box)
    before = user.run("return heard()")
    user.click(button["x"] + 10, button["y"] + 10)
    user.type_in_page("early")
    user.write_note("Ask the keeper")
    note = "return document.querySelector('#kept .note')?.innerText"
    assert user.wait_for(lambda: user.in_panel(note), "the note") == "Ask the keeper"
    assert user.run("return heard()") == before
    user.wait_for(lambda: not user.in_overlay(".card", SHADOW), "the card to go")
