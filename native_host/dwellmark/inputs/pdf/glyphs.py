"""The characters that a PDF prints, with their places and type. PDFium is called only by way of here."""

import ctypes
import math
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np
import pypdfium2
import regex
from pypdfium2 import raw

from dwellmark.arrays import Floats, Ints
from dwellmark.errors import DwellmarkError
from dwellmark.inputs.pdf.clipping import Windows, by_address
from dwellmark.inputs.pdf.doubles import is_copy
from dwellmark.inputs.pdf.leftward import Drawing, has_leftward, in_order_of_place
from dwellmark.inputs.pdf.spelled_out import spelled_out
from dwellmark.wire.limits import MAX_TEXT_CHARS

MAX_PAGES = 2000
BOLD, ITALIC, MONO = 1, 2, 4  # the bits of a style
_STYLE_NAMES = {
    BOLD: regex.compile(
        r"(?i:bold|black|heavy|demi|-medi(?!um)|cmbx|sfbx|cmb10|cmssbx|-bd)|[.-]BI?\b|T[BZ]I?$"
    ),
    ITALIC: regex.compile(r"(?i:ital|obli|cmti|sfti|cmsl)|[.-]B?I\b|It\b|TI$"),
    MONO: regex.compile(
        r"(?i)mono(?!type)|courier|consol|menlo|monaco|nimbusmon|typewriter"
        r"|code(?!d)|(?:cm|sf|tx|x)tt"
    ),
}
_ITALIC_FLAG = 1 << 6
_MOST_OBJECTS_OF_SCAN = 20  # objects searched for a scan's picture; a drawing may have millions
_MOST_BOOKMARKS = 5000
_UPRIGHT = 0.1  # in quarter turns: how far text may slope and still count as level
SLANTED = 4  # stands for the quarter turns of text that is not level with any edge of the page

_unicode_at = by_address(raw.FPDFText_GetUnicode, ctypes.c_uint, ctypes.c_int)
_object_at = by_address(raw.FPDFText_GetTextObject, ctypes.c_size_t, ctypes.c_int)
_is_unmapped_at = by_address(raw.FPDFText_HasUnicodeMapError, ctypes.c_int, ctypes.c_int)
_size_at = by_address(raw.FPDFText_GetFontSize, ctypes.c_double, ctypes.c_int)
_fill_box = by_address(raw.FPDFText_GetLooseCharBox, ctypes.c_int, ctypes.c_int, ctypes.c_void_p)
_fill_matrix = by_address(raw.FPDFText_GetMatrix, ctypes.c_int, ctypes.c_int, ctypes.c_void_p)
_fill_origin = by_address(
    raw.FPDFText_GetCharOrigin, ctypes.c_int, ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p
)
_font_of = by_address(raw.FPDFTextObj_GetFont, ctypes.c_size_t)
_mode_of = by_address(raw.FPDFTextObj_GetTextRenderMode, ctypes.c_int)


class Glyphs(NamedTuple):
    """One page's visible characters in the order drawn, each once, without spaces.

    Lengths are points. Each character's are measured on the page turned so that it stands upright.
    """

    codes: Ints
    is_spaced: Ints  # whether a space stands before it
    left: Floats
    right: Floats
    baseline: Floats
    size: Floats
    style: Ints
    font: Ints  # the same number for the same name
    turns: Ints  # quarter turns anticlockwise, or SLANTED
    unmapped: float  # the share of characters that their fonts map to no Unicode

    def at(self, indexes: Ints) -> "Glyphs":
        return Glyphs._make(each[indexes] if isinstance(each, np.ndarray) else each for each in self)


class Bookmark(NamedTuple):
    title: str
    page: int  # from 0
    depth: int  # from 0


