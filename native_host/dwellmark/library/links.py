"""Links that open a page at a passage: text fragments (https://wicg.github.io/scroll-to-text-fragment/)."""

from urllib.parse import quote

import regex

from dwellmark.addresses import GAP
from dwellmark.text.formulas import PLACEHOLDER, mask_formulas

# A file that the user chose has the address file:///NAME. Its folder is unknown, so that opens nothing.
_OPENABLE = regex.compile(r"(?i)https?://[^/?#]|file:/+[^/?#]+/", regex.ASCII)
_LONGEST_WHOLE = 120  # characters; a longer passage is linked by its start and its end
_END_CHARS = 30  # the least for that start and end; enough to be unique on most pages
_LONGEST_END = 200
# Text that a fragment cannot match: line breaks (browsers match each term within one block), formulas and
# words with an exponent or index (drawn with other characters than ours), and emoji (may be pictures).
_SCRIPTED = r"(?<!\w)\w*(?:[\^_]\([^ )]{1,40}\)|[\^²³¹\u2070-\u209c])\w*"
_EMOJI = r"\p{Extended_Pictographic}\ufe0f|[\p{Emoji_Presentation}\ufe0f]"
_UNMATCHABLE = regex.compile(rf"(?:[\n\r\u2028\u2029{PLACEHOLDER}]|{_SCRIPTED}|{_EMOJI})+")
# A term must stop at a word boundary. In text without spaces, only punctuation is a sure sign of one.
_BETWEEN_WORDS = regex.compile(r" |(?<=[、。，；：！？])(?=\w)")
_WORD_SO_FAR = regex.compile(r"(?<!\w)(?:\w+['’])*\w{0,30}\Z")  # over 30 letters is a clause of unspaced text
_REST_OF_WORD = regex.compile(r"\w{0,30}(?:['’]\w+)*(?!\w)")
_AFTER_PUNCTUATION = regex.compile(r"(?<=[.,;:!?)”\"]) |(?<=[、。，；：！？])(?=\w)")
_SHORTEST_CLAUSE = 20  # characters; a shorter one could match anywhere on the page
_SHORTEST_PIECE = 16  # characters, for the fallback start and end of a passage with no such clause
_IN_ADDRESSES = "%/:?#[]@!$&'()*+,;=~"


def passage_link(url: str, text: str, page: int | None = None, before: str = "", after: str = "") -> str:
    """A link that opens the page at `text`, or "" unless the address is http, https or file, with no gap.

    `page` is a PDF's page, from 1. `before` and `after` are the surrounding text: they complete a word that
    `text` cuts, and tell it from its repeats.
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
    """Widens `text` to whole words, since browsers match only those.

    Returns the new before, text and after.
    """
    head = _WORD_SO_FAR.search(before) if text[:1].isalnum() else None
    tail = _REST_OF_WORD.match(after) if text[-1:].isalnum() else None
    start, end = head.start() if head else len(before), tail.end() if tail else 0
    return before[:start], before[start:] + text + after[:end], after[end:]


def _directives(before: str, text: str, after: str) -> list[str]:
    """The link's text directives, the most exact first, since a browser scrolls to the first that matches.

    The later ones are fallbacks for a page that was reworded, or has note marks such as [1], which our text
    lacks.
    """
    if not (terms := _terms(text)):
        return []
    prefix, suffix = _prefix(before), _suffix(after)
    found = [_directive(terms, prefix, suffix)]
    if len(terms) == 1:  # only a short passage is likely to be repeated
        found += [_directive(terms, prefix=prefix), _directive(terms, suffix=suffix)]
    # The directive without context matches any repeat, so it comes after those with context.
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
    """The words just before the passage, within one block. The farthest may be cut off, so is left out."""
    *others, nearest = _UNMATCHABLE.split(mask_formulas(before).rstrip())
    return " ".join((nearest if others else "".join(_BETWEEN_WORDS.split(nearest, 1)[1:])).split())


def _suffix(after: str) -> str:
    nearest, *others = _UNMATCHABLE.split(mask_formulas(after).lstrip())
    last_gap = max((gap.start() for gap in _BETWEEN_WORDS.finditer(nearest)), default=0)
    return " ".join((nearest if others else nearest[:last_gap]).split())


def _spare_pieces(terms: list[str]) -> list[str]:
    """Fallback texts: the longest clause, since note marks mostly follow punctuation, or else the
    two ends.
    """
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
    # The browser stops at the end term's first match, so avoid one that also occurs earlier in the passage.
    good = (end for end in ends if len(end) >= _END_CHARS and end.lower() not in rest[:-1].lower())
    return [start, next(good, ends[-1])] if ends else [start]


def _escaped(term: str) -> str:
    return quote(term, "", errors="replace").replace("-", "%2D")  # a hyphen marks a prefix or suffix
