# Generated from shared/protocol/page.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

BlockKind: TypeAlias = Literal[
    "paragraph", "heading", "item", "quote", "caption", "code", "table", "reference"
]


class Comment(Struct):
    id: Annotated[str, Meta(description="Stays the same when other comments come and go.", max_length=200)]
    text: Annotated[str, Meta(description="Quoted lines start with '> '.", max_length=100000)]
    author: Annotated[str, Meta(description="Absent if unsigned.", max_length=200)] | UnsetType = UNSET
    parent: (
        Annotated[str, Meta(description="The id of the comment that this one answers.", max_length=200)]
        | UnsetType
    ) = UNSET
    is_author: Annotated[bool, Meta(description="Written by the article's author.")] | UnsetType = UNSET


class Comments(Struct, tag_field="type", tag="comments"):
    tab: int
    comments: Annotated[list[Comment], Meta(max_length=10000)]


class Close(Struct, tag_field="type", tag="close"):
    tab: int


Time: TypeAlias = Annotated[float, Meta(ge=0.0, le=100000000000000.0)]


Pixels: TypeAlias = Annotated[float, Meta(ge=-10000000.0, le=10000000.0)]


SpanItem: TypeAlias = Annotated[int, Meta(ge=0, le=4000000)]


Span: TypeAlias = Annotated[list[SpanItem], Meta(description="start, end", max_length=2, min_length=2)]


WordBoxItem: TypeAlias = Annotated[int, Meta(ge=-10000000, le=10000000)]


WordBox: TypeAlias = Annotated[
    list[WordBoxItem],
    Meta(
        description="start, end, x, y, width, height, in whole CSS pixels from the viewport's corner",
        max_length=6,
        min_length=6,
    ),
]


class Block(Struct):
    start: Annotated[int, Meta(ge=0)]
    end: Annotated[int, Meta(ge=0)]
    kind: BlockKind
    level: Annotated[int, Meta(description="A heading's: 1 is the highest.", ge=1, le=6)] | UnsetType = UNSET


class Viewport(Struct):
    left: Annotated[Pixels, Meta(description="Device pixels from the left edge of its screen.")]
    top: Pixels
    width: Annotated[Pixels, Meta(description="CSS pixels.")]
    height: Pixels
    scale: Annotated[float, Meta(description="Device pixels in a CSS pixel.", ge=0.05, le=50.0)]
    screen: Annotated[
        str, Meta(description="Names the screen; calibrations are kept under this name.", max_length=100)
    ]


class Away(Struct, tag_field="type", tag="away"):
    tab: int
    t: Time


class Selected(Struct, tag_field="type", tag="selected"):
    tab: int
    span: Span
    copied: bool


class Page(Struct, tag_field="type", tag="page"):
    tab: int
    revision: Annotated[
        str,
        Meta(
            description="Changes with the text or the address. Replies repeat it, so that stale offsets are never painted.",
            max_length=64,
        ),
    ]
    url: Annotated[str, Meta(max_length=65536)]
    title: Annotated[str, Meta(max_length=4096)]
    lang: Annotated[str, Meta(description="As the page declares it; may be empty or wrong.", max_length=64)]
    text: Annotated[
        str,
        Meta(
            description="The article's blocks, joined by a blank line. A formula stands as U+FFFC.",
            max_length=2000000,
        ),
    ]
    blocks: Annotated[list[Block], Meta(max_length=100000)]
    comments: Annotated[list[Comment], Meta(max_length=10000)]
    record: Annotated[bool, Meta(description="False: store nothing from this page.")]
    canonical: (
        Annotated[
            str,
            Meta(
                description="The address that the page claims. It only finds threads about the page, and only if it is on the page's own site.",
                max_length=4096,
            ),
        ]
        | UnsetType
    ) = UNSET
    strong: (
        Annotated[list[Span], Meta(description="What the author set in bold, in order.", max_length=100000)]
        | UnsetType
    ) = UNSET
    is_thread: (
        Annotated[
            bool,
            Meta(
                description="The text is the opening post of a forum thread, and the comments are its replies."
            ),
        ]
        | UnsetType
    ) = UNSET
    file: (
        Annotated[
            str,
            Meta(
                description="A PDF's SHA-256, by which it is known under any address. It is stored only as a keyed hash.",
                pattern="^[0-9a-f]{64}$",
            ),
        ]
        | UnsetType
    ) = UNSET


class Snapshot(Struct, tag_field="type", tag="snapshot"):
    tab: int
    t: Time
    visible: Annotated[list[Span], Meta(description="Text in the viewport and not covered.", max_length=5000)]
    words: Annotated[
        list[WordBox],
        Meta(description="The boxes of that text. Empty while the camera is off.", max_length=20000),
    ]
    painted: Annotated[
        list[Span], Meta(description="The part of it that we have highlighted.", max_length=5000)
    ]
    viewport: Viewport | UnsetType = UNSET


Request: TypeAlias = Page | Comments | Snapshot | Away | Selected | Close
