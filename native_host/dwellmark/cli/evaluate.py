"""`dwellmark evaluate`."""

import typer

app = typer.Typer()
