"""Features of how each comment resembles each sentence. A "point" is a sentence-long part of a comment."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats, Ints, unit_length
from dwellmark.concurrency import checkpoint, paced
from dwellmark.salience.runs import Runs
from dwellmark.salience.tokens import Matches, Tokens, Vocabulary, groups_of, match_numbers

POINT = re.compile(r"(?:[^.!?;\n。！？]+|[.!?;](?![\"”’)]*\s))++[.!?;。！？]*")
_POINTS_AT_THE_TEXT = re.compile(
    r"(?:page|line|para|paragraph|section|sentence|statement)s?|stat(?:e[sd]?|ing)|say(?:s|ing)?|said"
    r"|(?:mention|claim)(?:s|ed|ing)?|writ(?:es?|ing|ten)|wrote"
)
_FULL_POINT_WORDS = 4  # a shorter point matches by chance, and counts for less
_LEAST_PHRASE_SURPRISE = 4.0
_CELLS_AT_ONCE = 400_000  # cells of a table of points by sentences, or by dimensions; bounds memory

# Computes a slice of the rows of a table that may be too large to hold whole.
_Rows = Callable[[slice], Floats]


class FormVectors(NamedTuple):
    table: Floats
    rows: Ints  # for each form; -1 where the table has none


class _Bag(NamedTuple):
    """A sparse bag of words: entry i says that `text[i]` holds `term[i]` `times[i]` times."""

    text: Ints
    term: Ints
    times: Ints
    size: int  # the number of texts

    @staticmethod
    def of(text: Ints, term: Ints, size: int) -> "_Bag":
        keys, count = np.unique((text[term >= 0] << 31) + term[term >= 0], return_counts=True)
        return _Bag(keys >> 31, keys & (2**31 - 1), count, size)

    def unit(self, weights: Floats) -> Floats:
        """Each entry's log count times its term's weight, L2-normalised within each text."""
        values = np.log1p(self.times) * weights[self.term]
        return np.asarray(values / np.sqrt(np.bincount(self.text, values**2) + 1e-12)[self.text])

    def product(self, own: Floats, other: "_Bag", theirs: Floats) -> _Rows:
        matches = Matches(self.term, other.term)

        def rows(texts: slice) -> Floats:
            checkpoint()
            left, right = matches.pairs(*np.searchsorted(self.text, (texts.start, texts.stop)).tolist())
            cells = (self.text[left] - texts.start) * other.size + other.text[right]
            count = texts.stop - texts.start
            sums = np.bincount(cells, own[left] * theirs[right], count * other.size)
            return sums.reshape(count, other.size).astype(np.float32)

        return rows

    def cosines(self, other: "_Bag", weights: Floats) -> _Rows:
        return self.product(self.unit(weights), other, other.unit(weights))

    def rarity(self, terms: int) -> Floats:
        """Each term's smoothed IDF among these texts."""
        return np.log((self.size + 1) / (np.bincount(self.term, minlength=terms) + 0.5))


