"""One visit's time on each word: the reading line, corrected by gaze where there is some."""

from typing import Literal, NamedTuple, get_args

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.attention.pace import READ, SKIMMED, usual_ms
from dwellmark.attention.paragraphs import Paragraphs
from dwellmark.attention.reading_line import ReadingLine
from dwellmark.text.document import Document

# What the camera made of a moment: it could not tell, it saw gaze on the page, or it saw none.
Watch = Literal["unwatched", "gazed", "missed"]

_SLOWEST = 2  # times the usual time; a screen that stays longer was left open
_GAZE_SHARE = 0.65  # gaze's weight in the geometric mean with the reading line, for a good tracker
_GOOD_QUALITY = 0.55
_GAZE_BLUR_MS = 15_000  # gaze is averaged over this much reading time, about five lines: a webcam's limit
_PRIOR_PACE = 0.02  # added to both paces, so that their ratio is defined near 0
_SURELY_SKIMMED = 1.1 * SKIMMED  # with room for the rounding of what is stored


class Times(NamedTuple):
    """Ms for each word."""

    likely: Floats
    credited: Floats  # `likely`, raised so that gaze alone never makes a paragraph count as skipped


class ScreenTime:
    def __init__(self, document: Document, expected: Floats) -> None:
        self._usual = usual_ms(document, expected)
        self._line = ReadingLine(document, self._usual)
        blocks = np.searchsorted([b.start for b in document.blocks], document.word_spans[:, 0], "right")
        self._paragraphs = Paragraphs(blocks, self._usual)
        self._ms = {watch: np.zeros(len(expected)) for watch in get_args(Watch)}
        self.was_shown = np.zeros(len(expected), bool)
        self._was_painted = np.zeros(len(expected), bool)

    def add(self, shown: Bools, ms: float, painted: Bools | None, watch: Watch) -> None:
        if shown.any() and ms > 0:
            self.was_shown |= shown
            self._ms[watch][shown] += self._line.share(shown, ms)
            if painted is not None:
                self._was_painted |= painted

    def joined_with(self, gaze_ms: Floats, quality: float) -> Times:
        # A highlight draws the eye, so a highlighted word gets at most its usual time.
        most = np.where(self._was_painted, 1, _SLOWEST) * self._usual
        likely = np.minimum(self._ms["unwatched"] + self._corrected(gaze_ms, quality), most)
        by_line = self._paragraphs.pace(np.minimum(sum(self._ms.values()), self._usual), 0)
        lack = _SURELY_SKIMMED * np.minimum(1, by_line / READ) - self._paragraphs.pace(likely, 0)
        was_watched = self._ms["gazed"] + self._ms["missed"] > 0
        return Times(likely, likely + was_watched * lack.clip(0) * self._usual)

    def _corrected(self, gaze_ms: Floats, quality: float) -> Floats:
        """The weighted geometric mean of the reading line's times and gaze's, as their errors differ."""
        line_ms, share = self._ms["gazed"], _GAZE_SHARE * min(1, quality / _GOOD_QUALITY)
        if not line_ms.any():
            return line_ms
        line, gaze = (self._paragraphs.pace(ms, _GAZE_BLUR_MS) + _PRIOR_PACE for ms in (line_ms, gaze_ms))
        mean = line_ms * (gaze / line) ** share
        # A geometric mean loses time where the two disagree, so rescale it to the mean of the totals.
        total = line_ms.sum() ** (1 - share) * gaze_ms.sum() ** share
        return np.asarray(mean * total / mean.sum())
