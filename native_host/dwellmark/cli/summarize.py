"""`dwellmark summarize`."""

import typer

app = typer.Typer()
