"""An article's sentences and its comments as arrays of word numbers, so that matching is array work."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.text.languages import frequency, stop_words
from dwellmark.text.words import find_placed_forms

_STEM_LETTERS = 5  # a prefix joins inflections and derivations in most languages, and needs no dictionary
_NUMBER_SURPRISE = 3.0


class Tokens(NamedTuple):
    """One entry for each word of several texts, in order."""

    text: Ints
    start: Ints  # in its own text
    end: Ints
    form: Ints  # into the vocabulary

    def where(self, kept: Bools | slice) -> "Tokens":
        return Tokens(*(column[kept] for column in self))


class Vocabulary(NamedTuple):
    """One entry for each form."""

    forms: list[str]
    surprise: Floats  # how many powers of ten rare it is in the language
    stem: Ints  # -1 for a stop word


def tokenize(
    sentences: Sequence[str], comments: Sequence[str], lang: str
) -> tuple[Tokens, Tokens, Vocabulary]:
    numbers: dict[str, int] = {}

    def tokens_of(texts: Sequence[str]) -> Tokens:
        rows = [
            (index, start, end, numbers.setdefault(form, len(numbers)))
            for index, text in enumerate(texts)
            for start, end, form in find_placed_forms(text, lang)
        ]
        return Tokens(*np.array(rows, dtype=np.int64).reshape(-1, 4).T.copy())

    article, feedback = tokens_of(sentences), tokens_of(comments)
    stems: dict[str, int] = {}
    stopped = stop_words(lang)
    stem = [-1 if form in stopped else stems.setdefault(_stem(form), len(stems)) for form in numbers]
    surprise = -np.log10([frequency(form, lang) for form in numbers])
    surprise[[form.isdigit() for form in numbers]] = _NUMBER_SURPRISE
    return article, feedback, Vocabulary(list(numbers), surprise, np.array(stem, dtype=np.int64))


def _stem(form: str) -> str:
    return (form.removesuffix("s") if len(form) > 3 else form)[:_STEM_LETTERS]


def match_numbers(pattern: re.Pattern[str], texts: Sequence[str], tokens: Tokens) -> Ints:
    """For each token, a number for the match that it starts in, or -1."""
    edges = [
        (index << 32) + edge
        for index, text in enumerate(texts)
        for match in pattern.finditer(text)
        for edge in match.span()
    ]
    passed = np.searchsorted(edges, (tokens.text << 32) + tokens.start, "right")
    return np.where(passed % 2, passed // 2, -1)


def equal_pairs(left: Ints, right: Ints, most: int = 4_000_000) -> tuple[Ints, Ints]:
    """Indexes of all equal values, in the order of `left`. Past `most` pairs the commonest are left out."""
    order = np.argsort(right, kind="stable")
    first = np.searchsorted(right[order], left)
    counts = np.searchsorted(right[order], left, "right") - first
    if counts.sum() > most:
        ascending = np.sort(counts)
        counts[counts >= ascending[np.searchsorted(np.cumsum(ascending), most, "right")]] = 0
    lefts = np.repeat(np.arange(len(left)), counts)
    return lefts, order[np.arange(len(lefts)) + np.repeat(first - np.cumsum(counts) + counts, counts)]
