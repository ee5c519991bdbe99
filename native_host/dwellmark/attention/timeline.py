"""Which snapshot was on screen when. Gaze samples and snapshots arrive separately, each a little late."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from dwellmark.wire.limits import MAX_SNAPSHOT_S

Shown = TypeVar("Shown")

SNAPSHOT_LIFE_MS = 1000 * MAX_SNAPSHOT_S  # an active page repeats its snapshot well within this


@dataclass
class _Period(Generic[Shown]):
    shown: Shown
    start: float
    end: float


class Timeline(Generic[Shown]):
    """Times are ms. Periods never overlap, and each moment is handed out once.

    Once it is empty it starts afresh at any time, since the clock may have been set back.
    """

    def __init__(self) -> None:
        self._periods: list[_Period[Shown]] = []

    def __bool__(self) -> bool:
        return bool(self._periods)

    def latest(self) -> Shown | None:
        return self._periods[-1].shown if self._periods else None

    def is_showing(self, t: float) -> bool:
        return bool(self._periods) and self._periods[-1].end > t

    def show(self, shown: Shown, t: float) -> None:
        start = max(t, self._periods[-1].start) if self._periods else t
        self.hide(start)
        self._periods.append(_Period(shown, start, t + SNAPSHOT_LIFE_MS))

    def hide(self, t: float) -> None:
        if self._periods:
            self._periods[-1].end = min(self._periods[-1].end, t)

    def take(self, until: float) -> Iterator[tuple[Shown, float, float]]:
        """What was shown before `until`, with start and end, that has not been taken yet."""
        periods, self._periods = self._periods, [p for p in self._periods if p.end > max(until, p.start)]
        for period in periods:
            start, end = period.start, min(period.end, until)
            if end > start:
                period.start = end
                yield period.shown, start, end
