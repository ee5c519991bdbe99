"""A PDF's text and word boxes as the browser gets them. For a book that is 10 MB, so it runs in a worker."""

from itertools import pairwise
from typing import cast

import msgspec
import numpy as np
from msgspec import UNSET

from dwellmark.concurrency import paced
from dwellmark.host.transport.framing import Encoded, encode_reply
from dwellmark.inputs.printed import PrintedText
from dwellmark.text.offsets import Utf16Offsets
from dwellmark.wire.pdf import PdfBlock, PdfText

_PAGE = 2  # the column, in rows of start, end, page, left, bottom, right, top


def encode_printed(request_id: int, file: str, printed: PrintedText) -> Encoded:
    document, page_count, words, scanned = printed
    units = Utf16Offsets(document.text).to_units
    has_astral = units(len(document.text)) != len(document.text)
    order = np.argsort(words[:, _PAGE], kind="stable")  # a sentence may run on past a footnote
    bounds = np.searchsorted(words[order, _PAGE], np.arange(page_count + 1)).tolist()
    pages = []
    for first, last in paced(pairwise(bounds), 4):
        rows = np.delete(words[order[first:last]], _PAGE, axis=1)
        if has_astral:
            rows[:, :2] = np.vectorize(units, otypes=[int])(rows[:, :2])
        # Page by page, because one long call to the JSON encoder would hold the GIL against all other
        # threads.
        pages.append(msgspec.Raw(msgspec.json.encode(rows.ravel().tolist())))
    reply = PdfText(
        id=request_id,
        file=file,
        title=document.title,
        lang=document.lang,
        text=document.text,
        blocks=[
            PdfBlock(units(start), units(end), kind, level or UNSET)
            for start, end, kind, level in paced(document.blocks)
        ],
        strong=[[units(start), units(end)] for start, end in paced(document.strong)],
        words=cast(list[list[int]], pages),
        scanned=scanned,
    )
    return Encoded(encode_reply(reply))
