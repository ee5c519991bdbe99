# Generated from shared/protocol/summary.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

Unit: TypeAlias = Literal["sentence", "paragraph", "keyword"]


SummaryMethod: TypeAlias = Literal["default", "paper"]


class Answer(Struct):
    comment: Annotated[str, Meta(description="The id of the page's comment.")]
    author: Annotated[str, Meta(description="Empty if unsigned.")]
    text: Annotated[str, Meta(description="Its best sentence or two.")]


Evidence: TypeAlias = Literal["gaze", "visible", "selected", "feedback"]


LineKind: TypeAlias = Annotated[
    Literal["paragraph", "heading", "item", "quote", "caption", "code", "table", "reference"],
    Meta(description="Of its block. A table's line is one row, with ' | ' between its cells."),
]


class Line(Struct):
    start: int
    end: int
    text: str
    kind: LineKind
    block: int


class Heading(Struct):
    start: int
    end: int
    text: str
    level: Annotated[int, Meta(description="A heading's: 1 is the highest.", ge=1, le=6)]
    folded: Annotated[bool, Meta(description="Only folded picks stand under it.")] | UnsetType = UNSET


class Excerpt(Struct):
    start: int
    end: int
    text: str


ReasonKind: TypeAlias = Annotated[
    Literal["central", "opening", "dwelt", "selected", "liked", "interest", "kept", "attention"],
    Meta(
        description="central to the article; near its opening; the user dwelt on, selected (or copied) or liked it on this page; it matches a lifetime interest; it resembles a passage kept from another page; attention is the paper method's sum over its words."
    ),
]


class Rate(Struct, tag_field="type", tag="rate"):
    id: int
    tab: int
    revision: Annotated[
        str,
        Meta(
            description="Of the summary that the pick came from. The error is bad_input if the page has changed since.",
            max_length=64,
        ),
    ]
    start: Annotated[int, Meta(ge=0, le=4000000)]
    end: Annotated[int, Meta(ge=0, le=4000000)]
    rating: Annotated[int, Meta(ge=-1, le=1)]


class Summarize(Struct, tag_field="type", tag="summarize"):
    id: int
    tab: int
    unit: Unit
    method: SummaryMethod
    ratio: (
        Annotated[
            float,
            Meta(
                description="The share of units to keep; with key_points, of the words. It is needed unless there is count or key_points.",
                gt=0.0,
                le=1.0,
            ),
        ]
        | UnsetType
    ) = UNSET
    key_points: (
        Annotated[
            bool,
            Meta(
                description="What a press shows: an outline that holds the picks of a stranger, with up to three more for this user. Without a ratio the host chooses its length, and adds folded picks."
            ),
        ]
        | UnsetType
    ) = UNSET
    count: (
        Annotated[int, Meta(description="Keep the best so many, in place of the ratio.", ge=1)] | UnsetType
    ) = UNSET
    focus: (
        Annotated[
            str,
            Meta(
                description="A topic or question for the picks to bear on. The default method only.",
                max_length=500,
            ),
        ]
        | UnsetType
    ) = UNSET
    kappa: (
        Annotated[
            float,
            Meta(
                description="0 is generic alone, 1 personal alone. Absent: the host chooses, from the user's ratings.",
                ge=0.0,
                le=1.0,
            ),
        ]
        | UnsetType
    ) = UNSET
    same_evidence: (
        Annotated[
            bool,
            Meta(
                description="Only a setting changed: rank by the evidence of this tab's last summary, which is quicker and keeps the picks steady."
            ),
        ]
        | UnsetType
    ) = UNSET


