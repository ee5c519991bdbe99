"""Reads the canvas of private marks, which only a test driver can reach, and the toolbar button's badge."""

from contextlib import suppress

from playwright.sync_api import Error, Page, expect

from support.browser import Browser

# The characters, without spaces, whose middles lie under a look's colour. Only what is on screen is drawn.
UNDER_LOOK = """function (look) {
    const colour = { pick: [255, 196, 0], kept: [30, 180, 95], current: [255, 140, 0],
        discussed: [47, 128, 237], recalled: [42, 157, 150], removed: [255, 255, 255],
        answer: [140, 90, 240] }[look];
    const { data, width, height } = this.getContext("2d").getImageData(0, 0, this.width || 1, this.height);
    const isUnder = (...point) => {
        const [x, y] = point.map((each) => Math.floor(each * devicePixelRatio));
        const at = 4 * (y * width + x);
        return x >= 0 && x < width && y >= 0 && y < height && data[at + 3] > 0
            && colour.every((value, channel) => Math.abs(data[at + channel] - value) < 14);
    };
    let found = "";
    for (const frame of [null, ...document.querySelectorAll("iframe")]) {
        const page = frame ? frame.contentDocument : document;
        const corner = frame?.getBoundingClientRect() ?? { x: 0, y: 0 };
        const walker = page?.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
        for (let node; (node = walker?.nextNode()); ) {
            if (node.parentElement.closest(".sheet")) continue;
            const range = page.createRange();
            range.selectNode(node);
            const { top, bottom } = range.getBoundingClientRect();
            if (bottom <= 0 || top > innerHeight) continue;
            for (let at = 0; at < node.length; at++) {
                range.setStart(node, at);
                range.setEnd(node, at + 1);
                const { x, y, width, height } = range.getBoundingClientRect();
                if (isUnder(corner.x + x + width / 2, corner.y + y + height / 2)) found += node.data[at];
            }
        }
    }
    return found.replace(/\\s/g, "");
}"""


def in_overlay(page: Page, selector: str, function: str, argument: object = None):
    """Calls a function on the first such element of our closed shadow root. None if there is none."""
    cdp = page.context.new_cdp_session(page)
    try:
        with suppress(Error):  # it has just gone
            host = cdp.send("Runtime.evaluate", {"expression": "document.documentElement.lastElementChild"})
            node = cdp.send("DOM.describeNode", {"objectId": host["result"]["objectId"], "pierce": True})
            for root in node["node"].get("shadowRoots", []):
                held = cdp.send("DOM.resolveNode", {"backendNodeId": root["backendNodeId"]})["object"]
                call = {
                    "objectId": held["objectId"],
                    "functionDeclaration": f"""function (selector, argument) {{
                        const found = this.querySelector(selector);
                        return found && ({function}).call(found, argument) }}""",
                    "arguments": [{"value": selector}, {"value": argument}],
                    "returnByValue": True,
                }
                return cdp.send("Runtime.callFunctionOn", call)["result"].get("value")
        return None
    finally:
        cdp.detach()


def drawn(page: Page, look: str) -> str:
    return in_overlay(page, "canvas", UNDER_LOOK, look) or ""


def wait_until_drawn(browser: Browser, page: Page, look: str, *texts: str) -> None:
    """Waits until these texts, in reading order, are all that has the look."""
    expected = "".join("".join(texts).split())
    browser.wait_for(lambda: drawn(page, look) == expected, f"{look} on {texts}")


def own_picks(browser: Browser, page: Page) -> list[str]:
    """Presses the button, and returns the panel's list. What the page can read is a stranger's."""
    browser.summarize(page)
    panel = browser.panel()
    expect(panel.locator("#paint")).to_have_text("Clear")
    return panel.locator("#picks .pick").all_text_contents()


def personal_picks(browser: Browser, page: Page) -> list[str]:
    """Presses the button, and returns the picks that the panel calls "For you"."""
    own_picks(browser, page)
    return browser.panel().locator("#picks .line:has(.personal) .pick").all_text_contents()


def badge(browser: Browser, page: Page) -> str:
    return browser.evaluate_in_extension(
        """async (url) => {
            const { id: tabId } = (await chrome.tabs.query({})).findLast((tab) => tab.url === url);
            return chrome.action.getBadgeText({ tabId });
        }""",
        page.url,
    )
