"""Rich Text Format: the paragraphs that striprtf finds, with their headings, lists and tables."""

from collections.abc import Iterator

import regex
from striprtf.striprtf import rtf_to_text

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.blocks import Piece, join_pieces
from dwellmark.inputs.plain import with_headings
from dwellmark.text.document import Document
from dwellmark.text.structure import CELL_SEPARATOR, LOWEST_LEVEL

MAX_RTF_BYTES = 20_000_000
_TOKEN = regex.compile(
    rb"\\bin(\d{1,10}) ?|\\(?:line|field|pict)(?![a-z])|\\\\|[\x80-\xff]"
    rb"|\\(intbl|cell|row|outlinelevel[0-8])(?![a-z\d]) ?|(\{(?:\\\*)?\\(?:listtext|pntext)(?![a-z]))"
)
# striprtf gives only text, so the structure passes through it as Unicode noncharacters.
_IN_TABLE, _CELL_END, _ROW_END, _ITEM = "\ufdd0\ufdd1\ufdd2\ufdd3"
_OUTLINE_LEVELS = [chr(0xFDE0 + depth) for depth in range(9)]
_MARKS = {b"intbl": _IN_TABLE, b"cell": _CELL_END, b"row": _ROW_END} | {
    b"outlinelevel%d" % depth: mark for depth, mark in enumerate(_OUTLINE_LEVELS)
}
_UNPRINTED = regex.compile("[\0\xad\ufdd0-\ufdef]")
_BULLET = regex.compile(r"[•◦▪‣●] ")
# Other spellings for what striprtf misreads.
_RESPELLED = {
    rb"\line": rb"\tab",  # it would end the paragraph
    rb"\field": rb"\plain",  # it would add a link's address, and lose the text between two links
    rb"\pict": rb"\*\image",  # it could lose the text after a picture
    rb"\\": rb"\\",  # a backslash in the text, which starts no control word
}


def read_rtf(data: bytes) -> Document:
    if len(data) > MAX_RTF_BYTES:
        limit = MAX_RTF_BYTES // 10**6
        raise DwellmarkError(f"RTF larger than {limit} MB; save it without its pictures", "too_large")
    if not data.rstrip(b"\0\x1a \t\r\n").endswith(b"}"):
        raise DwellmarkError("the RTF is cut short; save it again")
    try:
        text: str = rtf_to_text(_respell(data[data.index(b"{") :]), errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, LookupError, OverflowError):
        raise DwellmarkError("the RTF is damaged, or in an unknown code page; save it as text") from None
    # RTF writes a character beyond U+FFFF as two UTF-16 surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return with_headings(join_pieces(_pieces(text)))


def _pieces(marked: str) -> Iterator[Piece]:
    *with_rows, rest = marked.split(_ROW_END)
    for part in with_rows:
        # A cell may hold several paragraphs.
        opening = min(
            (part.index(mark) for mark in (_IN_TABLE, _CELL_END) if mark in part), default=len(part)
        )
        start = part.rfind("\n", 0, opening) + 1
        yield from map(_paragraph, part[:start].splitlines())
        cells = part[start:].split(_CELL_END)
        if sum(bool(_plain(cell)) for cell in cells) > 1:
            yield Piece(_plain(CELL_SEPARATOR.join(cells if _plain(cells[-1]) else cells[:-1])), "table")
        else:  # a box around ordinary text
            yield from map(_paragraph, part[start:].splitlines())
    yield from map(_paragraph, rest.splitlines())


def _paragraph(marked: str) -> Piece:
    text = _plain(marked)
    for depth, mark in enumerate(_OUTLINE_LEVELS):
        if mark in marked:
            return Piece(text, "heading", level=min(LOWEST_LEVEL, depth + 1))
    if bullet := _BULLET.match(text):
        return Piece(text[bullet.end() :], "item")
    return Piece(text, "item" if _ITEM in marked else "paragraph")


def _plain(marked: str) -> str:
    return " ".join(_UNPRINTED.sub("", marked.replace(_CELL_END, " ")).split())


def _respell(data: bytes) -> str:
    """Without binary data. Bytes past ASCII become escapes, so that the file's code page applies to them."""
    parts, position = [], 0
    while token := _TOKEN.search(data, position):
        if token[2]:
            spelling = _MARKS[token[2]]
        elif token[3]:
            spelling = _ITEM + r"{\*\listtext"  # which leaves out the bullet or number
        else:
            spelling = "" if token[1] else _RESPELLED.get(token[0], rb"\'%02x" % token[0][0]).decode()
        parts += [data[position : token.start()].decode("ascii"), spelling]
        position = token.end() + int(token[1] or 0)
    return "".join([*parts, data[position:].decode("ascii")])
