"""A small neural network that judges pairs of lines: whether one repeats the other, or corrects it."""

import numpy as np

from dwellmark.arrays import Floats, Ints, sigmoid, unit_length
from dwellmark.summary.layout import Layout
from dwellmark.summary.model.network import CLAIM, MAIN, POINT, TURN, fitted_weights

# Output columns. REPEATS: the probability that the second line makes the first one's point, if it has one.
# SETS_RIGHT: the probability that the second line corrects the first, if that misleads alone.
REPEATS, SETS_RIGHT = range(2)


class Pairs:
    def __init__(self, layout: Layout, judged: Floats, encoded: Ints, meanings: Floats) -> None:
        """`meanings` has a vector for each of the `encoded` lines, of which there may be none."""
        self._layout = layout
        self._rows = np.full(len(layout), -1)
        self._rows[encoded] = np.arange(len(encoded))
        self._meanings = meanings
        self._centred = unit_length(meanings - meanings.mean(axis=0)) if len(encoded) else meanings
        self._traits = np.column_stack(
            (
                judged[:, [POINT, MAIN, CLAIM, TURN]].clip(-6, 2),
                layout.is_heading,
                layout.kinds == "item",
                layout.kinds == "code",
                layout.opens_block,
                np.log1p(layout.sizes.clip(0, 80)),
                np.log(np.bincount(layout.sections)[layout.sections]),
                np.log(np.bincount(layout.series)[layout.series].clip(1, 40)),
            )
        ).astype(np.float32)

    def repeated_by(self, line: int, others: Ints) -> Floats:
        """For each of `others`, the probability that `line` already makes its point."""
        return _judge(self.features(line, others, line_first=False))[:, REPEATS]

    def turns_of(self, line: int, others: Ints) -> Floats:
        """For each of `others`, the probability that it corrects `line`."""
        return _judge(self.features(line, others, line_first=True))[:, SETS_RIGHT]

    def features(self, line: int, others: Ints, *, line_first: bool) -> Floats:
        layout, one = self._layout, np.full(len(others), line)
        first, second = (one, others) if line_first else (others, one)
        apart, rows, row = second - first, self._rows[others], self._rows[line]
        has_vectors = (rows >= 0) & (row >= 0)
        cosines = [
            (vectors @ vectors[row])[rows] * has_vectors if row >= 0 else np.zeros(len(others))
            for vectors in (self._meanings, self._centred)
        ]
        by_words = layout.terms.similarity_to(line)[others]
        groups = layout.paragraphs, layout.sections, layout.series, layout.runs
        columns = (
            *cosines,
            has_vectors,
            by_words,
            np.sqrt(by_words),
            *(group[first] == group[second] for group in groups),
            layout.parents[first] == second,
            layout.parents[second] == first,
            *(apart == step for step in (-1, 1, 2)),
            apart > 0,
            np.log(np.abs(apart).clip(1, 200)),
        )
        return np.column_stack((*columns, self._traits[first], self._traits[second])).astype(np.float32)


def _judge(features: Floats) -> Floats:
    weights = fitted_weights("pairs")
    hidden = ((features - weights["usual"]) * weights["scale"]) @ weights["features"] + weights["bias"]
    return sigmoid(np.maximum(0, hidden) @ weights["output"] + weights["output_bias"])
