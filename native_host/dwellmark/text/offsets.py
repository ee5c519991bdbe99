"""Between the browser's UTF-16 offsets and Python's code points."""

import re
from bisect import bisect_left

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Utf16Offsets:
    def __init__(self, text: str) -> None:
        self._astral_points = [match.start() for match in _ASTRAL.finditer(text)]
        self._astral_units = [point + before for before, point in enumerate(self._astral_points)]

    def to_units(self, point: int) -> int:
        return point + bisect_left(self._astral_points, point)

    def to_point(self, unit: int) -> int:
        """An offset inside a surrogate pair gives the start of its character."""
        return unit - bisect_left(self._astral_units, unit)
