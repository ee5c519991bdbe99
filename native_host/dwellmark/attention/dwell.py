"""From noisy gaze samples, which arrive a few seconds at a time, to the time spent on each word."""

from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.attention.boxes import Boxes, line_pitch
from dwellmark.attention.order import GRID_Y, STEP_MS, Belief, Stretch, follow

_LONGEST_SAMPLE_MS = 250  # a longer gap is a blink or a look away
# A step is about STEP_MS of gaze. A stretch is this many steps, over one set of nearby words.
_STRETCH_STEPS = 12
_MOST_OPEN_STEPS = 120  # beyond this many, the older steps are settled
_HINDSIGHT_STEPS = 36  # a step is made final only when this many later ones have been seen
_MOST_WORDS = 1000  # the most words that the gaze of one stretch is matched with
_HALF_A_LINE = 12  # line pitches; a usual column is about twice as wide

# Factors from the error at the calibration's check to the error while reading.
_OFFSET_GROWTH = 1.2
_NOISE_SHARE = np.array([0.7, 0.7])  # of the scatter, in x and y, that remains in the mean of a step


class TrackerError(NamedTuple):
    """From the tracker's check and recent clicks, in page pixels. The defaults are typical of webcams."""

    offset_x: float = 70
    offset_y: float = 90
    scatter: float = 100

    def quality(self, line_pitch: float) -> float:
        """The tracker's quality from 0 to 1: about 0.5 at a vertical error of three lines, near 0 at ten.

        A horizontal error halves it at most, since gaze still tells the line.
        """
        down = 1 / (1 + (float(np.hypot(self.offset_y, self.scatter / 2)) / (3 * line_pitch)) ** 3)
        across = 1 / (1 + (self.offset_x / (_HALF_A_LINE * line_pitch)) ** 3)
        return down * (1 + across) / 2


class Screen(NamedTuple):
    """What was shown while some samples were taken."""

    boxes: Boxes
    painted: Bools  # for each box, whether a highlight covers it
    quality: float


class Dwell(NamedTuple):
    """Where a few seconds of gaze went."""

    screen: Screen
    near: slice  # of the screen's boxes
    ms: Floats  # a row for each step and a column for each word that is near


class _Open(NamedTuple):
    screen: Screen
    near: slice
    step_ms: Floats
    stretch: Stretch


class Follower:
    """Fixed-lag smoothing of gaze: the last seconds stay open, as later gaze can change their words."""

    def __init__(self) -> None:
        self._open: list[_Open] = []
        self._belief: Belief | None = None
        self._guess: list[Dwell] | None = []

    def add(self, screen: Screen, samples: Floats, error: TrackerError) -> list[Dwell]:
        """Take rows of ms, x, y, in order. Return the dwell that is now settled."""
        step_ms, points = _steps(samples)
        settled = []
        for first in range(0, len(points), _STRETCH_STEPS):
            steps = slice(first, first + _STRETCH_STEPS)
            near, stretch = _stretch(screen.boxes, points[steps], error)
            self._open.append(_Open(screen, near, step_ms[steps], stretch))
            self._guess = None
            ends = np.cumsum([len(part.step_ms) for part in self._open])
            if ends[-1] > _MOST_OPEN_STEPS:
                count = int(np.sum(ends <= ends[-1] - _HINDSIGHT_STEPS))
                dwells, beliefs = self._follow()
                settled += dwells[:count]
                self._open, self._belief = self._open[count:], beliefs[count - 1]
                self._guess = dwells[count:]
        return settled

    def unsettled(self) -> list[Dwell]:
        """The current estimate for the steps that are not yet settled."""
        if self._guess is None:
            self._guess = self._follow()[0]
        return self._guess

    def _follow(self) -> tuple[list[Dwell], list[Belief]]:
        chances, beliefs = follow([part.stretch for part in self._open], self._belief)
        parts = zip(self._open, chances, strict=True)
        return [Dwell(p.screen, p.near, p.step_ms[:, None] * chance) for p, chance in parts], beliefs


def sample_durations(times: Floats) -> Floats:
    gaps = np.diff(times)
    usual = np.median(gaps) if len(gaps) else _LONGEST_SAMPLE_MS / 4
    return np.append(gaps, usual).clip(0, _LONGEST_SAMPLE_MS)


def _steps(samples: Floats) -> tuple[Floats, Floats]:
    """The length and the mean point of each step."""
    durations = sample_durations(samples[:, 0])
    total = max(1.0, durations.sum())
    step = ((np.cumsum(durations) - durations / 2) * max(1, round(total / STEP_MS)) / total).astype(np.int64)
    _, firsts, counts = np.unique(step, return_index=True, return_counts=True)
    return np.add.reduceat(durations, firsts), np.add.reduceat(samples[:, 1:], firsts) / counts[:, None]


def _stretch(boxes: Boxes, points: Floats, error: TrackerError) -> tuple[slice, Stretch]:
    height, pitch = boxes.height.mean(), line_pitch(boxes)
    offset = _OFFSET_GROWTH * np.hypot((error.offset_x, error.offset_y), error.scatter / 2)
    # Round the offset so that its grid lines up with the lines of text. Offsets one line apart then fit
    # equally well, and reading order decides between them rather than the grid.
    lines = max(GRID_Y * offset[1] / pitch, 0.25)
    offset[1] = pitch * (round(lines) if lines > 1 else 1 / round(1 / lines)) / GRID_Y
    noise = np.hypot(_NOISE_SHARE * error.scatter, (1.5 * height, 0.5 * height))
    distance = np.abs(boxes.y - points[:, 1:]).min(axis=0)
    within = np.flatnonzero(distance <= distance.min() + 2.4 * offset[1] + 1.5 * noise[1])
    first = max(within[0], min(distance.argmin() - _MOST_WORDS // 2, within[-1] + 1 - _MOST_WORDS))
    near = slice(first, min(within[-1] + 1, first + _MOST_WORDS))
    centres = np.column_stack((boxes.x[near], boxes.y[near]))
    return near, Stretch(boxes.words[near], centres, points, offset, noise)
