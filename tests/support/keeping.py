"""Keeping a span of a recorded page, as the host does."""

from dwellmark.library.articles import Source
from dwellmark.library.keeping import Lesson, keep, passage_at
from dwellmark.semantics.in_use import encoder_if_usable
from dwellmark.summary.article import Article
from dwellmark.summary.personal.lesson import lesson_of


def keep_span(profile, document, span, note=""):
    lesson = Lesson(document, lesson_of(Article(document), span, encoder_if_usable(document.lang)))
    return keep(profile, Source.of(document), passage_at(document, span, note), lesson)
