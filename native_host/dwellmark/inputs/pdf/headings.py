"""Which of a PDF's headings are real, and their levels: from the bookmarks, the numbering and the type."""

from collections import Counter, defaultdict
from typing import NamedTuple

import regex

from dwellmark.inputs.pdf.body import Body
from dwellmark.inputs.pdf.glyphs import BOLD, ITALIC, Bookmark
from dwellmark.inputs.pdf.kinds import is_named_heading
from dwellmark.inputs.pdf.paragraphs import Paragraph
from dwellmark.inputs.pdf.wording import ENUMERATOR, LEADER, SECTION_NUMBER, letters, word_count
from dwellmark.text.structure import LOWEST_LEVEL, PROSE_KINDS, numbered_depth

_CHAPTER = r"(?i:chapter|appendix|part|kapitel|anhang|chapitre|annexe|capítulo) (?:\d{1,2}|[A-Z]|[IVX]+)"
_CHAPTER_LABEL = regex.compile(rf"{_CHAPTER}\.?")
_NUMBERING = regex.compile(rf"^(?:{_CHAPTER}[.:]? |[A-Z](?:\.\d+)*\.? |[IVX]+\.? )")
_FEWEST_LEADERS = 4  # lines, on a page of contents
_LONGEST_LABEL = 7  # words; a longer numbered line in bold is a list's item
_TOP_SECTION = 2  # the title has level 1


class _Type(NamedTuple):
    """A heading's typography. Tuples that compare greater are more prominent."""

    size: float
    is_bold: bool
    is_capitals: bool
    is_upright: bool


def mark_bookmarked(paragraphs: list[Paragraph], bookmarks: list[Bookmark]) -> None:
    """Marks as headings the paragraphs that a bookmark names on their page, and notes its depth."""
    depths = {(each.page, _name(each.title)): each.depth for each in reversed(bookmarks)}
    named: dict[tuple[int, str], list[Paragraph]] = defaultdict(list)
    for paragraph in paragraphs if depths else []:
        if len(paragraph.lines) < 4 and paragraph.kind in ("heading", "table", "code", *PROSE_KINDS):
            key = paragraph.page, _name(paragraph.text)
            if key[1] and key in depths and (paragraph.kind == "heading" or paragraph.text[-1] not in ".,;"):
                named[key].append(paragraph)
    for key, found in named.items():
        heading = max(found, key=lambda each: (each.kind == "heading", each.size))
        heading.kind, heading.bookmark_depth = "heading", depths[key]


def _name(title: str) -> str:
    return letters(_NUMBERING.sub("", title))


def settle_headings(paragraphs: list[Paragraph], body: Body) -> list[Paragraph]:
    """Gives each real heading but the title its level, and the others another kind."""
    _drop_false_headings(paragraphs, body)
    paragraphs = _with_chapter_labels_joined(paragraphs)
    _give_levels([each for each in paragraphs if each.kind == "heading" and not each.level], body)
    return paragraphs


def _drop_false_headings(paragraphs: list[Paragraph], body: Body) -> None:
    """Demotes entries in a table of contents, and the items of a list that is set in bold."""
    leaders = Counter(line.page for each in paragraphs for line in each.lines if LEADER.search(line.text))
    last_prose = {each.page: index for index, each in enumerate(paragraphs) if each.kind in PROSE_KINDS}
    for index, heading in enumerate(paragraphs):
        if heading.kind != "heading" or heading.level:
            continue
        is_in_contents = leaders[heading.page] >= _FEWEST_LEADERS and index > last_prose.get(heading.page, -1)
        if is_in_contents or LEADER.search(heading.text):
            heading.kind = "caption"
        elif _is_enumerated(heading, body) and (
            word_count(heading.text) > _LONGEST_LABEL or not _stands_out(heading, body)
        ):
            heading.kind = "item"


def _is_enumerated(heading: Paragraph, body: Body) -> bool:
    is_plain = heading.size < 1.05 * body.size and not heading.text.isupper()
    return is_plain and heading.bookmark_depth is None and bool(ENUMERATOR.match(heading.text))


def _stands_out(heading: Paragraph, body: Body) -> bool:
    line = heading.lines[0]
    return bool(line.characters[:, 2].all()) or line.style != body.style or line.font != body.font


def _with_chapter_labels_joined(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Joins a line such as "Chapter 2" to the chapter's name below it."""
    kept: list[Paragraph] = []
    for each in paragraphs:
        above = kept[-1] if kept else None
        is_pair = above and not (above.level or each.level) and above.kind == each.kind == "heading"
        is_name = is_pair and not SECTION_NUMBER.match(each.text)
        if above and is_name and above.page == each.page and _CHAPTER_LABEL.fullmatch(above.text):
            each.lines = kept.pop().lines + each.lines
        kept.append(each)
    return kept


def _give_levels(headings: list[Paragraph], body: Body) -> None:
    """Sets each heading's level from its bookmark or number.

    One with neither is placed like others in the same type, or under the last more prominent heading.
    """
    top = min((each.bookmark_depth for each in headings if each.bookmark_depth is not None), default=0)
    stated: dict[Paragraph, int] = {}
    by_type: dict[_Type, Counter[int]] = defaultdict(Counter)
    for heading in headings:
        if heading.bookmark_depth is not None:
            stated[heading] = _TOP_SECTION + heading.bookmark_depth - top
        elif depth := numbered_depth(heading.text):
            stated[heading] = _TOP_SECTION + depth - 1
    # Numbers that start again inside a section are a list's, and say nothing of the level.
    largest = max((each.size for each in stated), default=0)
    for heading in list(stated):
        if _is_enumerated(heading, body) and heading.size < 0.9 * largest:
            del stated[heading]
        else:
            by_type[_type_of(heading)][stated[heading]] += 1
    # "Methods" and "Results" are sections, even under an "Abstract" in larger type.
    named = Counter(_type_of(each) for each in headings if is_named_heading(each) and each.size > body.size)
    if not stated and max(named.values(), default=0) > 2:
        by_type[max(named, key=lambda own: (named[own], own))][_TOP_SECTION] += 1
    open_sections: list[Paragraph] = []
    for heading in headings:
        own = _type_of(heading)
        level = stated.get(heading) or (min(by_type[own]) if len(by_type[own]) == 1 else 0)
        peers = (each.level for each in open_sections if each not in stated and _type_of(each) == own)
        level = level or next(peers, 0)
        while open_sections and (
            open_sections[-1].level >= level if level else _closes(own, open_sections[-1], stated)
        ):
            open_sections.pop()
        below = open_sections[-1].level + 1 if open_sections else _TOP_SECTION
        heading.level = min(LOWEST_LEVEL, stated.get(heading) or below)
        open_sections.append(heading)


def _closes(own: _Type, section: Paragraph, stated: dict[Paragraph, int]) -> bool:
    """Whether a heading of type `own` ends the open `section`: it is more prominent, or in equal type.

    In equal type, it still goes under a section with a number such as 2.1.
    """
    other = _type_of(section)
    return own > other or (own == other and not (section in stated and numbered_depth(section.text) > 1))


def _type_of(heading: Paragraph) -> _Type:
    style = heading.lines[-1].style
    return _Type(round(2 * heading.size) / 2, bool(style & BOLD), heading.text.isupper(), not style & ITALIC)
