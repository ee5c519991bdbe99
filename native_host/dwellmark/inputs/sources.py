"""The INPUT of a command: a file in any format that we read, a URL, or "-"."""

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from pathlib import PurePath
from typing import Literal
from urllib.parse import urlsplit

import regex

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.entry import Entry
from dwellmark.inputs.feedback import paragraph_comments
from dwellmark.inputs.files import decode_html, decode_text, located, name_of, read_bytes
from dwellmark.inputs.plain import read_plain_text
from dwellmark.inputs.records import parse_records, read_records
from dwellmark.text.document import Comment, Document

Format = Literal["text", "markdown", "html", "mhtml", "rtf", "pdf", "records"]

_FORMATS: dict[str, Format] = {
    **dict.fromkeys((".md", ".markdown", "text/markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml", "text/html", "application/xhtml+xml"), "html"),
    **dict.fromkeys((".mhtml", ".mht", "multipart/related", "application/x-mimearchive"), "mhtml"),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "records"),
    **dict.fromkeys((".pdf", "application/pdf"), "pdf"),
}
_URL = regex.compile(r"https?://", regex.IGNORECASE)
# How each format begins. The first three count whatever the file is called: Word saves RTF as .doc too.
_UNMISTAKABLE = ("pdf", "rtf", "mhtml")
_OPENINGS: dict[Format, str] = {
    "pdf": r"%PDF-",
    "rtf": r"\{\\rtf",
    "mhtml": r"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related",
    "records": r'\s*\{\s*"',
    "html": r"(?i)\s*(?:<[?!][^>]*>\s*)*<(?:!doctype html|html|head|body|article|div|p|h1)[\s>]",
    "markdown": r"\s*(?:#{1,6} |---\s+(?:#.*\n\s*)*[\w-]+:)",
}
_OPENING_BYTES = 8000


def read_input(source: str) -> Iterator[Entry]:
    """JSON Lines gives an entry for each record, anything else one entry."""
    name, url = name_of(source), source if _URL.match(source) else ""
    content_type = ""
    if url:
        from dwellmark.inputs.download import download

        with located(name):
            data, content_type = download(url)
        media_type = content_type.partition(";")[0].strip().lower()
        stated = _FORMATS.get(media_type) or _format_by_name(urlsplit(url).path)
    elif (stated := _format_by_name(source)) == "records":
        yield from read_records(source)
        return
    else:
        data = read_bytes(source)
    by_content = _format_by_content(data)
    found = by_content if by_content in _UNMISTAKABLE else stated or by_content
    if found == "records":
        yield from parse_records(BytesIO(data), name)
    elif found == "pdf":
        from dwellmark.inputs.pdf_process.parent import PdfProcess

        with located(name):
            printed = PdfProcess().read(data)
        document = replace(printed.document, file=hashlib.sha256(data).hexdigest())
        yield Entry(source, document, place=name, scanned=printed.scanned)
    else:
        with located(name):
            document, comments = _read_text(data, found, url, content_type)
        yield Entry(source, document, comments, place=name)


def read_feedback(source: str) -> list[Comment]:
    """The comments of a page or of records. Where there are none, each paragraph of the text is one."""
    comments: list[Comment] = []
    for entry in read_input(source):
        for comment in entry.comments or paragraph_comments(entry.document):
            name = f"feedback-{len(comments) + 1}"
            comments.append(Comment(name, comment.text, comment.author, None, comment.is_author))
    return comments


def _format_by_name(name: str) -> Format | None:
    return _FORMATS.get(PurePath(name).suffix.lower())


def _format_by_content(data: bytes) -> Format:
    opening = data[:_OPENING_BYTES].decode(json.detect_encoding(data), "replace")
    return next((found for found, pattern in _OPENINGS.items() if regex.match(pattern, opening)), "text")


def _read_text(data: bytes, found: Format, url: str, content_type: str) -> tuple[Document, list[Comment]]:
    if found == "rtf":
        from dwellmark.inputs.rtf import read_rtf

        return read_rtf(data), []
    if found == "mhtml":
        from dwellmark.inputs.mhtml import saved_page

        found, (data, content_type) = "html", saved_page(data)
    text = decode_html(data, content_type) if found == "html" else decode_text(data)
    if not text.strip():
        raise DwellmarkError("there is no text in it")
    if found == "html":
        from dwellmark.inputs.webpage import read_webpage

        return read_webpage(text, url)
    if found == "markdown":
        from dwellmark.inputs.markdown import read_markdown

        return read_markdown(text), []
    return read_plain_text(text, url), []
