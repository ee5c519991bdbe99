# Generated from shared/protocol/summary.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

Unit: TypeAlias = Literal["sentence", "paragraph", "keyword"]


SummaryMethod: TypeAlias = Literal["default", "paper"]


class Pick(Struct):
    start: int
    end: int
    text: str


class Summarize(Struct, tag_field="type", tag="summarize"):
    id: int
    tab: int
    ratio: Annotated[float, Meta(description="The share of units to keep.", gt=0.0, le=1.0)]
    unit: Unit
    method: SummaryMethod
    kappa: (
        Annotated[
            float,
            Meta(
                description="0 is generic alone, 1 personal alone. Absent: the host chooses.", ge=0.0, le=1.0
            ),
        ]
        | UnsetType
    ) = UNSET


class Summary(Struct, tag_field="type", tag="summary"):
    id: int
    revision: str
    picks: Annotated[list[Pick], Meta(description="In reading order.")]
    sentences: Annotated[int, Meta(description="How many the article has.")]
    kappa: Annotated[float, Meta(description="The value that was used.")]
    pages_read: Annotated[int, Meta(description="Pages in the profile.")]
    warning: (
        Annotated[str, Meta(description="Why the summary is less personal than it could be, and the cure.")]
        | UnsetType
    ) = UNSET


Request: TypeAlias = Summarize


Reply: TypeAlias = Summary
