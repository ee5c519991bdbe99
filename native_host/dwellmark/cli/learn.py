"""`dwellmark learn`."""

import typer

app = typer.Typer()
