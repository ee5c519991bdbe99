"""What a sentence leans on: the text that a reader needs beside it when it is shown alone."""

from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from dwellmark.arrays import Floats
from dwellmark.concurrency import paced
from dwellmark.summary.outline import PROSE_KINDS, Outline
from dwellmark.text.languages import UNSPACED
from dwellmark.text.sentences import Span


class _Openers(NamedTuple):
    joining: str  # words that may stand before any of the others
    pointing: str  # they point back at the sentence before
    first: str
    later: str  # the second and later points of a series


_OPENERS = {
    "en": _Openers(
        r"and|but|so|yet|then|now|still|however|also|because|since|while|if|when"
        r"|what's more|in fact|of course",
        r"he|she|they|his|her|their|its|such|both(?! \S+(?: \S+){0,3} and)|the (?:former|latter|same)|neither"
        r"|(?:all|none|each|some|most|many) of (?:this|that|these|those|them|which)|doing so|which|that"
        r"|(?:this|these|those)(?! (?:\w+ )?(?:article|post|guide|paper|page|work|study|tutorial|essay|report"
        r"|section|document|blog|year|month|week|morning|days|who)\b)"
        r"|it(?!(?:'s| is| was| seems| may be| can be| would be| will be) (?:\w+ ){0,2}"
        r"(?:time|worth|\w+ (?:to|that))\b| turn(?:s|ed) out| (?:helps|pays|makes sense) to| takes)"
        r"|instead(?! of)|otherwise|therefore|thus|hence|as a result(?! of)|for (?:this|that) reason|as such"
        r"|in (?:this|that) (?:case|way)|to (?:do|this|that) (?:this|that|so|end)|for (?:example|instance)"
        r"|to (?:address|solve|fix|avoid|overcome|tackle) (?:this|these|that|it)|(?:by|in) contrast",
        r"first(?:ly)?|one\b",
        r"(?:second|third|fourth|fifth)(?:ly)?,|(?:finally|lastly),"
        r"|the (?:second|third|fourth|other) (?:\w+ )?(?:is|was)",
    ),
    "de": _Openers(
        "und|aber|doch|denn|auch",
        r"er|sie|dies\w*|das (?:ist|war|heißt|bedeutet|gilt)|da(?:bei|für|mit|durch|her|zu)"
        r"|deshalb|stattdessen",
        "erstens|zum einen",
        "zweitens|drittens|viertens|zum anderen",
    ),
    "fr": _Openers(
        "et|mais|or|puis|pourtant|cependant",
        r"ils|elles?|il(?! (?:y|faut|s'agit|est \w+ (?:de|que))\b)"
        r"|cela|ceci|ces?|cette|cet|celui|celle|ainsi",
        "premièrement|d'abord",
        "deuxièmement|troisièmement|ensuite|enfin",
    ),
    "es": _Openers(
        "y|pero|entonces|sin embargo|además",
        r"él|ellas?|ellos|est[aeo]s?|es[aeo]s?|dich[ao]s?|por (?:eso|ello|tanto)",
        "primero|en primer lugar",
        "segundo,|tercero,|en (?:segundo|tercer) lugar|por último",
    ),
    "zh": _Openers(
        "但是?|不过|然而|而", "他|她|它|这|這|其(?![实實次])|因此|此外", "首先|第一", "其次|第[二三四]|最后"
    ),
    "ja": _Openers(
        "しかし|だが|また|そして", "彼|これ|それ|その|この|そのため", "まず|第一", "次に|第[二三四]|最後に"
    ),
}
_ANNOUNCES = regex.compile(
    r"(?i)(?:[^,]{0,40}, )?(?:(?:I|we)(?:'ll| will|'re going to|'m going to| want to) (?:also |now )?"
    r"(?:share|explore|cover|discuss|introduce|look|take a|walk|dive|go (?:over|through)|talk|focus)"
    r"|let's|read on|keep reading)\b"
)
_QUESTION = regex.compile(r"[?？؟][\"'”’»)]*\Z")
_ASKED = regex.compile(r"(?:Q|Question|F|Frage|P|Pregunta)\s?[:.：]")
_SPEAKER = regex.compile(r"(?:\p{Lu}[\p{L}.]*+ ?){1,3}[:：]")
_FINISHED = regex.compile(r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\"']*\Z")
_LEADS_IN = (":", "：")

_OPENING_CHARS = 80
_MOST_CHAINED = 2  # sentences that each lean on the one before
_SERIES_REACH = 25  # sentences back to a series' first point
_ANSWER_REACH = 4  # blocks back to a question
_LIST_REACH = 12  # items back to their lead-in
_LONGEST_TERM, _LONGEST_QUESTION, _LONGEST_CONTEXT = 80, 400, 600  # characters


