"""Chromium with the real extension and the real host, in a throwaway profile."""

import os
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self, TypeVar
from urllib.parse import urlsplit

from playwright.sync_api import Error, Page, Playwright, expect

from dwellmark.install.registration import register_in_profile

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT_S = 30.0
POLL_MS, SLOWEST_POLL_MS = 50, 250

# Lists the side panel among Playwright's pages. It is read when Playwright starts.
os.environ["PW_CHROMIUM_ATTACH_TO_OTHER"] = "1"
expect.set_options(timeout=TIMEOUT_S * 1000)

T = TypeVar("T")

_LISTENS = "globalThis.chrome?.action?.onClicked.hasListeners()"
_AXE = "(options) => axe.run({ resultTypes: ['violations'], ...options }).then((r) => r.violations)"
_HIGHLIGHTS = """() => Object.fromEntries([...CSS.highlights].map(([name, ranges]) => [
    name,
    [...ranges].map((painted) => {
        const range = new Range();
        range.setStart(painted.startContainer, painted.startOffset);
        range.setEnd(painted.endContainer, painted.endOffset);
        return range.toString().replace(/\\s+/g, " ").trim();
    }),
]).filter(([, texts]) => texts.length))"""


def summary_texts(page: Page) -> list[str]:
    """The picks as they are painted now, without their context."""
    return _layer(page, "hl-a")


def spot_texts(page: Page) -> list[str]:
    """The spots that commenters reacted to, as they are painted now."""
    return _layer(page, "hl-b")


def go_back(page: Page) -> None:
    """Playwright's own waits for a load, which a page from the back/forward cache never reports."""
    with suppress(Error):  # the page may be gone before it has answered
        page.evaluate("history.back()")


def overlay_nodes(page: Page, role: str) -> dict[str, tuple[float, float]]:
    """The centre of each node of this role, by name. Unlike a locator it sees into our closed shadow root."""
    cdp = page.context.new_cdp_session(page)
    centres = {}
    for node in cdp.send("Accessibility.getFullAXTree")["nodes"]:
        if not node["ignored"] and node["role"]["value"] == role:
            with suppress(Error):  # it has just gone
                box = cdp.send("DOM.getBoxModel", {"backendNodeId": node["backendDOMNodeId"]})["model"][
                    "border"
                ]
                centres[node["name"]["value"]] = ((box[0] + box[4]) / 2, (box[1] + box[5]) / 2)
    cdp.detach()
    return centres


