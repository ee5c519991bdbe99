"""`dwellmark summarize`."""

import json
from typing import Annotated

import typer

from dwellmark.cli.terminal import printable
from dwellmark.wire.summary import SummaryMethod, Unit

app = typer.Typer()


def _check_ratio(ratio: float) -> float:
    if not 0 < ratio <= 1:
        raise typer.BadParameter("must be above 0 and at most 1, as in 0.2")
    return ratio


def _check_kappa(kappa: float | None) -> float | None:
    if kappa is not None and not 0 <= kappa <= 1:
        raise typer.BadParameter("must be from 0 to 1")
    return kappa


@app.command()
def summarize(
    source: Annotated[
        str, typer.Argument(metavar="INPUT", help="Text, Markdown, HTML, PDF or JSON Lines; a URL; or -.")
    ],
    ratio: Annotated[float, typer.Option(help="The share to keep.", callback=_check_ratio)] = 0.2,
    kappa: Annotated[
        float | None,
        typer.Option(
            help="0 is generic alone, 1 personal alone.",
            show_default="0.5, until your ratings move it",
            callback=_check_kappa,
        ),
    ] = None,
    unit: Annotated[Unit, typer.Option(help="What to pick.")] = "sentence",
    method: Annotated[SummaryMethod, typer.Option(help="Ours, or the paper's.")] = "default",
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each document.")] = False,
) -> None:
    """Print the parts of a document that matter to you. Adds nothing to the profile."""
    from msgspec import to_builtins

    from dwellmark.inputs.sources import read_input
    from dwellmark.profile.summarizer import Summarizer

    summarizer, warned = Summarizer(), False
    for number, entry in enumerate(read_input(source)):
        summary = summarizer.analyse(entry.document, entry.reading).summarize(ratio, kappa, unit, method)
        if summarizer.warning and not warned:
            typer.echo(f"dwellmark: {summarizer.warning}", err=True)
            warned = True
        if as_json:
            result = {
                "id": entry.id,
                "text": entry.document.text,
                "sentences": entry.document.sentences,
                "scores": summary.scores,
                "selected": summary.selected,
                "picks": [
                    {
                        "start": pick.start,
                        "end": pick.end,
                        "text": pick.text,
                        "reason": to_builtins(pick.reason),
                    }
                    for pick in summary.picks
                ],
            }
            typer.echo(json.dumps(result))
        else:
            typer.echo(("\n" if number else "") + "\n".join(printable(pick.text) for pick in summary.picks))
