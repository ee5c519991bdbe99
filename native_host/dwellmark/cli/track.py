"""`dwellmark track`."""

import typer

app = typer.Typer()
