"""From a format's paragraphs, each with its kind, to one document."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from dwellmark.errors import DwellmarkError
from dwellmark.text.document import Block, Document, make_document
from dwellmark.wire.page import BlockKind

REFERENCES_HEADING = regex.compile(
    r"(?:[\dIVX]+\.?\s+)?(?:references?(?: and notes| cited)?(?<!reference)|bibliography|works cited"
    r"|literature cited|literatur(?:verzeichnis)?|quellen|einzelnachweise|références|bibliographie"
    r"|referencias|bibliografía|参考文献)\s*(?::|\[\w+\])?",
    regex.IGNORECASE,
)


class Piece(NamedTuple):
    text: str
    kind: BlockKind = "paragraph"


def join_pieces(pieces: Iterable[Piece], *, lang: str = "", title: str = "", url: str = "") -> Document:
    """Without a title, a heading at the very top serves as one. Raises when there is no text."""
    kept = list(_mark_references(piece for piece in pieces if piece.text.strip()))
    if not kept:
        raise DwellmarkError("there is no text in it")
    blocks, start = [], 0
    for text, kind in kept:
        blocks.append(Block(start, start + len(text), kind))
        start += len(text) + 2
    title = title or (kept[0].text if kept[0].kind == "heading" else "")
    return make_document(
        "\n\n".join(text for text, _ in kept), lang=lang, title=title, url=url, blocks=blocks
    )


def _mark_references(pieces: Iterable[Piece]) -> Iterator[Piece]:
    in_references = False
    for text, kind in pieces:
        if kind == "heading":
            in_references = bool(REFERENCES_HEADING.fullmatch(text))
        yield Piece(text, "reference" if in_references and kind != "heading" else kind)
