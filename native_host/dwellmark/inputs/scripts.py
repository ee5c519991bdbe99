"""An HTML page's exponents, subscripts and pictures of emoji as plain text, as the extension writes them."""

import regex
from lxml import html

_PLAIN = "0123456789+-−–=()n"
_FORMS = {
    "sup": str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ"),
    "sub": str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₙ"),
}
_HAS_FORMS = regex.compile(r"[0-9+\-−–=()n ]+")
_LONGEST_SCRIPT = 24  # characters; more is small print, and no part of a symbol
_SYMBOLS = regex.compile(r"(?=.*[\p{L}\d])[\p{L}\d+\-−–=()/.,*×·′ ]+")
# Raised letters that are read as part of their word: 4th, 1er, Mme.
_ENDING = regex.compile(r"(?i)st|nd|rd|th|[eè]re?s?|res?|i?[eè]mes?|es?|nde|[oa]s?|d|r|mes?|lles?|gr|tm|sm")
_NOTE_NUMBERS = regex.compile(r"\d+(?:\s?[,–-]\s?\d+)+")
# A number, a bracket or a short symbol. After a word or a full stop, a raised letter marks a note.
_BASE = regex.compile(r"(?:[\d)\]]|(?<!\p{L})\p{L}{1,3})\Z")
_SHORT_NUMBER = regex.compile(r"(?<!\d)\d{1,3}\Z")
_VARIABLE = regex.compile(r"(?<!\p{L})\p{Ll}\Z")
_EMOJI = regex.compile(
    r"(?:[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\u200d\ufe0f\U000e0020-\U000e007f]"
    r"|[\d#*]\ufe0f?\u20e3)+"
)


def spell_out_scripts(tree: html.HtmlElement) -> None:
    """Or 10<sup>6</sup> would read as 106. Citation marks must have been dropped."""
    for element in list(tree.iter("sup", "sub", "img")):
        if written := _written(element):
            element.clear(keep_tail=True)
            element.tag, element.text = "span", written


def _written(element: html.HtmlElement) -> str:
    """Empty for what stays as it is."""
    if element.tag == "img":
        alt: str = element.get("alt", "").strip()
        return alt if _EMOJI.fullmatch(alt) else ""
    whole: str = element.text_content()
    text, is_raised = whole.strip(), element.tag == "sup"
    if len(text) > _LONGEST_SCRIPT:
        return ""
    if _HAS_FORMS.fullmatch(text) and not _NOTE_NUMBERS.fullmatch(text):
        return whole.translate(_FORMS["sup" if is_raised else "sub"])
    before = _text_before(element)[-8:]
    if not _SYMBOLS.fullmatch(text) or not before[-1:].strip() or (is_raised and _is_no_power(text, before)):
        return ""
    tight = text.replace(" ", "")
    space = " " if whole[-1].isspace() else ""
    return ("^" if is_raised else "_") + (f"({tight})" if len(tight) > 1 else tight) + space


def _is_no_power(text: str, before: str) -> bool:
    if not _BASE.search(before) or (_NOTE_NUMBERS.fullmatch(text) and not _SHORT_NUMBER.search(before)):
        return True
    # "x" to the power of "a" is no abbreviation, as "No" and "Dr" are.
    return bool(_ENDING.fullmatch(text)) and not (len(text) == 1 and _VARIABLE.search(before))


def _text_before(element: html.HtmlElement) -> str:
    previous, parent = element.getprevious(), element.getparent()
    if previous is None:
        return "" if parent is None else parent.text or ""
    return previous.tail or (previous.text_content() if isinstance(previous.tag, str) else "")
