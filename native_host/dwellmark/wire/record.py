# Generated from shared/record.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType


class RecordBlock(Struct):
    start: Annotated[int, Meta(ge=0)]
    end: Annotated[int, Meta(ge=0)]
    kind: Literal["paragraph", "heading", "item", "quote", "caption", "code", "table", "reference"]
    level: (
        Annotated[int, Meta(description="A heading's: 1 is the highest.", ge=1, le=6)] | None | UnsetType
    ) = UNSET


class RecordKept(Struct):
    start: Annotated[int, Meta(ge=0)]
    end: Annotated[int, Meta(ge=0)]
    note: Annotated[str, Meta(max_length=10000)] | None | UnsetType = UNSET


class RecordComment(Struct):
    text: Annotated[str, Meta(description="Quoted lines start with '> '.", max_length=100000)]
    id: str | int | None | UnsetType = UNSET
    author: str | None | UnsetType = UNSET
    parent: str | int | None | UnsetType = UNSET
    is_author: bool | None | UnsetType = UNSET


Number: TypeAlias = Annotated[float, Meta(ge=-100000000000000.0, le=100000000000000.0)]


Triple: TypeAlias = Annotated[list[Number], Meta(max_length=3, min_length=3)]


SpanItem: TypeAlias = Annotated[int, Meta(ge=0, le=100000000000000)]


Span: TypeAlias = Annotated[list[SpanItem], Meta(description="start, end", max_length=2, min_length=2)]


Word: TypeAlias = Annotated[list[Number], Meta(max_length=6, min_length=6)]


class RecordReading(Struct):
    words: Annotated[list[Word], Meta(description="start, end, x, y, width, height")] | UnsetType = UNSET
    gaze: Annotated[list[Triple], Meta(description="ms, x, y")] | UnsetType = UNSET
    visible: Annotated[list[Triple], Meta(description="start, end, ms on screen")] | UnsetType = UNSET
    selected: (
        Annotated[list[Span], Meta(description="What the user selected and copied.")] | None | UnsetType
    ) = UNSET
    offset: (
        Annotated[
            list[Number],
            Meta(
                description="The tracker's mean absolute error in x and y at its last check.",
                max_length=2,
                min_length=2,
            ),
        ]
        | None
        | UnsetType
    ) = UNSET
    scatter: Annotated[float, Meta(ge=0.0, le=10000000.0)] | None | UnsetType = UNSET


class Record(Struct):
    text: Annotated[str, Meta(max_length=2000000)]
    id: str | int | None | UnsetType = UNSET
    url: str | None | UnsetType = UNSET
    lang: str | None | UnsetType = UNSET
    title: str | None | UnsetType = UNSET
    sentences: (
        Annotated[
            list[Span], Meta(description="Absent: the text is split for you. It may leave headings out.")
        ]
        | None
        | UnsetType
    ) = UNSET
    blocks: (
        Annotated[list[RecordBlock], Meta(description="In order. Absent: blank lines part the paragraphs.")]
        | None
        | UnsetType
    ) = UNSET
    strong: Annotated[list[Span], Meta(description="What the author set in bold.")] | None | UnsetType = UNSET
    comments: Annotated[list[RecordComment], Meta(max_length=10000)] | None | UnsetType = UNSET
    is_thread: (
        Annotated[
            bool,
            Meta(
                description="The text is the opening post of a forum thread, and the comments are its replies."
            ),
        ]
        | None
        | UnsetType
    ) = UNSET
    kept: (
        Annotated[list[RecordKept], Meta(description="Passages that the user kept.", max_length=1000)]
        | None
        | UnsetType
    ) = UNSET
    questions: Annotated[list[str], Meta(description="For `dwellmark ask`.")] | None | UnsetType = UNSET
    reading: RecordReading | None | UnsetType = UNSET
