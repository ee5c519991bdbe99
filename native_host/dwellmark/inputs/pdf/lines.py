"""From a page's characters to its printed lines."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.inputs.pdf.accents import with_accents_composed
from dwellmark.inputs.pdf.furigana import without_furigana
from dwellmark.inputs.pdf.glyphs import BOLD, ITALIC, MONO, Glyphs
from dwellmark.inputs.pdf.scans import is_recognised, levelled
from dwellmark.inputs.pdf.spelling import respell

# In type sizes:
_SPACE = 0.13  # a wider gap parts two words
_WIDE_GAP = 1.0  # as between the cells of a table
_WIDEST_GAP = 3.0  # a wider gap parts two lines
_RAISED = 0.2


@dataclass(eq=False, slots=True)
class Line:
    """Lengths are points, on the page turned by `turns` so that the line stands upright."""

    text: str
    characters: (
        Floats  # for each character of the text: its left, its right, 1 if bold, and a number for its font
    )
    page: int
    turns: int
    left: float
    right: float
    baseline: float
    size: float
    style: int  # what nearly all of it has
    font: int  # what most of it has
    wide_gaps: int
    is_marked: bool  # whether it begins with a raised sign, as a footnote does
    is_scanned: bool = False  # whether OCR made it
    slope: float = 0.0  # of a skewed scan, which has been levelled: its rise for each point to the right
    ending: str = ""  # the separator before its paragraph's next line, if not a space as in prose

    @property
    def width(self) -> float:
        return self.right - self.left

    def part(self, start: int, end: int | None = None) -> "Line":
        characters = self.characters[start:end]
        left, right = float(characters[:, 0].min()), float(characters[:, 1].max())
        return replace(self, text=self.text[start:end], characters=characters, left=left, right=right)

    def trimmed(self, start: int, end: int) -> "Line":
        """Like `part`, but with its gaps, style and mark measured again without the rest."""
        line = self.part(start, end)
        gaps = line.characters[1:, 0] - line.characters[:-1, 1]
        line.wide_gaps = int((gaps > _WIDE_GAP * line.size).sum())
        line.style |= BOLD * bool(line.characters[:, 2].all())
        line.is_marked &= not start
        return line

    def gap_at(self, space: int) -> float:
        """The width of the space at this index, in type sizes."""
        return float(self.characters[space + 1, 0] - self.characters[space - 1, 1]) / self.size


def find_lines(glyphs: Glyphs, page: int) -> list[Line]:
    if not len(glyphs.codes):
        return []
    glyphs = with_accents_composed(glyphs)
    glyphs = without_furigana(glyphs)
    is_scanned = is_recognised(glyphs)
    glyphs, slope = levelled(glyphs) if is_scanned else (glyphs, 0.0)
    size = np.maximum(glyphs.size, np.roll(glyphs.size, 1))
    gap = np.maximum(glyphs.left - np.roll(glyphs.right, 1), np.roll(glyphs.left, 1) - glyphs.right) / size
    # The step from a subscript to a superscript is large for their size, so use the nearby type's size too.
    around = np.maximum(np.roll(glyphs.size, 2), np.roll(glyphs.size, -1)).clip(size, 1.5 * size)
    is_first = (
        (np.abs(glyphs.baseline - np.roll(glyphs.baseline, 1)) > 0.75 * around)
        | (gap > _WIDEST_GAP)
        | (glyphs.turns != np.roll(glyphs.turns, 1))
    )
    is_first[0] = True
    is_level = np.abs(glyphs.baseline - np.roll(glyphs.baseline, 1)) < 0.5 * size
    is_first |= _follows_gutter(glyphs.left, gap, is_first, is_level)
    starts, line_of = np.flatnonzero(is_first), np.cumsum(is_first) - 1
    counts = np.diff(starts, append=len(gap))
    # Use medians, so that footnote marks and initials do not count. A line of mostly capitals uses a high
    # quantile, so that small capitals get the size of the full ones.
    middles = starts + counts // 2
    is_capitals = np.add.reduceat((glyphs.codes >= 65) & (glyphs.codes <= 90), starts, dtype=int) > counts / 2
    ranks = np.where(is_capitals, starts + (counts - 1) * 7 // 8, middles)
    sizes = glyphs.size[np.lexsort((glyphs.size, line_of))[ranks]]
    baselines = glyphs.baseline[np.lexsort((glyphs.baseline, line_of))[middles]]
    is_raised = (glyphs.baseline - baselines[line_of] > _RAISED * sizes[line_of]) & (
        glyphs.size < 0.9 * sizes[line_of]
    )
    styles = sum(
        bit * (np.add.reduceat(glyphs.style & bit, starts) > 0.85 * bit * counts)
        for bit in (BOLD, ITALIC, MONO)
    )
    # Add the narrow spaces that PDFium misses, and those beside a superscript. Evenly letter-spaced text gets
    # none.
    stands_out = gap > _SPACE + np.minimum(np.roll(gap, 1), np.roll(gap, -1)).clip(0)
    has_moved = (glyphs.baseline != np.roll(glyphs.baseline, 1)) & (gap > _SPACE)
    is_spaced = ((glyphs.is_spaced > 0) | has_moved | (stands_out & (glyphs.codes < 0x900))) & ~is_first

    # Insert each space as a copy of the character after it, with its code replaced.
    source = np.repeat(np.arange(len(gap)), 1 + is_spaced)
    is_space = np.append(source[:-1] == source[1:], False)
    text = "".join(map(chr, np.where(is_space, 32, glyphs.codes[source]).tolist()))
    raised = (is_raised[source] & ~is_space).tobytes()
    characters = np.column_stack((glyphs.left, glyphs.right, glyphs.style & BOLD, glyphs.font)).astype(
        np.float32
    )[source]
    measures = zip(
        glyphs.turns[starts].tolist(),
        np.minimum.reduceat(glyphs.left, starts).tolist(),
        np.maximum.reduceat(glyphs.right, starts).tolist(),
        baselines.tolist(),
        np.maximum(1, sizes.round(1)).tolist(),
        np.asarray(styles).tolist(),
        glyphs.font[np.lexsort((glyphs.font, line_of))[middles]].tolist(),
        np.add.reduceat((gap > _WIDE_GAP) & ~is_first, starts, dtype=int).tolist(),
        is_raised[starts].tolist(),
        [is_scanned] * len(starts),
        [slope] * len(starts),
        strict=True,
    )
    bounds = pairwise([*np.searchsorted(source, starts).tolist(), len(source)])
    lines = [
        Line(*respell(text[start:end], characters[start:end], raised[start:end]), page, *measure)
        for (start, end), measure in zip(bounds, measures, strict=True)
    ]
    return [line for line in lines if line.text]


def _follows_gutter(left: Floats, gap: Floats, is_first: Bools, is_level: Bools) -> Bools:
    """Marks the characters that begin a new column, in files that draw their columns row by row.

    The sign of a gutter is a wide gap at the same place in many lines, with text on each side.
    """
    cuts = np.flatnonzero(is_first | (gap > _WIDE_GAP))
    lengths = np.diff(cuts, append=len(gap))
    inner = cuts[is_level[cuts] & (np.minimum(lengths, np.roll(lengths, 1)) >= 15)]
    places, counts = np.unique(left[inner].round(), return_counts=True)
    follows = np.zeros(len(gap), bool)
    for place in places[counts >= 4]:
        follows[cuts[(place - 2 < left[cuts]) & (left[cuts] < place + 25)]] = (
            True  # an indent's width, in points
        )
    return follows
