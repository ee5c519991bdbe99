"""`dwellmark summarize`."""

import json
from contextlib import nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

from dwellmark.cli.excerpts import outline, warn_of_scans
from dwellmark.cli.terminal import printable, without_controls
from dwellmark.errors import DwellmarkError
from dwellmark.wire.summary import Answer, SummaryMethod, Unit

if TYPE_CHECKING:
    from dwellmark.inputs.entry import Entry
    from dwellmark.library.search.resembling import Resemblance
    from dwellmark.summary.picks import Summary

app = typer.Typer()
_RATIO = 0.2


def _check_ratio(ratio: float | None) -> float | None:
    if ratio is not None and not 0 < ratio <= 1:
        raise typer.BadParameter("must be above 0 and at most 1, as in 0.2")
    return ratio


def _check_kappa(kappa: float | None) -> float | None:
    if kappa is not None and not 0 <= kappa <= 1:
        raise typer.BadParameter("must be from 0 to 1")
    return kappa


@app.command()
def summarize(
    sources: Annotated[
        list[str],
        typer.Argument(
            metavar="INPUT...", help="Text, Markdown, HTML, MHTML, RTF, PDF or JSON Lines; a URL; or -."
        ),
    ],
    key_points: Annotated[
        bool, typer.Option("--key-points", help="Print the outline that the toolbar button shows.")
    ] = False,
    ratio: Annotated[
        float | None, typer.Option(help="The share to keep.", show_default=str(_RATIO), callback=_check_ratio)
    ] = None,
    count: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Keep the best N, in place of a share.")
    ] = None,
    focus: Annotated[
        str,
        typer.Option(metavar="TEXT", help="Pick what bears on this topic.", show_default=False),
    ] = "",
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
    """Print the parts of each document that matter to you. Adds nothing to the profile."""
    from dwellmark.history.summarizer import Summarizer
    from dwellmark.inputs.files import located, name_of
    from dwellmark.inputs.sources import read_input

    if key_points and count:
        raise typer.BadParameter("--key-points takes no --count; set its length with --ratio")
    summarizer, is_several = Summarizer(), len(sources) > 1
    warned = has_failed = has_printed = False
    for source in sources:
        try:
            for number, entry in enumerate(read_input(source)):
                with located(entry.place) if is_several else nullcontext():
                    analysis = summarizer.analyse(entry.document, entry.reading)
                    summary = (
                        analysis.key_points(ratio, kappa, unit, method, focus)
                        if key_points
                        else analysis.summarize(
                            ratio or _RATIO, kappa, unit, method, count=count, focus=focus
                        )
                    )
                    answers = _answers_in(entry, unit, method)
                    related = summarizer.related(analysis.article) if key_points and as_json else []
                if summary.focus_found is False:
                    notice = f"nothing in {entry.place} bears on the focus, so this is the usual summary"
                    typer.echo(printable(f"dwellmark: {notice}"), err=True)
                warn_of_scans(entry)
                if summarizer.warning and not warned:
                    typer.echo(f"dwellmark: {summarizer.warning}", err=True)
                    warned = True
                if as_json:
                    origin = {"input": source} if is_several else {}
                    shown = (
                        {"shown": summary.shown, "related": _related(entry, related)} if key_points else {}
                    )
                    attention = {"attention": analysis.coverage().states} if entry.reading else {}
                    typer.echo(json.dumps(_as_json(entry, summary, answers) | shown | attention | origin))
                    continue
                if has_printed:
                    typer.echo()
                if is_several and number == 0:
                    typer.echo(printable(f"==> {name_of(source)} <=="))
                _print(
                    outline(entry.document, summary.shown)
                    if key_points
                    else [printable(p.text) for p in summary.picks],
                    answers,
                )
                has_printed = True
        except DwellmarkError as error:
            if not is_several:
                raise
            typer.echo(f"dwellmark: {without_controls(str(error))}", err=True)
            has_failed = True
    if has_failed:
        raise typer.Exit(1)


def _print(lines: list[str], answers: list[Answer]) -> None:
    typer.echo("\n".join(lines))
    for answer in answers:
        typer.echo(printable(f"{answer.author or 'Someone'} answers: {answer.text}"))


def _answers_in(entry: "Entry", unit: Unit, method: SummaryMethod) -> list[Answer]:
    from dwellmark.salience.best_answers import best_answers, has_answers
    from dwellmark.semantics.in_use import encoder_if_usable
    from dwellmark.semantics.remembered import RememberedVectors

    if not (entry.is_thread and has_answers(unit, method)):
        return []
    encoder = encoder_if_usable(entry.document.lang)
    return best_answers(entry.document, entry.comments, RememberedVectors(encoder) if encoder else None)


def _related(entry: "Entry", related: list["Resemblance"]) -> list[dict[str, object]]:
    return [
        {"start": start, "end": end, "kind": found.stored.kind, "text": found.stored.text}
        | {"note": found.note, "url": found.url, "title": found.title, "link": found.link}
        for found in related
        for start, end in [entry.document.sentences[found.sentence]]
    ]


def _as_json(entry: "Entry", summary: "Summary", answers: list[Answer]) -> dict[str, object]:
    from msgspec import to_builtins

    text = entry.document.text
    return {
        "id": entry.id,
        "text": text,
        "sentences": entry.document.sentences,
        "scores": summary.scores,
        "selected": summary.selected,
        "order": summary.order,
        "picks": [
            {
                "start": pick.start,
                "end": pick.end,
                "text": pick.text,
                "reason": to_builtins(pick.reason),
                "rank": pick.rank,
                "main": pick.is_main,
                "personal": pick.is_personal,
                "in_focus": pick.in_focus,
                "heading": pick.heading,
                "context": [
                    {"start": start, "end": end, "text": text[start:end]} for start, end in pick.context
                ],
            }
            for pick in summary.unfolded
        ],
        "focus_found": summary.focus_found,
        "answers": to_builtins(answers),
    }
