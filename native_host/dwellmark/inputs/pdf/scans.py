"""Deskews the text that OCR lays over a scan, so that it can be read like typeset text."""

import zlib

import numpy as np

from dwellmark.arrays import Bools, Ints
from dwellmark.inputs.pdf.glyphs import Glyphs

_TESSERACT_FONT = zlib.crc32(b"GlyphLessFont")
_SHORTEST_RULE = 8  # type sizes; a shorter line says little about the page's slope
_WIDEST_SPACE = 3  # type sizes
_WIDEST_JOIN = 1.3  # type sizes between two pieces of a line; a gutter is wider
_MOST_OVERTAKEN = 4  # lines that PDFium may give before one that stands above them


def is_recognised(glyphs: Glyphs) -> bool:
    """Whether the page comes from OCR: it has Tesseract's font, or its sizes waver within sentences."""
    if (glyphs.font == _TESSERACT_FONT).mean() > 0.5:
        return True
    is_lower = (glyphs.codes >= ord("a")) & (glyphs.codes <= ord("z"))
    change = np.abs(np.log(glyphs.size / np.roll(glyphs.size, 1)))
    is_running = is_lower & np.roll(is_lower, 1) & (glyphs.font == np.roll(glyphs.font, 1))
    is_near = np.abs(glyphs.baseline - np.roll(glyphs.baseline, 1)) < 2 * glyphs.size
    wavers = is_running & is_near & (change > 0.02) & (change < 0.15)
    return bool(wavers.sum() >= max(4, 0.2 * _begins_line(glyphs).sum()))


def levelled(glyphs: Glyphs) -> tuple[Glyphs, float]:
    """The deskewed page, and the slope that its lines had: their rise for each point to the right."""
    is_first = _begins_line(glyphs)
    firsts, lasts = np.flatnonzero(is_first), np.flatnonzero(np.roll(is_first, -1))
    glyphs = _with_full_words(glyphs, is_first)
    word_starts = np.maximum.accumulate(
        np.where(is_first | (glyphs.is_spaced > 0), np.arange(len(is_first)), 0)
    )
    lasts = word_starts[lasts]  # a word's baseline is known only where it begins
    run, rise = glyphs.left[lasts] - glyphs.left[firsts], glyphs.baseline[lasts] - glyphs.baseline[firsts]
    is_long = np.abs(run) > _SHORTEST_RULE * glyphs.size[firsts]
    slope = float(np.median(rise[is_long] / run[is_long])) if is_long.any() else 0.0
    baseline = glyphs.baseline - slope * glyphs.left[word_starts]
    shift = slope * baseline
    glyphs = glyphs._replace(left=glyphs.left + shift, right=glyphs.right + shift, baseline=baseline)
    is_right_to_left = ((glyphs.codes >= 0x590) & (glyphs.codes < 0x900)).mean() > 0.5
    return (_unspliced(glyphs) if slope and not is_right_to_left else glyphs), slope


def _unspliced(glyphs: Glyphs) -> Glyphs:
    """Untangles lines whose words PDFium interleaved, as when one ends level with the next one's start."""
    is_first = _begins_line(glyphs)
    pieces: list[Ints] = np.split(np.arange(len(is_first)), np.flatnonzero(is_first)[1:])
    ordered: list[Ints] = []
    for line in sorted(_joined(glyphs, pieces), key=np.min):
        recent = range(max(0, len(ordered) - _MOST_OVERTAKEN), len(ordered))
        place = next((each for each in recent if _is_just_above(glyphs, line, ordered[each])), len(ordered))
        ordered.insert(place, line)
    is_spaced = glyphs.is_spaced | (is_first & (glyphs.codes < 0x3000))
    return glyphs._replace(is_spaced=is_spaced).at(np.concatenate(ordered))


def _joined(glyphs: Glyphs, pieces: list[Ints]) -> list[Ints]:
    """Joins pieces that continue each other into lines. Both are arrays of character indexes."""
    lines: list[list[Ints]] = []
    by_height: dict[int, list[Ints]] = {}  # the line that reaches furthest, for each whole point
    for piece in sorted(pieces, key=lambda each: float(glyphs.left[each[0]])):
        size, height = glyphs.size[piece[0]], round(glyphs.baseline[piece[0]])
        near = [by_height[each] for each in range(height - 3, height + 4) if each in by_height]
        gaps = ((line, (glyphs.left[piece[0]] - glyphs.right[line[-1][-1]]) / size) for line in near)
        line = next((line for line, gap in gaps if -0.5 < gap < _WIDEST_JOIN), None)
        if line is None:
            lines.append(line := [])
        line.append(piece)
        by_height[round(glyphs.baseline[piece[-1]])] = line
    return [np.concatenate(line) for line in lines]


def _is_just_above(glyphs: Glyphs, line: Ints, other: Ints) -> bool:
    step = (glyphs.baseline[line[0]] - glyphs.baseline[other[0]]) / glyphs.size[line[0]]
    overlaps = (
        glyphs.left[line[0]] < glyphs.right[other[-1]] and glyphs.left[other[0]] < glyphs.right[line[-1]]
    )
    return bool(overlaps and 0.5 < step < 4)


def _begins_line(glyphs: Glyphs) -> Bools:
    gap = np.maximum(glyphs.left - np.roll(glyphs.right, 1), np.roll(glyphs.left, 1) - glyphs.right)
    step = np.abs(glyphs.baseline - np.roll(glyphs.baseline, 1))
    is_first: Bools = (gap > _WIDEST_SPACE * glyphs.size) | (step > 0.75 * glyphs.size)
    is_first[0] = True
    return is_first


def _with_full_words(glyphs: Glyphs, begins_line: Bools) -> Glyphs:
    """Widens words by a character if there is room.

    Some versions of Tesseract squeeze a space into each word's box, so that the gaps look like a table's.
    """
    begins_word = begins_line | (glyphs.is_spaced > 0)
    starts, word_of = np.flatnonzero(begins_word), np.cumsum(begins_word) - 1
    origin = np.minimum.reduceat(glyphs.left, starts)[word_of]
    stretch = 1 + 1 / np.diff(starts, append=len(word_of))[word_of]
    left, right = origin + stretch * (glyphs.left - origin), origin + stretch * (glyphs.right - origin)
    gaps = (left - np.roll(right, 1))[begins_word & ~begins_line]
    has_room = len(gaps) and (gaps > 0).mean() > 0.9
    return glyphs._replace(left=left, right=right) if has_room else glyphs
