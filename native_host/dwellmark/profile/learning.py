"""Adds recorded readings to the profile."""

import time
import uuid
from collections.abc import Iterable
from contextlib import closing

from dwellmark.attention.replay import replay
from dwellmark.errors import DwellmarkError
from dwellmark.inputs.entry import Entry
from dwellmark.profile.store import Profile, Stamp
from dwellmark.text.document import make_document


def learn(entries: Iterable[Entry]) -> int:
    """Add all of them or, on any error, none. Returns how many held any reading."""
    prepared = []
    for entry in entries:
        if entry.reading is None or not (
            entry.reading.visible or (entry.reading.words and entry.reading.gaze)
        ):
            raise DwellmarkError(
                f"{entry.place}: no reading to learn from; it needs words and gaze, or visible"
            )
        read = entry.document
        # Without its words, which take many times the room of the text.
        bare = make_document(read.text, lang=read.lang, url=read.url, sentences=read.sentences)
        prepared.append((bare, replay(read, entry.reading)))
    now = round(time.time() * 1000)
    with closing(Profile()) as profile, profile.transaction(write=True):
        for document, readings in prepared:
            for reading in readings:
                profile.save(document, reading, Stamp(uuid.uuid4().bytes, now, now))
    return sum(bool(readings) for _, readings in prepared)
