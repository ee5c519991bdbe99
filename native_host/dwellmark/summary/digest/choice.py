"""Chooses what a press shows: an outline of the document, in its own words."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints, sigmoid
from dwellmark.concurrency import paced
from dwellmark.summary.context import announces
from dwellmark.summary.digest.bundles import Bundle, Bundler
from dwellmark.summary.digest.coverage import WORDS_FOR_A_PICK, Coverage
from dwellmark.summary.layout import Layout
from dwellmark.summary.model.network import JUNK, MAIN, POINT, VITAL
from dwellmark.summary.model.pairs import Pairs

_FEWEST_WORDS, _MOST_WORDS = 150, 700  # bounds on the allowance: the words that the key points may take
_WORDS_BY_ROOT = 6  # the allowance is this times the square root of the document's word count
_MOST_SHARE = 0.45  # key points take at most this share of a short document's words
_LEAST_GAIN = 0.005  # expected points per word; a line that adds less is padding
# The _LIKELY constants are thresholds on the networks' probabilities, of POINT unless stated otherwise.
_LIKELY_MAIN = 0.42  # from this chance on, a line is called the main point
_LIKELY_SERIES = 0.6  # a series with this mean probability is shown whole
_LIKELY_HEADING = 0.25  # a heading with this probability may be picked on its own
_LIKELY_ITEM = 0.4  # a picked heading with this probability needs no line under it at once
_LIKELY_POINT = 0.2  # a line with a lower probability is padding, however short
_LEAST_UNDER = 0.002  # expected points per word that the first line under a picked heading must add
_MANY_HEADINGS = 3  # in a document with this many headings, picks are shown under their headings
_HEADED = 0.25  # picks are also shown under their headings if any heading has this probability of POINT
_BEGUN = 0.4  # once this share of a list is shown, the rest is added
_COMPLETING = 0.25  # the share of the allowance that completing one list may take
_LIKELY_LIST = 0.15  # a list with a lower mean probability of POINT is never completed
_LIKELY_HEADINGS = 0.4  # as _LIKELY_LIST for a series of headings; higher, as they would have no text
_TEASER = 0.3  # scales the probabilities of a teaser, or of a heading with nothing under it
_ANNOUNCING = 0.5  # scales the worth of a line that only says what is to come
_LONG_WORDS = 4400  # in a longer document, each main part gets its heading shown and a pick
_LEAST_PART = 0.06  # of a long document's words; a part of this size gets a pick
# words; a smaller part's heading is shown only if one of its lines reaches _LEAST_IN_A_PART.
_SMALL_PART = 100
_LEAST_IN_A_PART = 0.05  # a probability of POINT
_STRETCHES = 6  # a long document with too few headings is cut into this many equal parts
_MOST_OUTLINE_SHARE = 0.25  # of the allowance, for the headings of the parts
_FOLDED = 2.5  # unfolding everything shows this many times the words
_FOLDED_IN_A_PART = 3  # picks
_TITLE_REACH = 10  # lines at the start that are compared with the title
_FEWEST_IN_A_PICK = 3  # words; a shorter sentence would be taken only because it still fits
_FEWEST_IN_A_FILLER = 8  # words; a shorter line is not used to fill up, unless it is likely to be a point
# If such short lines hold more than this share of the words, as in verse, they are allowed.
_MOST_SCRAPS = 0.1
_LONGEST_HEADING = 120  # characters; a longer one, such as a function's signature, never stands alone
_FEWEST_IN_A_SERIES = 3
_CANDIDATES = (80, 400)  # the fewest and most lines that are weighed against each other


class Digest(NamedTuple):
    picks: list[Bundle]  # the most important first
    folded: list[Bundle]
    headings: list[int]  # shown whether or not a pick stands under them
    main: int | None


class Wishes(NamedTuple):
    """What changes the choice from the default one. The arrays have a value for each line."""

    ratio: float | None = None  # the share of the words to show
    bearing: Floats | None = None  # relevance to the focus, from 0 to 1
    lean: Floats | None = None  # personal preference: a line's worth is multiplied by exp(lean)


def allowance(words: int) -> int:
    return int(min(_MOST_WORDS, max(_FEWEST_WORDS, _WORDS_BY_ROOT * math.sqrt(words))))


def choose(layout: Layout, judged: Floats, pairs: Pairs, wishes: Wishes) -> Digest:
    return _Choice(layout, judged, pairs, wishes).digest()


def _is_title(layout: Layout) -> Bools:
    """For each line, whether it is the title, even one set as a paragraph as on a PDF's first page."""
    is_title = layout.is_title.copy()
    for line in range(min(_TITLE_REACH, len(layout) - 1)):
        is_title[line] |= layout.text(line).casefold() == layout.title.casefold()
    return is_title


