"""Evens out the type sizes of scanned lines, since OCR estimates each line's size separately."""

from typing import NamedTuple

import numpy as np

from dwellmark.inputs.pdf.lines import Line
from dwellmark.inputs.pdf.wording import PAUSED

# The largest ratios between two estimates of the same size:
_USUAL_ERROR = 1.14
_WORST_ERROR = 1.45  # as for a line with no tall or hanging letters
_SAME_PITCH = 1.1  # blocks whose mean character widths are within this ratio are probably of one size
_OPEN_BLOCKS = 4  # recent blocks that a line may join, since OCR may read columns row by row


class _Type(NamedTuple):
    size: float  # points
    pitch: float  # points of width for each character
    length: int  # characters


def steady_sizes(pages: list[list[Line]]) -> None:
    blocks = [block for page in pages for block in _blocks([each for each in page if each.is_scanned])]
    if not blocks:
        return
    types = [_type_of(block) for block in blocks]
    sizes, pitches, lengths = zip(*types, strict=True)
    usual_size, usual_pitch = (float(np.median(np.repeat(each, lengths))) for each in (sizes, pitches))
    for block, own in zip(blocks, types, strict=True):
        error = _WORST_ERROR if _ratio(own.pitch, usual_pitch) < _SAME_PITCH else _USUAL_ERROR
        for line in block:
            line.size = round(usual_size if _ratio(own.size, usual_size) < error else own.size, 1)


def _blocks(page: list[Line]) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    for line in page:
        block = next((each for each in blocks[-_OPEN_BLOCKS:] if _follows(each[-1], line)), None)
        if block is None:
            blocks.append(block := [])
        block.append(line)
    return blocks


def _follows(above: Line, line: Line) -> bool:
    step = (above.baseline - line.baseline) / max(above.size, line.size)
    if not (0.5 < step < 1.9 and above.left < line.right and line.left < above.right):
        return False
    runs_on = line.text[0].islower() and not PAUSED.search(above.text)
    return _ratio(above.size, line.size) < (_WORST_ERROR if runs_on else _USUAL_ERROR)


def _type_of(block: list[Line]) -> _Type:
    length = sum(len(line.text) for line in block)
    size = sum(line.size * len(line.text) for line in block) / length
    return _Type(size, max(0.01, sum(line.width for line in block) / length), length)


def _ratio(first: float, second: float) -> float:
    return max(first, second) / min(first, second)