@cache
def _patterns(lang: str) -> tuple[regex.Pattern[str], ...]:
    """For a sentence that points back, that is the first of a series, and that is a later one."""
    joining, *kinds = _OPENERS.get(lang, _Openers(*["(?!)"] * 4))
    end = "" if lang in UNSPACED else r"(?:\b|(?<=,))"
    return tuple(regex.compile(rf"(?i)\W{{0,3}}(?:(?:{joining}),? ?)?(?:{words}){end}") for words in kinds)


def _opening(outline: Outline, row: int) -> str:
    start, end = outline.spans[row].tolist()
    return outline.document.text[start : min(end, start + _OPENING_CHARS)].replace("’", "'")


def _points_back(outline: Outline, row: int) -> bool:
    return row > 0 and bool(_patterns(outline.document.lang)[0].match(_opening(outline, row)))


def dependence(outline: Outline) -> Floats:
    """For each row, 1 if it points back or only announces what is to come, and otherwise 0."""
    is_english = outline.document.lang == "en"
    return np.array(
        [
            _points_back(outline, row) or (is_english and bool(_ANNOUNCES.match(_opening(outline, row))))
            for row in paced(range(len(outline)))
        ],
        float,
    )


def context_of(outline: Outline, row: int) -> list[Span]:
    """In reading order, all before the sentence. Usually empty."""
    before = _antecedents(outline, row)
    first = min(before, default=row)
    rows = [*_series_opening(outline, first), *before]
    block = int(outline.blocks[row])
    frame = _question(outline, block) or _term(outline, first) or _lead_in(outline, row)
    spans = [(start, end) for start, end in outline.spans[rows].tolist()]
    if frame:
        spans = [frame, *(span for span in spans if not frame[0] <= span[0] < frame[1])]
    return sorted(span for span in spans if span[1] - span[0] <= _LONGEST_CONTEXT)


def _antecedents(outline: Outline, row: int) -> list[int]:
    first = row
    while (
        row - first < _MOST_CHAINED
        and _points_back(outline, first)
        and outline.sections[first - 1] == outline.sections[row]
    ):
        first -= 1
    return list(range(first, row))


def _series_opening(outline: Outline, row: int) -> list[int]:
    """For "Second, ...", the sentence that announces the series."""
    _, is_first, is_later = _patterns(outline.document.lang)
    if is_later.match(_opening(outline, row)) or is_first.match(_opening(outline, row)):
        for earlier in range(row, max(0, row - _SERIES_REACH), -1):
            if is_first.match(_opening(outline, earlier)):
                follows = range(earlier + 1, min(len(outline), earlier + _SERIES_REACH))
                return [earlier - 1] * any(is_later.match(_opening(outline, other)) for other in follows)
    return []


def _question(outline: Outline, block: int) -> Span | None:
    """An interview's question, as opposed to one that the author goes on to answer in the same breath."""
    blocks, text = outline.document.blocks, outline.block_text(block)
    if _QUESTION.search(text):
        return None
    for earlier in range(block - 1, max(-1, block - 1 - _ANSWER_REACH), -1):
        start, end, kind, _ = blocks[earlier]
        text = outline.block_text(earlier) if end - start <= _LONGEST_QUESTION else ""
        is_set_apart = kind == "heading" or outline.is_bold(start, end) or bool(_SPEAKER.match(text))
        is_near = earlier == block - 1
        # Under a heading that asks, only the first paragraph is the answer.
        if _ASKED.match(text) or (
            _QUESTION.search(text) and (is_near or (is_set_apart and kind != "heading"))
        ):
            return (start, end) if kind in (*PROSE_KINDS, "heading") and text != outline.title else None
        if kind == "heading":
            break
    return None


def _term(outline: Outline, row: int) -> Span | None:
    """The term above a definition, or the bold line that stands in for a heading."""
    block = int(outline.blocks[row])
    if block == 0 or (row and outline.blocks[row - 1] == block):
        return None
    start, end, kind, _ = outline.document.blocks[block - 1]
    if (
        kind not in (*PROSE_KINDS, "heading")
        or end - start > _LONGEST_TERM
        or not outline.is_bold(start, end)
    ):
        return None
    text = outline.block_text(block - 1)
    # "Price: $20" and "Related: ..." are complete as they are.
    return None if _FINISHED.search(text) or ":" in text[:-1] or text in outline.title else (start, end)


def _lead_in(outline: Outline, row: int) -> Span | None:
    """For an item or a quotation, the sentence that ends in a colon to introduce it."""
    kinds = outline.block_kinds[outline.blocks[max(0, row - _LIST_REACH) : row + 1]].tolist()
    if kinds[-1] not in ("item", "quote"):
        return None
    for back, kind in enumerate(reversed(kinds)):
        if kind != kinds[-1]:
            start, end = outline.spans[row - back].tolist()
            is_same_section = outline.sections[row - back] == outline.sections[row]
            return (start, end) if is_same_section and outline.text(row - back).endswith(_LEADS_IN) else None
    return None
