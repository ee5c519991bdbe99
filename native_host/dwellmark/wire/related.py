# Generated from shared/protocol/related.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType


class FindRelated(Struct, tag_field="type", tag="find_related"):
    id: int
    tab: int


class RelatedItem(Struct):
    start: Annotated[
        int, Meta(description="Of the sentence of this page that it bears on. Several items may share one.")
    ]
    end: int
    here: Annotated[str, Meta(description="That sentence.")]
    kind: Annotated[
        Literal["passage", "key_point"],
        Meta(
            description="A passage was kept by the user. A key point was stored of an article that they read."
        ),
    ]
    text: Annotated[str, Meta(description="The whole passage or key point.")]
    note: Annotated[str, Meta(description="The user's own words. May be empty.")]
    time: Annotated[int, Meta(description="When it was kept, or its article read, in ms since 1970.")]
    link: Annotated[
        str, Meta(description="Opens its page there. Empty unless the address is http, https or file.")
    ]
    url: Annotated[str, Meta(description="Empty for a book.")]
    site: Annotated[str, Meta(description="May be empty.")]
    title: Annotated[str, Meta(description="May be empty.")]
    is_pdf: bool
    page: Annotated[int, Meta(description="Of a PDF.")] | UnsetType = UNSET


Request: TypeAlias = FindRelated


class Related(Struct, tag_field="type", tag="related"):
    id: int
    revision: str
    items: Annotated[
        list[RelatedItem],
        Meta(
            description="Up to three, best first, each from another article and none from this page. Often empty."
        ),
    ]


Reply: TypeAlias = Related
