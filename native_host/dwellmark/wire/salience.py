# Generated from shared/protocol/salience.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

SalienceMethod: TypeAlias = Literal["default", "paper"]


class ThreadComment(Struct):
    id: Annotated[str, Meta(max_length=200)]
    text: Annotated[str, Meta(description="Quoted lines start with '> '.", max_length=100000)]
    author: Annotated[str, Meta(max_length=200)] | UnsetType = UNSET


class DropThreads(Struct, tag_field="type", tag="drop_threads"):
    pass


class AnsweredSpot(Struct):
    start: int
    end: int
    text: str


class AuthorReply(Struct):
    comment: Annotated[str, Meta(description="The reply's id.")]
    author: Annotated[str, Meta(description="Empty if unsigned.")]
    text: Annotated[str, Meta(description="Its telling part.")]
    whole: Annotated[str, Meta(description="The whole reply, where text is a part of it.")] | UnsetType = (
        UNSET
    )


class Source(Struct):
    kind: Literal["page", "thread", "pasted"]
    comments: int
    site: Annotated[str, Meta(description="Of a thread.")] | UnsetType = UNSET
    url: Annotated[str, Meta(description="Of a thread.")] | UnsetType = UNSET


SharedItem: TypeAlias = Annotated[list[int], Meta(max_length=2, min_length=2)]


class Reaction(Struct):
    source: Annotated[int, Meta(description="An index into sources.")]
    comment: Annotated[str, Meta(description="Its id in that source.")]
    author: Annotated[str, Meta(description="Empty if unsigned.")]
    quoted: Annotated[bool, Meta(description="False: probably discussed.")]
    text: Annotated[
        str, Meta(description="The comment or, if it is long, the part that matters, between ellipses.")
    ]
    shared: Annotated[
        list[SharedItem],
        Meta(
            description="Start and end, in that text, of words shared with the spot. In order, and none overlap."
        ),
    ]
    whole: (
        Annotated[
            str,
            Meta(
                description="The whole comment, where text is a part of it. Absent too where the reply has no room left."
            ),
        ]
        | UnsetType
    ) = UNSET


class FindSpots(Struct, tag_field="type", tag="find_passages"):
    id: int
    tab: int
    method: SalienceMethod
    feedback: (
        Annotated[
            str,
            Meta(
                description="Pasted text or Markdown, for this answer alone. Each paragraph is a comment, and all count as one commenter.",
                max_length=1000000,
            ),
        ]
        | UnsetType
    ) = UNSET
    quick: (
        Annotated[
            bool,
            Meta(
                description="Where the whole answer would be slow, answer with the quoted spots and say partial."
            ),
        ]
        | UnsetType
    ) = UNSET


class Thread(Struct, tag_field="type", tag="thread"):
    url: Annotated[str, Meta(max_length=4096)]
    site: Annotated[str, Meta(description="As shown to the user, such as Hacker News.", max_length=100)]
    about: Annotated[str, Meta(description="The article's address.", max_length=4096)]
    comments: Annotated[list[ThreadComment], Meta(max_length=10000)]
    leads_to: (
        Annotated[
            str,
            Meta(
                description="Where that address was seen to redirect. It is remembered while the thread's url and about stay the same.",
                max_length=4096,
            ),
        ]
        | UnsetType
    ) = UNSET


class WorthReading(Struct):
    source: Annotated[int, Meta(description="An index into sources.")]
    comment: Annotated[str, Meta(description="Its id in that source.")]
    author: Annotated[str, Meta(description="Empty if unsigned.")]
    is_author: Annotated[bool, Meta(description="Written by the article's author.")]
    text: Annotated[
        str,
        Meta(
            description="Its telling part: whole sentences in its own words, with an ellipsis where some are left out."
        ),
    ]
    others: Annotated[int, Meta(description="How many other people made the same point.")]
    whole: Annotated[str, Meta(description="The whole comment, where text is a part of it.")] | UnsetType = (
        UNSET
    )
    passage: AnsweredSpot | UnsetType = UNSET
    reply: AuthorReply | UnsetType = UNSET


class Spot(Struct):
    start: int
    end: int
    text: str
    score: float
    readers: Annotated[int, Meta(description="How many different people reacted.")]
    marked: Annotated[bool, Meta(description="Worth a mark in the page. The others are for the list alone.")]
    public: Annotated[
        bool,
        Meta(
            description="The page's own comments alone would mark it. Only such a spot may be painted where the page can read it, or the page would learn which threads the user opened."
        ),
    ]
    reactions: Annotated[
        list[Reaction],
        Meta(
            description="Strongest first; for a public spot, the page's own before the rest. Some are left out only where the reply would be too large to send."
        ),
    ]


Request: TypeAlias = FindSpots | Thread | DropThreads


class Spots(Struct, tag_field="type", tag="passages"):
    id: int
    revision: str
    passages: Annotated[
        list[Spot], Meta(description="Strongest first. Empty when nobody reacted to anything specific.")
    ]
    sources: Annotated[list[Source], Meta(description="Those that have comments.")]
    worth_reading: (
        Annotated[
            list[WorthReading],
            Meta(
                description="The comments most worth reading, best first, from all sources. Empty where none has substance. Absent from a partial answer. For the panel alone: it depends on which threads the user opened.",
                max_length=3,
            ),
        ]
        | UnsetType
    ) = UNSET
    held_back: (
        Annotated[
            int,
            Meta(
                description="How many spots are left unmarked by the cap for one commenter. Absent if none."
            ),
        ]
        | UnsetType
    ) = UNSET
    partial: (
        Annotated[
            bool,
            Meta(description="The answer to a quick request that left work undone. Ask again without quick."),
        ]
        | UnsetType
    ) = UNSET


Reply: TypeAlias = Spots
