# Generated from shared/protocol/session.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType


class Hello(Struct, tag_field="type", tag="hello"):
    id: int
    protocol: Annotated[int, Meta(description="The sender's PROTOCOL_VERSION.")]
    version: Annotated[str, Meta(description="The extension's release.", max_length=40)]


class Ping(Struct, tag_field="type", tag="ping"):
    id: int


class Cancel(Struct, tag_field="type", tag="cancel"):
    request: Annotated[int, Meta(description="The id of that request.")]


class CheckSetup(Struct, tag_field="type", tag="check_setup"):
    id: int


CheckState: TypeAlias = Annotated[
    Literal["ok", "note", "fault"],
    Meta(description="With note nothing is wrong, but something optional is not set up or could be better."),
]


class Ready(Struct, tag_field="type", tag="ready"):
    id: int
    protocol: int
    version: Annotated[str, Meta(description="The host's release.")]
    vectors: Annotated[bool, Meta(description="Whether word vectors are installed and switched on.")]


class Done(Struct, tag_field="type", tag="done"):
    id: int


ErrorCode: TypeAlias = Annotated[
    Literal[
        "bad_message",
        "protocol_mismatch",
        "unknown_tab",
        "too_large",
        "bad_input",
        "profile_unavailable",
        "model_unavailable",
        "camera_unavailable",
        "internal",
        "too_fast",
        "cancelled",
    ],
    Meta(description="Append only. After unknown_tab, send that tab's page again."),
]


class Chunk(Struct, tag_field="type", tag="chunk"):
    data: str
    last: bool


Request: TypeAlias = Hello | Ping | CheckSetup | Cancel


class CheckResult(Struct):
    name: str
    state: CheckState
    finding: str
    cure: str | UnsetType = ""


class Failure(Struct, tag_field="type", tag="error"):
    code: ErrorCode
    message: Annotated[str, Meta(description="The cause and the cure, fit to show.")]
    id: Annotated[int, Meta(description="The request that failed, if it had an id.")] | UnsetType = UNSET
    tab: Annotated[int, Meta(description="The tab that the failed message named.")] | UnsetType = UNSET


class Setup(Struct, tag_field="type", tag="setup"):
    id: int
    checks: list[CheckResult]


Reply: TypeAlias = Ready | Done | Failure | Chunk | Setup
