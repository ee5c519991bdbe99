"""What reading a PDF gives. It is kept apart from the reading, so that using it does not load PDFium."""

from typing import NamedTuple

from dwellmark.arrays import Ints
from dwellmark.text.document import Document


class PrintedText(NamedTuple):
    """`words` has a row for each printed word, in text order: start, end, page, left, bottom, right, top.

    Offsets are code points and pages count from 0. Lengths are tenths of a point in the page's user space,
    before its rotation and crop. A word that is broken over two lines has a row for each part.
    """

    document: Document
    page_count: int
    words: Ints
    scanned: list[int]  # the pages that are pictures with no text, from 1
