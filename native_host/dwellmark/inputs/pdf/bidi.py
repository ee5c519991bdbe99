"""From the order in which a line with Arabic or Hebrew is printed to the order in which it is read."""

import unicodedata
from itertools import pairwise

import numpy as np
import regex

from dwellmark.arrays import Floats

LEFTWARD = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}](?<=\p{L})")
# The patterns match a line's bidi classes, one character for each shape: R for a Hebrew letter, A for an
# Arabic one, L for any other letter, 0 for a digit, ( for any bracket, and the rest as they are.
_SIGNS = {"R": "R", "AL": "A", "L": "L", "EN": "0", "AN": "0"}
# Runs that read from left to right. In Arabic text, unlike Hebrew, number ranges and currency signs do not.
_WORDS = r"(?:0[0.,]*)?L(?:[^RA]*[L0])?(?:%|\+\+|#)?"
_RIGHTWARD_IN_ARABIC = regex.compile(rf"{_WORDS}|0+(?:[.,:/]0+)*[%٪]?")
_RIGHTWARD_IN_HEBREW = regex.compile(rf"{_WORDS}|^0+-(?= )|[$€£₪#]?0+(?:[.,:/+-]0+)*[%°]?")
_LEFTWARD_RUN = regex.compile(r"[RA](?:[^L]*[RA])?")
_OPENING, _CLOSING = "([{«", ")]}»"
_BRACKET = regex.compile(r"[()\[\]{}«»]")
_AFTER_CLOSING = regex.compile(r"$|[\s.,:;!?،؛؟]")


def in_reading_order(text: str, characters: Floats, raised: bytes) -> tuple[str, Floats, bytes]:
    """Reorders a line that leftward.py laid out. Each row of `characters` begins with left and right."""
    lefts = characters[:, 0]
    is_leftward = lefts[0] > lefts[-1] and bool((np.diff(lefts) <= 0).all())
    if not is_leftward and (text.isascii() or not LEFTWARD.search(text)):
        return text, characters, raised
    # A shape's characters (a ligature, or a letter with marks) share one place, as does a space before them.
    starts = [at for at in range(len(text)) if not at or lefts[at] != lefts[at - 1] or text[at - 1] == " "]
    shapes = [range(start, end) for start, end in pairwise([*starts, len(text)])]
    if is_leftward:
        shapes.reverse()
    signs = "".join(_sign(text[shape.start]) for shape in shapes)
    for start, end in [(0, len(signs))] if is_leftward else [m.span() for m in _LEFTWARD_RUN.finditer(signs)]:
        shapes[start:end] = _turned(shapes[start:end], signs[start:end])
    order = [index for shape in shapes for index in shape]
    text = _with_brackets_facing("".join(text[index] for index in order))
    return text, characters[order], bytes(raised[index] for index in order)


def _sign(character: str) -> str:
    return "(" if _BRACKET.match(character) else _SIGNS.get(unicodedata.bidirectional(character), character)


def _turned(shapes: list[range], signs: str) -> list[range]:
    """Reverses a right-to-left run into reading order, keeping its numbers and Latin words as they are."""
    for run in (_RIGHTWARD_IN_ARABIC if "A" in signs else _RIGHTWARD_IN_HEBREW).finditer(signs):
        start, end = run.span()
        if run[0].count("(") % 2:  # its other bracket belongs to it: "f(x)"
            if signs[end : end + 1] == "(":
                end += 1
            elif signs[start - 1 : start] == "(":
                start -= 1
        shapes[start:end] = shapes[start:end][::-1]
    return shapes[::-1]


def _with_brackets_facing(text: str) -> str:
    """Decides from the spaces around each bracket whether it opens or closes.

    Its code is unreliable: a file may name it by its look or by its meaning, and PDFium mirrors some.
    """
    characters, depth = list(text), 0
    for bracket in _BRACKET.finditer(text):
        index = bracket.start()
        is_spaced = text[index - 1 : index] in ("", " ")
        is_last = bool(_AFTER_CLOSING.match(text, index + 1))
        opens = is_spaced if is_spaced != is_last else not depth
        depth = max(0, depth + (1 if opens else -1))
        characters[index] = (_OPENING if opens else _CLOSING)[(_OPENING + _CLOSING).index(bracket[0]) % 4]
    return "".join(characters)
