"""Links that open a page at a passage: text fragments (https://wicg.github.io/scroll-to-text-fragment/)."""

from urllib.parse import quote

import regex

from dwellmark.addresses import GAP
from dwellmark.text.formulas import PLACEHOLDER, mask_formulas

_OPENABLE = regex.compile(r"(?i)https?://[^/?#]|file:/", regex.ASCII)
_LONGEST_WHOLE = 120  # characters; a longer passage is named by its two ends
_END_CHARS = 30  # enough to be unique on most pages
_LONGEST_END = 200
# Browsers match each end within one block, and draw a formula with other characters than ours.
_UNMATCHABLE = regex.compile(rf"[\n\r\u2028\u2029{PLACEHOLDER}]+")
# An end must stop where a word does. Without spaces, only punctuation is a sure sign of that.
_BETWEEN_WORDS = regex.compile(r" |(?<=[、。，；：！？])(?=\w)")
_WORD_SO_FAR = regex.compile(r"(?<!\w)(?:\w+['’])*\w{0,30}\Z")  # more is a clause of unspaced text
_REST_OF_WORD = regex.compile(r"\w{0,30}(?:['’]\w+)*(?!\w)")
_AFTER_PUNCTUATION = regex.compile(r"(?<=[.,;:!?)”\"]) |(?<=[、。，；：！？])(?=\w)")
_SHORTEST_CLAUSE = 20  # characters; a shorter one could stand anywhere
_IN_ADDRESSES = "%/:?#[]@!$&'()*+,;=~"


def passage_link(url: str, text: str, page: int | None = None, before: str = "", after: str = "") -> str:
    """Empty unless the address is http, https or file, and whole. `page` is that of a PDF, from 1.

    `before` and `after` are the text's neighbours, which complete a word that it cuts.
    """
    if not _OPENABLE.match(url) or GAP in url:
        return ""
    address, _, fragment = quote(url, _IN_ADDRESSES, errors="replace").partition("#")
    if page is not None:
        return f"{address}#page={page}"
    fragment = fragment.partition(":~:")[0]  # the rest may be a hash router's page
    if terms := _terms(_with_whole_words(before, text, after)):
        fragment += f":~:text={','.join(map(_escaped, terms))}"
        if clause := _spare_clause(terms):
            fragment += f"&text={_escaped(clause)}"
    return f"{address}#{fragment}" if fragment else address


def _with_whole_words(before: str, text: str, after: str) -> str:
    """Browsers match only from the start of a word to the end of one."""
    head = _WORD_SO_FAR.search(before) if text[:1].isalnum() else None
    tail = _REST_OF_WORD.match(after) if text[-1:].isalnum() else None
    return f"{head[0] if head else ''}{text}{tail[0] if tail else ''}"


def _spare_clause(terms: list[str]) -> str:
    """Our text lacks the page's note marks, such as [1], so a term that runs past one matches nothing."""
    clauses = [clause for term in terms for clause in _AFTER_PUNCTUATION.split(term)]
    longest = max(clauses, key=len)
    return longest if len(clauses) > len(terms) and len(longest) >= _SHORTEST_CLAUSE else ""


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
