# Generated from shared/protocol/camera.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct


class UseCamera(Struct):
    type: Literal["use_camera"]
    enabled: bool


CameraState: TypeAlias = Literal["off", "uncalibrated", "standby", "tracking", "broken"]


Request: TypeAlias = UseCamera


class CameraStatus(Struct):
    type: Literal["camera_status"]
    state: CameraState
    message: Annotated[str, Meta(description="Fit to show: for a fault, the cause and the cure.")]


Reply: TypeAlias = CameraStatus
