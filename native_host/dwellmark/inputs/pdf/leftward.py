"""Puts the characters of lines with Arabic or Hebrew in the order of their places.

PDFium's order for them is right in one word and reversed in the next, depending on how they were drawn. Here
a line is sorted from the end where reading starts. bidi.py then reverses the parts that run the other way.
"""

import unicodedata
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import regex

from dwellmark.arrays import Floats, Ints
from dwellmark.inputs.pdf.bidi import LEFTWARD

if TYPE_CHECKING:
    from dwellmark.inputs.pdf.glyphs import Glyphs

# In type sizes:
_SPACE = 0.17  # a wider gap parts two words
_NARROW_SPACE = 0.06  # so does this, if PDFium saw a space there
_WIDEST_LETTER = 1.3
_COLUMN_GAP = 2.0
_NEW_ROW = 0.75
_LETTER = regex.compile(r"\p{L}")
_STOPS = ".,:;!?،؛؟"
# A ligature begins with a letter that joins the next, and so never with one of these.
_UNJOINED = regex.compile(r"[\p{Joining_Type=Right_Joining}\p{M}]")
# Except for these, which are whole words.
_WORD_LIGATURES = {
    unicodedata.normalize("NFKC", chr(code)).replace(" ", "") for code in range(0xFDF0, 0xFDFD)
}


class Drawing(NamedTuple):
    """How a page's characters were drawn. Points are x and y on the page."""

    objects: Ints  # each character's text object
    origins: Floats  # the point where each character starts
    spellings: dict[int, str]  # the ActualText of the text objects that have one (spelled_out.py)
    spaces: Floats  # the point where each space starts, if the file draws some on their own


@dataclass(slots=True)
class _Shape:
    """What is drawn as one: a letter or a ligature, with its vowel signs."""

    indexes: list[int]
    text: str
    left: float
    right: float
    is_spelled_out: bool


def has_leftward(codes: Ints) -> bool:
    return bool(LEFTWARD.search("".join(map(chr, np.unique(codes[codes >= 0x590]).tolist()))))


