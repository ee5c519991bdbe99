"""Which parts of a document were read, skimmed and skipped, over all visits."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from dwellmark.attention.pace import expected_ms
from dwellmark.attention.reading import AMOUNT, Reading
from dwellmark.text.document import Document

State = Literal["skipped", "skimmed", "read"]
_STATES: tuple[State, ...] = ("skipped", "skimmed", "read")
_SKIMMED, _READ = 0.2, 0.5  # shares of the usual reading time
_THROUGH = 0.85  # of the text


class Coverage(NamedTuple):
    states: list[State]  # for each sentence; text that was never reached is skipped
    share_read: float  # of the text, from 0 to 1; what was skimmed counts half
    is_through: bool  # the reader has come to the end, or nearly


def coverage(document: Document, readings: Sequence[Reading]) -> Coverage:
    """Takes this document's readings of any kind, from any number of visits."""
    elapsed = np.append(0, np.cumsum(expected_ms(document) / 1000))
    usual = np.diff(elapsed[document.sentence_word_ranges])[:, 0]
    seconds = np.zeros(len(usual))
    for reading in readings:
        if reading.kind in ("gaze", "visible"):
            seconds[reading.sentences] += reading.sentence_values[:, AMOUNT]
    blocks = document.sentence_blocks
    pace = np.bincount(blocks, seconds)[blocks] / np.bincount(blocks, usual)[blocks].clip(1e-9)
    levels = np.digitize(pace, (_SKIMMED, _READ))
    whole = max(usual.sum(), 1e-9)
    reached = usual[: np.flatnonzero(seconds).max(initial=-1) + 1].sum() / whole
    return Coverage(
        [_STATES[level] for level in levels], float(usual @ levels / 2 / whole), bool(reached >= _THROUGH)
    )
