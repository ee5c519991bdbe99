"""Bundles a picked line with its context, its headings, and its turn: another line that reverses it."""

from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats, sigmoid
from dwellmark.summary.context import context_of
from dwellmark.summary.layout import Layout
from dwellmark.summary.model.network import CLAIM, TURN
from dwellmark.summary.model.pairs import Pairs

_LEAST_CLAIM = 0.015  # below this probability that a line misleads alone, no turn is looked for
# A turn is added from this joint probability: the line misleads, and the turn corrects it.
_LEAST_TURN = 0.012
_TURN_REACH = 6  # lines after the pick and its context that are searched for a turn
_SHORT_LIST = 40  # words
_FAR_TURNS = 3  # this many of the whole document's likeliest turns are tried too


class Bundle(NamedTuple):
    line: int
    context: list[int]  # in reading order
    headings: list[int]
    risk: float  # the probability that the line misleads even with this context

    @property
    def lines(self) -> list[int]:
        return [self.line, *self.context, *self.headings]


class Bundler:
    def __init__(self, layout: Layout, judged: Floats, pairs: Pairs) -> None:
        self._layout, self._pairs = layout, pairs
        self._claims = sigmoid(judged[:, CLAIM])
        self._far_turns = np.argsort(-judged[:, TURN])[:_FAR_TURNS]

    def bundle(self, line: int, *, with_headings: bool) -> Bundle:
        layout, context = self._layout, context_of(self._layout, line)
        context = sorted({*context, *self._short_lists([line, *context])} - {line})
        last = max(line, *context) if context else line
        risk = float(self._claims[line])
        if risk >= _LEAST_CLAIM:
            near = np.arange(line + 1, min(len(layout), last + 1 + _TURN_REACH))
            others = np.setdiff1d(np.union1d(near, self._far_turns), [line])
            others = others[~layout.is_heading[others]]
            chances = self._pairs.turns_of(line, others) if len(others) else np.zeros(0)
            if risk * chances.max(initial=0) >= _LEAST_TURN:
                turn = int(others[chances.argmax()])
                context = sorted({*context, turn, *context_of(layout, turn)} - {line})
            risk *= float(np.prod(1 - chances[np.isin(others, context)]))
        above = {each for held in (line, *context) for each in layout.headings_over(held)}
        return Bundle(line, context, sorted(above) if with_headings else [], risk)

    def _short_lists(self, lines: list[int]) -> list[int]:
        """All of any short list that these lines are in. One of its items alone would seem to be the list."""
        layout, found = self._layout, []
        for run in {int(layout.runs[line]) for line in lines if layout.kinds[line] == "item"}:
            first, end = np.searchsorted(layout.runs, (run, run + 1)).tolist()
            is_short = end - first <= _SHORT_LIST and layout.sizes[first:end].sum() <= _SHORT_LIST
            if is_short and layout.blocks[first] != layout.blocks[end - 1]:
                found += [*context_of(layout, first), *range(first, end), *context_of(layout, end - 1)]
        return found
