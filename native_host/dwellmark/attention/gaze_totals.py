"""Adds up where a visit's gaze went, keeping time on highlights apart, since they pull the eye."""

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.dwell import Dwell


class GazeTotals:
    """The arrays have a value for each word of the document."""

    def __init__(self, expected: Floats) -> None:
        self._expected = expected
        self.ms = np.zeros(len(expected))  # gaze while the word was not highlighted
        self.stand_in_ms = np.zeros(len(expected))  # while highlighted: imputed from the other words' pace
        self.painted_ms = np.zeros(len(expected))  # while highlighted: the gaze that it really got
        self._quality_ms = 0.0
        self._all_ms = 0.0

    @property
    def quality(self) -> float:
        return self._quality_ms / self._all_ms if self._all_ms else 0.0

    def including(self, dwells: list[Dwell]) -> "GazeTotals":
        """A copy with these added."""
        other = GazeTotals(self._expected)
        other.ms, other.stand_in_ms = self.ms.copy(), self.stand_in_ms.copy()
        other.painted_ms = self.painted_ms.copy()
        other._quality_ms, other._all_ms = self._quality_ms, self._all_ms
        for dwell in dwells:
            other.add(dwell)
        return other

    def add(self, dwell: Dwell) -> None:
        shown, painted = dwell.screen.boxes.words, dwell.screen.painted
        words = shown[dwell.near]
        gazed = dwell.ms.sum(axis=0)
        ms = gazed * ~painted[dwell.near]
        self.ms[words] += ms
        self.painted_ms[words] += gazed - ms
        self._all_ms += gazed.sum()
        self._quality_ms += dwell.screen.quality * gazed.sum()
        if painted.any() and not painted.all():
            pace = ms.sum() / self._expected[shown[~painted]].sum()
            self.stand_in_ms[shown[painted]] += pace * self._expected[shown[painted]]
