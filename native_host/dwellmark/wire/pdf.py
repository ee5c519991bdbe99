# Generated from shared/protocol/pdf.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType


class PdfPart(Struct, tag_field="type", tag="pdf_part"):
    id: int
    tab: int
    offset: Annotated[int, Meta(description="How many bytes have been sent before.", ge=0)]
    data: Annotated[str, Meta(description="In Base64.", max_length=8000000)]


class ReadPdf(Struct, tag_field="type", tag="read_pdf"):
    id: int
    tab: int
    password: Annotated[str, Meta(max_length=1000)] | UnsetType = UNSET


class PdfProgress(Struct, tag_field="type", tag="pdf_progress"):
    tab: int
    read: int
    pages: int


StrongItem: TypeAlias = Annotated[list[int], Meta(max_length=2, min_length=2)]


class PdfBlock(Struct):
    start: int
    end: int
    kind: Literal["paragraph", "heading", "item", "quote", "caption", "code", "table", "reference"]
    level: Annotated[int, Meta(description="A heading's: 1 is the highest.", ge=1, le=6)] | UnsetType = UNSET


Request: TypeAlias = PdfPart | ReadPdf


class PdfText(Struct, tag_field="type", tag="pdf_text"):
    id: int
    file: Annotated[str, Meta(description="The file's SHA-256, in hexadecimal.")]
    title: Annotated[str, Meta(description="Empty if the file gives none.")]
    lang: str
    text: str
    blocks: list[PdfBlock]
    strong: list[StrongItem]
    words: Annotated[
        list[list[int]],
        Meta(
            description="For each page, six numbers for each printed word, in the text's order: start, end, left, bottom, right, top. Lengths are tenths of a point in the page's user space, before its rotation and crop. A word that is broken over two lines has a box for each part."
        ),
    ]
    scanned: (
        Annotated[list[int], Meta(description="The pages that are pictures with no text, from 1.")]
        | UnsetType
    ) = UNSET


Reply: TypeAlias = PdfProgress | PdfText
