"""How each comment resembles each sentence. A point is a part of a comment, about a sentence long."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.salience.runs import Runs
from dwellmark.salience.tokens import Tokens, Vocabulary, equal_pairs, match_numbers

_POINT = re.compile(r"(?:[^.!?;\n。！？]+|[.!?;](?![\"”’)]*\s))++[.!?;。！？]*")
_POINTS_AT_THE_TEXT = re.compile(r"page|line|para|section|sentence|state|say|said|mention|claim|writ|wrote")
_FULL_POINT_WORDS = 4  # a shorter point matches by chance, and counts for less
_LEAST_PHRASE_SURPRISE = 4.0


class _Bag(NamedTuple):
    """Distinct terms by text."""

    text: Ints
    term: Ints
    times: Ints
    size: int  # texts

    @staticmethod
    def of(text: Ints, term: Ints, size: int) -> "_Bag":
        keys, count = np.unique((text[term >= 0] << 31) + term[term >= 0], return_counts=True)
        return _Bag(keys >> 31, keys & (2**31 - 1), count, size)

    def unit(self, weights: Floats) -> Floats:
        values = np.log1p(self.times) * weights[self.term]
        return np.asarray(values / np.sqrt(np.bincount(self.text, values**2) + 1e-12)[self.text])

    def product(self, own: Floats, other: "_Bag", theirs: Floats) -> Floats:
        left, right = equal_pairs(self.term, other.term)
        cells = self.text[left] * other.size + other.text[right]
        sums = np.bincount(cells, own[left] * theirs[right], self.size * other.size)
        return sums.reshape(self.size, other.size).astype(np.float32)

    def cosines(self, other: "_Bag", weights: Floats) -> Floats:
        return self.product(self.unit(weights), other, other.unit(weights))

    def rarity(self, terms: int) -> Floats:
        return np.log((self.size + 1) / (np.bincount(self.term, minlength=terms) + 0.5))


class Article:
    def __init__(self, tokens: Tokens, count: int, vocabulary: Vocabulary, vectors: Floats | None) -> None:
        """`vectors` has a row for each form, of zeros where the table has none."""
        self.count, self._vocabulary, self._vectors = count, vocabulary, vectors
        self._stems = _Bag.of(tokens.text, vocabulary.stem[tokens.form], count)
        self._forms = _Bag.of(tokens.text, tokens.form, count)
        commonest = np.full(len(vocabulary.forms) + 1, 9.0)
        np.minimum.at(commonest, vocabulary.stem, vocabulary.surprise)
        self._stem_weights = self._stems.rarity(len(commonest)) * np.sqrt((commonest - 2).clip(0.3, 4))
        self._form_weights = self._forms.rarity(len(vocabulary.forms))
        self._lengths = np.bincount(tokens.text, minlength=count)
        self._is_pointer = np.array([bool(_POINTS_AT_THE_TEXT.match(form)) for form in vocabulary.forms])
        if vectors is not None:
            meanings = self._meanings(self._forms)
            self._subject = meanings.mean(axis=0) / 2  # what all sentences share tells none apart
            self._meaning = _unit_rows(meanings - self._subject * meanings.any(axis=1, keepdims=True))

    def compare(self, texts: Sequence[str], tokens: Tokens, runs: Runs) -> dict[str, Floats]:
        """Each feature as a table of comments by sentences."""
        stems, shape = self._vocabulary.stem[tokens.form], (len(texts), self.count)
        numbers = (tokens.text << 32) + match_numbers(_POINT, texts, tokens) + 1
        _, firsts, point = np.unique(numbers, return_index=True, return_inverse=True)
        whole, points = _Bag.of(tokens.text, stems, len(texts)), _Bag.of(point, stems, len(firsts))
        point_forms = _Bag.of(point, tokens.form, len(firsts))
        fullness = np.minimum(1, np.bincount(points.text, minlength=points.size) / _FULL_POINT_WORDS)[:, None]
        speakers, starts = np.unique(tokens.text[firsts], return_index=True)

        def best_point(table: Floats) -> Floats:
            best = np.zeros(shape, np.float32)
            if len(starts):
                best[speakers] = np.maximum.reduceat(table * fullness, starts)
            return best

        def by_pair(combine: np.ufunc, values: Floats) -> Floats:
            table = np.zeros(shape, np.float32)
            combine.at(table, (runs.comment, runs.sentence), values)
            return np.log1p(table)

        by_point = points.cosines(self._stems, self._stem_weights)
        weights = self._stem_weights[self._stems.term]
        shared = whole.product(np.ones(len(whole.term)), self._stems, weights)
        is_pointing = np.bincount(point, self._is_pointer[tokens.form], points.size) > 0
        features = {
            "comment": whole.cosines(self._stems, self._stem_weights),
            "point": np.sqrt(best_point(by_point)),
            "point_alone": best_point(by_point * _against_best(by_point)),
            "wording": best_point(point_forms.cosines(self._forms, self._form_weights)),
            "covered": shared / (np.bincount(self._stems.text, weights, self.count) + 5),
            "shared": np.log1p(shared),
            "phrases": by_pair(np.add, runs.surprise * (runs.surprise > _LEAST_PHRASE_SURPRISE)),
        }
        features |= {f"{name}_against_best": _against_best(table) for name, table in features.items()}
        return features | {
            "quoted": by_pair(np.maximum, runs.surprise * runs.marked),
            "pointing": best_point(by_point * is_pointing[:, None]),
            "meaning": best_point(self._likeness(point_forms)),
            "neighbours": _around(features["comment_against_best"], 2),
            "section": _around(features["shared_against_best"], 6),
            "length": np.broadcast_to(np.log1p(self._lengths), shape),
            "first": np.broadcast_to((np.arange(self.count) == 0).astype(float), shape),
        }

    def _likeness(self, points: _Bag) -> Floats:
        if self._vectors is None:
            return np.zeros((points.size, self.count))
        meanings = self._meanings(points)
        return _unit_rows(meanings - self._subject * meanings.any(axis=1, keepdims=True)) @ self._meaning.T

    def _meanings(self, bag: _Bag) -> Floats:
        assert self._vectors is not None
        stems = self._vocabulary.stem[bag.term]
        weights = (self._stem_weights[stems] * (stems >= 0)).astype(np.float32)
        bounds = np.searchsorted(bag.text, np.arange(bag.size + 1)).tolist()
        sums = np.zeros((bag.size, self._vectors.shape[1]), np.float32)
        for text in range(bag.size):
            held = slice(bounds[text], bounds[text + 1])
            sums[text] = weights[held] @ self._vectors[bag.term[held]]
        return _unit_rows(sums)


def _unit_rows(rows: Floats) -> Floats:
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9))


def _against_best(table: Floats) -> Floats:
    return np.asarray(table / (table.max(axis=1, keepdims=True, initial=0) + 0.02))


def _around(table: Floats, reach: int) -> Floats:
    """The root mean square over the sentences within reach, each sentence itself left out."""
    squares = table**2
    running = np.cumsum(np.pad(squares, ((0, 0), (reach + 1, reach))), axis=1)
    window = running[:, 2 * reach + 1 :] - running[:, : table.shape[1]]
    return np.sqrt(np.maximum(0, window - squares) / (2 * reach))
