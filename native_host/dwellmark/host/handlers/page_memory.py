"""What is remembered of one tab's page. All of it runs in worker threads, never on the event loop."""

from collections.abc import Sequence

import numpy as np
from msgspec import UNSET, UnsetType

from dwellmark.attention.coverage import coverage, seconds_spent
from dwellmark.attention.reading import RATED, Reading
from dwellmark.history.returning import on_return, past_readings
from dwellmark.host.reading.saver import Saved
from dwellmark.host.tabs import Tab
from dwellmark.profile.store import Profile
from dwellmark.semantics.in_use import encoder_if_usable
from dwellmark.summary.analysis import Analysis
from dwellmark.summary.personal.scores import stranger
from dwellmark.text.sentences import Span
from dwellmark.wire import memory as wire

_MOST_CHANGES = 200
_MOST_QUOTED = 300  # characters


class PageMemory:
    """A snapshot of the profile's memory of a page. `first_text` is the page's text when it was opened."""

    def __init__(self, tab: Tab, profile: Profile, arrived: float, first_text: str) -> None:
        self.earlier: wire.EarlierReading | UnsetType = UNSET
        self.changes: list[wire.Stretch] = []
        self._past = past_readings(profile, tab.document)
        # Cached key points, with the ratio they were chosen for.
        self._points: tuple[float | None, list[Span]] | None = None
        if found := on_return(tab.document, self._past, arrived):
            place = _stretch(found.place, tab) if found.place else UNSET
            share = round(found.share_read, 2)
            self.earlier = wire.EarlierReading(found.last_read, share, found.is_finished, place)
            # Report only changes that are in `first_text`. Later text was unfolded or loaded by scrolling,
            # and may have been there all along.
            self.changes = [
                _stretch(span, tab)
                for span in found.changes[:_MOST_CHANGES]
                if tab.text[slice(*span)] in first_text
            ]

    def may_be_through(self, tab: Tab, visit: Saved | None) -> bool:
        """Whether reading has reached the page's second half: a cheap test that spares most `passed_over`
        calls.
        """
        half = len(tab.document.sentences) // 2
        return any(each.sentences and each.sentences[-1] >= half for each in self._readings(visit))

    def passed_over(self, tab: Tab, visit: Saved | None, ratio: float | None) -> list[wire.PassedOver]:
        document, readings = tab.document, self._readings(visit)
        covered = coverage(document, readings)
        if not covered.is_through:
            return []
        states = covered.states[: _sentences_behind(len(covered.states), readings)]
        if set(states) <= {"read"}:
            return []
        points, units = self._key_points(tab, ratio), tab.offsets.to_units
        starts = [start for start, _ in document.sentences]
        sentences = np.searchsorted(starts, [start for start, _ in points], "right") - 1
        return [
            wire.PassedOver(units(start), units(end), state)
            for (start, end), sentence in zip(points, sentences.tolist(), strict=True)
            if 0 <= sentence < len(states) and (state := states[sentence]) != "read"
        ]

    def _readings(self, visit: Saved | None) -> list[Reading]:
        """The page's readings, with the current visit's in place of the older state that the profile may
        hold.
        """
        others = [each.reading for each in self._past if not visit or each.started != visit.started]
        return [*others, *(visit.readings if visit else [])]

    def _key_points(self, tab: Tab, ratio: float | None) -> list[Span]:
        """The key points that a summary would show, without personal picks.

        Empty until the page is encoded.
        """
        if self._points is None or self._points[0] != ratio:
            encoding = tab.article.encoding(encoder_if_usable(tab.document.lang))
            if encoding and not encoding.is_begun:
                return []
            ratings = [each.reading for each in self._past if each.reading.kind == RATED]
            user = stranger(tab.document.lang)._replace(on_page=ratings)
            picks = Analysis(tab.article, encoding, user).key_points(ratio, kappa=0).picks
            self._points = ratio, sorted((pick.start, pick.end) for pick in picks if not pick.is_folded)
        return self._points[1]


def _sentences_behind(count: int, readings: Sequence[Reading]) -> int:
    """How many sentences the user has left behind.

    If the furthest screen is still shown, it does not count.
    """
    furthest = int(np.flatnonzero(seconds_spent(count, readings))[-1])
    screens = [reading.trail.on_screen for reading in readings if reading.trail]
    return next((screen.start for screen in screens if furthest in screen), furthest + 1)


def _stretch(span: Span, tab: Tab) -> wire.Stretch:
    text = tab.text[slice(*span)]
    quoted = text if len(text) <= _MOST_QUOTED else text[:_MOST_QUOTED].rstrip() + "…"
    return wire.Stretch(tab.offsets.to_units(span[0]), tab.offsets.to_units(span[1]), quoted)
