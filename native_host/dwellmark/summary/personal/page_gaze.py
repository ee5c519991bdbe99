"""What a user's gaze on this very page says about each of its sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.attention.reading import AMOUNT, Reading

_PRIOR_S = 0.5  # seconds added to both sides of the pace ratio, to smooth short sentences and brief looks

# Pace is log(gaze time / fair time), where fair time divides the page's gaze time by usual reading times. A
# webcam tells paragraphs apart far better than sentences, so a sentence's own pace has a small weight.
_PACE = 0.75
# The lesser of the sentence's and its paragraph's pace gets a large weight, above a threshold.
_BEYOND_DOUBT, _CLEAR_PACE = 0.25, 6.0
_HIGHEST = 4.0  # soft cap (tanh) on the score

# A sentence was clearly dwelt on if it and its paragraph got about 1.6 times their fair share.
# The tracker must tell paragraphs apart, as a usual webcam does at a quality of 0.35.
_DWELT_PACE, _QUALITY_TO_SEE_DWELLING = 0.47, 0.25


class PageGaze(NamedTuple):
    """A value for each sentence."""

    score: Floats  # in standard deviations of the generic score; 0 means no evidence
    dwelt: Bools


def page_gaze(expected: Floats, blocks: Ints, readings: Sequence[Reading]) -> PageGaze:
    """Scores sentences from their usual seconds (`expected`), their blocks, and this page's readings."""
    count = len(expected)
    gazes = [r for r in readings if r.kind == "gaze" and r.quality * r.sentence_values[:, AMOUNT].sum() > 0]
    if not gazes:
        return PageGaze(np.zeros(count), np.zeros(count, bool))

    totals = np.array([reading.sentence_values[:, AMOUNT].sum() for reading in gazes])
    qualities = np.array([reading.quality for reading in gazes])
    quality = np.average(qualities, weights=totals * qualities)
    seconds, fair = np.zeros((2, count))
    for reading, total in zip(gazes, totals, strict=True):
        shown, weight = reading.sentences, reading.quality / quality
        seconds[shown] += weight * reading.sentence_values[:, AMOUNT]
        fair[shown] += weight * total * expected[shown] / max(expected[shown].sum(), 1e-9)

    pace = log_pace(seconds, fair)
    block_pace = log_pace(*(np.bincount(blocks, values)[blocks].astype(float) for values in (seconds, fair)))
    shared_pace = np.minimum(pace, block_pace)
    score = _PACE * pace + _CLEAR_PACE * np.maximum(0, shared_pace - _BEYOND_DOUBT)
    dwelt = (shared_pace >= _DWELT_PACE) & (quality >= _QUALITY_TO_SEE_DWELLING)
    return PageGaze(quality * _HIGHEST * np.tanh(score / _HIGHEST), dwelt)


def log_pace(seconds: Floats, fair: Floats) -> Floats:
    return np.asarray(np.log((seconds + _PRIOR_S) / (fair + _PRIOR_S)))
