"""Firefox with the real extension and the real host, on a throwaway home."""

import json
import os
import shutil
import subprocess
import time
from base64 import b64decode
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import pytest
from marionette_driver.addons import Addons
from marionette_driver.errors import (
    ElementClickInterceptedException,
    MarionetteException,
    NoSuchElementException,
)
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette, WebElement

from dwellmark.install import browsers, registration
from dwellmark.install.extension import GECKO_ID
from support.browser import POLL_MS, TIMEOUT_S, PageServer

SCREEN = (1280, 900)
UUID = "0d3e11a2-4b5c-4d6e-8f70-81920a3b4c5d"
PREFERENCES = {
    "marionette.port": 0,  # any free one, which Firefox then writes into the profile
    "extensions.webextensions.uuids": json.dumps({GECKO_ID: UUID}),
    "xpinstall.signatures.required": False,  # as docs/install.md asks
    # Marionette would otherwise change over a hundred of Firefox's defaults, and hide faults that users meet.
    "remote.prefs.recommended": False,
    # The user has already answered the questions of a first start.
    "termsofuse.bypassNotification": True,
    "datareporting.policy.dataSubmissionPolicyBypassNotification": True,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.shell.checkDefaultBrowser": False,
    # Firefox's own services stay off the network: every name leads to this computer.
    "network.dns.forceResolve": "127.0.0.1",
    "network.proxy.type": 0,
    "network.trr.mode": 5,  # no DNS over HTTPS
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
_IN_SIDEBAR = """
    const frame = document.getElementById("sidebar").contentDocument?.getElementById("webext-panels-browser");
    const actor = frame?.browsingContext?.currentWindowGlobal?.getActor("MarionetteCommands");
    return actor ? actor.executeScript(arguments[0], [], { timeout: 30000 }) : null;"""
_PAINTED = """return [...(CSS.highlights.get(arguments[0]) ?? [])]
    .map((range) => `${range}`.replace(/\\s+/g, " ").trim())"""

T = TypeVar("T")


class Firefox:
    """One user's Firefox. The package is installed for good, as from the add-ons page.

    It is headless, unless `env` names a DISPLAY.
    """

    def __init__(self, package: Path, folder: Path, env: Mapping[str, str] | None = None) -> None:
        self.home = folder / "home"
        self.profile = folder / "browser"
        self.server = PageServer()
        # The host keeps the real cache, which holds the models.
        cache = os.environ.get("XDG_CACHE_HOME") or str(Path.home() / ".cache")
        own = {"HOME": str(folder), "XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
        screen = {"MOZ_HEADLESS_WIDTH": str(SCREEN[0]), "MOZ_HEADLESS_HEIGHT": str(SCREEN[1])}
        self.env = {**own, **screen, "XDG_CACHE_HOME": cache, "DWELLMARK_HOME": str(self.home), **(env or {})}
        with pytest.MonkeyPatch.context() as patch:
            for name, value in own.items():
                patch.setenv(name, value)
            registration.register(browsers.browser_named("firefox"))
        self.profile.mkdir()
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(to)});\n" for name, to in PREFERENCES.items())
        (self.profile / "user.js").write_text("".join(lines))
        self._package = package

    def __enter__(self) -> Self:
        try:
            self.start()
            Addons(self.driver).install(str(self._package), temp=False)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        self.server.close()

    def start(self) -> None:
        program = shutil.which("firefox-esr") or "firefox"
        port_file = self.profile / "MarionetteActivePort"
        port_file.unlink(missing_ok=True)
        flags = ["--marionette", "--remote-allow-system-access", "--no-remote"]
        if "DISPLAY" not in self.env:
            flags.append("--headless")
        self._process = subprocess.Popen(
            [program, *flags, "--profile", self.profile], env={**os.environ, **self.env}
        )
        port = self.wait_for(lambda: port_file.exists() and port_file.read_text(), "Firefox to start", 90)
        self.driver = Marionette("127.0.0.1", port=int(port))
        self.driver.start_session()
        self.driver.set_window_rect(0, 0, width=SCREEN[0], height=SCREEN[1])

    def stop(self) -> None:
        with suppress(AttributeError, OSError, MarionetteException, subprocess.TimeoutExpired):
            self.in_chrome("setTimeout(() => Services.startup.quit(Services.startup.eForceQuit))")
            self._process.wait(TIMEOUT_S)
        self._process.kill()
        self._process.wait()
        with suppress(AttributeError):
            self.driver.delete_session(send_request=False)

    def restart(self) -> None:
        self.stop()
        self.start()

    def wait_for(self, condition: Callable[[], T | None], what: str = "", timeout: float = TIMEOUT_S) -> T:
        deadline = time.monotonic() + timeout
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"Waited {timeout:g} s for {what or condition}")
            time.sleep(2 * POLL_MS / 1000)
        return value

    def evaluate(self, script: str, *arguments: object) -> Any:
        """Run a function's body in the tab in front, as the page's own."""
        return self.driver.execute_script(script, arguments, sandbox=None)

    def in_chrome(self, script: str, *arguments: object) -> Any:
        with self.driver.using_context("chrome"):
            return self.driver.execute_script(script, arguments)

    def in_sidebar(self, script: str) -> Any:
        """None while the sidebar is closed or loading."""
        with suppress(MarionetteException):
            return self.in_chrome(_IN_SIDEBAR, script)

    def url_of(self, name: str) -> str:
        return f"moz-extension://{UUID}/{name}"

    def open(self, url: str) -> None:
        """Go to an address in the tab in front."""
        self.driver.navigate(url)

    def open_html(self, html: str, path: str | None = None) -> None:
        self.open(self.server.add(html, path))

    def shown(self, selector: str, timeout: float = TIMEOUT_S) -> WebElement:
        script = "return [...document.querySelectorAll(arguments[0])].find((e) => e.checkVisibility())"
        return self.wait_for(lambda: self.evaluate(script, selector), selector, timeout)

    def click(self, selector: str) -> None:
        """Once it is shown, enabled and has stopped moving."""

        def clicked() -> bool:
            with suppress(ElementClickInterceptedException):
                self.shown(f"{selector}:not(:disabled)").click()
                return True
            return False

        self.wait_for(clicked, f"a click on {selector}")

    def turn_on(self) -> None:
        """Press "Turn on" on the welcome page that installing opened, and wait for its check of the host."""

        def is_welcome(tab: str) -> bool:
            self.driver.switch_to_window(tab)
            return self.driver.get_url() == self.url_of("welcome.html")

        self.wait_for(lambda: any(map(is_welcome, self.driver.window_handles)), "the welcome page")
        # The test's pages are served on loopback.
        self.wait_for(lambda: self.evaluate("return Boolean(window.chrome?.storage)"), "the page to load")
        self.evaluate("return chrome.storage.local.set({ recordLoopback: true })")
        self.click("#turn-on")
        self.shown("#host-status[data-state]:not([data-state=checking])")

    def press_button(self) -> None:
        name = GECKO_ID.replace("@", "_").replace(".", "_")
        script = "return document.getElementById(arguments[0])"
        button = self.wait_for(lambda: self.in_chrome(script, f"{name}-BAP"), "the toolbar button")
        with self.driver.using_context("chrome"):
            button.click()

    def press_alt(self, key: str, with_shift: bool = False) -> None:
        """Sent to the window, as a keyboard's keys are, so that menus and access keys have their turn."""
        with self.driver.using_context("chrome"):
            keys = self.driver.actions.sequence("key", "keyboard")
            held = [Keys.ALT, Keys.SHIFT] if with_shift else [Keys.ALT]
            for each in [*held, key]:
                keys.key_down(each)
            for each in [key, *held]:
                keys.key_up(each)
            keys.perform()

    def switch_to(self, part_of_url: str) -> None:
        """Drive the tab or window whose address has this in it, once there is one."""

        def is_it(window: str) -> bool:
            self.driver.switch_to_window(window, focus=False)
            return part_of_url in self.driver.get_url()

        self.wait_for(lambda: any(map(is_it, self.driver.window_handles)), part_of_url)

    def move_pointer(self, x: int, y: int) -> None:
        self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}).pointer_move(
            x, y
        ).perform()

    def painted(self, name: str) -> list[str]:
        """The text of each range of the named highlight, as it is painted now."""
        return self.evaluate(_PAINTED, name)

    def summarize(self) -> list[str]:
        """Press the button on a page with no summary, and return the text that gets painted."""
        self.press_button()
        return self.wait_for(lambda: self.painted("hl-a"), "the summary")

    def in_overlay(self, selector: str) -> list[WebElement]:
        """The driver can see into our closed shadow root."""
        with suppress(NoSuchElementException):
            root = self.driver.find_element("css selector", "body ~ div").shadow_root
            return root.find_elements("css selector", selector)
        return []

    def screenshot(self, path: Path) -> None:
        """The whole window, with its sidebar."""
        with self.driver.using_context("chrome"):
            path.write_bytes(b64decode(self.driver.screenshot()))
