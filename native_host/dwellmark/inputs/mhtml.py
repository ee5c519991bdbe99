"""MHTML, in which browsers save a page with its pictures and frames as one MIME message."""

from codecs import BOM_UTF8
from email import message_from_bytes
from typing import cast

from dwellmark.errors import DwellmarkError


def saved_page(data: bytes) -> tuple[bytes, str]:
    """The page's HTML and its Content-Type. Browsers write the page before its frames."""
    try:
        archive = message_from_bytes(data.removeprefix(BOM_UTF8))
        parts = list(archive.walk())
    except RecursionError:
        raise DwellmarkError("its parts are nested too deeply", "too_large") from None
    pages = [part for part in parts if part.get_content_type() in ("text/html", "application/xhtml+xml")]
    if archive.defects or not pages:
        raise DwellmarkError("the MHTML is cut short, damaged or without a page; save it again")
    return cast(bytes, pages[0].get_payload(decode=True)), str(pages[0]["Content-Type"])
