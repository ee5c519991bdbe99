"""Turns a line's characters into plain spelling: ligatures are expanded and footnote marks removed."""

import unicodedata
from collections.abc import Callable

import numpy as np
import regex

from dwellmark.arrays import Floats
from dwellmark.inputs.pdf.bidi import in_reading_order
from dwellmark.inputs.pdf.ideographs import LOOKALIKES, ordinary

# Where TeX's two text encodings keep their ligatures, for fonts that name no letters.
_TEX_LIGATURES = {
    "\x0b": "ff",
    "\x0c": "fi",
    "\x0e": "ffi",
    "\x0f": "ffl",
    "\x1b": "ff",
    "\x1c": "fi",
    "\x1d": "fl",
    "\x1e": "ffi",
    "\x1f": "ffl",
}
_BROKEN_WORD = "\x02\ufffe\xad\u2010"  # PDFium gives one of the first two for a hyphen that ends a line
_PRESENTATION_FORMS = r"\ufb00-\ufdff\ufe70-\ufefc\u0640"  # ligatures, and the shapes of Arabic letters
_TATWEEL = "\u0640"  # stretches an Arabic word to fill its line
_ODD = regex.compile(
    rf"[\ud800-\udbff][\udc00-\udfff]|[\p{{C}}\p{{Zl}}\p{{Zp}}{_PRESENTATION_FORMS}\u2010{LOOKALIKES}]"
)
_LOOKALIKE = regex.compile(f"[{LOOKALIKES}]")
_UNTIDY = regex.compile(r"^\s+|\s+$|(?<=\s)\s+")
_RAISED_RUN = regex.compile(rb"\x01+(?:\x00\x01+)*")
_EXPONENT = regex.compile(r"[−–-]?[0-9]+")
_RAISED_FORMS = str.maketrans("0123456789−–-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")
_NOTE_MARK = regex.compile(r"[\d\s,;–−*∗†‡§¶\[\]()-]*[\d*∗†‡§¶][\s,\])]*")
# What a note's mark follows. An exponent follows a digit, a bracket or a short symbol such as "km".
_MARKED = regex.compile(
    r"(?r)(?:[.,;:!?”’\"'。，、\p{Lo}]|\p{L}{4}|\b(?:1[6-9]|20)\d\d"
    r"|(?:\p{L}{3}|\d{4}|\.)[)\]]|\p{L}{2} ) ?$"
)


def respell(text: str, characters: Floats, raised: bytes) -> tuple[str, Floats]:
    """The plain text, and the rows of `characters` to match it. Each row begins with left and right."""
    text, characters, raised = in_reading_order(text, characters, raised)
    edits = _note_marks(text, raised) if 1 in raised else {}
    if not (text.isascii() and text.isprintable()):
        edits |= _plain_forms(text)
    if not edits:
        return text, characters
    text, characters = _edited(text, characters, edits.get)
    spare = dict.fromkeys((index for match in _UNTIDY.finditer(text) for index in range(*match.span())), "")
    return _edited(text, characters, spare.get) if spare else (text, characters)


def _edited(text: str, characters: Floats, edit: Callable[[int, str], str]) -> tuple[str, Floats]:
    parts = [edit(index, character) for index, character in enumerate(text)]
    return "".join(parts), np.repeat(characters, list(map(len, parts)), axis=0)


def _note_marks(text: str, raised: bytes) -> dict[int, str]:
    edits: dict[int, str] = {}
    for run in _RAISED_RUN.finditer(raised):
        start, end = run.span()
        if not start:  # the note's own number
            if text[end : end + 1].isalpha():
                edits[end - 1] = text[end - 1] + " "
        elif _NOTE_MARK.fullmatch(text[start:end]) and _MARKED.search(text[:start]):
            edits |= dict.fromkeys(range(start, end), "")
            following = text[end : end + 1]
            if following.isascii() and following.isalpha():
                edits[start] = " "
            elif text[start - 1] == " " and following in ",.;:":
                edits[start - 1] = ""
        elif _EXPONENT.fullmatch(text[start:end]):  # or "10³" would read as 103
            edits |= {index: text[index].translate(_RAISED_FORMS) for index in range(start, end)}
    return edits


def _plain_forms(text: str) -> dict[int, str]:
    edits: dict[int, str] = {}
    for match in _ODD.finditer(text):
        odd, index = match[0], match.start()
        if len(odd) == 2:  # PDFium gives a surrogate pair apart
            edits |= {index: odd.encode("utf-16", "surrogatepass").decode("utf-16"), index + 1: ""}
        elif odd in _TEX_LIGATURES and any(map(str.islower, text[max(0, index - 1) : index + 2])):
            edits[index] = _TEX_LIGATURES[odd]
        elif _LOOKALIKE.match(odd):
            edits[index] = ordinary(odd, text)
        elif odd in _BROKEN_WORD:
            edits[index] = "" if odd == "\xad" and match.end() < len(text) else "-"
        elif unicodedata.category(odd) == "Co":  # private use: mostly the bullets of symbol fonts
            edits[index] = "\ufffd" if index else "•"
        elif unicodedata.category(odd)[0] in "CZ":
            edits[index] = (
                odd if odd in "\u200c\u200d" else ""
            )  # these two belong to Persian and Indic spelling
        else:
            edits[index] = unicodedata.normalize("NFKC", odd).replace(_TATWEEL, "").strip()
    return edits
