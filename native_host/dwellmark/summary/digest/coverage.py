"""Greedy choice of the lines that deliver the most points for their words (budgeted maximum coverage)."""

from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.concurrency import checkpoint
from dwellmark.summary.digest.bundles import Bundle
from dwellmark.summary.layout import Layout
from dwellmark.summary.model.pairs import Pairs

WORDS_FOR_A_PICK = 16  # a fixed cost in words added to each pick, for the effort of taking in one more line
# A context line counts for this share of its worth, as it often repeats its pick's point.
_CONTEXT_SHARE = 0.6
_RISK_COST = 7.0  # penalty, in points, for a pick that is certain to mislead
_REPEAT_POWER = 1.3  # exponent on the probability of not being a repeat; above 1, it penalises repeats more
_HEADING_REPEAT = 0.7  # scales how far a heading repeats a line, since it only names the point
_CROWDING = 0.85  # factor on a sentence's gain for each sentence of its section that is already shown
_SAME_PARAGRAPH = 0.85  # factor for each shown line of the same paragraph, after the first
_BARE = 1.3  # factor on the gain of the first sentence under a shown heading
_LEAST_TELLING = 0.05  # showing a line that is worth less does not discount the lines that it repeats


class Coverage:
    """The state of the greedy selection. `worth` is the expected weight of each line's point."""

    def __init__(self, layout: Layout, pairs: Pairs, worth: Floats, bundles: Sequence[Bundle]) -> None:
        self.chosen: list[Bundle] = []
        self.words = 0
        self.is_shown: Bools = np.zeros(len(layout), bool)
        self.candidates: Ints = np.array([bundle.line for bundle in bundles], np.int64)
        self._layout, self._pairs, self._bundles = layout, pairs, bundles
        self._worth, self._unsaid = worth, np.ones(len(layout))
        self._lines = np.array([line for bundle in bundles for line in bundle.lines], np.int64)
        self._owners = np.repeat(np.arange(len(bundles)), [len(bundle.lines) for bundle in bundles])
        self._shares = np.where(self._lines == self.candidates[self._owners], 1, _CONTEXT_SHARE)
        self._risks = _RISK_COST * np.array([bundle.risk for bundle in bundles])
        self._pool = np.unique(self._lines)
        self._is_taken = np.zeros(len(bundles), bool)

    def costs(self) -> Floats:
        """For each candidate, the words that it would add."""
        return self._by_bundle(self._layout.sizes[self._lines])

    def cost_of(self, candidates: Ints) -> int:
        lines = np.unique(self._lines[np.isin(self._owners, candidates)])
        return int(self._layout.sizes[lines[~self.is_shown[lines]]].sum())

    def best(self, budget: float, least_gain: float = -np.inf, among: Bools | bool = True) -> int | None:
        """The candidate with the highest gain per word. None if none fits or reaches `least_gain`."""
        gains = self._by_bundle(self._shares * (self._worth * self._unsaid)[self._lines]) * self._spreading()
        gains -= self._risks
        costs = self.costs()
        is_open = among & ~self.is_shown[self.candidates] & (self.words + costs <= budget)
        rates = np.where(is_open, gains / (costs + WORDS_FOR_A_PICK), -np.inf)
        return int(rates.argmax()) if is_open.any() and rates.max() >= least_gain else None

    def take(self, candidate: int) -> None:
        if not self._is_taken[candidate]:
            self._is_taken[candidate] = True
            self.chosen.append(self._bundles[candidate])
            self.show(self._bundles[candidate].lines)

    def show(self, lines: Sequence[int]) -> None:
        checkpoint()
        for line in lines:
            if self.is_shown[line]:
                continue
            self.is_shown[line] = True
            self.words += int(self._layout.sizes[line])
            if self._worth[line] >= _LEAST_TELLING:
                repeated = self._pairs.repeated_by(line, self._pool)
                repeated *= _HEADING_REPEAT if self._layout.is_heading[line] else 1
                self._unsaid[self._pool] *= (1 - repeated) ** _REPEAT_POWER

    def _spreading(self) -> Floats:
        """A factor on each candidate's gain, which favours a line in each section over several in one."""
        layout, shown, lines = self._layout, np.flatnonzero(self.is_shown), self.candidates
        sentences = layout.sections[shown[layout.kinds[shown] == "paragraph"]]
        held = np.bincount(sentences, minlength=layout.sections[-1] + 1)[layout.sections[lines]]
        is_headed = np.append(self.is_shown, False)[layout.parents[lines]] & (
            layout.kinds[lines] == "paragraph"
        )
        beside = np.bincount(layout.blocks[shown], minlength=layout.blocks[-1] + 1)[layout.blocks[lines]]
        by_section = np.where(is_headed, np.where(held, _CROWDING ** held.clip(0, 3), _BARE), 1)
        return np.asarray(by_section * _SAME_PARAGRAPH ** (beside - 1).clip(0, 3))

    def _by_bundle(self, values: Floats | Ints) -> Floats:
        """For each bundle, the sum of `values` over its lines that are not shown yet."""
        return np.bincount(self._owners, values * ~self.is_shown[self._lines], len(self._bundles)).astype(
            float
        )
