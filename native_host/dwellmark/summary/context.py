"""Finds a line's context: the other lines that a user needs to understand it when it is shown alone."""

from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from dwellmark.arrays import Floats
from dwellmark.concurrency import paced
from dwellmark.summary.layout import Layout
from dwellmark.text.languages import UNSPACED
from dwellmark.text.structure import PROSE_KINDS


class _Openers(NamedTuple):
    joining: str  # conjunctions and adverbs that may precede any of the three kinds below
    pointing: str  # words that refer back to the previous sentence (anaphora)
    first: str
    later: str  # the second and later points of a series


_OPENERS = {
    "en": _Openers(
        r"and|but|so|yet|then|now|still|however|also|because|since|while|if|when"
        r"|what's more|in fact|of course|meanwhile|moreover|furthermore|\w{3,}ly(?=,)",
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
        r"er|sie|(?:all )?dies\w*|all das|(?-i:[Dd]as (?=\p{Ll}+ (?!\p{Lu}))\p{Ll}+t)|das (?:ist|war|alles)"
        r"|da(?:bei|für|mit|durch|her|zu|raufhin)|deshalb|stattdessen",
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
# Words that point back from a little way into the sentence, as in "Guests on those shows ...".
_POINTS_BACK_LATER = regex.compile(
    r"(?i)(?:(?:\S+ ){1,4}(?:these|those|such)(?! (?:as|who|that|of|with|in|days)\b)"
    r"|then|to name a few)(?!\w)"
)
_QUESTION = regex.compile(r"[?？؟][\"'”’»)]*\Z")
_QUESTION_MARKS = ("?", "？", "؟")
_ASKED = regex.compile(r"(?:Q|Question|F|Frage|P|Pregunta)\s?[:.：]")
_SPEAKER = regex.compile(r"(?:\p{Lu}[\p{L}.]*+ ?){1,3}[:：]")
_FINISHED = regex.compile(r"[\p{Sentence_Terminal}…][\p{Pe}\p{Pf}\"']*\Z")
_LEADS_IN = (":", "：")
_NAME = regex.compile(r"\p{L}")  # a bare number names nothing
_NO_HEADER = regex.compile(r"\d|: \|")  # a first row with numbers, or a name and its value

_OPENING_CHARS = 80
_MOST_CHAINED = 2  # the most preceding sentences added for a chain of back-references
_SERIES_REACH = 25  # sentences back to a series' first point
_ANSWER_REACH = 4  # blocks back to a question
_LONGEST_LABEL = 14  # words; an item that opens with more does not begin with its name
_MOST_INTRODUCED = 40  # items or rows
_LONGEST_TERM, _LONGEST_QUESTION, _LONGEST_CONTEXT = 80, 400, 600  # characters


@cache
def _patterns(lang: str) -> tuple[regex.Pattern[str], ...]:
    """Three patterns for a sentence's opening: it refers back, it starts a series, it continues one."""
    joining, *kinds = _OPENERS.get(lang, _Openers(*["(?!)"] * 4))
    end = "" if lang in UNSPACED else r"(?:\b|(?<=,))"
    return tuple(regex.compile(rf"(?i)\W{{0,3}}(?:(?:{joining}),? ?)?(?:{words}){end}") for words in kinds)


def _opening(layout: Layout, line: int) -> str:
    start, end = layout.spans[line].tolist()
    return layout.document.text[start : min(end, start + _OPENING_CHARS)].replace("’", "'")


def points_back(layout: Layout, line: int) -> bool:
    is_prose = line > 0 and layout.kinds[line] in PROSE_KINDS
    opening, lang = _opening(layout, line), layout.document.lang
    return is_prose and bool(
        _patterns(lang)[0].match(opening) or (lang == "en" and _POINTS_BACK_LATER.match(opening))
    )


def announces(layout: Layout, line: int) -> bool:
    """Whether the line only says what is to come, as in "Let's look at ..."."""
    return layout.document.lang == "en" and bool(_ANNOUNCES.match(_opening(layout, line)))


def dependence(layout: Layout) -> Floats:
    """For each line, 1 if it points back or only announces what is to come, and otherwise 0."""
    lines = paced(range(len(layout)))
    return np.array([points_back(layout, line) or announces(layout, line) for line in lines], float)


def context_of(layout: Layout, line: int) -> list[int]:
    """The lines needed to understand this one, in reading order. Usually none, and never a heading."""
    if layout.is_heading[line]:
        return []
    before = _antecedents(layout, line)
    first = min(before, default=line)
    frame = _question(layout, line) or _term(layout, first) or _lead_in(layout, line)
    earlier = {
        *_series_opening(layout, first),
        *before,
        *frame,
        *_label(layout, line),
        *_header(layout, line),
    }
    earlier = {each for each in earlier if np.ptp(layout.spans[each]) <= _LONGEST_CONTEXT}
    later = {*_introduced(layout, line), *_answer(layout, line)}
    return sorted(each for each in (earlier | later) - {line} if not layout.is_heading[each])


def _antecedents(layout: Layout, line: int) -> list[int]:
    first = line
    while line - first < _MOST_CHAINED and points_back(layout, first) and not layout.is_heading[first - 1]:
        first -= 1
    return list(range(first, line))


def _series_opening(layout: Layout, line: int) -> list[int]:
    """For "Second, ...", the sentence that announces the series."""
    _, is_first, is_later = _patterns(layout.document.lang)
    if is_later.match(_opening(layout, line)) or is_first.match(_opening(layout, line)):
        for earlier in range(line, max(0, line - _SERIES_REACH), -1):
            if is_first.match(_opening(layout, earlier)):
                follows = range(earlier + 1, min(len(layout), earlier + _SERIES_REACH))
                return [earlier - 1] * any(is_later.match(_opening(layout, other)) for other in follows)
    return []


def _question(layout: Layout, line: int) -> list[int]:
    """The interview question that this line answers, if any. A rhetorical question does not count."""
    blocks, block = layout.document.blocks, int(layout.blocks[line])
    if layout.document.text.endswith(_QUESTION_MARKS, 0, blocks[block].end):
        return []
    for earlier in range(block - 1, max(-1, block - 1 - _ANSWER_REACH), -1):
        start, end, kind, _ = blocks[earlier]
        if kind == "heading":
            break
        text = layout.block_text(earlier) if end - start <= _LONGEST_QUESTION else ""
        is_set_apart = earlier == block - 1 or layout.is_bold(start, end) or bool(_SPEAKER.match(text))
        if _names_speaker(layout, earlier + 1) and (asked := _last_question(layout, earlier)):
            return asked
        if _ASKED.match(text) or (_QUESTION.search(text) and is_set_apart):
            asking = layout.lines_of(earlier) if kind in PROSE_KINDS and text != layout.title else []
            # Leave out the sentences before the question, unless the question refers back to them.
            return [*_antecedents(layout, asking[-1]), asking[-1]] if asking else []
    return []


def _last_question(layout: Layout, block: int) -> list[int]:
    return [line for line in layout.lines_of(block) if _QUESTION.search(layout.text(line))][-1:]


def _names_speaker(layout: Layout, block: int) -> bool:
    """Whether the block is only a name and a colon."""
    start, end, _, _ = layout.document.blocks[block]
    return bool(_SPEAKER.fullmatch(layout.document.text, start, end))


def _answer(layout: Layout, line: int) -> list[int]:
    """For a question, or what leads up to one: the question and the start of its answer."""
    block = int(layout.blocks[line])
    start, end, kind, _ = layout.document.blocks[block]
    if kind != "paragraph":
        return []
    asks = _QUESTION.search(layout.text(line))
    if not asks and (end - start > _LONGEST_QUESTION or not _QUESTION.search(layout.block_text(block))):
        return []
    question = line if asks else layout.lines_of(block)[-1]
    answer = question + 1
    if answer < len(layout) and _names_speaker(layout, int(layout.blocks[answer])):
        answer += 1
    return list(range(question, answer + 1)) if answer < len(layout) and not layout.is_heading[answer] else []


def _term(layout: Layout, line: int) -> list[int]:
    """The term above a definition, or the bold line that stands in for a heading."""
    block = int(layout.blocks[line]) - 1
    if block < 0:
        return []
    start, end, kind, _ = layout.document.blocks[block]
    if kind not in PROSE_KINDS or end - start > _LONGEST_TERM or not layout.is_bold(start, end):
        return []
    text = layout.block_text(block)
    # "Price: $20" and "Related: ..." are complete as they are.
    is_complete = _FINISHED.search(text) or not _NAME.search(text) or ":" in text[:-1] or text in layout.title
    return [] if is_complete else list(layout.lines_of(block))


def _lead_in(layout: Layout, line: int) -> list[int]:
    """For an item, quotation, row or piece of code, the sentence that ends in a colon to introduce it."""
    before = int(np.searchsorted(layout.runs, layout.runs[line])) - 1
    is_introduced = layout.kinds[line] != "paragraph" and before >= 0 and _leads_in(layout, before)
    # Code says little without the sentence before it, whatever that ends in.
    is_explained = layout.kinds[line] == "code" and before == line - 1 >= 0
    return [before] if is_introduced or is_explained else []


def _leads_in(layout: Layout, line: int) -> bool:
    return layout.document.text.endswith(_LEADS_IN, *layout.spans[line].tolist())


def _label(layout: Layout, line: int) -> list[int]:
    """The words that name an item, for a sentence further on in it."""
    first = layout.lines_of(int(layout.blocks[line]))[0]
    is_named = layout.kinds[line] == "item" or layout.is_bold(*layout.spans[first].tolist())
    return (
        [first]
        if is_named and layout.sizes[first] <= _LONGEST_LABEL and _NAME.search(layout.text(first))
        else []
    )


def _header(layout: Layout, line: int) -> list[int]:
    first = int(np.searchsorted(layout.runs, layout.runs[line]))
    return [first] if layout.kinds[line] == "table" and not _NO_HEADER.search(layout.text(first)) else []


def _introduced(layout: Layout, line: int) -> list[int]:
    """After a colon: the next line, or the first line of each item or row."""
    after = line + 1
    if after == len(layout) or layout.kinds[line] not in PROSE_KINDS or not _leads_in(layout, line):
        return []
    if layout.kinds[after] not in ("item", "table") or layout.runs[after] == layout.runs[line]:
        return [after]
    run = np.arange(after, np.searchsorted(layout.runs, layout.runs[after], "right"))
    return list(run[layout.opens_block[run]][:_MOST_INTRODUCED].tolist())
