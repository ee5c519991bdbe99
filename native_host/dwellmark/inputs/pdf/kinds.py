"""Tells running text from headings, captions, notes, tables, listings and formulas."""

import regex

from dwellmark.inputs.pdf.body import Body, same_size
from dwellmark.inputs.pdf.glyphs import ITALIC
from dwellmark.inputs.pdf.paragraphs import Paragraph
from dwellmark.inputs.pdf.wording import (
    BULLET,
    CAPTION,
    ENUMERATOR,
    FINISHED,
    LEADER,
    PAUSED,
    SECTION_NAME,
    SECTION_NUMBER,
    letters,
    word_count,
)
from dwellmark.text.structure import PROSE_KINDS, REFERENCES_HEADING
from dwellmark.wire.page import BlockKind

_LONGEST_HEADING = 160  # characters
_NOTE = regex.compile(
    r"(?:\d{1,3}|[*∗†‡§¶⋆¹²³]+) ?(?:[\p{Lu}\p{Lo}“\"]|https?:)|(?i:notes?|sources?|abbreviations?)[:.] "
)
_PANEL = regex.compile(r"\([a-h]\) ")  # of a figure
_PAGE_AT_END = regex.compile(r"(?r)[\p{L},] \d{1,4}$")
_RELATION = regex.compile(r"[\p{Sm}\ufffd]")
_LONG_WORD = regex.compile(r"(?<![\p{L}\d_])\p{L}\p{Ll}{3,}(?![\d(_])|\p{Lo}{2}")
_STATEMENT = regex.compile(
    r"[{}]\s*$|\);$|^(?://|#include|>>>|\$ |\d{1,2}: )|:=|←|^(?:end|else)(?: \w+)?$|\w\(\)"
)
_NUMBER = regex.compile(r"(?<!\S)[(\[±<>+−-]?\d\S*")
_SENTENCE_BREAK = regex.compile(r"[\p{Ll})\]]{2}[.?!] \p{Lu}|[。．]")


def mark_kinds(paragraphs: list[Paragraph], body: Body) -> None:
    for paragraph in paragraphs:
        if paragraph.kind == "paragraph":
            paragraph.kind = _own_kind(paragraph, body)
    _mark_short_lines(paragraphs, body)
    _confirm_headings(paragraphs, body)
    _mark_small_print(paragraphs, body)


def is_named_heading(paragraph: Paragraph) -> bool:
    number = SECTION_NUMBER.match(paragraph.text)
    name = paragraph.text[number.end() if number else 0 :].rstrip(":.")
    return not name[:1].islower() and bool(SECTION_NAME.fullmatch(name) or REFERENCES_HEADING.fullmatch(name))


def _own_kind(paragraph: Paragraph, body: Body) -> BlockKind:
    """The paragraph's kind, judged without its neighbours."""
    text, lines = paragraph.text, paragraph.lines
    if (caption := CAPTION.match(text)) and (
        caption["stop"] is not None
        or text.isascii()
        or body.is_small(paragraph.size)
        or not FINISHED.search(text)
    ):
        return "caption"
    if LEADER.search(text):
        return "table"
    if is_named_heading(paragraph) and (not paragraph.is_cell or paragraph.size > 1.05 * body.size):
        return "heading"
    is_sentences = paragraph.wordiness > 0.6 and bool(PAUSED.search(text))
    if sum(map(body.is_typewritten, lines)) > len(lines) / 2 and not (is_sentences and len(lines) == 1):
        return "code"
    if sum(bool(_STATEMENT.search(line.text)) for line in lines) >= len(lines) / 2 and not is_sentences:
        return "code"
    words = word_count(text)
    if _RELATION.search(text) and len(_LONG_WORD.findall(text)) <= min(0.25 * words, 2 * len(lines)):
        return "code"  # a displayed formula
    is_cell = paragraph.is_cell and not body.is_slides and paragraph.size < 1.12 * body.size
    if is_cell and not (words > 25 and is_sentences and len(lines) > 5):
        return "table"
    if _looks_like_heading(paragraph, body):
        return "heading"
    if _is_rows(paragraph, words) or (BULLET.match(text) and len(letters(text)) < 6):
        return "table"
    return "item" if BULLET.match(text) or ENUMERATOR.match(text) else "paragraph"


