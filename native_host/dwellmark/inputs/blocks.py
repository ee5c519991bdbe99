"""From a format's paragraphs, each with its kind, to one document."""

from collections.abc import Iterable
from typing import NamedTuple

from dwellmark.errors import DwellmarkError
from dwellmark.text.document import Block, Document, make_document
from dwellmark.text.sentences import Span
from dwellmark.wire.page import BlockKind


class Piece(NamedTuple):
    text: str
    kind: BlockKind = "paragraph"
    strong: tuple[Span, ...] = ()  # what is in bold, as offsets into this text
    level: int = 0  # a heading's


def join_pieces(pieces: Iterable[Piece], *, lang: str = "", title: str = "", url: str = "") -> Document:
    """Without a title, a heading at the very top serves as one. Raises when there is no text."""
    kept = [piece for piece in pieces if piece.text.strip()]
    if not kept:
        raise DwellmarkError("there is no text in it")
    blocks, start = [], 0
    strong: list[Span] = []
    for text, kind, bold, level in kept:
        blocks.append(Block(start, start + len(text), kind, level))
        strong += [(start + first, start + end) for first, end in bold]
        start += len(text) + 2
    if sum(end - first for first, end in strong) > start / 2:
        strong = []  # where most is bold, none of it stands out
    title = title or (kept[0].text if kept[0].kind == "heading" else "")
    text = "\n\n".join(piece.text for piece in kept)
    return make_document(text, lang=lang, title=title, url=url, blocks=blocks, strong=strong)
