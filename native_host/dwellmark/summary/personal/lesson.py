"""The lesson of a kept passage: the evidence that selecting it would give, weighted more strongly."""

from dataclasses import replace

import numpy as np

from dwellmark.attention.boxes import words_within
from dwellmark.attention.reading import KEPT, Contrast, Reading
from dwellmark.attention.visit import Visit
from dwellmark.semantics.encoder import Encoder
from dwellmark.summary.article import Article
from dwellmark.summary.personal.taste import with_contrast
from dwellmark.text.sentences import Span

_SELECTIONS_WORTH = 3  # for the taste, keeping a passage counts as this many selections or copies


def lesson_of(article: Article, span: Span, encoder: Encoder | None) -> Reading:
    """The reading that keeping `span` adds to the profile. It has no words for only stop words or code."""
    visit = Visit(article.document)
    visit.add_selection(words_within(article.document.word_spans, np.array([span])), copied=False)
    selected = with_contrast(visit.selected_reading(), article, article.encoding(encoder))
    contrast = selected.contrast
    return replace(
        selected,
        word_values=KEPT * selected.word_values,
        sentence_values=KEPT * selected.sentence_values,
        contrast=contrast
        and Contrast(_SELECTIONS_WORTH * contrast.vector, _SELECTIONS_WORTH * contrast.weight),
    )
