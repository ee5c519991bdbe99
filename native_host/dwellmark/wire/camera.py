# Generated from shared/protocol/camera.schema.json by scripts/generate_wire_types.py. Do not edit.

from __future__ import annotations

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct


class UseCamera(Struct, tag_field="type", tag="use_camera"):
    enabled: bool


class StartCalibration(Struct, tag_field="type", tag="start_calibration"):
    id: int


class CancelCalibration(Struct, tag_field="type", tag="cancel_calibration"):
    pass


class ShownTarget(Struct):
    start: Annotated[float, Meta(ge=0.0, le=100000000000000.0)]
    end: Annotated[float, Meta(ge=0.0, le=100000000000000.0)]
    x: Annotated[float, Meta(ge=-100000.0, le=100000.0)]
    y: Annotated[float, Meta(ge=-100000.0, le=100000.0)]


CameraState: TypeAlias = Literal["off", "uncalibrated", "standby", "tracking", "broken"]


class CalibrationStarted(Struct, tag_field="type", tag="calibration_started"):
    id: int
    t: Annotated[float, Meta(description="When the first frame was captured, in ms since 1970.")]


class Estimate(Struct):
    target_x: float
    target_y: float
    x: float
    y: float


class FinishCalibration(Struct, tag_field="type", tag="finish_calibration"):
    id: int
    screen: Annotated[
        str, Meta(description="The screen's name, as in a snapshot's viewport.", max_length=100)
    ]
    width: Annotated[float, Meta(description="Of the screen, in device pixels.", ge=1.0, le=100000.0)]
    height: Annotated[float, Meta(ge=1.0, le=100000.0)]
    fit: Annotated[list[ShownTarget], Meta(description="The targets to learn from.", max_length=200)]
    check: Annotated[
        list[ShownTarget], Meta(description="Other targets, on which the error is measured.", max_length=200)
    ]


class CameraStatus(Struct, tag_field="type", tag="camera_status"):
    state: CameraState
    message: Annotated[str, Meta(description="Fit to show: for a fault, the cause and the cure.")]


class CalibrationResult(Struct, tag_field="type", tag="calibration_result"):
    id: int
    accepted: Annotated[
        bool,
        Meta(
            description="False when it was little better than guessing; the earlier calibration then stays."
        ),
    ]
    error: Annotated[
        float, Meta(description="The median distance from the check's targets, in device pixels.")
    ]
    estimates: Annotated[
        list[Estimate], Meta(description="One for each target of the check at which eyes were seen.")
    ]


Request: TypeAlias = UseCamera | StartCalibration | FinishCalibration | CancelCalibration


Reply: TypeAlias = CameraStatus | CalibrationStarted | CalibrationResult
