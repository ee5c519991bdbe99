"""What the host and its tracker process say to each other, one JSON object to a line."""

from msgspec import Struct


class Open(Struct, tag=True):
    """Open the camera afresh. Reports repeat `opening`, so that late ones can be told apart."""

    opening: int
    rate: float  # frames a second to analyse


class Release(Struct, tag=True):
    """Answered with Released."""


class Frame(Struct, tag=True):
    opening: int
    t: float  # ms since 1970
    features: bytes | None  # float32; None when no open eyes are seen


class Fault(Struct, tag=True):
    """The camera is released and stays so until the next Open."""

    opening: int
    message: str


class Released(Struct, tag=True):
    pass


Command = Open | Release
Report = Frame | Fault | Released
