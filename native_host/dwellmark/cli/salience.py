"""`dwellmark salience`."""

import typer

app = typer.Typer()
