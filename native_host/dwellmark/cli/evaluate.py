"""`dwellmark evaluate`."""

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from dwellmark.cli.terminal import printable
from dwellmark.errors import DwellmarkError
from dwellmark.wire.summary import SummaryMethod

if TYPE_CHECKING:
    from dwellmark.evaluation.labels import Labelled

app = typer.Typer()

_TITLES = {
    "press": "What a press shows, beside the opening, a skim and MEAD in as many words",
    "answers": "Answers, beside BM25 in as many words",
    "comments": "Comments, beside a baseline: the longest ones, and links and marks by shared words",
    "summaries": "Summaries by compression ratio and kappa",
    "salience": "Commented sentences by N (ngram) and P (top), with the generic baseline",
    "longest_cues": "Longest cue that a record shares with its comments (the last row is that size or more)",
}
_NARROWEST_COLUMN = 11  # characters


@app.command()
def evaluate(
    source: Annotated[str, typer.Argument(metavar="RECORDS.jsonl", help="Records with labels, or -.")],
    method: Annotated[SummaryMethod, typer.Option(help="Ours, or the papers'.")] = "default",
    quarter: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=3, help="Score only what a fit's --leave-out N left out."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Score key points, answers and comments against labelled records, beside simple baselines."""
    from dwellmark.evaluation.labels import read_labelled
    from dwellmark.inputs.files import name_of

    records = [record for record in read_labelled(source) if quarter in (None, record.quarter)]
    labelled = sum(bool(r.press or r.questions or r.comments or r.gold) for r in records)
    if not labelled:
        part = "" if quarter is None else f" of quarter {quarter}"
        raise DwellmarkError(
            f"{name_of(source)}: no record{part} has labels.gold, .points, .questions or .comments "
            "to measure against"
        )
    tables = _tables(records, method)
    if as_json:
        print(json.dumps({"method": method, "records": len(records), "labelled": labelled, **tables}))
        return
    print(f"Method: {method}. Labelled records: {labelled} of {len(records)}.")
    for name, rows in tables.items():
        _print_table(_TITLES[name], rows)


def _tables(records: Sequence["Labelled"], method: SummaryMethod) -> dict[str, list[dict[str, object]]]:
    from dwellmark.evaluation.salience import longest_cue_table, salience_table
    from dwellmark.evaluation.summaries import summary_table
    from dwellmark.evaluation.tables import answers_table, comments_table, press_table

    tables = {}
    if chosen := [record for record in records if record.press]:
        tables["press"] = press_table(chosen, method)
    if chosen := [record for record in records if record.questions]:
        tables["answers"] = answers_table(chosen)
    if chosen := [record for record in records if record.comments]:
        tables["comments"] = comments_table(chosen, method)
    if chosen := [record for record in records if record.gold and not record.entry.comments]:
        tables["summaries"] = [row._asdict() for row in summary_table(chosen, method)]
    if chosen := [record for record in records if record.gold and record.entry.comments]:
        tables["salience"] = [row._asdict() for row in salience_table(chosen, method)]
    commented = [record.entry for record in records if record.entry.comments]
    if commented and any(record.gold for record in records):
        tables["longest_cues"] = [row._asdict() for row in longest_cue_table(commented)]
    return tables


def _print_table(title: str, rows: Sequence[Mapping[str, object]]) -> None:
    print(f"\n{title}")
    columns = [[name, *(_cell(row[name]) for row in rows)] for name in rows[0] if name != "cases"]
    widths = [max(_NARROWEST_COLUMN, *(len(cell) + 2 for cell in column)) for column in columns]
    for cells in zip(*columns, strict=True):
        print("".join(map(str.rjust, cells, widths)))


def _cell(value: object) -> str:
    return f"{value:.3f}" if isinstance(value, float) else "-" if value is None else printable(str(value))