def in_order_of_place(glyphs: "Glyphs", drawing: Drawing) -> "Glyphs":
    text = "".join(map(chr, glyphs.codes.tolist()))
    is_page_leftward = _leftward_share(text) > 0.5
    placed = glyphs.at(np.arange(len(text)))
    order: list[int] = []
    for row in _rows(glyphs, text):
        if not (LEFTWARD.search(text, row.start, row.stop) or is_page_leftward):
            order += row
            continue
        shapes = _shapes(glyphs, text, row, drawing)
        along, across = _upright(drawing.spaces, glyphs.turns[row.start])
        middle = shapes[len(shapes) // 2].indexes[0]
        spaces = np.sort(along[np.abs(across - glyphs.baseline[middle]) < _NEW_ROW * glyphs.size[middle]])
        gap = _COLUMN_GAP * glyphs.size[row.start : row.stop].max()
        cuts = [at for at, (one, other) in enumerate(pairwise(shapes), 1) if other.left - one.right > gap]
        lines = [shapes[start:end] for start, end in pairwise([0, *cuts, len(shapes)])]
        for line in lines[::-1] if is_page_leftward else lines:
            order += _lay(line, _is_leftward(line, is_page_leftward), spaces, glyphs, placed)
    return placed.at(np.array(order, int))


def _upright(points: Floats, turns: int) -> tuple[Floats, Floats]:
    x, y = points.T
    return ((x, y), (y, -x), (-x, -y), (-y, x))[turns % 4]


def _leftward_share(text: str) -> float:
    return len(LEFTWARD.findall(text)) / max(1, len(_LETTER.findall(text)))


def _is_leftward(line: list[_Shape], is_page_leftward: bool) -> bool:
    text = "".join(shape.text for shape in line)  # from left to right
    share = _leftward_share(text)
    if not is_page_leftward:
        return share > 0.5
    if not share:  # a paragraph may end with a line of nothing but a number or a Latin name
        return text[0] in _STOPS and text[-1] not in _STOPS
    return share > 0.25 or bool(LEFTWARD.match(_LETTER.findall(text)[-1]))


def _is_mark(text: str) -> bool:
    return all(unicodedata.category(character) == "Mn" for character in text)


def _rows(glyphs: "Glyphs", text: str) -> list[range]:
    bases = np.flatnonzero([not _is_mark(character) for character in text])
    is_new = np.abs(np.diff(glyphs.baseline[bases])) > _NEW_ROW * np.maximum(
        glyphs.size[bases[1:]], glyphs.size[bases[:-1]]
    )
    starts = []
    for before, start in np.column_stack((bases[:-1], bases[1:]))[
        is_new | (np.diff(glyphs.turns[bases]) != 0)
    ].tolist():
        distances = np.abs(glyphs.baseline[before + 1 : start, None] - glyphs.baseline[[before, start]])
        starts.append(
            start - int((distances[:, 1] < distances[:, 0]).sum())
        )  # vowel marks drawn before a row's first letter belong to that row
    return [range(start, end) for start, end in pairwise([0, *starts, len(text)])]


def _shapes(glyphs: "Glyphs", text: str, row: range, drawing: Drawing) -> list[_Shape]:
    """Groups a row's characters into shapes, ordered from left to right."""
    origins = _upright(drawing.origins[row.start : row.stop], glyphs.turns[row.start])[0].tolist()
    alike: dict[tuple[int, float, bool], list[int]] = {}
    for index, origin in zip(row, origins, strict=True):
        drawn = int(drawing.objects[index])
        alike.setdefault(
            (drawn, origin, _is_mark(text[index]) and drawn not in drawing.spellings), []
        ).append(index)
    shapes, marks = list[_Shape](), list[_Shape]()
    for (drawn, origin, _), indexes in alike.items():
        left, right = min(glyphs.left[i] for i in indexes), max(glyphs.right[i] for i in indexes)
        letters = "".join(text[index] for index in indexes)
        if _is_mark(letters):
            marks.append(_Shape(indexes, letters, left, right, False))
            continue
        if left - glyphs.size[indexes[0]] < origin < (left + right) / 2:
            left = origin  # a tail may hang over the space beside its letter
        if spelling := drawing.spellings.get(drawn):
            shapes += _spelled_words(spelling, _Shape(indexes, letters, left, right, True), glyphs)
        else:
            shapes.append(
                _Shape(indexes[::-1] if _is_reversed(letters) else indexes, letters, left, right, False)
            )
    if not shapes:
        return marks
    shapes.sort(key=lambda shape: shape.left + shape.right)
    borders = np.array([(one.right + other.left) / 2 for one, other in pairwise(shapes)])
    for mark in marks:
        shapes[borders.searchsorted((mark.left + mark.right) / 2, "right")].indexes += mark.indexes
    return shapes


def _is_reversed(ligature: str) -> bool:
    """Whether PDFium reversed a ligature's letters, which it does except in presentation forms."""
    if len(ligature) == 1 or not LEFTWARD.search(ligature) or ligature in _WORD_LIGATURES:
        return False
    return (
        ligature[::-1] in _WORD_LIGATURES
        or not _UNJOINED.match(ligature[-1])
        or bool(_UNJOINED.match(ligature))
    )


def _spelled_words(spelling: str, shape: _Shape, glyphs: "Glyphs") -> list[_Shape]:
    """A shape for each word, with its characters in the order in which the file spells it."""
    waiting: dict[str, list[int]] = {}
    for index, character in zip(shape.indexes, shape.text, strict=True):
        waiting.setdefault(character, []).append(index)
    if sorted("".join(spelling.split())) != sorted(shape.text):  # PDFium has normalised or mirrored some
        shape.indexes.sort(key=lambda index: -glyphs.left[index] if LEFTWARD.search(shape.text) else index)
        return [shape]
    step, words = (shape.right - shape.left) / len(spelling), []
    for word in regex.finditer(r"\S+", spelling):
        start, end = word.span()
        if LEFTWARD.search(spelling):
            start, end = len(spelling) - end, len(spelling) - start
        indexes = [waiting[character].pop() for character in word[0]]
        left, right = shape.left + start * step, shape.left + end * step
        words.append(_Shape(indexes, word[0], left, right, word[0] == spelling))
    return words


def _lay(
    line: list[_Shape], is_leftward: bool, drawn_spaces: Floats, glyphs: "Glyphs", placed: "Glyphs"
) -> list[int]:
    """The indexes of a line in order. Their spaces and places are written to `placed`."""
    is_spaced = [True]
    for one, other in pairwise(line):
        size = glyphs.size[other.indexes[0]]
        if len(drawn_spaces) and (one.is_spelled_out or other.is_spelled_out):
            start, end = drawn_spaces.searchsorted((one.left + 0.01 * size, other.left - 0.01 * size))
            is_spaced.append(start < end or other.left - one.right > _WIDEST_LETTER * size)
            if start < end:
                one.right = drawn_spaces[start]
        else:
            earlier, later = sorted((one.indexes, other.indexes))
            has_seen_space = min(later) == max(earlier) + 1 and glyphs.is_spaced[min(later)]
            is_spaced.append(other.left - one.right > (_NARROW_SPACE if has_seen_space else _SPACE) * size)
        if not is_spaced[-1]:
            one.right = other.left = max(one.left, other.left)  # or a later step would find a space here
    spaces = [*is_spaced[1:], True] if is_leftward else is_spaced
    for shape, has_space in zip(line, spaces, strict=True):
        first = shape.indexes[0]
        for index in shape.indexes:
            placed.left[index], placed.right[index] = shape.left, shape.right
            placed.baseline[index] = glyphs.baseline[first]
            placed.is_spaced[index] = has_space and index == first
    return [index for shape in (line[::-1] if is_leftward else line) for index in shape.indexes]
