"""Gathers the evidence of one visit to a document, live or recorded, into readings."""

from dataclasses import replace

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.attention.boxes import Boxes, line_pitch, words_within
from dwellmark.attention.dwell import Follower, Screen, TrackerError
from dwellmark.attention.gaze_totals import GazeTotals
from dwellmark.attention.kernel import kernel_attention
from dwellmark.attention.pace import expected_ms, share_read, usual_ms
from dwellmark.attention.progress import Bookmark, Trail, progress_of
from dwellmark.attention.reading import (
    AMOUNT,
    ATTENTION,
    COUNT,
    JOINED_GAZE,
    LEAN,
    MS,
    SENTENCE_COLUMNS,
    WORD_COLUMNS,
    Kind,
    Reading,
    sum_by_lemma,
)
from dwellmark.attention.screen_time import ScreenTime, Watch
from dwellmark.text.document import Document
from dwellmark.text.wording import wordings

_PRIOR_MS = 500  # added to both sides of the pace ratio, to smooth short sentences
_LEAST_STAY_MS = 10_000  # a shorter visit in which no word was read leaves nothing


class Visit:
    """Masks have a value for each word of the document. `painted` marks the words under a highlight."""

    def __init__(self, document: Document) -> None:
        self.document = document
        count = len(document.words)
        self._expected = expected_ms(document)
        self._no_sentence = len(document.sentences)  # stands for the words between sentences
        self._sentence_of = np.full(count, self._no_sentence)
        for sentence, (first, last) in enumerate(document.sentence_word_ranges.tolist()):
            self._sentence_of[first:last] = sentence
        self._sentence_expected = self._by_sentence(np.arange(count), self._expected)
        code = [block[:2] for block in document.blocks if block.kind == "code"]
        self._in_code = words_within(document.word_spans, np.array(code, np.int64))
        self._tracked = np.zeros(count, bool)  # was shown while gaze was tracked
        self._box_sizes = np.zeros((count, 2))
        self._box_size_sum = np.zeros(2)
        self._attention = np.zeros(count)
        self._follower = Follower()
        self._settled = GazeTotals(self._expected)
        self._screen_time = ScreenTime(document, self._expected)
        self._selected = np.zeros(count)
        self._usual_seconds = (
            self._by_sentence(np.arange(count), usual_ms(document, self._expected))[:-1] / 1000
        )
        self._wordings = wordings(document)
        self._bookmark = Bookmark()

    def add_gaze(
        self, boxes: Boxes, samples: Floats, error: TrackerError, painted: Bools | None = None
    ) -> None:
        """Samples (rows of ms, x, y, in order) taken while these words were on screen."""
        if not len(boxes.words) or not len(samples):
            return
        sizes = np.column_stack((boxes.width, boxes.height))
        self._box_size_sum += (sizes - self._box_sizes[boxes.words]).sum(axis=0)
        self._box_sizes[boxes.words], self._tracked[boxes.words] = sizes, True
        width, height = self._box_size_sum / np.count_nonzero(self._tracked)
        self._attention[boxes.words] += kernel_attention(boxes, samples[:, 1:], width, height)
        marked = np.zeros(len(boxes.words), bool) if painted is None else painted[boxes.words]
        screen = Screen(boxes, marked, error.quality(line_pitch(boxes)))
        for dwell in self._follower.add(screen, samples, error):
            self._settled.add(dwell)

    def add_visible(
        self, shown: Bools, ms: float, painted: Bools | None = None, watch: Watch = "unwatched"
    ) -> None:
        """These words were on screen for this long. Call it in order of time, with or without gaze."""
        self._screen_time.add(shown, ms, painted, watch)
        self._bookmark.add(shown, ms)

    def add_selection(self, selected: Bools, copied: bool) -> None:
        self._selected[selected] = np.maximum(self._selected[selected], 2 if copied else 1)

    def readings(self) -> list[Reading]:
        """All the evidence so far, one reading for each kind that has any."""
        selected = self.selected_reading()
        return [*self._timed_readings(), *([selected] if selected.words else [])]

    def _timed_readings(self) -> list[Reading]:
        """The gaze and visible readings. The profile adds them, so the visible words omit gaze's part."""
        tracked = np.flatnonzero(self._tracked)
        totals = self._settled.including(self._follower.unsettled()) if len(tracked) else self._settled
        gazed, gaze_seconds = self._gaze_values(tracked, totals)
        likely, credited = self._screen_time.joined_with(totals.ms + totals.painted_ms, totals.quality)

        shown = np.flatnonzero(self._screen_time.was_shown)
        values = np.zeros((len(likely), WORD_COLUMNS))
        values[:, COUNT] = share_read(likely, self._expected)
        values[:, MS] = likely * (values[:, COUNT] > 0)
        has_stayed = values.any() or likely.sum() >= _LEAST_STAY_MS
        for column in (COUNT, MS):
            whole = np.where(self._screen_time.was_shown[tracked], values[tracked, column], np.inf)
            gazed[:, column] = np.minimum(gazed[:, column], whole)
            values[tracked, column] = (values[tracked, column] - gazed[:, column]).clip(0)

        gaze = self._reading("gaze", tracked, gazed, _as_amounts(gaze_seconds), totals.quality)
        seconds = _as_amounts(self._by_sentence(shown, credited[shown]) / 1000)
        seconds[:, JOINED_GAZE] = gaze_seconds if gaze.words else 0
        visible = replace(
            self._reading("visible", shown, values[shown], seconds), trail=self._trail(seconds[:-1, AMOUNT])
        )
        return [gaze] * bool(gaze.words) + [visible] * bool(len(shown) and (has_stayed or gaze.words))

    def _trail(self, seconds: Floats) -> Trail:
        def sentence_at(word: int) -> int:
            return max(0, int(np.searchsorted(self.document.sentence_word_ranges[:, 0], word, "right")) - 1)

        word, screen = self._bookmark.word, self._bookmark.screen
        place = None if word is None else sentence_at(word)
        on_screen = range(sentence_at(screen.start), sentence_at(screen.stop - 1) + 1)
        return Trail(self._wordings, progress_of(self._usual_seconds, seconds, place), place, on_screen)

    def _gaze_values(self, words: Ints, totals: GazeTotals) -> tuple[Floats, Floats]:
        """The word values of these words, and each sentence's seconds of gaze."""
        own = self._by_sentence(words, totals.ms[words])
        ms = own + self._by_sentence(words, totals.stand_in_ms[words])
        # Gaze on a highlight shows that it was read, but says nothing of the pace.
        read = share_read(own + self._by_sentence(words, totals.painted_ms[words]), self._sentence_expected)
        pace = np.log((ms + _PRIOR_MS) / (self._sentence_expected + _PRIOR_MS))
        weights = share_read(own, self._sentence_expected) * own / np.maximum(ms, 1)
        lingering = weights * (pace - np.average(pace, weights=weights * self._sentence_expected + 1e-9))
        values = np.zeros((len(words), WORD_COLUMNS))
        values[:, COUNT] = read[self._sentence_of[words]]
        values[:, ATTENTION] = self._attention[words]
        values[:, MS] = np.maximum(totals.ms, np.minimum(totals.ms + totals.painted_ms, self._expected))[
            words
        ]
        values[:, LEAN] = totals.quality * lingering[self._sentence_of[words]]
        return values, ms / 1000

    def selected_reading(self) -> Reading:
        words = np.flatnonzero(self._selected)
        values = np.zeros((len(words), WORD_COLUMNS))
        values[:, COUNT] = self._selected[words]
        lengths = np.append(np.diff(self.document.sentence_word_ranges), 1).clip(1)
        strengths = self._by_sentence(words, values[:, COUNT]) / lengths
        return self._reading("selected", words, values, _as_amounts(strengths))

    def _reading(
        self, kind: Kind, words: Ints, values: Floats, by_sentence: Floats, quality: float = 1
    ) -> Reading:
        # Words in code are not interests. They keep only ATTENTION, which the paper's method needs.
        in_code = self._in_code[words]
        for column in (COUNT, MS, LEAN):
            values[in_code, column] = 0
        kept = values.any(axis=1) | (kind == "gaze")
        lemmas, totals = sum_by_lemma(
            [self.document.words[i].lemma for i in words[kept].tolist()], values[kept]
        )
        sentences = np.setdiff1d(self._sentence_of[words], self._no_sentence)
        return Reading(
            kind, self.document.lang, quality, lemmas, totals, sentences.tolist(), by_sentence[sentences]
        )

    def _by_sentence(self, words: Ints, values: Floats) -> Floats:
        return np.bincount(self._sentence_of[words], values, self._no_sentence + 1).astype(float)


def _as_amounts(amounts: Floats) -> Floats:
    values = np.zeros((len(amounts), SENTENCE_COLUMNS))
    values[:, AMOUNT] = amounts
    return values
