"""Browsers installed as a Snap or Flatpak, which may neither start the host nor read our folders."""

import sys
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from dwellmark.install.browsers import Browser

SYSTEM_ROOT = Path("/")
# The Snap's name, if there is one, and the Flatpak's id.
_PACKAGES = {
    "chromium": ("chromium", "org.chromium.Chromium"),
    "chrome": (None, "com.google.Chrome"),
    "edge": (None, "com.microsoft.Edge"),
    "brave": ("brave", "com.brave.Browser"),
    "vivaldi": ("vivaldi", "com.vivaldi.Vivaldi"),
    "firefox": ("firefox", "org.mozilla.firefox"),
}


@dataclass(frozen=True)
class Sandbox:
    browser: Browser
    kind: str
    folder: Path  # for a copy of the extension that the browser can read
    is_installed: bool


def sandboxes_of(browser: Browser) -> list[Sandbox]:
    """Installed or not: a removed one may have left its copy of the extension."""
    if sys.platform != "linux":
        return []
    snap, flatpak = _PACKAGES[browser.name]
    stores = (SYSTEM_ROOT / "var/lib", platformdirs.user_data_path())
    has_flatpak = any((store / "flatpak/app" / flatpak).is_dir() for store in stores)
    found = [Sandbox(browser, "Flatpak", Path.home() / ".var/app" / flatpak / "data/dwellmark", has_flatpak)]
    if snap:
        has_snap = any((SYSTEM_ROOT / store / snap).is_dir() for store in ("snap", "var/lib/snapd/snap"))
        found.append(Sandbox(browser, "Snap", Path.home() / "snap" / snap / "common/dwellmark", has_snap))
    return found


def installed_sandboxes(browser: Browser) -> list[Sandbox]:
    return [sandbox for sandbox in sandboxes_of(browser) if sandbox.is_installed]
