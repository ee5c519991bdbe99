"""Finds the spans that the user rated down on a page, as the profile keeps hashes and lemmas, not offsets."""

from collections import defaultdict

from dwellmark.attention.reading import AMOUNT, LEAN, RATED, Reading
from dwellmark.text.document import Document
from dwellmark.text.sentences import Span


def removed_span(document: Document, reading: Reading) -> Span | None:
    """The span that a "less like this" reading removed. None for other readings, or if the text is gone."""
    if reading.kind != RATED:
        return None
    if reading.sentences:
        is_down = (reading.sentence_values[:, AMOUNT] < 0).any()
        return _stretch(document, reading.sentences) if is_down else None
    is_down = reading.word_values[:, LEAN].sum() < 0
    return _first_phrase(document, set(reading.words)) if is_down else None


def is_brought_back(document: Document, reading: Reading, span: Span) -> bool:
    """Whether rating `span` 0 undoes this reading. A paragraph brings back its sentences, but no keywords."""
    removed = removed_span(document, reading)
    if removed is None:
        return False
    return contains(span, removed) if reading.sentences else removed == span


def contains(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _stretch(document: Document, sentences: list[int]) -> Span:
    """The span of the rated sentences, in the block that has most of them: a pull quote may hold copies."""
    by_block: dict[int, dict[str, Span]] = defaultdict(dict)
    for index in sentences:
        held = by_block[int(document.sentence_blocks[index])]
        held.setdefault(document.sentence_text(index), document.sentences[index])
    spans = list(max(by_block.values(), key=len).values())
    return spans[0][0], spans[-1][1]


def _first_phrase(document: Document, lemmas: set[str]) -> Span | None:
    for index, first in enumerate(document.words):
        if first.lemma in lemmas:
            words = document.words[index : index + len(lemmas)]
            if {word.lemma for word in words} == lemmas:
                return first.start, words[-1].end
    return None
