# Generated from shared/protocol/memory.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType


class GetMemory(Struct, tag_field="type", tag="get_memory"):
    id: int
    tab: int
    ratio: (
        Annotated[
            float, Meta(description="The one that a press would ask for, with key_points.", gt=0.0, le=1.0)
        ]
        | UnsetType
    ) = UNSET


class PassedOver(Struct):
    start: int
    end: int
    state: Literal["skipped", "skimmed"]


class Stretch(Struct):
    start: int
    end: int
    text: Annotated[str, Meta(description="A long one is cut short, with an ellipsis.")]


class ListUnfinished(Struct, tag_field="type", tag="list_unfinished"):
    id: int


class UnfinishedPage(Struct):
    address: Annotated[str, Meta(description="As the profile lists it.")]
    title: Annotated[str, Meta(description="Empty unless the library has the page.")]
    last_read: int
    share_read: Annotated[float, Meta(description="From 0 to 1.")]
    seconds_left: Annotated[int, Meta(description="Time to read the rest, at a usual pace.")]
    url: (
        Annotated[str, Meta(description="Absent unless what is stored of the address leads to the page.")]
        | UnsetType
    ) = UNSET
    is_pdf: bool | UnsetType = UNSET


Request: TypeAlias = GetMemory | ListUnfinished


class EarlierReading(Struct):
    last_read: int
    share_read: Annotated[float, Meta(description="From 0 to 1, of the text as it is now.")]
    finished: Annotated[bool, Meta(description="The user has been through it.")]
    place: (
        Annotated[
            Stretch,
            Meta(
                description="The sentence where they stopped. Absent if they finished, or it cannot be told."
            ),
        ]
        | UnsetType
    ) = UNSET


class Unfinished(Struct, tag_field="type", tag="unfinished"):
    id: int
    pages: Annotated[
        list[UnfinishedPage],
        Meta(description="A few long pages that were lately left half read, the latest first."),
    ]


class Memory(Struct, tag_field="type", tag="memory"):
    tab: int
    revision: str
    passed_over: Annotated[
        list[PassedOver],
        Meta(description="In reading order. Empty until the user has been through the article."),
    ]
    new_passages: Annotated[
        list[Stretch],
        Meta(
            description="What the page did not have at the last sitting, in reading order. Each lies within one block."
        ),
    ]
    id: int | UnsetType = UNSET
    earlier: EarlierReading | UnsetType = UNSET


Reply: TypeAlias = Memory | Unfinished
