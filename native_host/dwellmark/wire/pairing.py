# Generated from shared/protocol/pairing.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

Hex256: TypeAlias = Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]


class Challenge(Struct, tag_field="type", tag="challenge"):
    nonce: Hex256


class ServerProof(Struct, tag_field="type", tag="server_proof"):
    nonce: Hex256
    proof: Hex256


class BrowserProof(Struct, tag_field="type", tag="browser_proof"):
    proof: Hex256