class Article:
    def __init__(
        self, tokens: Tokens, count: int, vocabulary: Vocabulary, vectors: FormVectors | None
    ) -> None:
        self.count, self._vocabulary, self._vectors = count, vocabulary, vectors
        self._stems = _Bag.of(tokens.text, vocabulary.stem[tokens.form], count)
        self._forms = _Bag.of(tokens.text, tokens.form, count)
        commonest = np.full(len(vocabulary.forms) + 1, 9.0)
        is_own = np.arange(len(vocabulary.forms)) <= tokens.form.max(initial=-1)
        counts = is_own | ~np.isin(vocabulary.stem, self._stems.term)
        np.minimum.at(commonest, vocabulary.stem[counts], vocabulary.surprise[counts])
        self._stem_weights = self._stems.rarity(len(commonest)) * np.sqrt((commonest - 2).clip(0.3, 4))
        self._form_weights = self._forms.rarity(len(vocabulary.forms))
        self._is_pointer = np.array(
            [bool(_POINTS_AT_THE_TEXT.fullmatch(form)) for form in paced(vocabulary.forms)]
        )
        if vectors is not None:
            meanings = self._meanings(self._forms, slice(0, count))
            # Subtracted below: the shared topic tells no sentence apart.
            self._subject = meanings.mean(axis=0) / 2
            self._meaning = unit_length(meanings - self._subject * meanings.any(axis=1, keepdims=True))

    def compare(self, texts: Sequence[str], tokens: Tokens, runs: Runs) -> dict[str, Floats]:
        """Each feature as a table of comments by sentences."""
        stems, shape = self._vocabulary.stem[tokens.form], (len(texts), self.count)
        whole, everyone = _Bag.of(tokens.text, stems, len(texts)), slice(0, len(texts))
        best = self._best_points(texts, tokens)

        def by_pair(combine: np.ufunc, values: Floats) -> Floats:
            table = np.zeros(shape, np.float32)
            combine.at(table, (runs.comment, runs.sentence), values)
            return np.log1p(table)

        weights = self._stem_weights[self._stems.term]
        shared = whole.product(np.ones(len(whole.term)), self._stems, weights)(everyone)
        features = {
            "comment": whole.cosines(self._stems, self._stem_weights)(everyone),
            "point": np.sqrt(best["point"]),
            "point_alone": best["point_alone"],
            "wording": best["wording"],
            "covered": shared / (np.bincount(self._stems.text, weights, self.count) + 5),
            "shared": np.log1p(shared),
            "phrases": by_pair(np.add, runs.surprise * (runs.surprise > _LEAST_PHRASE_SURPRISE)),
        }
        features |= {f"{name}_against_best": against_best(table) for name, table in features.items()}
        return features | {
            "quoted": by_pair(np.maximum, runs.surprise * runs.marked),
            "pointing": best["pointing"],
            "meaning": best["meaning"],
            "neighbours": around(features["comment_against_best"], 2),
            "section": around(features["shared_against_best"], 6),
        }

    def _best_points(self, texts: Sequence[str], tokens: Tokens) -> dict[str, Floats]:
        """For each point-level feature, a table of comments by sentences: the maximum over the points."""
        numbers = (tokens.text << 32) + match_numbers(POINT, texts, tokens) + 1
        _, firsts, point = np.unique(numbers, return_index=True, return_inverse=True)
        stems = _Bag.of(point, self._vocabulary.stem[tokens.form], len(firsts))
        forms = _Bag.of(point, tokens.form, len(firsts))
        fullness = np.minimum(1, np.bincount(stems.text, minlength=stems.size) / _FULL_POINT_WORDS)[:, None]
        is_pointing = np.bincount(point, self._is_pointer[tokens.form], stems.size) > 0
        by_stems = stems.cosines(self._stems, self._stem_weights)
        by_forms = forms.cosines(self._forms, self._form_weights)
        names = ("point", "point_alone", "wording", "pointing", "meaning")
        best = {name: np.full((len(texts), self.count), -np.inf, np.float32) for name in names}
        width = max(self.count, self._vectors.table.shape[1] if self._vectors else 0)
        for points in groups_of([width] * len(firsts), _CELLS_AT_ONCE):
            speakers, starts = np.unique(tokens.text[firsts[points]], return_index=True)
            alike = by_stems(points)
            tables = (
                alike,
                alike * against_best(alike),
                by_forms(points),
                alike * is_pointing[points, None],
                self._likeness(forms, points),
            )
            for found, table in zip(best.values(), tables, strict=True):
                highest = np.maximum.reduceat(table * fullness[points], starts)
                found[speakers] = np.maximum(found[speakers], highest)
        return {
            name: np.nan_to_num(found, neginf=0) for name, found in best.items()
        }  # a comment with no words

    def _likeness(self, bag: _Bag, points: slice) -> Floats:
        if self._vectors is None:
            return np.zeros((points.stop - points.start, self.count))
        meanings = self._meanings(bag, points)
        return unit_length(meanings - self._subject * meanings.any(axis=1, keepdims=True)) @ self._meaning.T

    def _meanings(self, bag: _Bag, texts: slice) -> Floats:
        assert self._vectors is not None
        stems, rows = self._vocabulary.stem[bag.term], self._vectors.rows[bag.term]
        weights = (self._stem_weights[stems] * ((stems >= 0) & (rows >= 0))).astype(np.float32)
        bounds = np.searchsorted(bag.text, np.arange(texts.start, texts.stop + 1)).tolist()
        sums = np.zeros((len(bounds) - 1, self._vectors.table.shape[1]), np.float32)
        for text, (first, end) in paced(enumerate(pairwise(bounds))):
            sums[text] = weights[first:end] @ self._vectors.table[rows[first:end]]
        return unit_length(sums)


def against_best(table: Floats) -> Floats:
    """Each row divided by its maximum, with a little added to steady rows that are near 0."""
    return np.asarray(table / (table.max(axis=1, keepdims=True, initial=0) + 0.02))


def around(table: Floats, reach: int) -> Floats:
    """The root mean square over the sentences within reach, each sentence itself left out."""
    squares = table**2
    running = np.cumsum(np.pad(squares, ((0, 0), (reach + 1, reach))), axis=1)
    window = running[:, 2 * reach + 1 :] - running[:, : table.shape[1]]
    return np.sqrt(np.maximum(0, window - squares) / (2 * reach))
