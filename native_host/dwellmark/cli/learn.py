"""`dwellmark learn`."""

from typing import Annotated

import typer

from dwellmark.cli.terminal import counted

app = typer.Typer()


@app.command()
def learn(
    records: Annotated[
        str, typer.Argument(metavar="RECORDS.jsonl", help="Records with readings or kept passages.")
    ],
) -> None:
    """Add recorded readings and kept passages to the profile: all of them or, on any error, none."""
    from dwellmark.history import learning
    from dwellmark.inputs.records import read_records

    count = learning.learn(read_records(records))
    typer.echo(f"Learned from {counted(count, 'page')}.")
