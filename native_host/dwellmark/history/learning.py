"""Adds recorded readings and kept passages to the profile."""

import time
import uuid
from collections.abc import Iterable
from contextlib import closing, suppress

from dwellmark.attention.replay import replay
from dwellmark.errors import DwellmarkError
from dwellmark.inputs.entry import Entry
from dwellmark.inputs.files import located
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Lesson, keep, passage_at
from dwellmark.library.search.meaning import encode_waiting
from dwellmark.profile.store import Profile
from dwellmark.profile.writing import Stamp
from dwellmark.semantics.in_use import encoder_if_usable
from dwellmark.summary.article import Article
from dwellmark.summary.personal.lesson import lesson_of
from dwellmark.summary.personal.taste import has_contrast, with_contrast
from dwellmark.text.document import make_document

_ENCODING_S = 60  # time allowed for encoding kept passages; any that are left wait for the next search


def learn(entries: Iterable[Entry]) -> int:
    """Adds all entries or, on any error, none. Returns how many held any reading or kept passage."""
    prepared = []
    for entry in entries:
        recorded = entry.reading
        has_reading = recorded and (recorded.visible or recorded.selected or recorded.gaze)
        if not (has_reading or entry.kept):
            raise DwellmarkError(
                f"{entry.place}: no reading to learn from; "
                "it needs words and gaze, visible, or selected, or else kept passages"
            )
        read, article = entry.document, Article(entry.document)
        # Hold on to a copy without the cached list of words, which takes many times the text's memory.
        bare = make_document(
            read.text, lang=read.lang, url=read.url, title=read.title, sentences=read.sentences
        )
        readings = replay(read, recorded) if recorded and has_reading else []
        if any(map(has_contrast, readings)):
            encoding = article.encoding(encoder_if_usable(read.lang))
            readings = [with_contrast(reading, article, encoding) for reading in readings]
        passages = []
        for kept in entry.kept:
            with located(entry.place):
                passage = passage_at(read, span := (kept.start, kept.end), kept.note or "")
            passages.append((passage, lesson_of(article, span, encoder_if_usable(read.lang))))
        prepared.append((entry.place, bare, readings, passages))
    now = round(time.time() * 1000)
    with closing(Profile()) as profile, profile.transaction(write=True):
        for place, document, readings, passages in prepared:
            for reading in readings:
                profile.save(document, reading, Stamp(uuid.uuid4().bytes, now, now))
            for passage, taught in passages:
                with located(place):
                    keep(profile, Source.of(document), passage, Lesson(document, taught))
    if any(passages for *_, passages in prepared):
        # Everything is stored by now, so a failure here must not be reported as a failure to learn.
        with closing(Profile()) as profile, suppress(DwellmarkError):
            encode_waiting(profile, _ENCODING_S)
    return sum(bool(readings or passages) for *_, readings, passages in prepared)
