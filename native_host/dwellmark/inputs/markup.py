"""The paragraphs of an element tree: HTML, or the XML that trafilatura reduces a page to."""

from collections.abc import Iterator

import regex
from lxml import etree, html

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.blocks import Piece
from dwellmark.text.sentences import Span
from dwellmark.text.structure import CELL_SEPARATOR, LOWEST_LEVEL
from dwellmark.wire.page import BlockKind

MAX_MARKUP_CHARS = 20_000_000
MAX_DEPTH = 250  # elements; libxml2 drops what lies deeper than 256
_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "head", "dt"), "heading"),
    **dict.fromkeys(("li", "dd", "item"), "item"),
    **dict.fromkeys(("blockquote", "quote"), "quote"),
    **dict.fromkeys(("figcaption", "caption"), "caption"),
    "pre": "code",
}
_LEVELS = {f"h{level}": level for level in range(1, LOWEST_LEVEL + 1)}
_ROWS = ("tr", "row")
_CELLS = ("td", "th", "cell")
_NOT_IN_DATA = (*_ROWS, "pre", "head", *_LEVELS)  # a cell with one of these lays out the page
_LONGEST_CELL = 600  # characters
_LONGEST_LONE_CELL = 60
_BREAKS = {
    *_KINDS,
    *_ROWS,
    *_CELLS,
    "p",
    "aside",
    "div",
    "section",
    "article",
    "details",
    "summary",
    "hr",
    "body",
}
_SPACES = {"br", "lb"}
_BOLD = {"b", "strong"}
_BOLD_STYLE = regex.compile(r"font-weight: *(?:bold|[6-9]00)")
PROSE_KINDS = ("paragraph", "item", "quote")
_DECLARATION = regex.compile(r"\A\s*<\?xml[^>]*>")


def parse_html(markup: str) -> html.HtmlElement:
    if len(markup) > MAX_MARKUP_CHARS:
        raise DwellmarkError(f"the page is longer than {MAX_MARKUP_CHARS:,} characters", "too_large")
    parser = html.HTMLParser(remove_comments=True, remove_pis=True)
    try:
        tree = html.document_fromstring(_DECLARATION.sub("", markup), parser)
    except etree.ParserError:
        raise DwellmarkError("there is no text in it") from None
    depth = 0
    for event, _ in etree.iterwalk(tree, ("start", "end")):
        depth += 1 if event == "start" else -1
        if depth > MAX_DEPTH:
            raise DwellmarkError(f"its elements are nested more than {MAX_DEPTH} deep", "too_large")
    return tree


def find_pieces(root: etree._Element) -> Iterator[Piece]:
    """In reading order. White space is collapsed, except in code. A definition list's term counts as bold."""
    kinds: list[BlockKind] = ["paragraph"]
    bold = [False]
    parts: list[tuple[str, bool]] = []
    level = section_level = 0
    walk = etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        tag = str(element.tag)
        if tag in _BREAKS or element is root:
            if any(text.strip() for text, _ in parts):
                yield _make_piece(parts, kinds[-1])._replace(level=level if kinds[-1] == "heading" else 0)
            parts.clear()
            if event == "start":
                kinds.append(_KINDS.get(tag, kinds[-1]))
            else:
                kinds.pop()
        if event == "start" and tag == "dt":
            level = min(LOWEST_LEVEL, max(1, section_level) + 1)
        elif event == "start" and _KINDS.get(tag) == "heading":
            level = section_level = _LEVELS.get(element.get("rend", "") if tag == "head" else tag, 0)
        elif event == "start" and tag in _ROWS and (row := _row_text(element)) is not None:
            yield Piece(row, "table")
            walk.skip_subtree()
            bold.append(False)
            continue
        if event == "end":
            bold.pop()
            parts.append((element.tail or "", bold[-1]))
            continue
        is_marked = tag in _BOLD or bool(_BOLD_STYLE.search(element.get("style", "")))
        bold.append(bold[-1] or tag == "dt" or (is_marked and kinds[-1] in PROSE_KINDS))
        if tag not in ("script", "style"):
            parts.append((("\n" if tag in _SPACES else "") + (element.text or ""), bold[-1]))


def _row_text(row: etree._Element) -> str | None:
    """None for a row that only lays out the page, whose cells hold ordinary blocks."""
    if next(row.iterdescendants(*_NOT_IN_DATA), None) is not None:
        return None
    cells = [" ".join(piece.text for piece in find_pieces(cell)) for cell in row.iterchildren(*_CELLS)]
    lengths = [len(cell) for cell in cells if cell]
    if not lengths or max(lengths) > (_LONGEST_CELL if len(lengths) > 1 else _LONGEST_LONE_CELL):
        return None
    return " ".join(CELL_SEPARATOR.join(cells).split())


def _make_piece(parts: list[tuple[str, bool]], kind: BlockKind) -> Piece:
    """Each part is a text and whether it is bold."""
    whole = "".join(text for text, _ in parts)
    if kind == "code":
        return Piece(whole.strip("\n").rstrip(), kind)
    strong: list[Span] = []
    length, has_gap, was_bold = 0, False, False
    for text, is_bold in parts:
        if words := " ".join(text.split()):
            start = length + (length > 0 and (has_gap or text[0].isspace()))
            length = start + len(words)
            if is_bold:
                strong.append((strong.pop()[0] if was_bold else start, length))
            was_bold = is_bold
        has_gap = text[-1].isspace() if text else has_gap
    return Piece(" ".join(whole.split()), kind, tuple(strong))
