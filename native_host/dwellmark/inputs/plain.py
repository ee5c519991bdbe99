"""Plain text, in which only their shape tells headings, lists, tables and code from paragraphs."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import regex

from dwellmark.concurrency import paced
from dwellmark.text.document import Block, Document, check_length, find_paragraphs, make_document
from dwellmark.text.structure import CELL_SEPARATOR, LOWEST_LEVEL, numbered_depth

# One short line that opens like a title (not with a bullet, a quotation mark or a small letter) and has no
# closing punctuation.
_HEADING = regex.compile(r"[\p{Lu}\p{Lo}\d][^\n]{0,78}[\p{L}\p{M}\d)+#]")
_FINISHED = regex.compile(r"(?r)[\p{Sentence_Terminal}:][\"'”’»)\]]*$")
_MOST_HEADING_WORDS = 12
_SHORTEST_PARAGRAPH = 60  # characters
_UNDERLINED = regex.compile(
    r"(?:[=~*-]{3,}+[ \t]*+\n\s*+)?(\S[^\n]{0,99})(?<!\s)[ \t]*+\n *+([=~*^-])\2{2,}+(?:\s*\n\s*+|$)"
)
_ITEM_MARK = regex.compile(r"(?:\G|\n[ \t]*+)(?:[•◦▪‣●*+-]|(?P<number>\d{1,2})[.)])[ \t]++(?=\S)")
_ROW = regex.compile(r"(?m)^[ \t|]*+([^\n]*[^\s|])")
_RULE = regex.compile(r"[\s|:+=-]+")
_UNINDENTED = regex.compile(r"(?m)^(?! {4}|\t)")
_CODE_SIGN = regex.compile(r"(?m)[{}=]|\w\(|\);|^\s*[$>#] |\s--?[a-z]")


def read_plain_text(text: str, url: str = "") -> Document:
    """A heading at the very top is the title."""
    check_length(text)
    underlines: list[str] = []
    blocks: list[Block] = []
    for paragraph in paced(find_paragraphs(text)):
        for block in _split(text, paragraph, underlines):
            if blocks and blocks[-1].kind == block.kind == "code":
                block = block._replace(start=blocks.pop().start)
            blocks.append(block)
    return with_headings(make_document(text, url=url, blocks=blocks))


def with_headings(document: Document) -> Document:
    """Finds the headings that nothing marks, and gives a level to each that has none."""
    blocks = list(document.blocks)
    texts = [document.text[start:end] for start, end, *_ in blocks]
    for index in paced(reversed(range(len(blocks) - 1))):
        line, below = texts[index], texts[index + 1]
        if blocks[index].kind != "paragraph" or not _HEADING.fullmatch(line):
            continue
        is_above_prose = len(below) >= max(_SHORTEST_PARAGRAPH, len(line)) and _FINISHED.search(below)
        is_above_heading = blocks[index + 1].kind == "heading" and (
            index == 0 or 0 < numbered_depth(line) < numbered_depth(below)
        )
        is_above_more = is_above_prose or is_above_heading or blocks[index + 1].kind in ("item", "table")
        # After a colon or another unfinished line, it is one of a list or part of a signature.
        above = texts[index - 1] if index else ""
        is_open = index > 1 and blocks[index - 1].kind == "paragraph" and not _FINISHED.search(above)
        is_in_list = above.endswith(":") or (is_open and not 0 < numbered_depth(above) < numbered_depth(line))
        if len(line.split()) <= _MOST_HEADING_WORDS and is_above_more and not is_in_list:
            blocks[index] = blocks[index]._replace(kind="heading")
    for index, block in enumerate(blocks):
        if block.kind == "heading" and not block.level:
            level = 1 + (numbered_depth(texts[index]) or min(index, 1))
            blocks[index] = block._replace(level=min(level, LOWEST_LEVEL))
    return replace(document, blocks=blocks, title=texts[0] if blocks[0].kind == "heading" else "")


def _split(text: str, paragraph: Block, underlines: list[str]) -> Iterator[Block]:
    """The blocks between two blank lines. `underlines` collects their signs, the highest level's first."""
    start, end = paragraph[:2]
    if heading := _UNDERLINED.match(text, start, end):
        if heading[2] not in underlines:
            underlines.append(heading[2])
        if CELL_SEPARATOR not in heading[1]:
            yield Block(*heading.span(1), "heading", 1 + underlines.index(heading[2]))
            start = heading.end()
    own = text[start:end]
    if not own:
        return
    if "\n" in own and all(CELL_SEPARATOR in line or _RULE.fullmatch(line) for line in own.split("\n")):
        rows = (row for row in _ROW.finditer(own) if not _RULE.fullmatch(row[1]))
        yield from (Block(start + row.start(1), start + row.end(1), "table") for row in rows)
    elif marks := _item_marks(own):
        if lead_in := own[: marks[0].start()].rstrip():
            yield Block(start, start + len(lead_in))
        for mark, stop in zip(marks, [*(mark.start() for mark in marks[1:]), len(own)], strict=True):
            yield Block(start + mark.end(), start + mark.end() + len(own[mark.end() : stop].rstrip()), "item")
    elif _is_code(text[(line_start := text.rfind("\n", 0, start) + 1) : end]):
        yield Block(line_start, end, "code")
    else:
        yield Block(start, end)


def _item_marks(paragraph: str) -> list[regex.Match[str]]:
    """None where a wrapped line merely begins with a dash or a number, or a heading with its number."""
    marks = list(_ITEM_MARK.finditer(paragraph))
    if not marks:
        return []
    first = marks[0]
    if first.start():
        numbers = [int(mark["number"]) for mark in marks if mark["number"]]
        is_counting = all(after in (before + 1, 1) for before, after in pairwise(numbers))
        return (
            marks if paragraph[: first.start()].rstrip().endswith(":") or (marks[1:] and is_counting) else []
        )
    return [] if first["number"] and _HEADING.fullmatch(paragraph) else marks


def _is_code(lines: str) -> bool:
    """Indented, and with the signs of code: quotations are indented too."""
    is_sentence = _FINISHED.search(lines) and not lines.endswith(":")
    return not is_sentence and not _UNINDENTED.search(lines) and bool(_CODE_SIGN.search(lines))
