"""How far a visit got: where the user stopped, and how much of each part they read."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.attention.pace import READ, SKIMMED
from dwellmark.text.wording import Wording

PARTS = 20  # a text is cut into this many parts of equal reading time
_STAY_MS = 6000  # the time on one screenful that sets the place; a user who leaves sooner is searching
_DOWN_THE_SCREEN = 1 / 3  # the place is this far down the screen: better a few lines early than late
_MOST_LEFT = 0.1  # the share of a text that may be left unread at its end, for notes and credits


class Progress(NamedTuple):
    """How much of a text was read, in numbers that need no access to the text."""

    seconds: float  # that the whole text takes at a usual pace
    paces: Floats  # for each part, the share of its usual time that was spent on it, up to 1
    stopped_at: float | None  # seconds into the text


class Trail(NamedTuple):
    """What a return to the page needs to know of a visit."""

    wordings: list[Wording]  # of the whole page, seen or not
    progress: Progress
    place: int | None  # the sentence where the user stopped
    on_screen: range  # the sentences that were shown last; never stored


class Bookmark:
    """Finds where the user stopped, from screens given in order of time.

    The page's very top and bottom never count, since users often scroll there just before they leave.
    """

    def __init__(self) -> None:
        self.word: int | None = None
        self.screen = range(0)  # the words that were shown last
        self._stay: Counter[range] = Counter()  # ms, for screens that overlap the first of them

    def add(self, shown: Bools, ms: float) -> None:
        if not shown.any():
            return
        screen = self.screen = range(int(shown.argmax()), len(shown) - int(shown[::-1].argmax()))
        first = next(iter(self._stay), screen)
        if screen.start >= first.stop or screen.stop <= first.start:
            self._stay.clear()
        self._stay[screen] += round(ms)
        if self._stay.total() >= _STAY_MS:
            ((longest, _),) = self._stay.most_common(1)
            self._stay.clear()
            if longest.start > 0 and longest.stop < len(shown):
                self.word = longest[int(_DOWN_THE_SCREEN * len(longest))]


def progress_of(usual: Floats, spent: Floats, place: int | None) -> Progress:
    """One visit's progress, from each sentence's usual seconds and the seconds spent on it."""
    edges = np.append(0, np.cumsum(usual))
    paces = _paces(edges, np.minimum(spent, usual), edges[-1])
    return Progress(float(edges[-1]), paces, None if place is None else float(edges[place]))


def joined(visits: Sequence[Progress]) -> Progress:
    """Merges visits, given oldest first. The text may have grown between them, as scrolling loads more."""
    seconds = visits[-1].seconds
    paces = np.zeros(PARTS)
    for visit in visits:
        paces += _paces(
            np.linspace(0, visit.seconds, PARTS + 1), visit.paces * visit.seconds / PARTS, seconds
        )
    places = [visit.stopped_at for visit in visits if visit.stopped_at is not None]
    return Progress(seconds, paces.clip(0, 1), places[-1] if places else None)


def share_done(progress: Progress) -> float:
    """The share of the text that was read, from 0 to 1. What was skimmed counts half."""
    return float(np.digitize(progress.paces, (SKIMMED, READ)).mean() / 2)


def is_finished(progress: Progress) -> bool:
    """Whether little follows the place where the user stopped, or most of that was skimmed or read."""
    stopped = int(PARTS * (progress.stopped_at or 0) / max(progress.seconds, 1))
    skipped = progress.paces[stopped + 1 :] < SKIMMED
    return bool(skipped.sum() <= max(_MOST_LEFT * PARTS, len(skipped) / 3))


def _paces(edges: Floats, spent: Floats, seconds: float) -> Floats:
    """Rebins the seconds `spent` between `edges` into PARTS equal parts, and returns each part's pace."""
    so_far = np.interp(np.linspace(0, seconds, PARTS + 1), edges, np.append(0, np.cumsum(spent)))
    return np.asarray(np.diff(so_far) * PARTS / max(seconds, 1e-9))
