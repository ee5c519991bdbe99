"""What a check gives."""

from typing import Literal

import msgspec

from dwellmark.errors import DwellmarkError

# note: nothing is wrong, but something optional is not set up or could be better.
State = Literal["ok", "note", "fault"]


class Result(msgspec.Struct):
    name: str
    state: State
    finding: str
    cure: str = ""


def from_error(name: str, state: State, error: DwellmarkError) -> Result:
    """An error's first sentence is the cause, and the rest the cure."""
    finding, stop, cure = str(error).partition(". ")
    return Result(name, state, finding + stop.strip(), cure)