class _Choice:
    def __init__(self, layout: Layout, judged: Floats, pairs: Pairs, wishes: Wishes) -> None:
        self._layout, self._wishes, self._chances = layout, wishes, sigmoid(judged)
        is_bare = layout.is_heading & ~layout.is_numbered & (layout.ends == np.arange(len(layout)) + 1)
        self._chances[is_bare | layout.is_teaser] *= _TEASER
        words = int(layout.sizes.sum())
        usual = min(allowance(words), _MOST_SHARE * words)
        self._budget = usual if wishes.ratio is None else wishes.ratio * words
        self._is_long_heading = layout.is_heading & (np.ptp(layout.spans, axis=1) > _LONGEST_HEADING)
        may_stand_alone = (self._chances[:, POINT] >= _LIKELY_HEADING) & ~self._is_long_heading
        self._may_pick = ~_is_title(layout) & (~layout.is_heading | may_stand_alone)
        worth = self._worth()
        self._rates = np.where(self._may_pick, worth / (layout.sizes + WORDS_FOR_A_PICK), -np.inf)
        is_whole = wishes.bearing is None  # a topic leaves the rest of the document out
        self._lists, self._series = self._find_lists() if is_whole else ({}, [])
        self._part_headings, self._parts = (
            self._find_parts() if is_whole and words > _LONG_WORDS else ([], [])
        )
        self._main = self._main_line() if is_whole else None
        lines = self._candidates()
        worth[[line for line in lines if announces(layout, line)]] *= _ANNOUNCING
        bundler, with_headings = (
            Bundler(layout, judged, pairs),
            self._budget > usual or self._needs_headings(words),
        )
        bundles = [bundler.bundle(line, with_headings=with_headings) for line in paced(lines, 32)]
        self._coverage = Coverage(layout, pairs, worth, bundles)

    def digest(self) -> Digest:
        coverage, budget = self._coverage, self._budget
        coverage.show(self._part_headings)
        if self._main is not None:
            coverage.take(int(np.searchsorted(coverage.candidates, self._main)))
        for members in self._series:
            self._take_whole(members, budget)
        if self._wishes.ratio is not None:
            return Digest(self._fill_share(self._wishes.ratio), [], self._part_headings, self._main)
        self._reach(self._parts, budget, -np.inf)
        self._fill_bare(budget)
        self._fill(
            budget, _LEAST_GAIN, self._is_telling()[coverage.candidates] | (self._wishes.bearing is not None)
        )
        self._fill_bare(budget)
        self._take_at_least_one()
        count = len(coverage.chosen)
        for members in self._series:
            self._take_whole(members, np.inf)
        for first, end in self._parts:
            self._fill(np.inf, among=self._within(first, end), most=_FOLDED_IN_A_PART)
        self._fill(_FOLDED * budget, 0)
        return Digest(coverage.chosen[:count], coverage.chosen[count:], self._part_headings, self._main)

    def _fill_share(self, ratio: float) -> list[Bundle]:
        """Greedily takes the best lines that fit, without using up the last words on very short lines."""
        coverage, layout = self._coverage, self._layout
        is_slight = (layout.sizes < _FEWEST_IN_A_FILLER) & ~self._is_telling()
        is_scrap = (layout.kinds == "paragraph") & (layout.lengths < _FEWEST_IN_A_PICK)
        if layout.sizes[is_slight].sum() <= _MOST_SCRAPS * layout.sizes.sum():
            is_scrap |= is_slight
        is_open = ~is_scrap | (ratio >= 1)
        while (best := coverage.best(np.inf, among=is_open[coverage.candidates])) is not None:
            if coverage.words + coverage.cost_of(np.array([best])) > self._budget:
                is_open &= ~is_slight
                break
            coverage.take(best)
            self._complete_series_of(int(coverage.candidates[best]), self._budget)
        self._fill(self._budget, among=is_open[coverage.candidates])
        self._take_at_least_one()
        return [*coverage.chosen, *self._beyond_candidates(is_open)]

    def _fill(
        self, budget: float, least: float = -np.inf, among: Bools | bool = True, most: int = -1
    ) -> None:
        while most and (best := self._coverage.best(budget, least, among)) is not None:
            self._coverage.take(best)
            line = int(self._coverage.candidates[best])
            self._complete_series_of(line, budget)
            # A likely heading names a list's item, and the other items matter more than a line under it.
            is_topic = self._layout.is_heading[line] and self._chances[line, POINT] < _LIKELY_ITEM
            if is_topic and self._wishes.ratio is None and budget <= self._budget:
                self._reach([(line + 1, int(self._layout.ends[line]))], budget, _LEAST_UNDER)
            most -= 1

    def _is_telling(self) -> Bools:
        """For each line, whether it is more than padding."""
        chances = self._chances[:, POINT]
        return np.asarray(chances >= min(_LIKELY_POINT, chances.max() / 2))

    def _fill_bare(self, budget: float) -> None:
        """Adds a line under each picked heading that has none, while the budget lasts."""
        headings = [bundle.line for bundle in self._coverage.chosen if self._layout.is_heading[bundle.line]]
        self._reach([(line + 1, int(self._layout.ends[line])) for line in headings], budget, _LEAST_UNDER)

    def _reach(self, parts: list[tuple[int, int]], budget: float, least: float) -> None:
        """Takes a line from each part that shows only headings so far, the best first."""
        coverage, is_text = self._coverage, ~self._layout.is_heading
        while parts := [part for part in parts if not (coverage.is_shown & is_text)[slice(*part)].any()]:
            within = np.any([self._within(*part) for part in parts], axis=0) & is_text[coverage.candidates]
            if (best := coverage.best(budget, least, within)) is None:
                return
            coverage.take(best)

    def _complete_series_of(self, line: int, budget: float) -> None:
        """Once a good part of a list is shown, the rest follows if it is short."""
        coverage, members = self._coverage, self._lists.get(int(self._layout.series[line]))
        if members is not None and coverage.is_shown[members].sum() >= max(2, _BEGUN * len(members)):
            self._take_whole(members, min(budget, coverage.words + _COMPLETING * self._budget))

    def _take_at_least_one(self) -> None:
        if not self._coverage.chosen and (best := self._coverage.best(np.inf)) is not None:
            self._coverage.take(best)

    def _within(self, first: int, end: int) -> Bools:
        return (first <= self._coverage.candidates) & (self._coverage.candidates < end)

    def _take_whole(self, members: Ints, budget: float) -> None:
        candidates = np.flatnonzero(np.isin(self._coverage.candidates, members))
        if self._coverage.words + self._coverage.cost_of(candidates) <= budget:
            for candidate in candidates.tolist():
                self._coverage.take(candidate)

    def _beyond_candidates(self, among: Bools) -> list[Bundle]:
        """Fills a very long summary with lines outside the candidates, by their worth per word.

        They are not checked for repeats, which would take quadratic time.
        """
        coverage, layout = self._coverage, self._layout
        rest = np.setdiff1d(np.flatnonzero(among & self._may_pick & ~coverage.is_shown), coverage.candidates)
        rest = rest[np.argsort(-self._rates[rest], kind="stable")]
        rest = rest[coverage.words + np.cumsum(layout.sizes[rest]) <= self._budget]
        return [Bundle(line, [], layout.headings_over(line), 0) for line in paced(rest.tolist())]

    def _worth(self) -> Floats:
        chances, wishes = self._chances, self._wishes
        worth = chances[:, POINT] + chances[:, VITAL] + chances[:, MAIN]
        worth *= 1 - chances[:, JUNK] * ~self._layout.is_heading
        if wishes.bearing is not None:
            worth = wishes.bearing * (0.5 + worth)
        return np.asarray(worth if wishes.lean is None else worth * np.exp(wishes.lean), float)

    def _candidates(self) -> list[int]:
        order = np.argsort(-self._rates, kind="stable")[: self._may_pick.sum()]
        enough = np.searchsorted(np.cumsum(self._layout.sizes[order]), 2 * _FOLDED * self._budget)
        groups = [order[: np.clip(enough, *_CANDIDATES)], *self._lists.values()]
        groups += [self._best_under(heading) for members in self._series for heading in members.tolist()]
        groups += [
            order[(first <= order) & (order < end)][: 3 * _FOLDED_IN_A_PART] for first, end in self._parts
        ]
        return sorted({*np.concatenate(groups).tolist(), *([] if self._main is None else [self._main])})

    def _best_under(self, heading: int) -> Ints:
        """The two pickable lines under a heading with the most worth per word. Empty for other lines."""
        lines = np.arange(heading + 1, self._layout.ends[heading])
        lines = lines[self._may_pick[lines]]
        return np.asarray(lines[np.argsort(-self._rates[lines], kind="stable")[:2]])

    def _main_line(self) -> int | None:
        chances = self._chances[:, MAIN] * (self._may_pick & ~self._layout.is_heading)
        return int(chances.argmax()) if chances.max() >= _LIKELY_MAIN else None

    def _needs_headings(self, words: int) -> bool:
        layout = self._layout
        chances = self._chances[layout.is_heading & ~layout.is_title & ~layout.is_teaser, POINT]
        return words > _LONG_WORDS or len(chances) >= _MANY_HEADINGS or chances.max(initial=0) >= _HEADED

    def _find_lists(self) -> tuple[dict[int, Ints], list[Ints]]:
        """The lines of each series that may be completed, by its number; and the series to show whole."""
        layout, series = self._layout, self._layout.series
        sizes = np.bincount(series)
        is_item = (
            layout.is_heading
            | layout.is_label
            | (np.isin(layout.kinds, ("item", "table")) & layout.opens_block)
        )
        means = (
            np.bincount(series, self._chances[:, POINT] * is_item) / sizes * (sizes >= _FEWEST_IN_A_SERIES)
        )
        lists, listed = dict[int, Ints](), 0
        for number in np.argsort(-means, kind="stable")[: np.count_nonzero(means >= _LIKELY_LIST)].tolist():
            members = np.flatnonzero((series == number) & ~layout.is_title)
            # A heading such as "Conclusion" may stand beside a list's items without being one.
            members = members[
                layout.is_numbered[members] | (self._chances[members, POINT] >= means[number] / 4)
            ]
            if layout.is_heading[members].any() and means[number] < _LIKELY_HEADINGS:
                continue
            if (listed := listed + len(members)) > _CANDIDATES[1]:
                break
            # A long heading comes with the best line under it.
            is_long = self._is_long_heading[members]
            under = [self._best_under(heading)[:1] for heading in members[is_long].tolist()]
            lists[number] = np.concatenate([members[~is_long], *under])
        return lists, [members for number, members in lists.items() if means[number] >= _LIKELY_SERIES]

    def _find_parts(self) -> tuple[list[int], list[tuple[int, int]]]:
        """A long document's top headings, and the first and end line of each part worth a pick."""
        layout, before = self._layout, np.append(0, np.cumsum(self._layout.sizes))
        is_part = layout.is_heading & ~layout.is_title & np.append(layout.is_title, True)[layout.parents]
        # Leave out small parts with no likely point, such as references and acknowledgements.
        telling = np.append(0, np.cumsum((self._chances[:, POINT] >= _LEAST_IN_A_PART) & ~layout.is_heading))
        is_part &= (telling[layout.ends] > telling[:-1]) | (before[layout.ends] - before[:-1] >= _SMALL_PART)
        tops = np.flatnonzero(is_part)
        largest = tops[np.argsort(before[tops] - before[layout.ends[tops]], kind="stable")]
        shown = np.sort(largest[np.cumsum(layout.sizes[largest]) <= _MOST_OUTLINE_SHARE * self._budget])
        is_large = before[layout.ends[shown]] - before[shown] >= _LEAST_PART * before[-1]
        if is_large.sum() >= _FEWEST_IN_A_SERIES:  # a short last part counts too, unless it is all padding
            is_large[-1] |= self._chances[shown[-1] :, POINT].max() >= _LIKELY_ITEM
        parts = [(top, int(layout.ends[top])) for top in shown[is_large].tolist()]
        if len(parts) < _FEWEST_IN_A_SERIES:
            bounds = np.searchsorted(before, np.linspace(0, before[-1], _STRETCHES + 1)).tolist()
            parts = list(pairwise(bounds))
        return shown[~self._is_long_heading[shown]].tolist(), parts
