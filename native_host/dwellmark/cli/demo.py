"""`dwellmark demo`."""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from dwellmark.cli.terminal import without_controls
from dwellmark.errors import DwellmarkError

app = typer.Typer()

DEFAULT_SCREENSHOT = Path("dwellmark-demo.png")
INSTRUCTIONS = """The browser is open. Nothing that it records is kept.
  1. Press "Turn on" on the welcome page.
  2. Go to the other tab. What commenters reacted to is tinted.
  3. Press Dwellmark's button, under the puzzle piece in the toolbar, for the summary.
Close the browser or press Ctrl+C to finish."""


@app.command()
def demo(
    url: Annotated[
        str | None, typer.Argument(metavar="[URL]", help="A page to open. Default: a sample post.")
    ] = None,
    history: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Start with a made-up reading history: baker or stargazer."),
    ] = None,
    headless: Annotated[
        bool,
        typer.Option("--headless", help="Print the summary and save a screenshot. Implied with no display."),
    ] = False,
    screenshot: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help=f"Where to save the PNG. Implies --headless. Default: {DEFAULT_SCREENSHOT}."
        ),
    ] = None,
) -> None:
    """Try Dwellmark in a throwaway browser profile."""
    from dwellmark.demo import session
    from dwellmark.demo.outline import rows_of
    from dwellmark.demo.sample_blog import history_file
    from dwellmark.install.steps import has_display
    from dwellmark.paths import expanded

    address = None if url is None else _web_address(url)
    records = None if history is None else history_file(history)
    headless = headless or screenshot is not None or not has_display()
    picture = expanded(screenshot or DEFAULT_SCREENSHOT)
    if headless and (picture.is_dir() or not os.access(picture.parent, os.W_OK)):
        raise DwellmarkError(
            f"Cannot save {picture}. Give --screenshot a file in a folder that you can write to."
        )
    past = f'made-up sample reading history "{records.stem}"' if records else "no reading history"

    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))  # so that the profile is deleted
    with session.open_demo(address, records, headless) as opened:
        if not headless:
            print(f"Starting with {past}.\n{INSTRUCTIONS}", flush=True)
            with suppress(KeyboardInterrupt):
                opened.browser.wait_until_closed()
            return
        lines, panel = session.summarize(opened)
        print(f"The summary with {past}:\n")
        for row in rows_of(lines):
            print(without_controls(row))
        try:
            picture.write_bytes(session.screenshot(opened, panel, f"Dwellmark demo, with {past}"))
        except OSError as error:
            raise DwellmarkError(f"Cannot save {picture}: {error.strerror}.") from error
    print(f"\nSaved a screenshot in {picture}")
    if not records:
        print("To see the summary change with the history, add --history baker or --history stargazer.")


def _web_address(typed: str) -> str:
    address = typed.strip()
    if address.lower().startswith(("http://", "https://")):
        return address
    if "://" in address or "." not in address.split("/")[0].strip(".") or os.path.exists(address):  # noqa: PTH110
        raise DwellmarkError(
            f"{typed!r} is not an http:// or https:// address. For a file, use `dwellmark summarize`."
        )
    return f"https://{address}"
