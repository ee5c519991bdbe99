"""Rich Text Format: the paragraphs that striprtf finds. Their shape tells headings, lists and tables."""

from codecs import BOM_UTF8

import regex
from striprtf.striprtf import rtf_to_text

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.blocks import Piece, join_pieces
from dwellmark.inputs.plain import with_headings
from dwellmark.text.document import Document
from dwellmark.text.structure import CELL_SEPARATOR

MAX_RTF_BYTES = 20_000_000
_CELL_END = "\ufdd0"  # a Unicode noncharacter, which no text holds
# Control words that Word, WordPad and TextEdit write, in spellings that striprtf reads as they are meant.
_SPELLINGS = {
    "line": r"\tab",  # else a line break ends the paragraph
    "field": r"\plain",  # else a link's address joins the text
    "pict": r"\*\image",  # else the text after a picture may be lost
    "pntext": r"\listtext",  # else a list loses its bullets
    "cell": _CELL_END,  # else it cannot be told from a bar in the text
}
_CONTROL = regex.compile(
    r"\\\\(*SKIP)(*FAIL)|\\bin(\d{1,10}) ?|\\(\L<words>)(?![a-z])", words=list(_SPELLINGS)
)
_LIST_MARK = regex.compile(r"\s*(?:[^\w\s]|o|\w{1,3}[.)])\t")  # a bullet or a number, and a tab
_UNPRINTED = regex.compile("[\0\xad]")  # the second is a soft hyphen


def read_rtf(data: bytes) -> Document:
    if len(data) > MAX_RTF_BYTES:
        limit = MAX_RTF_BYTES // 10**6
        raise DwellmarkError(f"RTF larger than {limit} MB; save it without its pictures", "too_large")
    source = _respelled(data.removeprefix(BOM_UTF8).decode("cp1252", "replace"))
    try:
        text: str = rtf_to_text(source, errors="replace")  # type: ignore[no-untyped-call]
    except (ValueError, TypeError, LookupError, OverflowError):
        raise DwellmarkError("the RTF is damaged, or in an unknown code page; save it as text") from None
    # RTF writes a character beyond U+FFFF as two UTF-16 surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return with_headings(join_pieces(map(_piece, _UNPRINTED.sub("", text).splitlines())))


def _respelled(source: str) -> str:
    """Also without the binary data of pictures, whose bytes could pass for RTF."""
    parts, position = [], 0
    while control := _CONTROL.search(source, position):
        parts += [source[position : control.start()], _SPELLINGS.get(control[2], "")]
        position = control.end() + int(control[1] or 0)
    return "".join(parts) + source[position:]


def _piece(line: str) -> Piece:
    cells = line.rstrip().removesuffix(_CELL_END).split(_CELL_END)
    if sum(bool(cell.strip()) for cell in cells) > 1:
        return Piece(" ".join(CELL_SEPARATOR.join(cells).split()), "table")
    line = "".join(cells)  # a lone cell is a box around ordinary text
    if mark := _LIST_MARK.match(line):
        return Piece(" ".join(line[mark.end() :].split()), "item")
    return Piece(" ".join(line.split()))