class Reason(Struct):
    kind: ReasonKind
    word: (
        Annotated[
            str,
            Meta(
                description="For interest: a subject in the profile that the pick mentions or is plainly akin to, if there is one."
            ),
        ]
        | UnsetType
    ) = UNSET
    exact: (
        Annotated[bool, Meta(description="For interest: the pick holds that very word, not one close to it.")]
        | UnsetType
    ) = UNSET
    source: (
        Annotated[
            Evidence,
            Meta(
                description="For interest: how that word earned its place. Without a word, the pick fits what the user favoured, or rated either way, on other pages."
            ),
        ]
        | UnsetType
    ) = UNSET
    passage: (
        Annotated[
            str,
            Meta(
                description="For kept: the passage in the library that the pick resembles. A long one is cut short, with an ellipsis."
            ),
        ]
        | UnsetType
    ) = UNSET
    title: (
        Annotated[str, Meta(description="For kept: the title of that passage's article, which may be empty.")]
        | UnsetType
    ) = UNSET


Request: TypeAlias = Summarize | Rate


class Pick(Struct):
    start: int
    end: int
    text: str
    kind: LineKind
    block: Annotated[int, Meta(description="The same for the parts of one paragraph or item.")]
    reason: Reason
    liked: Annotated[bool, Meta(description="The user asked for more like this.")]
    rank: Annotated[
        int, Meta(description="0 is the most important. A shorter summary is the picks of the lowest ranks.")
    ]
    level: Annotated[int, Meta(description="A heading's: 1 is the highest.", ge=1, le=6)] | UnsetType = UNSET
    folded: (
        Annotated[bool, Meta(description="It shows, with its context, only once its section is unfolded.")]
        | UnsetType
    ) = UNSET
    main: Annotated[bool, Meta(description="It states the article's main point.")] | UnsetType = UNSET
    personal: (
        Annotated[bool, Meta(description="It is there for this user, as the reason says.")] | UnsetType
    ) = UNSET
    in_focus: Annotated[bool, Meta(description="It bears on the focus.")] | UnsetType = UNSET
    heading: (
        Annotated[str, Meta(description="The heading that it stands under, unless that is the title.")]
        | UnsetType
    ) = UNSET
    context: (
        Annotated[
            list[Line],
            Meta(
                description="What must be read with it, before or after it, in reading order: a pronoun's sentence, an interview's question, a table's header, the block that it introduces, or the turn that reverses it. Two picks may share a line, and it may be a pick too."
            ),
        ]
        | UnsetType
    ) = UNSET


class Summary(Struct, tag_field="type", tag="summary"):
    id: int
    revision: str
    picks: Annotated[list[Pick], Meta(description="In reading order. Empty when there is too little text.")]
    public_picks: Annotated[
        list[Pick],
        Meta(
            description="The picks that the same request, without its focus, gives a stranger, who has no profile, library or ratings. Only these may be painted where the page can read them."
        ),
    ]
    headings: Annotated[
        list[Heading],
        Meta(
            description="With key_points: those that give the outline its shape and are no picks, in reading order."
        ),
    ]
    sentences: Annotated[int, Meta(description="How many the article has.")]
    kappa: Annotated[float, Meta(description="The value that was used.")]
    evidence: Annotated[
        list[Evidence],
        Meta(
            description="The kinds that the method had to go on, from this page or others. Empty for a generic summary."
        ),
    ]
    seconds: Annotated[int, Meta(description="Time to read what is shown and not folded, at a usual pace.")]
    article_seconds: Annotated[int, Meta(description="Time to read the whole article.")]
    focus_found: (
        Annotated[
            bool,
            Meta(
                description="With a focus: whether anything on the page bears on it. If not, the picks are the usual ones."
            ),
        ]
        | UnsetType
    ) = UNSET
    answers: (
        Annotated[
            list[Answer],
            Meta(
                description="Of a forum thread: up to three replies, best first. There may be some when there are no picks. Not for keywords or the paper's method."
            ),
        ]
        | UnsetType
    ) = UNSET
    removed: (
        Annotated[
            list[Excerpt],
            Meta(
                description="What the user rated down on this page, on this visit or an earlier one, in reading order. Rating one of these spans 0 brings it back."
            ),
        ]
        | UnsetType
    ) = UNSET
    warning: (
        Annotated[str, Meta(description="Why the summary is less personal than it could be, and the cure.")]
        | UnsetType
    ) = UNSET


Reply: TypeAlias = Summary
