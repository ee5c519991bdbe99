"""`dwellmark install, uninstall, extension-path`."""

import typer

app = typer.Typer()
