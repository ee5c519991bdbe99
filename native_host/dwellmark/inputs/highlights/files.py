"""Telling the exports of other programs apart, by what they hold and not by their names."""

import re
from typing import BinaryIO

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.files import decode_text
from dwellmark.inputs.highlights.hypothesis import read_hypothesis
from dwellmark.inputs.highlights.model import MOST_HIGHLIGHTS, Highlights
from dwellmark.inputs.highlights.readwise import read_readwise
from dwellmark.wire.limits import MAX_IMPORT_BYTES

_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how the files of Excel and Numbers begin


def read_highlights(stream: BinaryIO) -> Highlights:
    data = stream.read(MAX_IMPORT_BYTES + 1)
    if len(data) > MAX_IMPORT_BYTES:
        raise DwellmarkError(f"larger than {MAX_IMPORT_BYTES // 10**6} MB; split it", "too_large")
    if data.startswith(_ARCHIVES):
        raise DwellmarkError("this is a spreadsheet's own format or a zip file; save the table as CSV")
    text = decode_text(data)
    read = read_hypothesis(text) if re.match(r"\s*[\[{]", text) else read_readwise(text)
    if read is None:
        raise DwellmarkError(
            "this is not a file that `dwellmark export` wrote for importing, nor Readwise's CSV with its "
            "Highlight column, nor Hypothesis's JSON"
        )
    if len(read.found) > MOST_HIGHLIGHTS:
        raise DwellmarkError(f"more than {MOST_HIGHLIGHTS:,} highlights; split it", "too_large")
    return read
