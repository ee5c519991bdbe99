"""From a format's paragraphs, each with its kind, to one document."""

from collections.abc import Iterable
from typing import NamedTuple

from dwellmark.errors import DwellmarkError
from dwellmark.text.document import Block, Document, make_document
from dwellmark.wire.page import BlockKind


class Piece(NamedTuple):
    text: str
    kind: BlockKind = "paragraph"


def join_pieces(pieces: Iterable[Piece], *, lang: str = "", title: str = "", url: str = "") -> Document:
    """Without a title, a heading at the very top serves as one. Raises when there is no text."""
    kept = [piece for piece in pieces if piece.text.strip()]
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
