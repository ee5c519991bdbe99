"""Groups a page's lines into stacks (blocks of lines), and finds margin notes and table cells by place."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex

from dwellmark.arrays import Floats
from dwellmark.inputs.pdf.body import Body, same_size
from dwellmark.inputs.pdf.lines import Line
from dwellmark.inputs.pdf.order import MOST_BOXES, reading_order
from dwellmark.inputs.pdf.wording import PAUSED, letters

_OPEN_STACKS = 6  # recent stacks that a line may join, since some files alternate between their columns
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Arabic}\p{Hebrew}]{2}")


class Stack(NamedTuple):
    """Lines of one size that stand closely one under another."""

    lines: list[Line]
    left: float
    right: float
    is_aside: bool  # in the margin
    is_cell: bool  # of a table


def find_stacks(page: list[Line], body: Body) -> list[Stack]:
    """The page's stacks, in reading order."""
    stacks = _stacks(page, body)
    if not stacks:
        return []
    # For each: its left, its right, and its first and last baselines.
    boxes = np.array(
        [
            (min(line.left for line in s), max(line.right for line in s), s[0].baseline, s[-1].baseline)
            for s in stacks
        ]
    )
    right_to_left = sum(bool(_RIGHT_TO_LEFT.search(line.text)) for line in page) > len(page) / 2
    asides = _asides(stacks, boxes, body)
    cells = _cells(boxes, asides, body) | _described_cells(stacks, boxes, body)
    edges = boxes[:, :2].tolist()
    return [
        Stack(stacks[index], edges[index][0], edges[index][1], index in asides, index in cells)
        for index in reading_order(_widened(stacks, boxes, body), right_to_left=right_to_left)
    ]


def _stacks(page: list[Line], body: Body) -> list[list[Line]]:
    stacks: list[list[Line]] = []
    recent: list[list[Line]] = []
    for line in page:
        stack = next((each for each in recent if _is_next_in(each, line, body)), None)
        if stack is None:
            stacks.append(stack := [])
        stack.append(line)
        recent = [stack, *(each for each in recent if each is not stack)][:_OPEN_STACKS]
    return stacks


def _is_next_in(stack: list[Line], line: Line, body: Body) -> bool:
    above = stack[-1]
    step = (above.baseline - line.baseline) / line.size
    if not (0.5 < step < 3.5 and above.left < line.right and line.left < above.right + 2 * line.size):
        return False
    is_flush = abs(above.left - line.left) < 1 and step < 1.1 * body.leading and not PAUSED.search(above.text)
    if not same_size(above.size, line.size):  # OCR only estimates sizes
        return is_flush and len(stack) > 1 and abs(above.size - line.size) < 0.15 * line.size
    own_leading = (stack[-2].baseline - above.baseline) / line.size if len(stack) > 1 else 0
    # Japanese has no lower case to show a running sentence, and a line with furigana may stand lower.
    is_uncased = _UNSPACED.match(line.text) and above.width > 0.9 * body.width
    runs_on = (
        (line.text[0].islower() or is_uncased)
        and not PAUSED.search(above.text)
        and abs(above.left - line.left) < 3 * line.size
    )
    return step < (1.6 if runs_on else 1.25) * max(body.leading, min(own_leading, 1.5 * body.leading), 1.15)


def _widened(stacks: list[list[Line]], boxes: Floats, body: Body) -> Floats:
    """The boxes for finding the reading order: a short line such as a heading gets its column's width."""
    wide = boxes.copy()
    for index, stack in enumerate(stacks):
        left, right, top, _ = boxes[index]
        if len(stack) > 2 and right - left < 1.15 * body.width:
            is_just_above = (top < boxes[:, 2]) & (boxes[:, 2] < top + 4 * stack[0].size)
            wide[is_just_above & (left <= boxes[:, 0] + 1) & (boxes[:, 1] <= right), :2] = left, right
    return wide


def _asides(stacks: list[list[Line]], boxes: Floats, body: Body) -> set[int]:
    """The narrow boxes in the margins, beside all of the page's running text."""
    widths = boxes[:, 1] - boxes[:, 0]
    is_text = (widths > 0.8 * body.width) & [
        len(stack) > 2 and stack[0].size > 0.9 * body.size for stack in stacks
    ]
    if not is_text.any() or body.is_slides:
        return set()
    is_outside = (boxes[:, 1] < boxes[is_text, 0].min()) | (boxes[:, 0] > boxes[is_text, 1].max())
    narrow = np.flatnonzero(is_outside & (widths < 0.55 * body.width)).tolist()
    return {index for index in narrow if stacks[index][0].size < 0.96 * body.size}


def _cells(boxes: Floats, asides: set[int], body: Body) -> set[int]:
    """The narrow boxes that begin level with another, nearer to it than the next column would be."""
    narrow = np.flatnonzero(boxes[:, 1] - boxes[:, 0] < 0.65 * body.width).tolist()
    places = sorted(
        (round(boxes[index, 2]), boxes[index, 0], index) for index in narrow if index not in asides
    )
    return {
        index
        for (top, left, first), (next_top, next_left, second) in pairwise(places)
        if top == next_top and next_left - left < 0.8 * body.width
        for index in (first, second)
    }


def _described_cells(stacks: list[list[Line]], boxes: Floats, body: Body) -> set[int]:
    """The boxes of a table's wide column: three or more in line, each with words just to its left."""
    if len(stacks) > MOST_BOXES:
        return set()
    left, right, top, bottom = boxes.T
    size = np.array([stack[0].size for stack in stacks])
    is_name = np.array([len(letters(stack[0].text)) > 3 for stack in stacks]) & (size > 0.9 * body.size)
    is_level = (bottom[:, None] - 1 < top) & (bottom - 1 < top[:, None])
    is_beside = is_level & (right[:, None] < left) & (right - left[:, None] < 1.1 * body.width)
    found = np.flatnonzero(is_beside[is_name].any(axis=0) & (right - left < 0.85 * body.width))
    is_in_line = (np.abs(left[found, None] - left[found]) < 1).sum(axis=1) >= 3
    return set(found[is_in_line].tolist())