class OpenFile:
    """Make one with `open_file`."""

    def __init__(self, pdf: pypdfium2.PdfDocument) -> None:
        self._pdf = pdf
        self._length = 0
        with _explaining_errors():
            self.page_count: int = len(pdf)
            try:
                self.title: str = " ".join(pdf.get_metadata_value("Title").split())
            except UnicodeError:
                self.title = ""
        if self.page_count > MAX_PAGES:
            raise DwellmarkError(f"the PDF has more than {MAX_PAGES:,} pages; split it", "too_large")

    def glyphs(self, number: int) -> Glyphs:
        with _explaining_errors():
            page = self._pdf[number]
            text_page = page.get_textpage()
            count = text_page.count_chars()
            self._length += count
            if self._length > MAX_TEXT_CHARS:
                raise DwellmarkError(
                    f"the PDF has more than {MAX_TEXT_CHARS:,} characters; split it", "too_large"
                )
            glyphs = _read_glyphs(text_page, count, Windows(page))
            page.close()
            return glyphs

    def bookmarks(self) -> list[Bookmark]:
        """The file's own outline. A damaged one is no reason to refuse the text."""
        with suppress(pypdfium2.PdfiumError, UnicodeError):
            return [
                Bookmark(" ".join(entry.get_title().split()), page, entry.level)
                for entry in islice(self._pdf.get_toc(), _MOST_BOOKMARKS)
                if (place := entry.get_dest()) and (page := place.get_index()) is not None
            ]
        return []

    def has_picture(self, number: int) -> bool:
        with _explaining_errors(), closing(self._pdf[number]) as page:
            drawn = islice(page.get_objects(), _MOST_OBJECTS_OF_SCAN)
            return any(each.type == raw.FPDF_PAGEOBJ_IMAGE for each in drawn)


@contextmanager
def open_file(data: bytes, password: str) -> Iterator[OpenFile]:
    with _explaining_errors(password):
        pdf = pypdfium2.PdfDocument(data, password=password or None)
    try:
        yield OpenFile(pdf)
    finally:
        pdf.close()


@contextmanager
def _explaining_errors(password: str = "") -> Iterator[None]:
    try:
        yield
    except (pypdfium2.PdfiumError, UnicodeError) as error:
        if getattr(error, "err_code", None) == raw.FPDF_ERR_PASSWORD:
            cause = "the password is wrong" if password else "the PDF is locked and needs a password"
            raise DwellmarkError(cause) from None
        raise DwellmarkError("this is not a PDF, or it is empty or damaged") from None


def _read_glyphs(page: pypdfium2.PdfTextPage, count: int, windows: Windows) -> Glyphs:
    handle = ctypes.cast(page.raw, ctypes.c_void_p).value
    # Read one character at a time: PDFium's whole-page text does not line up with its character indexes.
    codes = np.fromiter(map(_unicode_at, repeat(handle), range(count)), np.int64, count)
    is_space = np.isin(codes, (9, 10, 13, 32, 0xA0, 0x202F, 0x3000)) | ((codes >= 0x2000) & (codes <= 0x200A))
    inked = np.flatnonzero(~is_space)
    boxes = _filled(_fill_box, handle, inked.tolist(), 4)
    objects = np.fromiter(map(_object_at, repeat(handle), inked.tolist()), np.int64, len(inked))
    is_shown = windows.show(boxes, objects)
    if len(doubted := np.flatnonzero(~is_shown)):  # a font may state a height far beyond its ink
        ink = np.array([page.get_charbox(index) for index in inked[doubted].tolist()])
        is_shown[doubted] = windows.show(np.nan_to_num(ink).clip(-1e6, 1e6), objects[doubted])
    # PDFium also ends a line at each superscript or subscript, so its line ends do not count as spaces.
    is_spaced = (is_space & (codes != 10) & (codes != 13))[inked - 1] | np.roll(~is_shown, 1)
    inked, is_spaced, objects = inked[is_shown], is_spaced[is_shown], objects[is_shown]
    left, top, right, bottom = boxes[is_shown].T

    # Size, font and baseline are the same throughout a text object, so only its first character is asked.
    is_first = objects != np.roll(objects, 1)
    is_first[:1] = True
    firsts, run = inked[is_first].tolist(), np.cumsum(is_first) - 1
    a, b, c, d = _filled(_fill_matrix, handle, firsts, 6).T[:4]
    stated = np.fromiter(map(_size_at, repeat(handle), firsts), float, len(firsts))
    size = np.abs(stated * (a * d - b * c)) / np.maximum(np.hypot(a, b), 1e-9)
    angle = np.arctan2(b * np.sign(stated), a * np.sign(stated)) / (math.pi / 2)
    modes = np.fromiter(map(_mode_of, objects[is_first].tolist()), int, len(firsts))
    is_painted = modes != raw.FPDF_TEXTRENDERMODE_INVISIBLE
    angle += 2 * (~is_painted & (a * d < b * c))  # OCR mirrors the words that run from right to left
    turns = np.where(np.abs(angle - np.round(angle)) < _UPRIGHT, np.round(angle) % 4, SLANTED).astype(int)
    fonts = list(map(_font_of, objects[is_first].tolist()))
    faces = {font: _face(page, index) for font, index in dict(zip(fonts, firsts, strict=True)).items()}
    style, font = np.array([faces[font] for font in fonts], np.int64).reshape(-1, 2)[run].T
    x, y = _origins(handle, firsts).T
    baseline = np.choose(turns % 4, (y, -x, -y, x))[run]
    turns, size = turns[run], np.nan_to_num(size).clip(1e-4, 1000)[run]
    if _runs_downwards(codes[inked], left, top, size):
        baseline = np.where(turns == 0, (left + right) / 2 - 0.3 * size, baseline)
        turns = np.where(turns == 0, 3, turns)
    left, right = np.choose(turns % 4, ((left, right), (bottom, top), (-right, -left), (-top, -bottom)))
    sample = inked[::16].tolist()
    glyphs = Glyphs(
        codes=codes[inked].clip(0, 0x10FFFF),
        is_spaced=is_spaced.astype(int),
        left=left,
        right=right,
        baseline=baseline,
        size=_true_sizes(size, right - left, np.array(fonts, np.uint64)[run]),
        style=style,
        font=font,
        turns=turns,
        unmapped=sum(map(_is_unmapped_at, repeat(handle), sample)) / max(1, len(sample)),
    )
    kept = np.flatnonzero(~is_copy(glyphs, objects, is_painted[run]))
    glyphs = glyphs.at(kept)
    if not has_leftward(glyphs.codes):
        return glyphs
    texts, blanks = spelled_out(windows.to_page)
    spaces = [
        index for index in np.flatnonzero(is_space).tolist() if len(blanks) and _object_at(handle, index)
    ]
    origins = _origins(handle, inked[kept].tolist())
    return in_order_of_place(
        glyphs, Drawing(objects[kept], origins, texts, np.vstack((blanks, _origins(handle, spaces))))
    )


