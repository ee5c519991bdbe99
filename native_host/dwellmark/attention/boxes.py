"""Where a document's words are on screen."""

from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints


class Boxes(NamedTuple):
    """The words of one snapshot, in reading order. Pixels."""

    words: Ints  # indexes into the document's words
    x: Floats  # centre
    y: Floats
    width: Floats
    height: Floats


def place_words(word_spans: Ints, reported: Floats) -> Boxes:
    """Give each word the box, from rows of start, end, x, y, width, height, that it starts in.

    The browser splits words in its own way, so words that share a box divide its width by their length.
    """
    rows = reported[(reported[:, 4] > 0) & (reported[:, 5] > 0)]
    rows = rows[np.argsort(rows[:, 0], kind="stable")]
    first, last = np.searchsorted(word_spans[:, 0], rows[:, :2].T)
    first = np.maximum(
        first, np.maximum.accumulate(np.append(0, last))[:-1]
    )  # overlapping boxes: the first wins
    held = np.maximum(0, last - first)
    words = np.repeat(first - (np.cumsum(held) - held), held) + np.arange(held.sum())
    start, end, left, top, width, height = np.repeat(rows, held, axis=0).T
    edges = np.clip((word_spans[words] - start[:, None]) / (end - start)[:, None], 0, 1)
    edges[np.repeat(held, held) == 1] = (0, 1)
    return Boxes(
        words, left + width * edges.mean(axis=1), top + height / 2, width * np.diff(edges)[:, 0], height
    )


def words_within(word_spans: Ints, spans: Ints | Floats) -> Bools:
    """Which words start inside any of the spans."""
    first, last = np.searchsorted(word_spans[:, 0], spans.reshape(-1, 2).T)
    steps = np.zeros(len(word_spans) + 1, dtype=np.int64)
    np.add.at(steps, first, 1)
    np.add.at(steps, np.maximum(first, last), -1)
    return np.cumsum(steps[:-1]) > 0


def line_pitch(boxes: Boxes) -> float:
    """The usual distance from a line to the next, which the gaps between paragraphs do not stretch."""
    height = float(np.median(boxes.height))
    drops = np.diff(boxes.y)
    drops = drops[drops > height / 2]
    return min(float(np.median(drops)), 3 * height) if len(drops) else 1.4 * height
