"""Puts accents on their letters. TeX draws each on its own, before or long after the letter."""

import unicodedata

import numpy as np

from dwellmark.inputs.pdf.glyphs import Glyphs

_COMBINING = {
    **dict(zip(map(ord, "`´ˆ˜¯˘˙¨"), (0x300, 0x301, 0x302, 0x303, 0x304, 0x306, 0x307, 0x308), strict=True)),
    **dict(zip(map(ord, "˚˝ˇ¸˛^~"), (0x30A, 0x30B, 0x30C, 0x327, 0x328, 0x302, 0x303), strict=True)),
    **{code: code for code in range(0x300, 0x370)},
}
_DOTTED = {"ı": "i", "ȷ": "j"}
_REACH = 120  # characters, about a line
_SPACE = 0.15  # in type sizes


def with_accents_composed(glyphs: Glyphs) -> Glyphs:
    accents = np.flatnonzero(np.isin(glyphs.codes, list(_COMBINING))).tolist()
    if not accents:
        return glyphs
    codes, is_spaced = glyphs.codes.copy(), glyphs.is_spaced.copy()
    source = np.arange(len(codes))  # for each character, the index whose place and font it takes
    is_kept = np.ones(len(codes), bool)
    moved = []
    for accent in accents:
        if (letter := _letter_under(glyphs, accent)) is None:
            continue
        base = chr(codes[letter])
        composed = unicodedata.normalize("NFC", _DOTTED.get(base, base) + chr(_COMBINING[int(codes[accent])]))
        codes[letter], codes[accent] = ord(composed[0]), ord(composed[-1])
        source[accent], is_kept[accent], is_spaced[accent] = letter, len(composed) > 1, 0
        moved.append(accent)
    order = np.lexsort((source != np.arange(len(codes)), source))
    order = order[is_kept[order]]
    placed = glyphs.at(source[order])._replace(codes=codes[order], is_spaced=is_spaced[order])
    # PDFium judged the space after an accent by the accent's place.
    followed = np.isin(order - 1, moved) & (source[order] == order)
    gap = placed.left - np.roll(placed.right, 1)
    placed.is_spaced[followed] = (gap > _SPACE * placed.size)[followed]
    return placed


def _letter_under(glyphs: Glyphs, accent: int) -> int | None:
    near = slice(max(0, accent - _REACH), accent + _REACH)
    middle = (glyphs.left[accent] + glyphs.right[accent]) / 2
    is_level = np.abs(glyphs.baseline[near] - glyphs.baseline[accent]) < 0.6 * glyphs.size[near]
    under = near.start + np.flatnonzero(
        is_level & (glyphs.left[near] < middle) & (middle < glyphs.right[near])
    )
    is_combining = _COMBINING[int(glyphs.codes[accent])] == glyphs.codes[accent]
    for index in [accent - 1] * bool(is_combining and accent) + under.tolist():
        if chr(glyphs.codes[index]).isalpha() and glyphs.codes[index] not in _COMBINING:
            return int(index)
    return None
