# Generated from shared/protocol/salience.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

SalienceMethod: TypeAlias = Literal["default", "paper"]


class Passage(Struct):
    start: int
    end: int
    text: str
    score: float


class FindPassages(Struct, tag_field="type", tag="find_passages"):
    id: int
    tab: int
    method: SalienceMethod


class Passages(Struct, tag_field="type", tag="passages"):
    id: int
    revision: str
    passages: Annotated[list[Passage], Meta(description="Strongest first.")]


Request: TypeAlias = FindPassages


Reply: TypeAlias = Passages
