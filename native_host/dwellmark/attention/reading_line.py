"""Shares time on screen among the words there, by where on a screen people read."""

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.text.document import Document

# As shares of the screen's height: the line that is being read at the top of a page and at its end,
# and the standard deviation around it.
_LINE_AT_TOP, _LINE_AT_END = 0.15, 0.7
_SPREAD = 0.22
_FAR_FROM_LINE = 0.1  # a floor on each word's weight, to which the Gaussian around the line adds up to 1
_SATIETY = 0.15  # a word's weight falls by a factor of e each time it gets this share of its usual time
# People start at the top of a page, which cannot be scrolled down to the line. So the first _OPENING of the
# first screen gets time before the rest, in order, up to _OPENING_PACE of its usual time.
_OPENING, _OPENING_PACE = 0.3, 0.7
_GAP_WORDS = 8  # the room that a paragraph's short last line and its margin take
_NEWTON_STEPS = 30
_CLOSE_ENOUGH = 1e-4  # Newton's tolerance, as a share of the time to share out


class ReadingLine:
    """Time goes to the words near the line, and moves on to the others as those have had enough.

    So someone who reads whole screens and pages down is followed, as is someone who scrolls steadily.
    """

    def __init__(self, document: Document, usual_ms: Floats) -> None:
        self._usual = usual_ms
        self._pace = np.zeros(len(usual_ms))  # each word's time so far, over its usual time
        firsts = np.searchsorted(document.word_spans[:, 0], [block.start for block in document.blocks])
        self._room = np.ones(len(usual_ms))
        self._room[firsts[firsts < len(usual_ms)]] += _GAP_WORDS

    def share(self, shown: Bools, ms: float) -> Floats:
        """The part of `ms` that goes to each word shown. Splitting `ms` over calls changes nothing."""
        words = np.flatnonzero(shown)
        usual, before = self._usual[words], self._pace[words]
        wanted = (words < _OPENING * len(words)) * (_OPENING_PACE - before).clip(0) * usual
        first = np.diff(np.minimum(np.cumsum(wanted), ms), prepend=0)
        self._pace[words] += first / usual
        if (rise := (ms - wanted.sum()) / usual.sum()) > 0:
            self._pace[words] = _filled(self._pace[words], self._weights(words), usual / usual.sum(), rise)
        return np.asarray((self._pace[words] - before).clip(0) * usual)

    def _weights(self, words: Ints) -> Floats:
        """Each word's weight by its distance from the line. With no boxes, heights come from word counts."""
        room = self._room[words]
        height = (np.cumsum(room) - room / 2) / room.sum()
        above, below = words[0], len(self._room) - 1 - words[-1]
        line = _LINE_AT_TOP + (_LINE_AT_END - _LINE_AT_TOP) * above / max(1, above + below)
        return np.asarray(_FAR_FROM_LINE + np.exp(-0.5 * ((height - line) / _SPREAD) ** 2))


def _filled(paces: Floats, weights: Floats, sizes: Floats, rise: float) -> Floats:
    """The paces once their mean has risen this much, each at a rate of weight * exp(-pace / _SATIETY).

    Integrated, exp(pace / _SATIETY) grows by weight * exp(level). Newton's method finds the level.
    """
    start, log_weights = paces / _SATIETY, np.log(weights)
    goal = sizes @ start + rise / _SATIETY
    level = goal - sizes @ log_weights  # too high, and from that side the method cannot overshoot
    for _ in range(_NEWTON_STEPS):
        filled = np.logaddexp(start, log_weights + level)
        if (excess := sizes @ filled - goal) <= _CLOSE_ENOUGH * rise / _SATIETY + 1e-9:
            break
        level -= excess / (sizes @ np.exp(log_weights + level - filled))
    return np.asarray(_SATIETY * filled)
