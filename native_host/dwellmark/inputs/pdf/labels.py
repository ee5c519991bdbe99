"""Finds the labels that run into their text, such as "Background:" and "Methods:" in an abstract."""

from typing import NamedTuple

import regex

from dwellmark.inputs.pdf.lines import Line
from dwellmark.inputs.pdf.wording import CAPTION, PAUSED, SECTION_NAME

_NAME = (
    r"(?:(?:main|primary|secondary|principal|key|study|research|trial|clinical|practical|data) ){0,2}"
    r"(?:backgrounds?|context|importance|introduction|motivation|rationale|purposes?|aims?|objectives?|goals?"
    r"|questions?|hypothesis|design|settings?|participants|patients|materials?|interventions?|exposures?"
    r"|methods?|methodology|approach|sources|selection|extraction|synthesis|measurements|measures?"
    r"|outcomes?(?: measures?)?|results?|findings|discussion|limitations?|interpretation|implications"
    r"|significance|relevance|conclusions?|registration|originality|value|case (?:presentation|report))"
)
_LABEL = regex.compile(
    rf"(?:^|(?<=[.!?][)”]? ))(?=[\p{{Lu}}\p{{Lo}}])"
    rf"(?P<name>(?i:{_NAME}(?:(?:,? and |, | & | ?/ ?){_NAME}){{0,3}})|(?i:{SECTION_NAME.pattern}))"
    r"(?:(?P<stop>(?: ?[:：.—–])+) ?| )(?=(?P<next>[\p{Lu}\p{Lo}\d“(].?)|$)"
)


class Section(NamedTuple):
    label: Line | None
    lines: list[Line]


def split_at_labels(stack: list[Line]) -> list[Section]:
    """Splits a stack of lines at its run-in labels. Every section returned has lines."""
    labels = {
        line: [match for match in _LABEL.finditer(line.text) if _is_label(match, line)] for line in stack
    }
    # A label in the middle of a line is accepted only if the stack has several labels.
    is_structured = sum(map(len, labels.values())) > 1 and not CAPTION.match(stack[0].text)
    is_brief = len(stack) < 3 and not PAUSED.search(stack[-1].text)  # as is "Results: the first year"
    sections = [Section(None, [])]
    for above, line in zip([None, *stack], stack, strict=False):
        start = 0
        for match in labels[line]:
            if match.start():
                is_believed = is_structured and (match["next"] or line is not stack[-1])
            else:
                is_believed = match["next"] and _may_end(above, line)
                is_believed = is_believed and (not is_brief or SECTION_NAME.fullmatch(match["name"]))
            has_text_before = match.start() > start or sections[-1].lines or not sections[-1].label
            if is_believed and has_text_before:
                if match.start() > start:
                    sections[-1].lines.append(line.part(start, match.start() - 1))
                sections.append(Section(line.part(*match.span("name")), []))
                start = match.end()
        if start < len(line.text):
            sections[-1].lines.append(line.part(start) if start else line)
    return [section for section in sections if section.lines]


def _is_label(match: regex.Match[str], line: Line) -> bool:
    """Whether punctuation, font or capitals set the match apart from the first words of a sentence."""
    name, stop, following = match["name"], match["stop"] or "", match["next"] or ""
    faces = line.characters[:, 3]
    has_own_face = bool(following) and faces[match.start()] != faces[match.end()]
    if not stop and not following[:1].isupper():
        return False
    is_capitals = name.isupper() and not (len(following) == 2 and following.isalpha() and following.isupper())
    is_section = bool(stop and not following[:1].isdigit() and SECTION_NAME.fullmatch(name))
    return ":" in stop or is_section or has_own_face or (is_capitals and not line.text.isupper())


def _may_end(above: Line | None, line: Line) -> bool:
    """Whether a paragraph may end with the line above."""
    return above is None or bool(PAUSED.search(above.text)) or above.width < 0.7 * line.width
