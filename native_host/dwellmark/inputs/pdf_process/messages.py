"""What passes through the pipes: one line of JSON for each message.

A malicious PDF may have compromised the child process, so its reports are validated like any other input.
"""

from itertools import pairwise
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct

from dwellmark.inputs.printed import PrintedText
from dwellmark.text.document import Block, Document
from dwellmark.text.sentences import Span
from dwellmark.text.structure import LOWEST_LEVEL
from dwellmark.wire.limits import MAX_TEXT_CHARS

_Pages = Annotated[int, Meta(ge=0, le=100_000)]  # only a bound on nonsense: the child applies the real limit
_WORD_COLUMNS = 7


class Order(Struct):
    """The parent's only message. The file's bytes follow it."""

    size: int
    password: str


class Started(Struct, tag=True):
    """On Windows the process that the parent starts may be a launcher, so the child gives its own id."""

    pid: Annotated[int, Meta(gt=0, lt=2**31)]


class Progress(Struct, tag=True):
    read: _Pages
    pages: _Pages


class Refusal(Struct, tag=True):
    message: Annotated[str, Meta(max_length=1000)]
    code: Literal["bad_input", "too_large", "internal"]


class Result(Struct, tag=True):
    text: Annotated[str, Meta(max_length=MAX_TEXT_CHARS)]
    lang: Annotated[str, Meta(pattern=r"\A[a-z]{0,3}\Z")]  # it becomes part of a word list's file name
    blocks: list[Block]
    title: str
    strong: list[Span]
    page_count: _Pages
    words: bytes  # the array's 64-bit integers, row by row
    scanned: list[_Pages]


Report = Started | Progress | Refusal | Result


def pack(printed: PrintedText) -> Result:
    document = printed.document
    return Result(
        text=document.text,
        lang=document.lang,
        blocks=list(document.blocks),
        title=document.title,
        strong=list(document.strong),
        page_count=printed.page_count,
        words=printed.words.astype(np.int64).tobytes(),
        scanned=printed.scanned,
    )


def unpack(result: Result) -> PrintedText:
    """Raises ValueError if its parts do not fit each other."""
    words, length = np.frombuffer(result.words, np.int64).reshape(-1, _WORD_COLUMNS), len(result.text)
    starts_ends_pages = words[:, :3]
    if not (
        _are_in_order([block[:2] for block in result.blocks], length)
        and _are_in_order(result.strong, length)
        and all(0 <= block.level <= LOWEST_LEVEL for block in result.blocks)
        and (starts_ends_pages >= 0).all()
        and (starts_ends_pages <= [length, length, result.page_count - 1]).all()
    ):
        raise ValueError("a span, level or page is out of range")
    document = Document(result.text, result.lang, result.blocks, result.title, strong=result.strong)
    return PrintedText(document, result.page_count, words, result.scanned)


def _are_in_order(spans: list[Span], length: int) -> bool:
    edges = [0, *(edge for span in spans for edge in span), length]
    return all(earlier <= later for earlier, later in pairwise(edges))
