"""From noisy gaze samples to the time spent on each word."""

from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.boxes import Boxes

_LONGEST_SAMPLE_MS = 250  # a longer gap is a blink or a look away


class TrackerError(NamedTuple):
    """From the tracker's last check, in page pixels. The defaults are typical of webcams."""

    offset_x: float = 70
    offset_y: float = 90
    scatter: float = 100

    def quality(self, line_pitch: float) -> float:
        """From 0 to 1. Half is an error of three lines."""
        return 1 / (1 + (float(np.hypot(self.offset_y, self.scatter / 2)) / (3 * line_pitch)) ** 2)


def sample_durations(times: Floats) -> Floats:
    gaps = np.diff(times)
    usual = np.median(gaps) if len(gaps) else _LONGEST_SAMPLE_MS / 4
    return np.append(gaps, usual).clip(0, _LONGEST_SAMPLE_MS)


def dwell_ms(boxes: Boxes, samples: Floats, error: TrackerError) -> Floats:
    """Share each sample's time (rows of ms, x, y) among the words it may have been aimed at."""
    dwell = np.zeros(len(boxes.words))
    spread_x = np.hypot(error.scatter, boxes.width / 2 + 10)
    spread_y = np.hypot(error.scatter / 2, boxes.height)
    durations = sample_durations(samples[:, 0])
    for first in range(0, len(samples), 256):
        _, x, y = samples[first : first + 256].T[:, :, None]
        near = np.exp(-np.minimum(((boxes.x - x) / spread_x) ** 2 + ((boxes.y - y) / spread_y) ** 2, 100) / 2)
        dwell += durations[first : first + 256] @ (near / (near.sum(axis=1, keepdims=True) + 0.05))
    return dwell