def _looks_like_heading(paragraph: Paragraph, body: Body) -> bool:
    text, lines = paragraph.text, paragraph.lines
    if len(text) > _LONGEST_HEADING or len(lines) > 4 or len(letters(text)) < max(2, 0.4 * len(text)):
        return False
    if not (text[0].isalnum() or text[0] in "“‘\"'«„¿¡「【§"):
        return False
    if body.is_slides:
        return paragraph.size > 1.15 * body.size
    if paragraph.size > 1.12 * body.size:
        return not text.endswith(".") or len(text) < 60
    if paragraph.size < 0.78 * body.size or text[0].islower() or lines[0].wide_gaps > 1 or text[-1] in ",;":
        return False
    is_numbered, is_bold = bool(SECTION_NUMBER.match(text)), all(map(body.is_bold, lines))
    if text.endswith("."):
        return is_bold and is_numbered
    is_own_face = all(line.font != body.font or line.style & ~body.style & ITALIC for line in lines)
    is_short = len(lines) == 1 and not paragraph.is_full
    is_label = is_short and not text.endswith(":") and not body.is_small(paragraph.size)
    return (
        is_bold
        or (text.isupper() and (is_short or is_numbered))
        or (is_own_face and (is_numbered or is_label))
        or (is_label and (paragraph.size > 1.05 * body.size or (is_numbered and not ENUMERATOR.match(text))))
    )


def _is_rows(paragraph: Paragraph, words: int) -> bool:
    lines = paragraph.lines
    if paragraph.wordiness > 0.7 and len(lines) < 3:
        return False
    is_gapped = sum(line.wide_gaps > 1 for line in lines) > len(lines) / 2 and paragraph.wordiness < 0.6
    is_contents = len(lines) > 2 and sum(bool(_PAGE_AT_END.search(line.text)) for line in lines) > 0.7 * len(
        lines
    )
    is_numbers = paragraph.wordiness < 0.3 and len(_NUMBER.findall(paragraph.text)) > 0.45 * words
    return is_gapped or is_contents or is_numbers


def _mark_short_lines(paragraphs: list[Paragraph], body: Body) -> None:
    """Marks short lines that end no sentence as labels ("table"), unless they line up with body text."""
    margins: set[tuple[int, int]] = set()
    doubtful = []
    for paragraph in paragraphs:
        if paragraph.kind != "paragraph":
            continue
        words, is_wide = word_count(paragraph.text), paragraph.right - paragraph.left > 0.7 * body.width
        is_sentence = PAUSED.search(paragraph.text) or _SENTENCE_BREAK.search(paragraph.text)
        if (words >= 4 and is_sentence) or (
            words >= 5 and (is_wide or len(paragraph.lines) > 3) and paragraph.wordiness > 0.4
        ):
            margins.update(
                (paragraph.page, round(line.left) + slack)
                for line in paragraph.lines[:2]
                for slack in (-1, 0, 1)
            )
        elif not (body.is_slides and words >= 3 and paragraph.wordiness > 0.3):
            doubtful.append(paragraph)
    for paragraph in doubtful:
        is_in_flow = (paragraph.page, round(paragraph.left)) in margins and same_size(
            paragraph.size, body.size
        )
        is_ending = FINISHED.search(paragraph.text) and same_size(paragraph.size, body.size)
        if not (is_in_flow and paragraph.wordiness > 0.3) and not (
            is_ending and (is_in_flow or paragraph.wordiness > 0.3)
        ):
            paragraph.kind = "table"


