"""What a reader's gaze on this very page says about each of its sentences."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.attention.reading import AMOUNT, REREAD, Reading
from dwellmark.text.document import Document


class PageGaze(NamedTuple):
    """A value for each sentence."""

    score: Floats  # 0 means no evidence
    reread: Bools


def page_gaze(document: Document, readings: Sequence[Reading]) -> PageGaze:
    seconds = np.zeros((len(document.sentence_word_ranges), 2))
    for reading in readings:
        if reading.kind == "gaze":
            seconds[reading.sentences] += reading.quality * reading.sentence_values
    return PageGaze(np.minimum(3, np.log1p(seconds[:, AMOUNT])), seconds[:, REREAD] > 2)
