"""Turns the scores of lines into a few candidates that can be read alone."""

from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.summary.context import context_of
from dwellmark.summary.layout import Layout
from dwellmark.text.sentences import Span

_MOST_CANDIDATES = 3
_USUAL_WORDS = 70  # a candidate grows to this, and past it only by what completes it
_MOST_WORDS = 220
_SEEDS = 12  # a candidate is grown around each of this many best lines
# To be added, a line must have this fraction of the seed line's probability of holding the answer. The rest
# of the seed's paragraph needs none. An earlier paragraph needs most: it is read first, and would bury the
# answer.
_LEAST_BEFORE, _LEAST_IN_NEXT_PARAGRAPH, _LEAST_IN_EARLIER_PARAGRAPH = 0.03, 0.08, 0.2
_SCRAP = 12  # words; a shorter candidate goes on to the next paragraph in any case


class Candidate(NamedTuple):
    shown: list[Span]  # its lines, the likeliest to hold the answer first
    heading: Span | None  # the heading that it stands under

    @property
    def with_heading(self) -> list[Span]:
        return [*self.shown, self.heading] if self.heading else self.shown


def candidates(layout: Layout, scores: Floats) -> list[Candidate]:
    """Chooses candidates greedily, the best first. They share no line, except as context."""
    shares, found = np.exp(scores - scores.max()), list[Candidate]()
    while len(found) < _MOST_CANDIDATES and shares.max() > 0:
        seeds = np.argsort(-shares, kind="stable")[: min(_SEEDS, np.count_nonzero(shares > 0))]
        lines = max(
            (_grown(layout, seed, shares) for seed in seeds.tolist()), key=lambda run: shares[run].sum()
        )
        lines.sort(key=lambda line: -shares[line])
        lines += _completion(layout, lines)
        shares[lines] = -1  # taken
        found.append(_under_heading(layout, lines))
    return found


def _under_heading(layout: Layout, lines: list[int]) -> Candidate:
    """Makes the candidate. A heading stays among its lines only if it is itself the likeliest answer."""
    first = min(lines)
    if layout.is_heading[first] and first != lines[0]:
        lines, above = [line for line in lines if line != first], [first]
    else:
        above = layout.headings_over(first)[-1:]
    spans = [(start, end) for start, end in layout.spans[[*lines, *above]].tolist()]
    return Candidate(spans[: len(lines)], spans[-1] if above else None)


def _grown(layout: Layout, seed: int, shares: Floats) -> list[int]:
    """A run of lines within one section, which takes the likelier neighbour while there is room."""
    first = last = seed
    while True:
        words = int(layout.sizes[first : last + 1].sum())
        wanted = [
            line
            for line, edge in ((last + 1, last), (first - 1, first))
            if 0 <= line < len(layout)
            and shares[line] >= 0
            and not layout.is_heading[max(line, edge)]
            and (words + layout.sizes[line] <= _USUAL_WORDS or layout.is_heading[edge])
            and shares[line] >= shares[seed] * _least_share(layout, line, edge, words)
        ]
        if not wanted:
            return list(range(first, last + 1))
        line = max(wanted, key=lambda line: shares[line] / (layout.sizes[line] + 5))
        first, last = min(first, line), max(last, line)


def _least_share(layout: Layout, line: int, edge: int, words: int) -> float:
    """The fraction of the seed's probability that `line` needs to join a candidate ending at `edge`."""
    in_paragraph = layout.blocks[line] == layout.blocks[edge]
    if line < edge:
        return _LEAST_BEFORE if in_paragraph else _LEAST_IN_EARLIER_PARAGRAPH
    return 0 if in_paragraph or words < _SCRAP or layout.is_heading[edge] else _LEAST_IN_NEXT_PARAGRAPH


def _completion(layout: Layout, lines: list[int]) -> list[int]:
    """Context lines that the candidate needs, such as a table's header or the command after a colon."""
    last = max(lines)
    wanted = [each for line in lines for each in context_of(layout, line)]
    if last + 1 < len(layout) and layout.kinds[last + 1] == "code" != layout.kinds[last]:
        wanted.append(last + 1)
    added = [line for line in dict.fromkeys(wanted) if line not in lines]
    room = _MOST_WORDS - layout.sizes[lines].sum()
    return added[: np.searchsorted(np.cumsum(layout.sizes[added]), room, "right")]
