"""The `dwellmark` command. Commands import what they need when they run, which keeps `--help` quick."""

import io
import sys
from typing import Annotated

import typer

from dwellmark import __version__
from dwellmark.cli import (
    ask,
    demo,
    doctor,
    evaluate,
    forget,
    install,
    learn,
    library,
    profile,
    salience,
    serve,
    summarize,
    track,
    transfer,
    vectors,
)
from dwellmark.cli.terminal import without_controls
from dwellmark.errors import DwellmarkError

app = typer.Typer(
    help="Highlights the sentences that matter to you, learned from how you read.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for commands in (
    demo,
    install,
    doctor,
    serve,
    summarize,
    ask,
    salience,
    learn,
    library,
    profile,
    forget,
    evaluate,
    track,
    transfer,
    vectors,
):
    app.add_typer(commands.app)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"dwellmark {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the release, and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows gives redirected output a code page, which lacks most of the world's letters.
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        app()
    except (DwellmarkError, OSError) as error:  # such as a full disk behind standard output
        sys.exit(f"dwellmark: {without_controls(str(error))}")
