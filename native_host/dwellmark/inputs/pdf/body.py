"""The size, font and spacing of a document's body text. Other text is classified by how it differs."""

from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from dwellmark.inputs.pdf.glyphs import BOLD, MONO
from dwellmark.inputs.pdf.lines import Line
from dwellmark.inputs.pdf.wording import wordiness

_SAMPLE_LINES = 3000
_SMALLEST_ON_SLIDES = 15  # points


class Body(NamedTuple):
    size: float  # points
    width: float  # of a column, in points
    leading: float  # from one baseline to the next, in type sizes
    font: int
    style: int
    is_slides: bool

    def is_small(self, size: float) -> bool:
        return size < (0.6 if self.is_slides else 0.93) * self.size

    def is_bold(self, line: Line) -> bool:
        return bool(line.style & ~self.style & BOLD)

    def is_typewritten(self, line: Line) -> bool:
        return bool(line.style & ~self.style & MONO)


def same_size(first: float, second: float) -> bool:
    return abs(first - second) <= 0.06 * max(first, second)


def measure_body(pages: list[list[Line]]) -> Body:
    """Measures the body text from a sample of lines. There must be at least one line."""
    lines = [line for page in pages for line in page]
    sample = lines[:: 1 + len(lines) // _SAMPLE_LINES]
    # Weighted towards prose, since references and tables may outnumber it.
    weights = {line: len(line.text) * (0.01 + wordiness(line.text) ** 3) for line in sample}
    sizes: Counter[float] = Counter()
    for line, weight in weights.items():
        sizes[line.size] += round(100 * weight)
    commonest, most = sizes.most_common(1)[0]
    size = max(each for each in sizes if sizes[each] >= 0.6 * most and each <= 1.4 * commonest)
    own = [line for line in sample if same_size(line.size, size)]
    widths = sorted(line.width for line in own for _ in range(1 + int(weights[line] / 8)))
    steps = [
        (above.baseline - below.baseline) / size
        for above, below in pairwise(lines)
        if same_size(above.size, size)
        and same_size(below.size, size)
        and above.width > 0.7 * widths[len(widths) // 2]
    ]
    steps = sorted(step for step in steps if 0.8 < step < 3)
    faces: Counter[tuple[int, int]] = Counter()
    for line in own:
        faces[line.font, line.style] += len(line.text)
    return Body(
        size,
        widths[len(widths) // 2],
        steps[len(steps) // 3] if steps else 1.2,
        *faces.most_common(1)[0][0],
        is_slides=len(pages) > 2
        and median(map(len, pages)) < 30
        and (size >= _SMALLEST_ON_SLIDES or _is_sparse(pages)),
    )


def _is_sparse(pages: list[list[Line]]) -> bool:
    """Whether all text lies in a very small page, as on slides made with TeX, whose type is not large."""
    return all(0 < line.baseline < 280 for page in pages for line in page)
