"""A recorded reading, fed through the code that live reading uses."""

import numpy as np

from dwellmark.attention.boxes import place_words, words_within
from dwellmark.attention.dwell import TrackerError
from dwellmark.attention.reading import Reading
from dwellmark.attention.visit import Visit
from dwellmark.text.document import Document
from dwellmark.wire.record import RecordReading


def replay(document: Document, recorded: RecordReading | None) -> list[Reading]:
    if recorded is None:
        return []
    visit, tracked_ms = Visit(document), 0.0
    if recorded.words and recorded.gaze:
        samples = np.array(recorded.gaze)
        error = TrackerError(*recorded.offset or ())
        if isinstance(recorded.scatter, float | int):
            error = error._replace(scatter=recorded.scatter)
        boxes = place_words(document.word_spans, np.array(recorded.words))
        visit.add_gaze(boxes, samples[np.argsort(samples[:, 0], kind="stable")], error)
        tracked_ms = float(np.ptp(samples[:, 0]))
    # A record does not say when the camera was on, so each screen is taken as watched for the same share.
    visible = recorded.visible or []
    watched = min(1, tracked_ms / max(1, sum(ms for _, _, ms in visible)))
    for start, end, ms in visible:
        shown = words_within(document.word_spans, np.array([start, end]))
        visit.add_visible(shown, watched * ms, watch="gazed")
        visit.add_visible(shown, (1 - watched) * ms)
    for span in recorded.selected or []:
        visit.add_selection(words_within(document.word_spans, np.array(span)), copied=True)
    return visit.readings()
