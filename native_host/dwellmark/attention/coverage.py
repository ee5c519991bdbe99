"""Which parts of a document were read, skimmed and skipped, over all visits."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.attention.pace import READ, SKIMMED, expected_ms, usual_ms
from dwellmark.attention.paragraphs import Paragraphs
from dwellmark.attention.reading import AMOUNT, JOINED_GAZE, Kind, Reading
from dwellmark.text.document import Document

State = Literal["skipped", "skimmed", "read"]
_STATES: tuple[State, ...] = ("skipped", "skimmed", "read")
_SHORTEST_MS = 4000  # of usual reading time; a shorter paragraph is judged with the text around it
_MOST_PACE = 1.0  # cap on time over usual time: staring at one end of a paragraph does not read the other

# A user is "through" a text after seeing both its ends and staying a while.
_END_SHARE = 0.15  # the most of the text that may be unseen at either end
_A_WHILE_S = 20  # or as long as it takes to skim, if that is less


class Coverage(NamedTuple):
    states: list[State]  # for each sentence; text that was never reached is skipped
    share_read: float  # of the text, from 0 to 1; what was skimmed counts half
    is_through: bool  # the user has come from the start to the end, or nearly


def coverage(document: Document, readings: Sequence[Reading]) -> Coverage:
    """Judges each sentence from this document's readings, of any kind and any number of visits."""
    count = len(document.sentences)
    seconds = seconds_spent(count, readings)
    if not seconds.any():
        return Coverage(["skipped"] * count, 0, False)
    elapsed = np.append(0, np.cumsum(usual_ms(document, expected_ms(document))))
    usual = np.diff(elapsed[document.sentence_word_ranges])[:, 0].clip(1)
    ms = np.minimum(1000 * seconds, _MOST_PACE * usual)
    levels = np.digitize(Paragraphs(document.sentence_blocks, usual).pace(ms, _SHORTEST_MS), (SKIMMED, READ))
    levels = np.maximum(levels, _least_levels(document.sentence_blocks, readings))

    seen = np.flatnonzero(seconds)
    unseen_end = max(usual[: seen[0]].sum(), usual[seen[-1] + 1 :].sum()) / usual.sum()
    has_stayed = seconds.sum() >= min(_A_WHILE_S, SKIMMED * usual.sum() / 1000)
    return Coverage(
        [_STATES[level] for level in levels],
        float(np.average(levels, weights=usual) / 2),
        bool(unseen_end <= _END_SHARE and has_stayed),
    )


def seconds_spent(count: int, readings: Sequence[Reading]) -> Floats:
    """The seconds spent on each of `count` sentences. Time that is both gaze and visible counts once."""
    return _summed(count, readings, "visible", AMOUNT) + _gaze_alone(count, readings)


def _gaze_alone(count: int, readings: Sequence[Reading]) -> Floats:
    """Seconds of gaze that came with no time on screen, as in a record that has none, or an old visit."""
    return (_summed(count, readings, "gaze", AMOUNT) - _summed(count, readings, "visible", JOINED_GAZE)).clip(
        0
    )


def _least_levels(blocks: Ints, readings: Sequence[Reading]) -> Ints:
    """Each sentence's lowest state: "skimmed" if it was shown in a visit with only gaze, else "skipped".

    Gaze alone misses too much to call a paragraph skipped.
    """
    if not _gaze_alone(len(blocks), readings).any():
        return np.zeros(len(blocks), np.int64)
    shown = [sentence for reading in readings if reading.kind == "gaze" for sentence in reading.sentences]
    return np.isin(blocks, blocks[shown]).astype(np.int64)


def _summed(count: int, readings: Sequence[Reading], kind: Kind, column: int) -> Floats:
    sums = np.zeros(count)
    for reading in readings:
        if reading.kind == kind:
            sums[reading.sentences] += reading.sentence_values[:, column]
    return sums
