"""The steps to load the extension, as text for the terminal and as a page that needs no network."""

import os
import sys
import textwrap
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from dwellmark import paths
from dwellmark.install import extension
from dwellmark.install.browsers import Browser, Engine
from dwellmark.install.sandboxes import installed_sandboxes

_TEMPLATE = Path(__file__).with_name("steps.html")
# The folder is hidden on every system, so the user cannot click their way to it.
_PASTING = {"darwin": "press Cmd+Shift+G and paste", "win32": "paste into the box at the bottom"}
_KEEPING_IN_FIREFOX = (
    "Firefox drops a temporary add-on when it quits, and may drop its settings. Your history stays. "
    "Firefox ESR, Developer Edition and Nightly can keep it: set xpinstall.signatures.required to false in "
    'about:config, then open about:addons, press the cog and "Install Add-on From File", and choose the file.'
)
_UPGRADING = {
    "chromium": "After an upgrade, only press Reload on Dwellmark's card at that address.",
    "gecko": "After an upgrade, load the file again over the old add-on.",
}
_MODELS_MISSING = "A model is still missing. Dwellmark works without it, and the terminal says how to get it."


@dataclass(frozen=True)
class Step:
    words: str
    to_paste: str = ""


@dataclass(frozen=True)
class Guide:
    title: str
    steps: list[Step]
    notes: list[str]


def guides_for(browsers: Sequence[Browser]) -> list[Guide]:
    """Browsers with the same steps share a guide. A Snap or Flatpak is given the copy that it can read."""
    names: dict[tuple[Engine, Path], list[str]] = defaultdict(list)
    usual = extension.installed_dir().parent
    for browser in browsers:
        name = browser.name.capitalize()
        copies = {f"{name} ({each.kind})": each.folder for each in installed_sandboxes(browser)}
        for title, folder in (copies or {name: usual}).items():
            names[browser.engine, folder].append(title)
    return [
        _guide(", ".join(titles), engine, folder, is_sandboxed=folder != usual)
        for (engine, folder), titles in names.items()
    ]


def _guide(title: str, engine: Engine, folder: Path, is_sandboxed: bool) -> Guide:
    go_to = "Paste this into the address bar of a new tab:"
    choose = f"In the window that opens, {_PASTING.get(sys.platform, 'press Ctrl+L and paste')}:"
    notes = [_UPGRADING[engine]]
    if engine == "gecko":
        steps = [
            Step(go_to, "about:debugging#/runtime/this-firefox"),
            Step(f'Press "Load Temporary Add-on". {choose}', str(folder / extension.FIREFOX_PACKAGE_NAME)),
        ]
        notes.insert(0, _KEEPING_IN_FIREFOX)
    else:
        steps = [
            Step(go_to, "chrome://extensions"),
            Step('Switch on "Developer mode", and leave it on.'),
            Step(f'Press "Load unpacked". {choose}', str(folder / extension.FOLDER_NAME)),
        ]
    steps.append(Step('Dwellmark opens its welcome page. Press "Turn on".'))
    if is_sandboxed:
        steps.append(Step("If it cannot find its host program, run this in a terminal:", "dwellmark serve"))
    return Guide(title, steps, notes)


def as_text(guides: Sequence[Guide]) -> str:
    lines = []
    for guide in guides:
        lines += ["", f"To load the extension in {guide.title}:"]
        for number, step in enumerate(guide.steps, 1):
            lines.append(f"  {number}. {step.words}")
            if step.to_paste:
                lines.append(f"       {step.to_paste}")
        lines += [textwrap.indent(textwrap.fill(note, 100), "  ") for note in guide.notes]
    return "\n".join(lines)


def write_page(browsers: Sequence[Browser], has_models: bool) -> Path:
    """A Snap cannot read hidden folders, so where there is one the page goes in its own folder."""
    snaps = [each for browser in browsers for each in installed_sandboxes(browser) if each.kind == "Snap"]
    # Of several, Firefox comes last, and is Ubuntu's default browser.
    page = (snaps[-1].folder if snaps else paths.data_dir()) / extension.STEPS_PAGE_NAME
    warning = "" if has_models else f'<p class="warning">{_MODELS_MISSING}</p>'
    sections = warning + "".join(map(_section, guides_for(browsers)))
    html = _TEMPLATE.read_text(encoding="utf-8").replace("<!-- guides -->", sections)
    paths.write_private(page, html.encode(errors="replace"))
    return paths.seen_from_outside(page)


def _section(guide: Guide) -> str:
    items = "".join(f"<li>{escape(step.words)}{_copyable(step.to_paste)}</li>" for step in guide.steps)
    notes = "".join(f'<p class="note">{escape(note)}</p>' for note in guide.notes)
    return f"<section><h2>{escape(guide.title)}</h2><ol>{items}</ol>{notes}</section>"


def _copyable(text: str) -> str:
    return text and f'<div><code>{escape(text)}</code><button aria-live="polite">Copy</button></div>'


def has_display() -> bool:
    return sys.platform != "linux" or any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY"))
