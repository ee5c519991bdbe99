"""Time spent on a sentence after having read it and moved on."""

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints

_SURE = 0.6  # the share of a step that one sentence must have for the reader to be on it
_AWAY_MS = 2000  # on other sentences; less is a slip at the sentence's edge
_READ_SHARE = 0.5  # of the expected time


class Rereading:
    def __init__(self) -> None:
        self.ms: dict[int, float] = {}  # by sentence, for those that were gone back to
        self._clock = 0.0  # runs while the reader is surely on some sentence
        self._first_ms: dict[int, float] = {}
        self._left_at: dict[int, float] = {}

    def copy(self) -> "Rereading":
        other = Rereading()
        other.ms, other._clock = dict(self.ms), self._clock
        other._first_ms, other._left_at = dict(self._first_ms), dict(self._left_at)
        return other

    def add(self, sentences: Ints, ms: Floats, expected: Floats, painted: Bools) -> None:
        """`ms` has a row for each step. Its columns, and the other arrays, follow `sentences`.

        Going back to a highlight is not rereading: the highlight drew the eye.
        """
        totals = ms.sum(axis=1)
        for step in np.flatnonzero(ms.max(axis=1) > _SURE * totals).tolist():
            column = int(ms[step].argmax())
            sentence, spent = int(sentences[column]), float(ms[step, column])
            was_read = self._first_ms.get(sentence, 0) >= _READ_SHARE * expected[column]
            was_left = self._clock - self._left_at.get(sentence, self._clock) >= _AWAY_MS
            if sentence in self.ms or (was_read and was_left):
                self.ms[sentence] = self.ms.get(sentence, 0) + (0 if painted[column] else spent)
            else:
                self._first_ms[sentence] = self._first_ms.get(sentence, 0) + spent
            self._clock += spent
            self._left_at[sentence] = self._clock
