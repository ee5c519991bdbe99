"""Readwise's CSV: its export, which has no addresses, and the template for its own import, which has."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from dwellmark.concurrency import paced
from dwellmark.inputs.highlights.dates import Dates
from dwellmark.inputs.highlights.model import Highlight, Highlights, remark

_SEPARATORS = ",;\t|"
_MOST_LINES_ABOVE = 20  # lines searched for the header; Apple Numbers puts the table's name above it
_LONGEST_HEADER = 10_000  # characters
_TEMPLATE_NAMES = {"book title": "title", "book author": "author", "highlighted at": "date"}


class _Row(NamedTuple):
    name: str
    cells: dict[str, str]


def read_readwise(text: str) -> Highlights | None:
    """Parses the CSV. None if it has no column called Highlight."""
    lines = list(io.StringIO(text))
    for number, line in enumerate(lines[:_MOST_LINES_ABOVE]):
        for separator in _SEPARATORS:
            cells = next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True))
            if "highlight" in (columns := _columns(cells)):
                return _read(lines, number + 1, separator, columns)
    return None


def _columns(header: list[str]) -> list[str]:
    names = (" ".join(cell.lstrip("\ufeff").replace("_", " ").lower().split()) for cell in header)
    return [_TEMPLATE_NAMES.get(name, name) for name in names]


def _read(lines: list[str], first: int, separator: str, columns: list[str]) -> Highlights:
    result, rows = Highlights(), []
    for name, cells, is_broken in paced(_split(lines, first, separator)):
        row = dict(zip(columns, map(str.strip, cells), strict=False))
        if is_broken:
            problem = "a quotation mark is unpaired, or a cell is far too long"
        elif not any(map(str.strip, cells)) or (len(cells) > 1 and _columns(cells) == columns):
            continue  # an empty row, or the header again where two files were joined
        elif any(map(str.strip, cells[len(columns) :])):
            problem = f"it has {len(cells)} cells for {len(columns)} columns; put its text in quotation marks"
        elif len(cells) < len(columns) and not (row.get("title") or row.get("url")):
            problem = f"it has only {len(cells)} of the {len(columns)} cells"
        else:
            rows.append(_Row(name, row))
            continue
        result.left_out.append(remark(name, cells[0], problem))
    if _ends_with_totals(rows):
        name, row = rows.pop()
        problem = "it looks like a row of totals; if it is a highlight, give it a title"
        result.left_out.append(remark(name, row.get("highlight", ""), problem))
    dates = Dates(row.cells.get("date", "") for row in rows)
    for number, each in enumerate(paced(rows)):
        time, doubt = dates.read(each.cells.get("date", ""))
        result.found.append(highlight := _highlight(each, number, time))
        if doubt:
            result.doubts.append(remark(each.name, highlight.text, doubt))
    return result


def _ends_with_totals(rows: list[_Row]) -> bool:
    """Whether the last row is one of totals: it alone has no source, and it has no note or date."""
    if len(rows) < 2 or any(
        rows[-1].cells.get(column) for column in ("title", "url", "author", "note", "date")
    ):
        return False
    return all(row.cells.get("title") or row.cells.get("url") for row in rows[:-1])


def _split(lines: list[str], line: int, separator: str) -> Iterator[tuple[str, list[str], bool]]:
    """Yields each row's name and cells, and whether it is broken.

    Only a broken row's first line is skipped, so that an open quotation mark does not swallow the rows below.
    """
    row = line
    while line < len(lines):
        row += 1
        name = f"row {row}" if row == line + 1 else f"row {row} (line {line + 1})"
        rest = (lines[number] for number in range(line, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            yield name, next(reader), False
            line += reader.line_num
        except csv.Error:
            yield name, [lines[line]], True
            line += 1


def _location(written: str) -> int | None:
    """Parses a location, to which a spreadsheet may have added separators, decimals or an exponent."""
    if re.fullmatch(r"\d(?:[.,]\d+)?[Ee]\+?(?:0?\d|1[01])", written):
        return round(float(written.replace(",", ".")))
    digits = re.match(r"\d{1,3}(?:[,.'’\s]\d{3}){1,3}\b|\d{1,12}", written)
    return int(re.sub(r"\D", "", digits[0])) if digits else None


def _highlight(row: _Row, number: int, time: int | None) -> Highlight:
    def cell(column: str) -> str:
        return row.cells.get(column, "")

    location = _location(cell("location"))
    tags = f"{cell('tags')},{cell('document tags')}".split(",")
    return Highlight(
        row.name,
        cell("highlight"),
        (cell("note"),),
        tuple(tags),
        cell("title"),
        cell("url"),
        time,
        author=cell("author"),
        start=number
        if location is None and not time
        else location or 0,  # with no location or time, the file's order is the only one
        page=location if location and cell("location type").lower() == "page" else None,
    )
