"""Reads calibration targets or clicks from a CSV file, as typed or as saved by a spreadsheet."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, TypeVar

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.calibration import Target

COLUMNS = ["start_ms", "end_ms", "x", "y"]
CLICK_COLUMNS = ["ms", "x", "y"]
MAX_BYTES = 1_000_000
MAX_VALUE = 1e14
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")

Row = TypeVar("Row")


class Click(NamedTuple):
    t: float  # ms, on the clock of the frames
    x: float
    y: float


def read_targets(path: Path) -> list[Target]:
    return _read(path, parse_targets)


def read_clicks(path: Path) -> list[Click]:
    return _read(path, parse_clicks)


def _read(path: Path, parse: Callable[[str], list[Row]]) -> list[Row]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DwellmarkError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > MAX_BYTES:
        raise DwellmarkError(f"{path} is larger than 1 MB, the limit for targets and clicks.")
    try:
        return parse(data.decode(json.detect_encoding(data), "replace"))
    except (ValueError, csv.Error) as error:
        raise DwellmarkError(f"{path}: {error}.") from error


def parse_clicks(text: str) -> list[Click]:
    """In order of time. There may be none."""
    return sorted({Click(*values) for values, _ in _rows(text, CLICK_COLUMNS)})


def parse_targets(text: str) -> list[Target]:
    rows = [(Target(*values), number) for values, number in _rows(text, COLUMNS)]
    for target, number in rows:
        if target.end <= target.start:
            raise ValueError(f"line {number}: end_ms must be later than start_ms")
    if not rows:
        raise ValueError("there are no targets below the header")
    for (earlier, earlier_number), (later, number) in pairwise(sorted(rows)):
        if later.start < earlier.end and later != earlier:
            raise ValueError(
                f"line {number}: this target starts before the one on line {earlier_number} ends"
            )
    return sorted({target for target, _ in rows})


def _rows(text: str, wanted: list[str]) -> Iterator[tuple[list[float], int]]:
    """Values and line numbers. Lines above the header are skipped: PowerShell and spreadsheets write some."""
    lines = text.splitlines()
    words = (re.findall(r"\w+", line.lower()) for line in lines)
    top = next((at for at, found in enumerate(words) if set(wanted) <= set(found)), None)
    if top is None and not NUMBER.match(text):
        raise ValueError(f"no header names the columns {','.join(wanted)}")
    first = top or 0
    delimiter = csv.Sniffer().sniff(lines[first][:1000], ",;\t|").delimiter
    table = csv.reader(lines[first:], delimiter=delimiter, skipinitialspace=True)
    header = wanted if top is None else [name.strip().lower() for name in next(table)]
    if any(header.count(name) != 1 for name in wanted):
        raise ValueError(f"line {first + 1}: the header must name the columns {','.join(wanted)}, once each")
    for cells in table:
        line, named = first + table.line_num, dict(zip(header, map(str.strip, cells), strict=False))
        if any(map(str.strip, cells[len(header) :])):
            raise ValueError(f"line {line}: there are more values than columns; is a comma part of a number?")
        if any(map(str.strip, cells)):
            yield [_number(f"line {line}: {name}", named.get(name, ""), delimiter) for name in wanted], line


def _number(place: str, cell: str, delimiter: str) -> float:
    if not NUMBER.fullmatch(cell) or abs(value := float(cell.replace(",", "."))) > MAX_VALUE:
        raise ValueError(f"{place} must be a plain number, such as 1500, not {cell[:40]!r}")
    # Files with semicolons come from places where a full stop groups thousands.
    if MAYBE_THOUSANDS.fullmatch(cell) and ("," in cell or delimiter == ";"):
        raise ValueError(f"{place} is {cell!r}, which may mean thousands or decimals; write a whole number")
    return value
