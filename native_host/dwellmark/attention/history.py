"""Everything read in one language, summed by word."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import get_args

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.attention.reading import ATTENTION, RATED, WORD_COLUMNS, Kind, Reading
from dwellmark.concurrency import lazy

KINDS: tuple[Kind, ...] = get_args(Kind)
_ROUNDING = 1e-4  # what is left below this after a subtraction is rounding error


@dataclass(frozen=True, eq=False)
class History:
    """Every array has a row for each of `words`."""

    words: Sequence[str] = ()
    rows: Mapping[str, int] = field(default_factory=dict)
    # For each kind of evidence, word totals in which old readings have decayed.
    faded: Mapping[Kind, Floats] = field(
        default_factory=lambda: {k: np.zeros((0, WORD_COLUMNS)) for k in KINDS}
    )
    # The paper's equation 1 (kernel.py), never faded.
    attention: Floats = field(default_factory=lambda: np.zeros(0))
    gazed: Bools = field(default_factory=lambda: np.zeros(0, bool))  # was on screen while gaze was tracked
    muted_rows: frozenset[int] = frozenset()

    @lazy
    def muted(self) -> Bools:
        muted = np.zeros(len(self.words), bool)
        muted[list(self.muted_rows)] = True
        return muted

    def including(self, readings: Sequence[Reading]) -> "History":
        """A copy with the current page's unsaved readings added.

        Only selections and ratings enter `faded`: reading the page shows no interest in its own words.
        """
        if not readings:
            return self
        new = sorted({word for reading in readings for word in reading.words} - self.rows.keys())
        rows = {**self.rows, **{word: len(self.words) + index for index, word in enumerate(new)}}
        faded = {kind: np.pad(values, ((0, len(new)), (0, 0))) for kind, values in self.faded.items()}
        attention, gazed = np.pad(self.attention, (0, len(new))), np.pad(self.gazed, (0, len(new)))
        for reading in readings:
            touched = [rows[word] for word in reading.words]
            if reading.kind in ("selected", RATED):
                faded[reading.kind][touched] += reading.word_values
            attention[touched] += reading.word_values[:, ATTENTION]
            gazed[touched] |= reading.kind == "gaze"
        return History([*self.words, *new], rows, faded, attention, gazed, self.muted_rows)

    def without(self, parts: Iterable[tuple[Kind, Ints, Floats]]) -> "History":
        """A copy whose faded values lack these parts, each given as its kind, rows and values."""
        faded = dict(self.faded)
        for kind, rows, values in parts:
            if faded[kind] is self.faded[kind]:
                faded[kind] = faded[kind].copy()
            left = faded[kind][rows] - values
            faded[kind][rows] = np.where(np.abs(left) < _ROUNDING, 0, left)
        return replace(self, faded=faded)
