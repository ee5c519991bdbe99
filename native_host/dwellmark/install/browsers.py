"""The browsers that Dwellmark installs in, and where each looks for a host's manifest."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from dwellmark.errors import DwellmarkError

HOSTS_FOLDER = "NativeMessagingHosts"

Engine = Literal["chromium", "gecko"]


@dataclass(frozen=True)
class Browser:
    name: str
    engine: Engine
    commands: tuple[str, ...]  # on PATH
    linux_folder: str  # under ~/.config; Firefox's is under ~
    mac_app: str
    mac_folders: tuple[str, ...]  # under ~/Library/Application Support
    windows_program: str  # under Program Files or the user's local application data
    windows_key: str  # under HKEY_CURRENT_USER\Software

    def manifest_folders(self) -> list[Path]:
        """For Linux and macOS. Windows finds manifests through the registry."""
        if sys.platform == "darwin":
            support = Path.home() / "Library" / "Application Support"
            return [support / folder / HOSTS_FOLDER for folder in self.mac_folders]
        if self.engine == "gecko":
            return [Path.home() / self.linux_folder / "native-messaging-hosts"]
        return [_linux_config() / self.linux_folder / HOSTS_FOLDER]

    def executable(self) -> Path | None:
        candidates = [Path(found) for command in self.commands if (found := shutil.which(command))]
        if sys.platform == "darwin":
            binary = self.name if self.engine == "gecko" else self.mac_app
            program = f"Applications/{self.mac_app}.app/Contents/MacOS/{binary}"
            candidates += [Path("/", program), Path.home() / program]
        if sys.platform == "win32":
            roots = (os.environ.get(name) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))
            candidates += [Path(root, self.windows_program) for root in roots if root]
        return next((path for path in candidates if path.is_file()), None)

    def is_present(self) -> bool:
        """A browser unpacked by hand is not on PATH, but it has left a settings folder."""
        settings = [self.manifest_folders()[0].parent]
        if self.engine == "gecko":
            settings.append(_linux_config() / "mozilla")  # from Firefox 147, though not for manifests
        return self.executable() is not None or any(folder.is_dir() for folder in settings)


def _linux_config() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")


# The demo takes the first Chromium-based browser in this order.
BROWSERS = (
    Browser(
        name="chromium",
        engine="chromium",
        commands=("chromium", "chromium-browser"),
        linux_folder="chromium",
        mac_app="Chromium",
        mac_folders=("Chromium",),
        windows_program="Chromium/Application/chrome.exe",
        windows_key="Chromium",
    ),
    Browser(
        name="chrome",
        engine="chromium",
        commands=("google-chrome", "google-chrome-stable"),
        linux_folder="google-chrome",
        mac_app="Google Chrome",
        mac_folders=("Google/Chrome",),
        windows_program="Google/Chrome/Application/chrome.exe",
        windows_key=r"Google\Chrome",
    ),
    Browser(
        name="edge",
        engine="chromium",
        commands=("microsoft-edge", "microsoft-edge-stable"),
        linux_folder="microsoft-edge",
        mac_app="Microsoft Edge",
        mac_folders=("Microsoft Edge",),
        windows_program="Microsoft/Edge/Application/msedge.exe",
        windows_key=r"Microsoft\Edge",
    ),
    Browser(
        name="brave",
        engine="chromium",
        commands=("brave-browser", "brave"),
        linux_folder="BraveSoftware/Brave-Browser",
        mac_app="Brave Browser",
        mac_folders=("BraveSoftware/Brave-Browser", "Google/Chrome"),
        windows_program="BraveSoftware/Brave-Browser/Application/brave.exe",
        windows_key=r"Google\Chrome",
    ),
    Browser(
        name="vivaldi",
        engine="chromium",
        commands=("vivaldi", "vivaldi-stable"),
        linux_folder="vivaldi",
        mac_app="Vivaldi",
        mac_folders=("Vivaldi",),
        windows_program="Vivaldi/Application/vivaldi.exe",
        windows_key=r"Google\Chrome",
    ),
    Browser(
        name="firefox",
        engine="gecko",
        commands=("firefox", "firefox-esr"),
        linux_folder=".mozilla",
        mac_app="Firefox",
        mac_folders=("Mozilla",),
        windows_program="Mozilla Firefox/firefox.exe",
        windows_key="Mozilla",
    ),
)


def browser_named(name: str) -> Browser:
    for browser in BROWSERS:
        if name.strip().lower() in (browser.name, *browser.commands):
            return browser
    raise DwellmarkError(f"Unknown browser {name!r}. Choose from: {', '.join(b.name for b in BROWSERS)}.")
