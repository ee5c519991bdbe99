"""Gathers the evidence of one visit to a document, live or recorded, into readings."""

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.attention.boxes import Boxes
from dwellmark.attention.dwell import TrackerError, dwell_ms
from dwellmark.attention.kernel import kernel_attention
from dwellmark.attention.pace import expected_ms, share_read
from dwellmark.attention.reading import (
    AMOUNT,
    ATTENTION,
    COUNT,
    LEAN,
    MS,
    SENTENCE_COLUMNS,
    WORD_COLUMNS,
    Kind,
    Reading,
    sum_by_lemma,
)
from dwellmark.text.document import Document

_PRIOR_MS = 500  # steadies the pace of short sentences


class Visit:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._expected = expected_ms(document)
        count = len(document.words)
        self._box_sizes = np.full((count, 2), np.nan)  # known for the words shown while gaze was tracked
        self._attention = np.zeros(count)
        self._gaze_ms = np.zeros(count)
        self._quality_ms = 0.0
        self._visible_ms = np.zeros(count)
        self._selected = np.zeros(count)

    def add_gaze(self, boxes: Boxes, samples: Floats, error: TrackerError) -> None:
        """Samples (rows of ms, x, y, in order) taken while these words were on screen."""
        if not len(boxes.words) or not len(samples):
            return
        self._box_sizes[boxes.words] = np.column_stack((boxes.width, boxes.height))
        width, height = np.nanmean(self._box_sizes, axis=0)
        self._attention[boxes.words] += kernel_attention(boxes, samples[:, 1:], width, height)
        dwell = dwell_ms(boxes, samples, error)
        self._gaze_ms[boxes.words] += dwell
        self._quality_ms += error.quality(1.4 * height) * dwell.sum()

    def add_visible(self, shown: Bools, ms: float) -> None:
        """With no gaze to say which, the words on screen share the time."""
        if shown.any():
            self._visible_ms[shown] += ms * self._expected[shown] / self._expected[shown].sum()

    def add_selection(self, selected: Bools, copied: bool) -> None:
        self._selected[selected] = np.maximum(self._selected[selected], 2 if copied else 1)

    def readings(self) -> list[Reading]:
        """All the evidence so far, one reading for each kind that has any."""
        found = (self._gaze_reading(), self._visible_reading(), self._selected_reading())
        return [reading for reading in found if reading.words]

    def _gaze_reading(self) -> Reading:
        ms, expected = self._by_sentence(self._gaze_ms), self._by_sentence(self._expected)
        read = share_read(ms, expected)
        pace = np.log((ms + _PRIOR_MS) / (expected + _PRIOR_MS))
        lingering = read * (pace - np.average(pace, weights=read * expected + 1e-9)) if len(pace) else pace
        quality = self._quality_ms / max(1, self._gaze_ms.sum())
        values = np.zeros((len(self._expected), WORD_COLUMNS))
        values[:, COUNT] = self._by_word(read)
        values[:, ATTENTION] = self._attention
        values[:, MS] = self._gaze_ms
        values[:, LEAN] = quality * self._by_word(lingering)
        return self._reading("gaze", values, ~np.isnan(self._box_sizes[:, 0]), ms / 1000, quality)

    def _visible_reading(self) -> Reading:
        values = np.zeros((len(self._expected), WORD_COLUMNS))
        values[:, COUNT] = share_read(self._visible_ms, self._expected)
        values[:, MS] = self._visible_ms * (values[:, COUNT] > 0)
        return self._reading("visible", values, values[:, COUNT] > 0, self._by_sentence(values[:, MS]) / 1000)

    def _selected_reading(self) -> Reading:
        values = np.zeros((len(self._expected), WORD_COLUMNS))
        values[:, COUNT] = self._selected
        lengths = np.maximum(1, np.diff(self.document.sentence_word_ranges)[:, 0])
        return self._reading(
            "selected", values, self._selected > 0, self._by_sentence(self._selected) / lengths
        )

    def _reading(
        self, kind: Kind, values: Floats, kept: Bools, amounts: Floats, quality: float = 1
    ) -> Reading:
        lemmas = [self.document.words[index].lemma for index in np.flatnonzero(kept).tolist()]
        words, word_values = sum_by_lemma(lemmas, values[kept])
        sentences = np.flatnonzero(self._by_sentence(kept.astype(float)))
        sentence_values = np.zeros((len(sentences), SENTENCE_COLUMNS))
        sentence_values[:, AMOUNT] = amounts[sentences]
        return Reading(
            kind, self.document.lang, quality, words, word_values, sentences.tolist(), sentence_values
        )

    def _by_sentence(self, per_word: Floats) -> Floats:
        running = np.append(0, np.cumsum(per_word))
        return np.diff(running[self.document.sentence_word_ranges])[:, 0]

    def _by_word(self, per_sentence: Floats) -> Floats:
        per_word = np.zeros(len(self._expected))
        for (first, last), value in zip(
            self.document.sentence_word_ranges.tolist(), per_sentence, strict=True
        ):
            per_word[first:last] = value
        return per_word