def _origins(handle: int | None, indexes: list[int]) -> Floats:
    origins = np.zeros((len(indexes), 2))
    for address, index in zip(_row_addresses(origins), indexes, strict=True):
        _fill_origin(handle, index, address, address + 8)
    return np.nan_to_num(origins).clip(-1e6, 1e6)


def _runs_downwards(codes: Ints, left: Floats, top: Floats, size: Floats) -> bool:
    """Whether most of the page is Chinese or Japanese set in vertical lines."""
    is_below = (np.abs(np.diff(left)) < 0.5 * size[1:]) & (np.diff(top) < -0.5 * size[1:])
    return bool((is_below & (codes[1:] >= 0x3000)).sum() > len(codes) / 2)


def _true_sizes(sizes: Floats, widths: Floats, fonts: Ints) -> Floats:
    """Corrects the absurd sizes that bitmap fonts may state, to twice the mean width of a character."""
    for font in np.unique(fonts[widths > 3 * sizes]):
        has_font = fonts == font
        if np.median(widths[has_font] / sizes[has_font]) > 3:
            sizes[has_font] = np.round(2 * widths[has_font].mean())
    return np.maximum(sizes, 1)


def _row_addresses(table: Floats) -> range:
    return range(table.ctypes.data, table.ctypes.data + table.nbytes, table.itemsize * table.shape[1])


def _filled(fill: Callable[..., int], handle: int | None, indexes: list[int], width: int) -> Floats:
    """PDFium writes a struct of `width` floats for each character straight into a row of the result."""
    table = np.zeros((len(indexes), width), np.float32)
    sum(map(fill, repeat(handle), indexes, _row_addresses(table)))
    return np.nan_to_num(table).clip(-1e6, 1e6).astype(float)


def _face(page: pypdfium2.PdfTextPage, index: int) -> tuple[int, int]:
    """The style and the number of a character's font."""
    buffer, flags = ctypes.create_string_buffer(256), ctypes.c_int()
    raw.FPDFText_GetFontInfo(page.raw, index, buffer, len(buffer), flags)
    name = buffer.value.decode("latin-1")
    name = regex.sub(r"^[A-Z]{6}\+|\+\w+$", "", name)  # the tags of a subset
    named = sum(bit for bit, pattern in _STYLE_NAMES.items() if pattern.search(name))
    return named | (ITALIC if flags.value & _ITALIC_FLAG else 0), zlib.crc32(name.encode())
