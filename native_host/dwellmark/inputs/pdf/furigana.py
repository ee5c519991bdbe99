"""Drops furigana: the small kana that are printed beside Japanese words to show how they are read."""

from itertools import pairwise

import numpy as np

from dwellmark.arrays import Bools, Ints
from dwellmark.inputs.pdf.glyphs import Glyphs

_FIRST_UNSPACED = 0x3000  # the code at which Chinese and Japanese punctuation and letters begin
_LEAST_RATIO = 1.4  # of a word's size to its reading's; it is usually 2
_LOWEST, _HIGHEST = 0.5, 1.4  # a reading's baseline above its word's, in the word's type size
_MOST_BELOW = 2000  # characters that are searched for one reading's word


def without_furigana(glyphs: Glyphs) -> Glyphs:
    """Drops furigana characters. This precedes finding lines, as some files draw them in mid-line."""
    is_phonetic = _is_phonetic(glyphs.codes)
    if not is_phonetic.any():
        return glyphs
    is_first = (np.abs(np.diff(glyphs.baseline)) > 0.3 * glyphs.size[1:]) | (
        np.abs(np.diff(glyphs.size)) > 0.2 * glyphs.size[1:]
    )
    bounds = [0, *(np.flatnonzero(is_first) + 1).tolist(), len(is_phonetic)]
    by_height = np.argsort(glyphs.baseline)
    heights = glyphs.baseline[by_height]
    is_reading, is_glossed = np.zeros((2, len(is_phonetic)), bool)
    for start, end in pairwise(bounds):
        if is_phonetic[start:end].all():
            low, high = np.searchsorted(
                heights, glyphs.baseline[start] - glyphs.size[start] * np.array([4, 0.7])
            )
            word = _word_under(glyphs, start, end, by_height[low:high][-_MOST_BELOW:])
            is_reading[start:end] = not is_phonetic[word].all()
            is_glossed[word] = True
    if not is_reading.any():
        return glyphs
    kept = np.flatnonzero(~is_reading)
    glyphs, is_glossed = glyphs.at(kept), is_glossed[kept]
    # A word is spread out under a long reading, and PDFium takes the gaps for spaces.
    is_unspaced = glyphs.codes >= _FIRST_UNSPACED
    is_spread = (is_glossed | np.roll(is_glossed, 1)) & is_unspaced & np.roll(is_unspaced, 1)
    return glyphs._replace(is_spaced=np.where(is_spread, 0, glyphs.is_spaced))


def _is_phonetic(codes: Ints) -> Bools:
    """Hiragana, katakana, or the bopomofo that serves the same purpose in Chinese."""
    return (codes >= 0x3041) & (codes <= 0x312F)


def _word_under(glyphs: Glyphs, start: int, end: int, lower: Ints) -> Ints:
    """Those of the `lower` characters that are larger than the run, and right under it."""
    size = glyphs.size[lower]
    rise = (glyphs.baseline[start] - glyphs.baseline[lower]) / size
    is_under = (glyphs.left[lower] < glyphs.right[start:end].max()) & (
        glyphs.left[start:end].min() < glyphs.right[lower]
    )
    word: Ints = lower[
        is_under & (size >= _LEAST_RATIO * glyphs.size[start]) & (rise > _LOWEST) & (rise < _HIGHEST)
    ]
    return word
