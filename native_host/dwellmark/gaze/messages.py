"""What the host and its tracker process say to each other, one JSON object to a line."""

from typing import Literal

from msgspec import Struct

from dwellmark.gaze.faults import Cause
from dwellmark.wire.camera import Preview

Purpose = Literal["reading", "calibration", "preview"]


class Open(Struct, tag=True):
    """Open the camera afresh. Reports repeat `opening`, so that late ones can be told apart."""

    opening: int
    camera: str  # a key; empty for the likeliest
    purpose: Purpose


class Release(Struct, tag=True):
    """Answered with Released."""

    opening: int


class Frame(Struct, tag=True):
    opening: int
    camera: str
    t: float  # ms since 1970
    cpu_s: float  # all that the tracker process has used so far
    has_face: bool
    features: bytes | None  # float32; None when no open eyes are seen
    preview: Preview | None = None


class Fault(Struct, tag=True):
    """The camera is released and stays so until the next Open."""

    opening: int
    cause: Cause
    message: str


class Released(Struct, tag=True):
    opening: int


Command = Open | Release
Report = Frame | Fault | Released
