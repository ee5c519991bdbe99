"""Drops line numbers from a manuscript's margins.

They are told from the numbers of lists and tables by the sentences that run on from line to line beside them.
"""

from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex

from dwellmark.arrays import Bools
from dwellmark.inputs.pdf.lines import Line
from dwellmark.inputs.pdf.wording import PAUSED, word_count

_LEADING = regex.compile(r"\d{1,5}(?= |$)")
_TRAILING = regex.compile(r"(?r)(?<= )\d{1,5}$")
_GOES_ON = regex.compile(r"\p{P}?[\p{Ll}\p{Lo}]")
_STOP = regex.compile(r"[.!?。！？؟।](?!\d)")
_STEPS = (1, 2, 3, 4, 5, 10)  # lines from one number to the next
_FEWEST_IN_A_ROW = 5  # where every line has a number
_FEWEST_WORDS = 4  # in a line of running text
_RUNNING_SHARE = 0.3  # in prose, more than this share of the lines continue a sentence from the line above
_REACH = 100  # points from a number to its text
_SLACK = 2  # points by which a margin's place differs between pages


class _Number(NamedTuple):
    value: int
    line: Line
    start: int  # in the line's text
    end: int
    left: float
    right: float


class _Text:
    """A page's lines from the top down, without the numbers at their ends."""

    def __init__(self, page: list[Line], numbers: list[_Number]) -> None:
        lines = _without(page, numbers)
        runs_on = {line for above, line in pairwise(lines) if _runs_on(above, line)}
        lines.sort(key=lambda line: -line.baseline)
        edges = np.array([(line.left, line.right, line.baseline) for line in lines]).reshape(-1, 3)
        self.left, self.right, self.baseline = edges.T
        self.runs_on = np.array([line in runs_on for line in lines], bool)
        self.has_stop = np.array([bool(_STOP.search(line.text)) for line in lines], bool)

    def beside(self, column: list[_Number]) -> list[Bools]:
        """A mask of the lines on each side of the column that has text. Empty if text crosses the column."""
        left, right = min(each.left for each in column), max(each.right for each in column)
        top, bottom = column[0].line, column[-1].line
        is_level = (self.baseline < top.baseline + 2 * top.size) & (
            self.baseline > bottom.baseline - 2 * bottom.size
        )
        sides = [is_level & (gap > 0) & (gap < _REACH) for gap in (self.left - right, left - self.right)]
        crossing = (is_level & (self.left < right) & (left < self.right)).sum()
        most = max(side.sum() for side in sides)
        return [] if crossing > 0.15 * most else [side for side in sides if side.sum() > 0.3 * most]

    def is_counted_by(self, column: list[_Number], step: int) -> bool:
        sides = self.beside(column)
        return bool(sides) and all(self._is_counted(side, column, step) for side in sides)

    def _is_counted(self, side: Bools, column: list[_Number], step: int) -> bool:
        if step > 1:
            lines_for_each = side.sum() / (len(column) - 1)
            is_verse = step >= 5 and len(column) > 2 and lines_for_each >= 0.8 * step
            return bool(
                is_verse or (lines_for_each >= 0.6 * step and self.runs_on[side].mean() > _RUNNING_SHARE)
            )
        # Only the lines at the numbers count, since a list's items run on in the lines between.
        depths = [-each.line.baseline - 0.5 * each.line.size for each in column]
        nearest = np.searchsorted(-self.baseline[side], depths).clip(max=side.sum() - 1)
        is_prose = self.runs_on[side][nearest].mean() > _RUNNING_SHARE and self.has_stop[side].any()
        return bool(is_prose and len(column) >= _FEWEST_IN_A_ROW)


def without_line_numbers(pages: list[list[Line]]) -> list[list[Line]]:
    """The pages without line numbers. A margin found beside prose is cleared on all other pages too."""
    found: list[list[_Number]] = [[] for _ in pages]
    doubtful: list[tuple[int, _Text, list[_Number]]] = []
    margins: set[int] = set()  # the right edges of line numbers, in points
    # (page, value) of expected numbers, as a short column may have just one.
    awaited: set[tuple[int, int]] = set()
    for index, page in enumerate(pages):
        if not (numbers := [number for line in page for number in _outer_numbers(line)]):
            continue
        text = _Text(page, numbers)
        for column in _columns(numbers):
            step, counting = _in_step(column)
            if counting and text.is_counted_by(counting, step):
                found[index] += counting
                margins.update(round(each.right) for each in counting)
                if step >= 5:
                    awaited |= {(index, counting[0].value - step), (index, counting[-1].value + step)}
            doubtful.append((index, text, column))
    for index, text, column in doubtful if margins else []:
        known = [
            each
            for each in column
            if not margins.isdisjoint(range(round(each.right) - _SLACK, round(each.right) + _SLACK + 1))
            or (len(column) == 1 and (index, each.value) in awaited)
        ]
        if known and (text.beside(known) or all(each.line.text.isdigit() for each in known)):
            found[index] += known
    return [_without(page, numbers) for page, numbers in zip(pages, found, strict=True)]


def _outer_numbers(line: Line) -> list[_Number]:
    matches = (_LEADING.match(line.text), _TRAILING.search(line.text) if line.text[-1].isdigit() else None)
    parts = [(match, line.part(*match.span())) for match in matches if match]
    return [_Number(int(match[0]), line, *match.span(), part.left, part.right) for match, part in parts]


def _columns(numbers: list[_Number]) -> list[list[_Number]]:
    """The numbers that stand under one another, each column from the top down."""
    columns: list[list[_Number]] = []
    right = float("-inf")
    for number in sorted(numbers, key=lambda each: each.left):
        if number.left > right:
            columns.append([])
        columns[-1].append(number)
        right = max(right, number.right)
    return [sorted(column, key=lambda each: -each.line.baseline) for column in columns]


def _in_step(column: list[_Number]) -> tuple[int, list[_Number]]:
    """The commonest step from one number to the next, and the numbers that keep to it."""
    steps = Counter(below.value - above.value for above, below in pairwise(column))
    step = max(_STEPS, key=lambda each: steps[each])
    kept = {
        place + end
        for place, (above, below) in enumerate(pairwise(column))
        if below.value - above.value == step
        for end in (0, 1)
    }
    return step, [column[place] for place in sorted(kept)]


def _runs_on(above: Line, line: Line) -> bool:
    is_full = word_count(above.text) >= _FEWEST_WORDS and above.width > 0.75 * line.width
    is_row = above.wide_gaps > 0 and line.wide_gaps > 0
    return is_full and not is_row and bool(_GOES_ON.match(line.text)) and not PAUSED.search(above.text)


def _without(page: list[Line], numbers: list[_Number]) -> list[Line]:
    starts: dict[Line, int] = defaultdict(int)
    ends: dict[Line, int] = {}
    for number in numbers:
        if number.start:
            ends[number.line] = number.start - 1
        else:
            starts[number.line] = number.end + 1
    spans = ((line, starts[line], ends.get(line, len(line.text))) for line in page)
    return [
        line if end - start == len(line.text) else line.trimmed(start, end)
        for line, start, end in spans
        if start < end
    ]
