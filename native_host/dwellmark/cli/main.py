"""The `dwellmark` command. Commands import what they need when they run, which keeps `--help` quick."""

import sys

import typer

from dwellmark.cli import (
    demo,
    doctor,
    evaluate,
    forget,
    install,
    learn,
    profile,
    salience,
    serve,
    summarize,
    track,
    transfer,
    vectors,
)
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
    salience,
    learn,
    profile,
    forget,
    evaluate,
    track,
    transfer,
    vectors,
):
    app.add_typer(commands.app)


def main() -> None:
    try:
        app()
    except DwellmarkError as error:
        sys.exit(f"dwellmark: {error}")
