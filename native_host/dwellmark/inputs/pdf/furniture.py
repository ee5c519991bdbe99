"""Drops page furniture: running headers and footers, page and line numbers, stamps and watermarks."""

from collections import Counter

import regex

from dwellmark.inputs.pdf.line_numbers import without_line_numbers
from dwellmark.inputs.pdf.lines import Line
from dwellmark.inputs.pdf.scan_sizes import steady_sizes

_PAGE_NUMBER = regex.compile(r"(?i)[-–—\s]*(?:page\s)?(?:\d{1,5}|[ivx]{1,5})(?:\s?(?:of|/)\s?\d+)?[-–—\s]*")
_NUMBERS = regex.compile(r"[\d\s]+")
_OUTER_NUMBERS = regex.compile(r"^\d{1,4}\b|\b\d{1,4}$")
_EDGE_ROWS = 4  # at the top and at the bottom of a page, where headers and footers may stand
_NEAR_PAGES = 6  # a chapter's header recurs within so many pages

Rows = list[list[Line]]


def without_furniture(pages: list[list[Line]]) -> list[list[Line]]:
    pages = [_main_direction(page) for page in pages]
    steady_sizes(pages)  # first, because headers are matched by their size too
    pages = without_line_numbers(pages)
    edges = [_edge_rows(page) for page in pages]
    signs = [
        {sign for rows in both for row in rows for line in row for sign in _signs(line)} for both in edges
    ]
    kept = []
    for number, page in enumerate(pages):
        near = signs[max(0, number - _NEAR_PAGES) : number] + signs[number + 1 : number + 1 + _NEAR_PAGES]
        dropped = {line for rows in edges[number] for line in _furniture(rows, near, page)}
        kept.append([line for line in page if line not in dropped])
    return kept


def _main_direction(page: list[Line]) -> list[Line]:
    lengths: Counter[int] = Counter()
    for line in page:
        lengths[line.turns] += len(line.text)
    main = max(lengths, key=lambda turns: lengths[turns] * (1 if turns else 2), default=0)
    return [line for line in page if line.turns == main]


def _edge_rows(page: list[Line]) -> tuple[Rows, Rows]:
    """The rows of lines at the top and at the bottom, each from the edge inwards."""
    rows: Rows = []
    for line in sorted(page, key=lambda line: -line.baseline):
        if not rows or rows[-1][0].baseline - line.baseline > 0.5 * line.size:
            rows.append([])
        rows[-1].append(line)
    return rows[:_EDGE_ROWS], rows[::-1][:_EDGE_ROWS]


def _signs(line: Line) -> set[tuple[object, ...]]:
    """Keys that a header shares across pages: its words or its page-number offset, height and size."""
    heights = (line.baseline // 6, (line.baseline + 3) // 6)  # two grids, since heights differ a little
    marks = [_NUMBERS.sub("", line.text), *(int(n) - line.page for n in _OUTER_NUMBERS.findall(line.text))]
    return {(mark, grid, height, round(line.size)) for mark in marks for grid, height in enumerate(heights)}


def _furniture(rows: Rows, near: list[set[tuple[object, ...]]], page: list[Line]) -> list[Line]:
    """The lines of furniture among `rows`, which are searched from the page's edge inwards."""
    found: list[Line] = []
    usual_size = sorted(line.size for line in page)[len(page) // 2] if page else 0
    for depth, row in enumerate(rows):
        is_apart = (
            depth + 1 < len(rows) and abs(row[0].baseline - rows[depth + 1][0].baseline) > 1.6 * row[0].size
        )
        recurring = []
        for line in row:
            signs = _signs(line)
            repeats = sum(not signs.isdisjoint(other) for other in near)
            is_title = line.size > 1.25 * usual_size  # slides and chapters repeat theirs
            is_cell = not is_apart and len(row) > 1 and len(rows) > 1 and _has_number_at(rows[1], line.left)
            is_number = not depth and not is_cell and _PAGE_NUMBER.fullmatch(line.text)
            if is_number or (not is_title and repeats >= (1 if is_apart or len(near) < 2 else 2)):
                recurring.append(line)
        # The name of the section changes from page to page, but stands in the row of the page's number.
        found += (
            row if recurring and is_apart and not depth and len(near) > 1 and _is_brief(row) else recurring
        )
        if not recurring and depth:
            break
    return found if len(found) < len(page) or len(page) < 3 else []


def _has_number_at(row: list[Line], left: float) -> bool:
    return any(line.text.partition(" ")[0].isdigit() and abs(line.left - left) < line.size for line in row)


def _is_brief(row: list[Line]) -> bool:
    return all(len(line.text) < 80 and not line.is_marked and line.text[-1] != "." for line in row)
