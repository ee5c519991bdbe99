"""The side panel's outline, set for a terminal."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Line(NamedTuple):
    text: str
    is_heading: bool
    is_code: bool
    is_main: bool
    reason: str  # why it is there for this user; empty if anyone would get it


def rows_of(lines: Iterable[Line]) -> Iterator[str]:
    for at, line in enumerate(lines):
        text = " ".join(line.text.split())
        if line.is_code:
            yield from (f"      {row}" for row in line.text.splitlines())
        elif line.is_heading:
            yield from ["", f"  {text}"] if at else [f"  {text}"]
        else:
            yield f"  - {'Main point: ' if line.is_main else ''}{text}"
        if line.reason:
            yield f"    For you: {line.reason}"
