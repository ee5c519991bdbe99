"""Links that open a page at a passage: text fragments (https://wicg.github.io/scroll-to-text-fragment/)."""

from urllib.parse import quote

import regex

from dwellmark.addresses import GAP
from dwellmark.text.formulas import PLACEHOLDER, mask_formulas

# A chosen file goes by file:/// and its name. Its folder is unknown, so that address opens nothing.
_OPENABLE = regex.compile(r"(?i)https?://[^/?#]|file:/+[^/?#]+/", regex.ASCII)
_LONGEST_WHOLE = 120  # characters; a longer passage is named by its two ends
_END_CHARS = 30  # enough to be unique on most pages
_LONGEST_END = 200
# Browsers match each end within one block, and draw a formula with other characters than ours.
# So it is with a word that has an exponent or index, and an emoji may be a picture on the page.
_SCRIPTED = r"(?<!\w)\w*(?:[\^_]\([^ )]{1,40}\)|[\^²³¹\u2070-\u209c])\w*"
_EMOJI = r"\p{Extended_Pictographic}\ufe0f|[\p{Emoji_Presentation}\ufe0f]"
_UNMATCHABLE = regex.compile(rf"(?:[\n\r\u2028\u2029{PLACEHOLDER}]|{_SCRIPTED}|{_EMOJI})+")
# An end must stop where a word does. Without spaces, only punctuation is a sure sign of that.
_BETWEEN_WORDS = regex.compile(r" |(?<=[、。，；：！？])(?=\w)")
_WORD_SO_FAR = regex.compile(r"(?<!\w)(?:\w+['’])*\w{0,30}\Z")  # more is a clause of unspaced text
_REST_OF_WORD = regex.compile(r"\w{0,30}(?:['’]\w+)*(?!\w)")
_AFTER_PUNCTUATION = regex.compile(r"(?<=[.,;:!?)”\"]) |(?<=[、。，；：！？])(?=\w)")
_SHORTEST_CLAUSE = 20  # characters; a shorter one could stand anywhere
_SHORTEST_PIECE = 16  # characters, of a passage that has no such clause
_IN_ADDRESSES = "%/:?#[]@!$&'()*+,;=~"


def passage_link(url: str, text: str, page: int | None = None, before: str = "", after: str = "") -> str:
    """Empty unless the address is http, https or file, and whole. `page` is that of a PDF, from 1.

    `before` and `after`, the text's neighbours, complete a word that it cuts and tell it from its repeats.
    """
    if not _OPENABLE.match(url) or GAP in url:
        return ""
    address, _, fragment = quote(url, _IN_ADDRESSES, errors="replace").partition("#")
    if page is not None:
        return f"{address}#page={page}"
    fragment = fragment.partition(":~:")[0]  # the rest may be a hash router's page
    if directives := _directives(*_with_whole_words(before, text, after)):
        fragment += ":~:" + "&".join(f"text={each}" for each in directives)
    return f"{address}#{fragment}" if fragment else address


def _with_whole_words(before: str, text: str, after: str) -> tuple[str, str, str]:
    """Browsers match only from the start of a word to the end of one."""
    head = _WORD_SO_FAR.search(before) if text[:1].isalnum() else None
    tail = _REST_OF_WORD.match(after) if text[-1:].isalnum() else None
    start, end = head.start() if head else len(before), tail.end() if tail else 0
    return before[:start], before[start:] + text + after[:end], after[end:]


def _directives(before: str, text: str, after: str) -> list[str]:
    """The surest first, since a browser goes to the first that matches, at its first occurrence.

    The later ones serve where the page was reworded, or has note marks such as [1], which our text lacks.
    """
    if not (terms := _terms(text)):
        return []
    prefix, suffix = _prefix(before), _suffix(after)
    found = [_directive(terms, prefix, suffix)]
    if len(terms) == 1:  # only a short passage is likely to be repeated
        found += [_directive(terms, prefix=prefix), _directive(terms, suffix=suffix)]
    # Without its neighbours it matches any repeat, so that comes after the forms with one.
    plain = _directive(terms)
    found = [each for each in found if each != plain] + [plain]
    if prefix:
        found.append(_directive(_BETWEEN_WORDS.split(terms[0])[:1], prefix=prefix))
    if suffix:
        found.append(_directive(_BETWEEN_WORDS.split(terms[-1])[-1:], suffix=suffix))
    return list(dict.fromkeys(found + [_directive([piece]) for piece in _spare_pieces(terms)]))


def _directive(terms: list[str], prefix: str = "", suffix: str = "") -> str:
    parts = [prefix and f"{_escaped(prefix)}-", *map(_escaped, terms), suffix and f"-{_escaped(suffix)}"]
    return ",".join(filter(None, parts))


def _prefix(before: str) -> str:
    """The nearest words, from one block. The farthest word that is stored may be cut, so it is left out."""
    *others, nearest = _UNMATCHABLE.split(mask_formulas(before).rstrip())
    return " ".join((nearest if others else "".join(_BETWEEN_WORDS.split(nearest, 1)[1:])).split())


def _suffix(after: str) -> str:
    nearest, *others = _UNMATCHABLE.split(mask_formulas(after).lstrip())
    last_gap = max((gap.start() for gap in _BETWEEN_WORDS.finditer(nearest)), default=0)
    return " ".join((nearest if others else nearest[:last_gap]).split())


def _spare_pieces(terms: list[str]) -> list[str]:
    """The longest clause, since note marks mostly follow punctuation. Failing that, the two ends."""
    clauses = [clause for term in terms for clause in _AFTER_PUNCTUATION.split(term)]
    longest = max(clauses, key=len)
    if len(clauses) > len(terms) and len(longest) >= _SHORTEST_CLAUSE:
        return [longest]
    if len(terms) > 1:
        return terms
    (text,) = terms
    inner = range(_SHORTEST_PIECE, len(text) - _SHORTEST_PIECE)
    gaps = [gap for gap in _BETWEEN_WORDS.finditer(text) if gap.start() in inner]
    return [text[: gaps[0].start()], text[gaps[-1].end() :]] if gaps else []


def _terms(text: str) -> list[str]:
    """The whole text, or its start and its end."""
    runs = [" ".join(run.split()) for run in _UNMATCHABLE.split(mask_formulas(text))]
    runs = [run for run in runs if any(map(str.isalnum, run))]
    if not runs or (len(runs) == 1 and len(runs[0]) <= _LONGEST_WHOLE):
        return runs
    first = runs[0]
    cuts = (gap.start() for gap in _BETWEEN_WORDS.finditer(first, _END_CHARS))
    start = first[: min(next(cuts, len(first)), _LONGEST_END)]
    rest = "\n".join(runs)[len(start) :].strip()
    last = rest.rpartition("\n")[2]
    cuts = (gap.end() for gap in reversed(list(_BETWEEN_WORDS.finditer(last))))
    ends = [end for cut in (*cuts, 0) if 0 < len(end := last[cut:]) <= _LONGEST_END]
    # The browser stops at the first match of the end, so one that also occurs earlier will not do.
    good = (end for end in ends if len(end) >= _END_CHARS and end.lower() not in rest[:-1].lower())
    return [start, next(good, ends[-1])] if ends else [start]


def _escaped(term: str) -> str:
    return quote(term, "", errors="replace").replace("-", "%2D")  # a hyphen marks a prefix or suffix
