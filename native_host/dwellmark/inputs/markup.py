"""The paragraphs of an element tree: HTML, or the XML that trafilatura reduces a page to."""

from collections.abc import Iterator

import regex
from lxml import etree, html

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.blocks import Piece
from dwellmark.wire.page import BlockKind

MAX_MARKUP_CHARS = 20_000_000
MAX_DEPTH = 250  # elements; libxml2 drops what lies deeper than 256
_KINDS: dict[str, BlockKind] = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "head"), "heading"),
    **dict.fromkeys(("li", "dt", "dd", "item"), "item"),
    **dict.fromkeys(("blockquote", "quote"), "quote"),
    **dict.fromkeys(("figcaption", "caption"), "caption"),
    **dict.fromkeys(("tr", "row"), "table"),
    "pre": "code",
}
_BREAKS = {*_KINDS, "p", "div", "section", "article", "details", "summary", "hr", "body"}
_SPACES = {"br", "lb", "td", "th", "cell"}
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
    """In reading order. White space is collapsed, except in code."""
    kinds: list[BlockKind] = ["paragraph"]
    parts: list[str] = []
    for event, element in etree.iterwalk(root, ("start", "end")):
        tag = str(element.tag)
        if tag in _BREAKS or element is root:
            text = "".join(parts)
            parts.clear()
            if text.strip():
                yield Piece(
                    text.strip("\n").rstrip() if kinds[-1] == "code" else " ".join(text.split()), kinds[-1]
                )
            if event == "start":
                kinds.append(_KINDS.get(tag, kinds[-1]))
            else:
                kinds.pop()
        if event == "end":
            parts.append(element.tail or "")
        elif tag not in ("script", "style"):
            parts += ["\n" if tag in _SPACES else "", element.text or ""]
