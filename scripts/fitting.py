"""What the fit scripts share: their options, their records, and a cache of what the models gave."""

import argparse
import gzip
import json
import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.evaluation.labels import QUARTERS, Labelled, labelled, read_labelled
from dwellmark.wire.labels import Labels

OUR_LABELS = Path(__file__).with_name("labels")
FEWEST_RECORDS = 12  # in English. Enough for every step to run, and far too few for good weights


def fit_options(description: str | None, out: Path, cache: str = "") -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, epilog="See docs/internals/labelling.md.")
    parser.add_argument("records", nargs="+", type=Path, metavar="RECORDS.jsonl[.gz]")
    parser.add_argument(
        "--leave-out", type=int, choices=range(QUARTERS), help="for `dwellmark evaluate --quarter`"
    )
    parser.add_argument(
        "--out", type=Path, default=out, help="a folder; by default, that of the shipped weights"
    )
    if cache:
        parser.add_argument(
            "--cache", type=Path, default=Path("build", cache), help="keeps the models' output"
        )
    return parser


def records_with(fields: Sequence[str], paths: Iterable[Path], leave_out: int | None) -> list[Labelled]:
    """Those that have any of these fields of `Labelled`, less the quarter that is left out."""
    records, labels = [], f"labels for {' or '.join(fields)}"
    for path in paths:
        given = (_with_our_labels(record, fields) for record in read_labelled(path))
        found = [record for record in given if any(getattr(record, field) for field in fields)]
        if not found:
            raise DwellmarkError(f"{path}: no record has {labels}")
        kept = [record for record in found if record.quarter != leave_out]
        print(f"{path}: {len(found)} records have {labels}, and {len(kept)} are used.", flush=True)
        records += kept
    return records


def check_enough(records: Iterable[Labelled]) -> None:
    if (count := sum(record.entry.document.lang == "en" for record in records)) < FEWEST_RECORDS:
        raise DwellmarkError(f"a fit needs {FEWEST_RECORDS} labelled records in English, but has {count}")


@contextmanager
def cached(path: Path) -> Iterator[dict[Any, Any]]:
    """The models take many minutes, so what they give is saved for the next run, even after a failure."""
    known = pickle.loads(path.read_bytes()) if path.exists() else {}
    count = len(known)
    try:
        yield known
    finally:
        if len(known) > count:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pickle.dumps(known))


def run(main: Callable[[], None]) -> None:
    try:
        main()
    except DwellmarkError as error:
        raise SystemExit(str(error)) from None


def _with_our_labels(record: Labelled, fields: Sequence[str]) -> Labelled:
    """Adds what scripts/labels has for this id, if the record lacks it. Comments without a label then go."""
    entry, lacking = record.entry, [field for field in fields if not getattr(record, field)]
    if "press" in lacking and (labels := _our_labels("points").get(entry.id)):
        return replace(record, press=labelled(entry, labels).press)
    if "comments" in lacking and (labels := _our_labels("comments").get(entry.id)):
        names = labels.comments or {}
        entry = replace(entry, comments=[comment for comment in entry.comments if comment.id in names])
        return replace(record, entry=entry, comments=labelled(entry, labels).comments)
    return record


@cache
def _our_labels(name: str) -> dict[str | int, Labels]:
    with gzip.open(OUR_LABELS / f"{name}.jsonl.gz") as lines:
        return {line["id"]: msgspec.convert(line, Labels) for line in map(json.loads, lines)}
