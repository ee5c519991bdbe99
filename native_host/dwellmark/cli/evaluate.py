"""`dwellmark evaluate`."""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

import typer

from dwellmark.errors import DwellmarkError

app = typer.Typer()

_TITLES = {
    "summaries": "Summaries by compression ratio and kappa",
    "salience": "Commented sentences by N (ngram) and P (top), with the generic baseline",
    "longest_cues": "Longest cue that a record shares with its comments (the last row is that size or more)",
}


@app.command()
def evaluate(
    records: Annotated[str, typer.Argument(metavar="RECORDS.jsonl", help="Records with labels.gold, or -.")],
    method: Annotated[Literal["default", "paper"], typer.Option(help="Ours, or the papers'.")] = "default",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Measure precision, recall and F against labelled records."""
    from dwellmark.evaluation.salience import longest_cue_table, salience_table
    from dwellmark.inputs.files import name_of
    from dwellmark.inputs.records import read_records

    entries = list(read_records(records))
    commented = [entry for entry in entries if entry.comments]
    for_salience = [entry for entry in commented if entry.gold]
    for_summaries = [entry for entry in entries if entry.gold and not entry.comments]
    if not for_salience and not for_summaries:
        raise DwellmarkError(f"{name_of(records)}: no record has labels.gold to measure against")
    tables: dict[str, list[dict[str, Any]]] = {}
    if for_summaries:
        from dwellmark.evaluation.summaries import summary_table

        tables["summaries"] = [row._asdict() for row in summary_table(for_summaries, method)]
    if for_salience:
        tables["salience"] = [row._asdict() for row in salience_table(for_salience, method)]
    if commented:
        tables["longest_cues"] = [row._asdict() for row in longest_cue_table(commented)]
    labelled = len(for_salience) + len(for_summaries)
    if as_json:
        print(json.dumps({"method": method, "records": len(entries), "labelled": labelled, **tables}))
        return
    print(f"Method: {method}. Labelled records: {labelled} of {len(entries)}.")
    for name, rows in tables.items():
        _print_table(_TITLES[name], rows)


def _print_table(title: str, rows: Sequence[Mapping[str, object]]) -> None:
    print(f"\n{title}")
    lines: list[Sequence[object]] = [list(rows[0]), *(list(row.values()) for row in rows)]
    for cells in lines:
        print(
            "".join(
                f"{cell:>11.3f}" if isinstance(cell, float) else f"{'-' if cell is None else cell:>11}"
                for cell in cells
            )
        )
