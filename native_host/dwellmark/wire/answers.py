# Generated from shared/protocol/answers.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType


class Ask(Struct, tag_field="type", tag="ask"):
    id: int
    tab: int
    text: Annotated[str, Meta(max_length=500)]
    library: (
        Annotated[
            bool,
            Meta(
                description="Look in the library too, if the page has no answer. Never in a private window."
            ),
        ]
        | UnsetType
    ) = UNSET


class Topic(Struct, tag_field="type", tag="topic"):
    id: int


class LibraryAnswer(Struct):
    kind: Literal["passage", "note", "key_point"]
    text: str
    is_likely: bool
    link: str
    url: str
    site: str
    title: str
    is_pdf: bool
    page: int | UnsetType = UNSET
    noted_on: str | UnsetType = UNSET


class AnswerLine(Struct):
    start: int
    end: int
    text: str
    kind: Literal["paragraph", "heading", "item", "quote", "caption", "code", "table", "reference"]
    block: int


Request: TypeAlias = Ask


class Candidate(Struct):
    lines: Annotated[
        list[AnswerLine],
        Meta(description="In reading order, with the list, table rows or code that complete it."),
    ]
    best: Annotated[
        int, Meta(description="The index in lines of the one that is likeliest to hold the answer.")
    ]
    heading: Annotated[str, Meta(description="That it stands under. Empty if there is none but the title.")]


class Answered(Struct, tag_field="type", tag="answered"):
    id: int
    revision: str
    found: Annotated[
        bool,
        Meta(description="The page probably answers it. If not, the candidates are only the closest text."),
    ]
    candidates: Annotated[
        list[Candidate], Meta(description="Up to three, best first. The profile plays no part in them.")
    ]
    page_language: (
        Annotated[
            str,
            Meta(
                description="Given when nothing was found and the question seems to be in another language than the page: the page's ISO 639-1 code."
            ),
        ]
        | UnsetType
    ) = UNSET
    warning: Annotated[str, Meta(description="Why a model could not be used, and the cure.")] | UnsetType = (
        UNSET
    )
    library: LibraryAnswer | UnsetType = UNSET


Reply: TypeAlias = Answered | Topic
