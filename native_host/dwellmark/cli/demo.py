"""`dwellmark demo`."""

import typer

app = typer.Typer()
