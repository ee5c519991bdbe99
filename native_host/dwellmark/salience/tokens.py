"""An article's sentences and its comments as arrays of word ids, so that NumPy can do the matching."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dwellmark.arrays import Floats, Ints
from dwellmark.concurrency import checkpoint, paced
from dwellmark.text.languages import frequency, stop_words
from dwellmark.text.words import find_placed_forms

_STEM_LETTERS = 5  # a prefix joins inflections and derivations in most languages, and needs no dictionary
_NUMBER_SURPRISE = 3.0

# A text's words as rows of start, end and form. A thread may have millions, too many for Tokens all at once.
Packed = NDArray[np.int32]


class Tokens(NamedTuple):
    """One entry for each word of several texts, in order."""

    text: Ints
    start: Ints  # in its own text
    end: Ints
    form: Ints  # into the vocabulary

    @staticmethod
    def of(texts: Sequence[Packed]) -> "Tokens":
        numbers = np.repeat(np.arange(len(texts)), [len(words) for words in texts]).astype(np.int64)
        return Tokens(numbers, *np.concatenate([np.zeros((0, 3), np.int64), *texts]).T.copy())


class Vocabulary(NamedTuple):
    """One entry for each form."""

    forms: list[str]
    surprise: Floats  # -log10 of its frequency in the language
    stem: Ints  # -1 for a stop word


def tokenize(
    sentences: Sequence[str], comments: Sequence[str], lang: str
) -> tuple[Tokens, list[Packed], Vocabulary]:
    numbers: dict[str, int] = {}

    def pack(text: str) -> Packed:
        checkpoint()
        placed = find_placed_forms(text, lang)
        rows = [(start, end, numbers.setdefault(form, len(numbers))) for start, end, form in placed]
        return np.array(rows, dtype=np.int32).reshape(-1, 3)

    article, feedback = Tokens.of([pack(text) for text in sentences]), [pack(text) for text in comments]
    stopped = stop_words(lang)
    # A form whose stem the article lacks can match nothing. It gets a stem of its own, so that its weight
    # does not depend on what other comments say.
    in_article = {
        _stem(form) for form in islice(numbers, article.form.max(initial=-1) + 1) if form not in stopped
    }
    stems: dict[str, int] = {}
    stem = [
        -1
        if form in stopped
        else stems.setdefault(s if (s := _stem(form)) in in_article else f" {form}", len(stems))
        for form in paced(numbers)
    ]
    surprise = -np.log10([frequency(form, lang) for form in paced(numbers)])
    surprise[[form.isdigit() for form in numbers]] = _NUMBER_SURPRISE
    return article, feedback, Vocabulary(list(numbers), surprise, np.array(stem, dtype=np.int64))


def groups_of(costs: Sequence[int], most: int) -> Iterator[slice]:
    """Consecutive items in groups that cost about `most` each, with a checkpoint before each group."""
    before = np.cumsum([0, *costs])[:-1]
    firsts = np.flatnonzero(np.diff(before // most, prepend=-1)).tolist()
    for first, end in pairwise([*firsts, len(costs)]):
        checkpoint()
        yield slice(first, end)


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


class Matches:
    """A join of two arrays on equal values. Above `most` pairs, the commonest values are left out."""

    def __init__(self, left: Ints, right: Ints, most: int = 4_000_000) -> None:
        self._order = np.argsort(right, kind="stable")
        self._first = np.searchsorted(right[self._order], left)
        counts = self._counts = np.searchsorted(right[self._order], left, "right") - self._first
        if counts.sum() > most:
            ascending = np.sort(counts)
            counts[counts >= ascending[np.searchsorted(np.cumsum(ascending), most, "right")]] = 0

    def pairs(self, start: int = 0, end: int | None = None) -> tuple[Ints, Ints]:
        """Indexes of all equal values, for left[start:end] and in its order."""
        first, counts = self._first[start:end], self._counts[start:end]
        lefts = np.repeat(np.arange(start, start + len(counts)), counts)
        places = np.arange(len(lefts)) + np.repeat(first - np.cumsum(counts) + counts, counts)
        return lefts, self._order[places]
