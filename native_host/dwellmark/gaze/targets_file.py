"""Reads calibration targets from a CSV file, as typed or as saved by a spreadsheet."""

import csv
import re
from itertools import pairwise
from pathlib import Path

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.calibration import Target

COLUMNS = ["start_ms", "end_ms", "x", "y"]
DELIMITERS = ";\t|,"  # the comma last, because beside the others it may be a decimal mark
MAX_BYTES = 1_000_000
MAX_VALUE = 1e14
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


def read_targets(path: Path) -> list[Target]:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DwellmarkError(f"Cannot read {path}: {error.strerror}.") from error
    if len(text) > MAX_BYTES:
        raise DwellmarkError(f"{path} is larger than 1 MB, the limit for targets.")
    if "\0" in text:
        raise DwellmarkError(f"{path} is not UTF-8 text. Save it as CSV UTF-8.")
    try:
        return parse_targets(text)
    except (ValueError, csv.Error) as error:
        raise DwellmarkError(f"{path}: {error}.") from error


def parse_targets(text: str) -> list[Target]:
    """Columns are found by name, below any title; with no header they are taken in the usual order."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if not line.startswith("# ")]
    first, delimiter, columns = _find_table([line for _, line in lines])
    width = len(_cells(lines[first][1], delimiter))
    rows = []
    for number, line in lines[first:]:
        cells = _cells(line, delimiter)
        if any(cells) and not set(COLUMNS) <= set(_names(cells)):
            try:
                if any(cells[width:]):
                    raise ValueError("there are more values than columns; is a comma part of a number?")
                rows.append((_target(cells, columns, delimiter), number))
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from error
    if not rows:
        raise ValueError("there are no targets below the header")
    for (earlier, earlier_number), (later, number) in pairwise(sorted(rows)):
        if later.start < earlier.end and later != earlier:
            raise ValueError(
                f"line {number}: this target starts before the one on line {earlier_number} ends"
            )
    return sorted({target for target, _ in rows})


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]


def _names(cells: list[str]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", cell.lower()) for cell in cells]


def _find_table(lines: list[str]) -> tuple[int, str, list[int]]:
    """The index of the table's first line, its delimiter and the places of COLUMNS."""
    for index, line in enumerate(lines):
        for delimiter in DELIMITERS:
            names = _names(_cells(line, delimiter))
            if all(names.count(column) == 1 for column in COLUMNS):
                return index, delimiter, [names.index(column) for column in COLUMNS]
    index, first = next(((index, line) for index, line in enumerate(lines) if line.strip()), (0, ""))
    for delimiter in DELIMITERS:
        cells = _cells(first, delimiter)
        if len(cells) == len(COLUMNS) and all(NUMBER.fullmatch(cell) for cell in cells):
            return index, delimiter, list(range(len(COLUMNS)))
    raise ValueError(f"no header names the columns {','.join(COLUMNS)}, once each")


def _target(cells: list[str], columns: list[int], delimiter: str) -> Target:
    values = [cells[column] if column < len(cells) else "" for column in columns]
    target = Target(*(_number(name, value, delimiter) for name, value in zip(COLUMNS, values, strict=True)))
    if target.end <= target.start:
        raise ValueError("end_ms must be later than start_ms")
    return target


def _number(column: str, cell: str, delimiter: str) -> float:
    if not NUMBER.fullmatch(cell) or abs(value := float(cell.replace(",", "."))) > MAX_VALUE:
        raise ValueError(f"{column} must be a plain number, such as 1500, not {cell[:40]!r}")
    # Files with semicolons come from places where a full stop groups thousands.
    if MAYBE_THOUSANDS.fullmatch(cell) and ("," in cell or delimiter == ";"):
        raise ValueError(f"{column} is {cell!r}, which may mean thousands or decimals; write a whole number")
    return value
