"""Rebuilds the listings and tables among the text that is set apart. The leftovers become captions."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median

import numpy as np
import regex

from dwellmark.inputs.pdf.body import Body
from dwellmark.inputs.pdf.lines import Line
from dwellmark.inputs.pdf.paragraphs import Paragraph
from dwellmark.inputs.pdf.wording import CAPTION, LEADER, PAUSED, letters
from dwellmark.text.structure import CELL_SEPARATOR, PROSE_KINDS

_ADDRESS = regex.compile(r"(?:\d{1,3} ?)?\W?(?:https?://|www\.|\S+@)\S+\W*|.*\(https?://\S+\)\W*")
_STATEMENT_END = regex.compile(r"(?r)(?:[{}]|\);)$")
_CELL_GAP = 0.8  # type sizes
_FEWEST_ROWS = 3
_LEAST_IN_GRID = 0.7  # the share of a table's printed rows that must fit its columns
_MOST_INDENT = 40  # characters

Cell = list[Line]


def settle_displays(paragraphs: list[Paragraph], body: Body) -> list[Paragraph]:
    """Afterwards `code` is a whole listing and `table` a whole row. Other scraps become `caption`."""
    settled: list[Paragraph] = []
    pages = groupby(paragraphs, lambda each: (each.kind in ("code", "table"), each.page))
    for (is_apart, _), group in pages:
        if not is_apart:
            settled += group
            continue
        for run in _within_columns(list(group), body):
            # A table may have a column in typewriter type.
            if not all(_is_listing(each, body) for each in run) and (table := _table(run)):
                settled += table
                continue
            for is_listing, found in groupby(run, lambda each: _is_listing(each, body)):
                part = list(found)
                if is_listing and (len(part[0].lines) > 2 or any(map(_introduces, settled[-1:]))):
                    settled.append(_listing(part))
                else:
                    settled += _table(part) or [replace(scrap, kind="caption") for scrap in part]
    return settled


def _introduces(above: Paragraph) -> bool:
    """Whether a short listing may follow this paragraph. Otherwise, typewriter type may be a label."""
    if above.kind in PROSE_KINDS:
        return len(above.lines) > 1 or above.is_full or bool(PAUSED.search(above.text))
    return above.kind == "code" or bool(CAPTION.match(above.text))


def _is_listing(paragraph: Paragraph, body: Body) -> bool:
    lines = paragraph.lines
    is_program = sum(map(body.is_typewritten, lines)) > len(lines) / 2 or (
        sum(bool(_STATEMENT_END.search(line.text)) for line in lines) >= max(2, len(lines) / 2)
    )
    is_note = (
        paragraph.size < 0.7 * body.size or lines[0].is_marked or _ADDRESS.fullmatch(paragraph.text[:300])
    )
    return paragraph.kind == "code" and is_program and not is_note


def _within_columns(group: list[Paragraph], body: Body) -> Iterator[list[Paragraph]]:
    """Splits the group where the next paragraph is at the top of the next column, or far below."""
    run, bottom = group[:1], group[0].lines[-1].baseline
    for above, each in pairwise(group):
        top = each.lines[0].baseline
        is_next_column = each.left - above.left > 0.9 * body.width and top > run[0].lines[0].baseline + 20
        if is_next_column or bottom - top > 4 * body.size:
            yield run
            run, bottom = [], top
        run.append(each)
        bottom = min(bottom, each.lines[-1].baseline)
    yield run


def _printed_rows(run: list[Paragraph]) -> list[list[Line]]:
    """The lines that share a baseline, from the top down and from left to right."""
    rows: list[list[Line]] = []
    for line in sorted((line for each in run for line in each.lines), key=lambda line: -line.baseline):
        if rows and rows[-1][0].baseline - line.baseline < 0.4 * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _listing(run: list[Paragraph]) -> Paragraph:
    rows = _printed_rows(run)
    lines = [line for row in rows for line in row]
    margin = min(line.left for line in lines)
    pitch = max(1.0, median(line.width / len(line.text) for line in lines))  # points for a character
    for line in lines:
        line.ending = "  "
    for above, row in pairwise(rows):
        above[-1].ending = "\n" + " " * min(_MOST_INDENT, round((row[0].left - margin) / pitch))
    return Paragraph(lines, kind="code")


def _table(run: list[Paragraph]) -> list[Paragraph]:
    """A paragraph for each row. Empty unless the lines make a plain grid under a header row."""
    printed = [[cell for line in row for cell in _cells(line)] for row in _printed_rows(run)]
    width = Counter(map(len, printed)).most_common(1)[0][0]
    full = [row for row in printed if len(row) == width]
    if width < 2 or len(full) < _FEWEST_ROWS or any(LEADER.search(each.text) for each in run):
        return []
    columns = [(min(c.left for c in cells), max(c.right for c in cells)) for cells in zip(*full, strict=True)]
    is_named = len(printed[0]) == width and all(len(letters(cell.text)) > 1 for cell in printed[0])
    if not is_named or any(left[1] >= right[0] for left, right in pairwise(columns)):
        return []
    rows: list[list[Cell]] = []
    scraps: list[Line] = []
    for row in printed:
        places = [_column_of(cell, columns) for cell in row]
        is_wrapped = bool(rows) and not scraps and all(c.text[0].islower() or c.text[0] == "(" for c in row)
        if len(row) == width and not scraps:
            rows.append([[cell] for cell in row])
        elif is_wrapped and min(places) >= 0:
            for place, cell in zip(places, row, strict=True):
                rows[-1][place].append(cell)
        else:
            scraps += row  # the grid ends here
    in_grid = sum(max(map(len, row)) for row in rows)
    if len(rows) < _FEWEST_ROWS or in_grid < _LEAST_IN_GRID * len(printed):
        return []
    for cells in rows:
        for lines in cells:
            lines[-1].ending = CELL_SEPARATOR
    table = [Paragraph([line for cell in cells for line in cell], kind="table") for cells in rows]
    return [*table, Paragraph(scraps, kind="caption")] if scraps else table


def _cells(line: Line) -> list[Line]:
    gaps = line.characters[2:, 0] - line.characters[:-2, 1]  # around each character but the first and last
    wide = (np.flatnonzero(gaps > _CELL_GAP * line.size) + 1).tolist()
    cuts = [-1, *(index for index in wide if line.text[index] == " "), len(line.text)]
    return [line.part(start + 1, end) for start, end in pairwise(cuts) if end > start + 1]


def _column_of(cell: Line, columns: list[tuple[float, float]]) -> int:
    """The index of the column that the cell overlaps, or -1 unless there is exactly one."""
    under = [index for index, (left, right) in enumerate(columns) if cell.left < right and left < cell.right]
    return under[0] if len(under) == 1 else -1
