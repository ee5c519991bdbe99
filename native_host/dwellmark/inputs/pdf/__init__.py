"""A text PDF as a document, with the place of every word on its pages.

Importing this loads PDFium. The host and the command line leave that to `inputs.pdf_process`.
"""

from collections.abc import Callable

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.pdf.assembly import assemble
from dwellmark.inputs.pdf.body import measure_body
from dwellmark.inputs.pdf.displays import settle_displays
from dwellmark.inputs.pdf.front import mark_front_matter
from dwellmark.inputs.pdf.furniture import without_furniture
from dwellmark.inputs.pdf.glyphs import open_file
from dwellmark.inputs.pdf.headings import mark_bookmarked, settle_headings
from dwellmark.inputs.pdf.kinds import mark_kinds
from dwellmark.inputs.pdf.legibility import check_legible
from dwellmark.inputs.pdf.lines import find_lines
from dwellmark.inputs.pdf.paragraphs import find_paragraphs
from dwellmark.inputs.pdf.rejoining import rejoin
from dwellmark.inputs.printed import PrintedText
from dwellmark.wire.limits import MAX_PDF_BYTES


def read_printed(
    data: bytes, *, password: str = "", on_page: Callable[[int, int], None] = lambda read, count: None
) -> PrintedText:
    """The document with its words' places. Calls `on_page` with the pages read and the page count."""
    if len(data) > MAX_PDF_BYTES:
        raise DwellmarkError(f"the PDF is larger than {MAX_PDF_BYTES // 10**6} MB; split it", "too_large")
    pages, unmapped = [], []
    with open_file(data, password) as file:
        for number in range(file.page_count):
            glyphs = file.glyphs(number)
            pages.append(find_lines(glyphs, number))
            unmapped.append(glyphs.unmapped)
            on_page(number + 1, file.page_count)
        pages = without_furniture(pages)
        check_legible(pages, unmapped)
        scanned = [number + 1 for number, lines in enumerate(pages) if not lines and file.has_picture(number)]
        bookmarks = file.bookmarks()
    body = measure_body(pages)
    paragraphs = [paragraph for page in pages for paragraph in find_paragraphs(page, body)]
    mark_kinds(paragraphs, body)
    mark_bookmarked(paragraphs, bookmarks)
    title = mark_front_matter(paragraphs, body, file.title)
    paragraphs = settle_displays(rejoin(paragraphs, body), body)
    document, words = assemble(settle_headings(paragraphs, body), title)
    return PrintedText(document, len(pages), words, scanned)
