"""Made-up readings, and what the profile holds after them."""

import re
import time
import uuid
from contextlib import closing

import numpy as np

from dwellmark.attention.reading import COUNT
from dwellmark.attention.replay import replay
from dwellmark.profile.lifetime import Lifetime
from dwellmark.profile.store import Profile
from dwellmark.profile.writing import Stamp
from dwellmark.semantics.build import save_table
from dwellmark.semantics.table import VectorTable
from dwellmark.text.document import make_document
from dwellmark.wire.record import RecordReading

DAY_MS = 86_400_000


def read_without_camera(profile, text, url="https://example.org/a", days_ago=0, identity=None):
    document = make_document(text, url=url)
    moment = round(time.time() * 1000 - days_ago * DAY_MS)
    for reading in replay(document, RecordReading(visible=[[0, len(text), 400 * len(text.split())]])):
        profile.save(document, reading, Stamp(identity or uuid.uuid4().bytes, moment, moment))
    return document


def lay_out(text):
    """Word boxes on lines 700 px wide and 28 px apart."""
    boxes, x, y = [], 0, 0
    for word in re.finditer(r"\S+", text):
        width = 9 * len(word[0])
        if x + width > 700 or text[: word.start()].endswith("\n"):
            x, y = 0, y + (56 if text[: word.start()].endswith("\n") else 28)
        boxes.append([*word.span(), x, y, width, 22])
        x += width + 6
    return boxes


def gaze_along(boxes, ms_per_word=250, start=0, scatter=0):
    """Samples at 20 a second that rest on each box in turn."""
    noise = np.random.default_rng(0)
    return [
        [start + index * ms_per_word + t, *noise.normal((x + w / 2, y + h / 2), scatter).tolist()]
        for index, (_, _, x, y, w, h) in enumerate(boxes)
        for t in range(0, ms_per_word, 50)
    ]


def history_in(profile, lang="en", half_life_days=0):
    with profile.transaction() as db:
        return Lifetime(lang).history(db, half_life_days)


def words_read(kind="visible", lang="en", half_life_days=0):
    """Occurrences by word in the profile that DWELLMARK_HOME names."""
    with closing(Profile()) as profile:
        history = history_in(profile, lang, half_life_days)
    return {
        word: count
        for word, count in zip(history.words, history.faded[kind][:, COUNT].tolist(), strict=True)
        if count
    }


def table_of(folder, vectors):
    """A table whose vectors are exactly those given: each gets an opposite, so centring moves nothing."""
    given = np.array(list(vectors.values()), dtype=np.float32)
    save_table(folder, [*vectors, *(f"un-{word}" for word in vectors)], np.vstack((given, -given)), {})
    return VectorTable(folder)
