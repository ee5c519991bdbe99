"""Infers structure that markup omits: which blocks are references, and which continue around a formula."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from dwellmark.concurrency import paced
from dwellmark.text.formulas import PLACEHOLDER, mask_formulas
from dwellmark.wire.limits import MAX_HEADING_LEVEL
from dwellmark.wire.page import BlockKind

PROSE_KINDS = ("paragraph", "item", "quote")

_HEADING = r"(?i)(?:[\dIVX]+\.?\s+)?(?:{})\s*(?:[:：]|\[\w+\])?"
REFERENCES_HEADING = regex.compile(
    _HEADING.format(
        r"references(?: and notes| cited)?|notes and references|reference list|bibliography|(?:foot|end)notes"
        r"|(?:works|literature) cited|further reading|external links|(?:literatur|quellen)verzeichnis"
        r"|einzelnachweise|fußnoten|weblinks|(?:notes et )?références|bibliographie|liens externes"
        r"|referencias|bibliografía|enlaces externos|[参參]考(?:文[献獻]|[资資]料)|脚注|出典"
    )
)
# These may head references, or an ordinary section of the article.
_DOUBTFUL_HEADING = regex.compile(_HEADING.format("notes|sources|citations|literatur|quellen|notas|fuentes"))
_DATED = regex.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)|https?://")
_NAME = r"\p{Lu}[\p{L}'’-]+"
_CITATION = regex.compile(
    rf"^\W{{0,3}}(?:\d{{1,3}}[.)\]]? )?(?:{_NAME}, \p{{Lu}}\.|{_NAME} \p{{Lu}}{{1,3}}[,.] "
    rf"|(?:\p{{Lu}}\.[ -]?)+{_NAME}(?:[,.]| and | et al)|{_NAME}, {_NAME}(?: \p{{Lu}}\.)?(?:;|\.? \(\d{{4}}))"
    r"|^\[\d{1,3}\] |^[↑^] |\b(?:doi:|doi\.org/|arXiv:|ISBN )"
    r"|\d ?\(\d+\)[:,] ?\d|\d[:,] ?(?:pp\. )?\d+[-–]\d+\.|\[[JMD]\]\."
)
_MARKDOWN_FOOTNOTE = regex.compile(r"\[\^[^\]\s]+\]:")
_LONGEST_CITATION = 700  # characters
_DISPLAYED = regex.compile(rf"(?:{PLACEHOLDER}[\s,.;]*+(?:\(\w{{1,3}}(?:\.\d+)?\)\s*+)?)++")
_FINISHED = regex.compile(r"(?r)[.!?。！？][\"'”’)\]]*(?: \(\d+\))?\s*$")
_RUNS_ON = regex.compile(r"[\p{Ll},;，、]|其中|式中|となる|である")
_SECTION_NUMBER = regex.compile(r"(?:\d{1,2}|[A-H](?=\.\d)|[IVX]{1,4}(?=\.))((?:\.\d{1,2})*)\.?\s")
LOWEST_LEVEL = MAX_HEADING_LEVEL
CELL_SEPARATOR = " | "  # within a table's row


class Block(NamedTuple):
    start: int
    end: int
    kind: BlockKind = "paragraph"
    level: int = 0  # a heading's, from 1 to 6; 0 if it is not known


def numbered_depth(heading: str) -> int:
    """1 for "2 Methods", 2 for "2.1 Flour", and 0 without a number."""
    return 1 + number[1].count(".") if (number := _SECTION_NUMBER.match(heading)) else 0


def refine_blocks(text: str, blocks: Sequence[Block]) -> list[Block]:
    return _join_around_formulas(text, _mark_references(text, blocks))


def _mark_references(text: str, blocks: Sequence[Block]) -> list[Block]:
    openings = [text[start : min(end, start + _LONGEST_CITATION + 1)] for start, end, *_ in blocks]
    dated = [
        len(opening) <= _LONGEST_CITATION and bool(_DATED.search(opening)) for opening in paced(openings)
    ]
    cites = [
        is_dated and bool(_CITATION.search(o)) for is_dated, o in paced(zip(dated, openings, strict=True))
    ]
    marked = []
    under_heading = in_list = False
    for index, (block, opening) in paced(enumerate(zip(blocks, openings, strict=True))):
        is_title = bool(REFERENCES_HEADING.fullmatch(opening))
        if block.kind == "heading":
            under_heading, in_list = is_title, bool(_DOUBTFUL_HEADING.fullmatch(opening))
        elif is_title and block.kind == "paragraph":  # a line in bold, or in plain text
            block, in_list = block._replace(kind="heading"), True
        else:
            # One block alone may only resemble a citation.
            among_citations = cites[index] and sum(cites[max(0, index - 1) : index + 2]) > 1
            in_list = in_list and dated[index]
            is_listed = block.kind in PROSE_KINDS and (in_list or among_citations)
            if under_heading or is_listed or _MARKDOWN_FOOTNOTE.match(opening):
                block = block._replace(kind="reference")
        marked.append(block)
    return marked


def _join_around_formulas(text: str, blocks: Sequence[Block]) -> list[Block]:
    """A displayed formula joins the sentence that leads up to it, and so does the "where ..." after it."""
    joined: list[Block] = []
    is_open = ends_in_formula = False
    for block in paced(blocks):
        plain = mask_formulas(text[block.start : block.end])
        is_formula = block.kind in (*PROSE_KINDS, "table") and bool(_DISPLAYED.fullmatch(plain))
        if is_open and (
            is_formula or (ends_in_formula and block.kind in PROSE_KINDS and _RUNS_ON.match(plain))
        ):
            joined[-1] = joined[-1]._replace(end=block.end)
        else:
            joined.append(block._replace(kind=_kind_alone(text, block)) if is_formula else block)
        is_open = joined[-1].kind in PROSE_KINDS and not _FINISHED.search(plain[-20:])
        ends_in_formula = is_formula or PLACEHOLDER in plain[-2:]
    return joined


def _kind_alone(text: str, formula: Block) -> BlockKind:
    """The kind of a formula that stands alone: "code" for TeX, or else "caption", which is never picked."""
    return "caption" if _DISPLAYED.fullmatch(text, formula.start, formula.end) else "code"
