"""Everything read in one language, summed by word."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.attention.reading import ATTENTION, WORD_COLUMNS, Kind, Reading

KINDS: tuple[Kind, ...] = get_args(Kind)


@dataclass(frozen=True, eq=False)
class History:
    """Every array has a row for each of `words`."""

    words: Sequence[str] = ()
    rows: Mapping[str, int] = field(default_factory=dict)
    faded: Mapping[Kind, Floats] = field(
        default_factory=lambda: {k: np.zeros((0, WORD_COLUMNS)) for k in KINDS}
    )
    attention: Floats = field(default_factory=lambda: np.zeros(0))  # equation 1, never faded
    gazed: Bools = field(default_factory=lambda: np.zeros(0, bool))  # was on screen while gaze was tracked

    def including(self, readings: Sequence[Reading]) -> "History":
        """A copy with readings that the profile does not hold."""
        if not readings:
            return self
        new = sorted({word for reading in readings for word in reading.words} - self.rows.keys())
        rows = {**self.rows, **{word: len(self.words) + index for index, word in enumerate(new)}}
        faded = {kind: np.pad(values, ((0, len(new)), (0, 0))) for kind, values in self.faded.items()}
        attention, gazed = np.pad(self.attention, (0, len(new))), np.pad(self.gazed, (0, len(new)))
        for reading in readings:
            touched = [rows[word] for word in reading.words]
            faded[reading.kind][touched] += reading.word_values
            attention[touched] += reading.word_values[:, ATTENTION]
            gazed[touched] |= reading.kind == "gaze"
        return History([*self.words, *new], rows, faded, attention, gazed)