def axe_violations(page: Page) -> list[tuple[str, str, list[str]]]:
    """What axe-core finds on one of our pages, in light and in dark."""
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate((ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    found = []
    # Only the rules about colour can give another answer in the dark.
    for scheme, options in (("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}), ("light", {})):
        # Without motion, or text that is fading in would count as too faint.
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        violations = page.evaluate(_AXE, options)
        found += [(scheme, each["id"], [node["html"] for node in each["nodes"]]) for each in violations]
    return found


def _layer(page: Page, *names: str) -> list[str]:
    painted = highlights(page)  # once, or the paint could arrive between two looks
    return [text for name in names for shade in ("", "-dark") for text in painted.get(name + shade, [])]


def build_extension(out: Path) -> Path:
    subprocess.run(["node", ROOT / "scripts" / "build-extension.mjs", out], check=True)
    return out


def chromium_path() -> str | None:
    """The Chromium on PATH; None leaves it to the one that Playwright installed."""
    return shutil.which("chromium") or shutil.which("chromium-browser")


def window_options(playwright: Playwright, *args: str, **env: str) -> dict[str, Any]:
    """For `launch_persistent_context`: the same Chromium and window, with or without the extension."""
    return {
        "executable_path": Path(__file__).with_name("lean_chromium.sh"),
        "env": {**os.environ, **env, "CHROMIUM": chromium_path() or playwright.chromium.executable_path},
        "no_viewport": True,
        "args": ["--window-size=1280,900", *args],
    }


def highlights(page: Page) -> dict[str, list[str]]:
    """The text of every painted range, by the name of its highlight."""
    return page.evaluate(_HIGHLIGHTS)


class PageServer:
    """Serves the test's own pages on loopback. Any `NAME.localhost` reaches it too."""

    def __init__(self) -> None:
        pages: dict[str, tuple[bytes, dict[str, str]]] = {}
        self.requested = requested = set[str]()

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                requested.add(urlsplit(self.path).path)
                found = pages.get(urlsplit(self.path).path)
                body, headers = found or (b"", {})
                self.send_response(200 if found else 404)
                for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
                    self.send_header(name, value)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, format: str, *args: Any) -> None:
                pass

        self._pages = pages
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def add(
        self,
        html: str | bytes,
        path: str | None = None,
        *,
        host: str = "127.0.0.1",
        headers: Mapping[str, str] | None = None,
    ) -> str:
        """Serve a page and return its address."""
        path = path or f"/page-{len(self._pages)}"
        self._pages[path] = (html.encode() if isinstance(html, str) else html, dict(headers or {}))
        return f"http://{host}:{self._server.server_port}{path}"

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()


class Browser:
    """One user's browser. The host inherits `env`, which may be changed before a restart."""

    def __init__(
        self,
        playwright: Playwright,
        extension: Path,
        folder: Path,
        *,
        env: Mapping[str, str] | None = None,
        args: tuple[str, ...] = (),
        headless: bool = True,
        register_host: bool = True,
    ) -> None:
        self.extension = extension
        self.profile = folder / "browser"
        self.launcher_dir = folder / "launcher"
        self.home = folder / "home"
        self.env = {"DWELLMARK_HOME": str(self.home), **(env or {})}
        self.server = PageServer()
        self._playwright = playwright
        self._args = args
        self._headless = headless
        is_new_user = not self.profile.exists()
        if register_host:
            self.register_host()
        self.start()
        if is_new_user:
            self.extension_page("welcome.html")  # or it may open in front of the test's first page
            self.save_settings(recordLoopback=True)  # where the test's pages are served

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def register_host(self) -> None:
        register_in_profile(self.profile, self.launcher_dir)

    def start(self) -> None:
        self.context = self._playwright.chromium.launch_persistent_context(
            self.profile,
            headless=self._headless,
            # Users have the back/forward cache on. Playwright cannot drive a page that came out of it.
            ignore_default_args=["--disable-extensions", "--disable-back-forward-cache"],
            **window_options(
                self._playwright, "--enable-unsafe-extension-debugging", *self._args, **self.env
            ),
        )
        self.context.set_default_timeout(TIMEOUT_S * 1000)
        assert self.context.browser
        self.cdp = self.context.browser.new_browser_cdp_session()
        self._blank = self.context.pages[0]
        self.load_extension()

    def load_extension(self, **options: object) -> None:
        """Install the extension; the second time, update it."""
        with self.context.expect_event("serviceworker") as background:
            loaded = self.cdp.send("Extensions.loadUnpacked", {"path": str(self.extension), **options})
        self.extension_id = loaded["id"]
        # Chromium drops a press that comes before a newly installed background listens.
        self.wait_for(lambda: background.value.evaluate(_LISTENS), "the background to listen")

    def stop(self) -> None:
        self.context.close()

    def restart(self) -> None:
        """Quit and start again on the same profile. Served pages keep their addresses."""
        self.stop()
        self.start()

    def close(self) -> None:
        self.stop()
        self.server.close()

    def wait_for(self, condition: Callable[[], T | None], what: str = "", timeout: float = TIMEOUT_S) -> T:
        """The condition's first true value. Playwright hears the browser meanwhile, unlike in a sleep."""
        deadline, pause_ms = time.monotonic() + timeout, float(POLL_MS)
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"Waited {timeout:g} s for {what or condition}")
            self._blank.wait_for_timeout(pause_ms)
            pause_ms = min(1.2 * pause_ms, SLOWEST_POLL_MS)  # looking takes CPU from what is awaited
        return value

    def url_of(self, name: str) -> str:
        return f"chrome-extension://{self.extension_id}/{name}"

    def extension_page(self, name: str) -> Page:
        """One of the extension's pages, once something else has opened it."""
        url = self.url_of(name)
        page = self.wait_for(lambda: next((p for p in self.context.pages if p.url == url), None), name)
        page.wait_for_load_state()
        return page

    def turn_on(self) -> Page:
        """Press "Turn on" on the welcome page that installing opened, and wait for its check of the host."""
        welcome = self.extension_page("welcome.html")
        welcome.click("#turn-on")
        welcome.wait_for_selector("#host-status[data-state]:not([data-state=checking])")
        return welcome

    def restart_host(self) -> Page:
        """Turn off and on again on the welcome page."""
        welcome = self.extension_page("welcome.html")
        welcome.click("#turn-off")
        welcome.wait_for_selector("#host-status[data-state=checking]", state="attached")  # the host has gone
        return self.turn_on()

    def open(self, url: str) -> Page:
        """Open an address in a new tab, in front."""
        page = self.context.new_page()
        page.goto(url)
        page.bring_to_front()
        return page

    def open_html(self, html: str | bytes, path: str | None = None, *, host: str = "127.0.0.1") -> Page:
        return self.open(self.server.add(html, path, host=host))

    def press_button(self, page: Page) -> None:
        """Press the toolbar button with this page in front. No other tab may have its address."""
        self.button_for(page)()

    def button_for(self, page: Page) -> Callable[[], object]:
        """Bring the page to the front, and return the press itself, which can then be timed."""
        page.bring_to_front()
        tabs = self.cdp.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        (tab,) = (tab for tab in tabs if tab["url"] == page.url)
        target = {"id": self.extension_id, "targetId": tab["targetId"]}
        return lambda: self.cdp.send("Extensions.triggerAction", target)

    def panel(self) -> Page:
        """The real side panel, which a press opens."""
        return self.extension_page("panel.html")

    def close_panel(self) -> None:
        panel = self.panel()
        panel.evaluate("setTimeout(close)")
        self.wait_for(panel.is_closed, "the panel to close")

    def click_overlay(self, page: Page, name: str) -> None:
        """Click one of our buttons in the page, once it is there."""
        page.mouse.click(*self.wait_for(lambda: overlay_nodes(page, "button").get(name), name))

    def painted(self, page: Page, name: str) -> list[str]:
        """Wait until the named highlight is painted, and return the text of its ranges."""
        return self.wait_for(lambda: highlights(page).get(name), f"the highlight {name}")

    def summarize(self, page: Page) -> list[str]:
        """Press the button on a page with no summary, and return the text that gets painted."""
        self.press_button(page)
        return self.wait_for(lambda: summary_texts(page), "the summary")

    def evaluate_in_extension(self, script: str, argument: object = None) -> Any:
        """Run a script with the extension's own rights, in its background."""
        worker = self.wait_for(lambda: self.context.service_workers, "the background")[-1]
        return worker.evaluate(script, argument)

    def say_as_content_script(self, page: Page, message: object) -> Any:
        """Send a message from the content script's world, as a faulty one might."""
        page.bring_to_front()
        return self.evaluate_in_extension(
            """async (message) => {
                const [{ id: tabId }] = await chrome.tabs.query({ active: true });
                const func = async (message) => (await chrome.runtime.sendMessage(message)) ?? "no answer";
                const injection = { target: { tabId }, func, args: [message] };
                return (await chrome.scripting.executeScript(injection))[0].result;
            }""",
            message,
        )

    def tab_state(self, url: str) -> dict[str, Any] | None:
        """What the content script at this address says of its page, if one listens."""
        return self.evaluate_in_extension(
            """async (url) => {
                const tab = (await chrome.tabs.query({})).find((tab) => tab.url === url);
                return tab && chrome.tabs.sendMessage(tab.id, { type: "get-state" }).catch(() => null);
            }""",
            url,
        )

    def save_settings(self, **changes: object) -> None:
        self.evaluate_in_extension("(changes) => chrome.storage.local.set(changes)", changes)
