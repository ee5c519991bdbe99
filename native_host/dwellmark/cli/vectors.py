"""`dwellmark vectors`."""

from typing import Annotated, Literal

import typer

app = typer.Typer()


@app.command()
def vectors(choice: Annotated[Literal["on", "off"], typer.Argument(metavar="on|off")]) -> None:
    """Switch word vectors on or off. Without them, interests match by dictionary form alone."""
    from dwellmark.settings import change_settings

    change_settings(use_vectors=choice == "on")
    typer.echo(f"Word vectors are {choice}.")
