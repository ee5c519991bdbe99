"""Reads ActualText: the characters that a file states for a shape, as browsers do for most Arabic letters.

PDFium gives such a shape only the width of its first stroke, and drops a space that is drawn on its own,
so the gaps beside it do not tell where words end.
"""

import codecs
import ctypes
from typing import NamedTuple

import numpy as np
from pypdfium2 import raw

from dwellmark.arrays import Floats

_NO_WIDTH = 0.01  # points: PDFium passes over a narrower text object


class SpelledOut(NamedTuple):
    texts: dict[int, str]  # by text object
    blanks: Floats  # x and y of each space that is drawn on its own


def spelled_out(to_page: dict[int, Floats]) -> SpelledOut:
    """The page's ActualText and lone spaces. `to_page` has each text object's matrix to the page."""
    texts, blanks = {}, []
    sides = [ctypes.c_float() for _ in range(4)]
    for address, matrix in to_page.items():
        drawn = ctypes.cast(address, raw.FPDF_PAGEOBJECT)
        raw.FPDFPageObj_GetBounds(drawn, *sides)
        left, bottom, right, _ = (side.value for side in sides)
        if right - left < _NO_WIDTH:
            blanks.append(((left, bottom, 1) @ matrix)[:2])
        for index in range(raw.FPDFPageObj_CountMarks(drawn)):
            if text := _actual_text(raw.FPDFPageObj_GetMark(drawn, index)):
                texts[address] = text
    return SpelledOut(texts, np.array(blanks).reshape(-1, 2))


def _actual_text(mark: object) -> str:
    buffer, length = (ctypes.c_ubyte * 4096)(), ctypes.c_ulong()
    raw.FPDFPageObjMark_GetParamBlobValue(mark, b"ActualText", buffer, len(buffer), length)
    text = bytes(buffer)[: length.value]
    return text.decode("utf-16" if text.startswith(codecs.BOM_UTF16_BE) else "latin-1", "replace")