def _confirm_headings(paragraphs: list[Paragraph], body: Body) -> None:
    """Demotes headings with no text or heading right under them, such as the bold labels of figures."""
    for index in range(len(paragraphs) - 1, -1, -1):
        heading = paragraphs[index]
        if heading.kind != "heading" or is_named_heading(heading):
            continue
        is_large = heading.size > 1.12 * body.size
        if body.is_slides or (SECTION_NUMBER.match(heading.text) and not body.is_small(heading.size)):
            continue
        following = paragraphs[index + 1 : index + (4 if is_large else 2)]
        if not any(_may_follow(heading, each, body) for each in following):
            heading.kind = "table"


def _may_follow(heading: Paragraph, following: Paragraph, body: Body) -> bool:
    if following.kind not in (*PROSE_KINDS, "heading") or (
        following.text[0].islower() and following.distance_below(heading) > 3
    ):
        return False
    if body.is_small(heading.size) and body.is_small(following.size) and following.size < 0.85 * body.size:
        return False
    if heading.size > 1.12 * body.size:
        return following.page == heading.page or len(heading.text) > 8
    return _is_run_in(heading, following) or following.distance_below(heading) < 3.5 * body.leading


def _mark_small_print(paragraphs: list[Paragraph], body: Body) -> None:
    """Marks small print as notes or captions, unless it is a quotation or a whole section is set in it."""
    full_pages = {
        each.page for each in paragraphs if each.kind in PROSE_KINDS and not body.is_small(each.size)
    }
    section_size = 0.0  # of the small type that the present section is set in
    for index, paragraph in enumerate(paragraphs):
        if paragraph.kind not in PROSE_KINDS:
            continue
        above = paragraphs[max(0, index - 1)]
        distance, first = paragraph.distance_below(above), paragraph.lines[0]
        is_panel = above.kind == "table" and _PANEL.match(paragraph.text) and len(paragraph.lines) == 1
        is_near_body = above.kind in PROSE_KINDS and distance < 3.2 and paragraph.size > 0.78 * body.size
        if is_panel or (above.kind == "caption" and _continues_caption(above, paragraph, distance, body)):
            paragraph.kind = "caption"
        elif not body.is_small(paragraph.size):
            section_size = 0.0
            if first.is_marked and (above.kind not in PROSE_KINDS or _is_lowest(paragraphs, index, body)):
                paragraph.kind = "reference"
        elif (
            above.kind == "heading" and not first.is_marked and (distance < 4 or _is_run_in(above, paragraph))
        ):
            section_size = paragraph.size
        elif first.is_marked or _NOTE.match(paragraph.text) or (above.kind == "reference" and distance < 2.5):
            paragraph.kind = "reference"
        elif same_size(paragraph.size, section_size) and not (above.kind == "table" and distance < 2.5):
            continue
        elif is_near_body and not _is_lowest(paragraphs, index, body):
            paragraph.kind = "quote" if paragraph.kind == "paragraph" else "item"
        elif paragraph.page in full_pages or above.kind in ("table", "caption") or len(paragraph.lines) < 3:
            paragraph.kind = "reference"
        else:
            section_size = paragraph.size


def _is_run_in(heading: Paragraph, text: Paragraph) -> bool:
    return text.lines[0].baseline == heading.lines[-1].baseline


def _continues_caption(caption: Paragraph, paragraph: Paragraph, distance: float, body: Body) -> bool:
    if body.is_small(paragraph.size):
        return distance < 3
    is_bare_label = word_count(caption.text) <= 2
    return (
        same_size(caption.size, paragraph.size)
        and distance < (2.2 if is_bare_label else 1.1 * body.leading)
        and (is_bare_label or len(paragraph.lines) < 8)
    )


def _is_lowest(paragraphs: list[Paragraph], index: int, body: Body) -> bool:
    """Whether no running text follows it in its column, as is so of a footnote."""
    return not any(
        each.kind in (*PROSE_KINDS, "heading")
        and not body.is_small(each.size)
        and not each.lines[0].is_marked
        and each.distance_below(paragraphs[index]) < float("inf")
        for each in paragraphs[index + 1 : index + 12]
    )
