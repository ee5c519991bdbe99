"""The demo: the real extension and host, in a browser profile and a reading profile that are thrown away."""

import base64
import html
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from dwellmark.demo import chromium, sample_blog
from dwellmark.demo.chromium import Chromium, Page, wait_for
from dwellmark.demo.outline import Line
from dwellmark.errors import DwellmarkError
from dwellmark.install import downloads, extension, registration

# The page's highlights are a stranger's, so only the panel has the whole outline.
PANEL_OUTLINE = """[...document.querySelectorAll("#picks .line")].map((line) => ({
  text: line.querySelector(".pick, .context").textContent,
  is_heading: line.closest(".heading") !== null,
  is_code: line.closest(".code") !== null,
  is_main: line.matches(".main"),
  reason: line.querySelector(".reason")?.textContent ?? "",
}))"""
# The panel may list picks before the press has been answered.
PANEL_LISTS_PICKS = (
    'document.querySelector("#picks li") && document.querySelector("#paint:not(.primary)") && true'
)
PANEL_MESSAGE = """document.querySelector(
  "#situation:not([hidden], [data-name=loading], [data-name=idle]) [role=status]").innerText"""
PRESS_TURN_ON = """(async () => {
  if ((await chrome.storage.local.get("enabled")).enabled) return true;
  document.querySelector("#turn-on").click();
})()"""
# The sample post is served on loopback, which is not recorded by default.
RECORD_LOOPBACK = "chrome.storage.local.set({ recordLoopback: true }).then(() => true)"
SETTLE = """Promise.allSettled(document.getAnimations()
  .filter((animation) => isFinite(animation.effect.getComputedTiming().endTime))
  .map((animation) => animation.finished))"""


@dataclass(frozen=True)
class Demo:
    browser: Chromium
    welcome: Page
    article: Page


@contextmanager
def open_demo(url: str | None, history: Path | None, headless: bool) -> Iterator[Demo]:
    """Open the welcome page and `url`, or the sample post. Points this process at the throwaway profile."""
    executable = chromium.find_chromium()
    with ExitStack() as stack:
        scratch = tempfile.TemporaryDirectory(prefix="dwellmark-demo-", ignore_cleanup_errors=True)
        folder = Path(stack.enter_context(scratch))
        os.environ["DWELLMARK_HOME"] = str(folder / "home")
        extension.write_extension(folder / "extension")
        registration.register_in_profile(folder / "browser", folder / "host")
        # Fetch only what this run can use: with no history and nobody reading, no word is known.
        if not headless:
            downloads.fetch_all()
        elif history:
            downloads.fetch_word_vectors()
        if history:
            _learn(history)

        url = url or stack.enter_context(sample_blog.serve_post())
        browser = stack.enter_context(chromium.launch(executable, folder / "browser", headless))
        article = wait_for(lambda: browser.find_page("about:blank"), "The browser opened no window.")
        browser.send("Extensions.loadUnpacked", path=str(folder / "extension"))
        welcome = wait_for(lambda: browser.find_page(_our("welcome.html")), "The welcome page did not open.")
        wait_for(lambda: welcome.evaluate(RECORD_LOOPBACK), "The settings could not be saved.")
        if headless:
            wait_for(lambda: welcome.evaluate(PRESS_TURN_ON), '"Turn on" had no effect.')
            article.send("Page.bringToFront")
        article.navigate(url)
        yield Demo(browser, welcome, article)


def summarize(demo: Demo) -> tuple[list[Line], Page]:
    """Press the toolbar button. Return the outline, and the side panel that shows it."""
    wait_for(
        lambda: demo.article.evaluate("document.readyState === 'complete'"),
        "The page did not finish loading.",
    )
    demo.browser.press_toolbar_button(extension.chromium_id(), demo.article)
    panel = wait_for(lambda: demo.browser.find_page(_our("panel.html")), "The side panel did not open.")
    wait_for(lambda: _lists_picks(panel), "The side panel shows no summary.")
    lines = wait_for(lambda: panel.evaluate(PANEL_OUTLINE), "The side panel shows no summary.")
    return [Line(**line) for line in lines], panel


def screenshot(demo: Demo, panel: Page, caption: str) -> bytes:
    """A PNG of the page with the panel beside it. They are captured apart and joined in a blank tab."""
    pictures = ""
    for page in (demo.article, panel):
        page.evaluate(SETTLE)
        pictures += f'<img src="data:image/png;base64,{page.screenshot()}" style="outline: 1px solid #ccc">'
    sheet = demo.browser.new_page()
    sheet.send(
        "Page.setDocumentContent",
        frameId=sheet.target_id,
        html=f'<body style="margin: 0; width: max-content">'
        f'<div style="display: flex; gap: 1px">{pictures}</div>'
        f'<div style="padding: 8px 16px; background: #333; color: #fff; font: 14px system-ui">'
        f"{html.escape(caption)}</div>",
    )
    size = sheet.evaluate(
        "Promise.all([...document.images].map((image) => image.decode()))"
        ".then(() => ({ width: document.body.offsetWidth, height: document.body.offsetHeight }))"
    )
    sheet.send("Emulation.setDeviceMetricsOverride", **size, deviceScaleFactor=1, mobile=False)
    return base64.b64decode(sheet.screenshot())


def _lists_picks(panel: Page) -> bool:
    if message := panel.evaluate(PANEL_MESSAGE):
        raise DwellmarkError(
            f"There is no summary. The panel says: {': '.join(filter(None, message.splitlines()))}"
        )
    return bool(panel.evaluate(PANEL_LISTS_PICKS))


def _learn(history: Path) -> None:
    from dwellmark.history.learning import learn
    from dwellmark.inputs.records import read_records

    learn(read_records(history))


def _our(page: str) -> str:
    return f"chrome-extension://{extension.chromium_id()}/{page}"
