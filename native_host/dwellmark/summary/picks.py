"""A summary as it is handed to those who show it."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from dwellmark.attention.reading import Kind
from dwellmark.text.document import Document
from dwellmark.text.sentences import Span
from dwellmark.wire.summary import Reason


class Pick(NamedTuple):
    start: int
    end: int
    text: str
    reason: Reason
    liked: bool
    rank: int  # 0 is the most important
    context: list[Span]  # what must be read with it
    heading: str  # the text of the nearest heading above
    is_main: bool = False  # it states the main point
    is_personal: bool = False  # it is there for this user
    in_focus: bool = False
    is_folded: bool = False
    outline: Sequence[Span] = ()  # the headings that are shown above it


class Summary(NamedTuple):
    scores: list[float]  # one for each sentence
    order: list[int]  # the sentences that hold a pick, the most important first
    picks: list[Pick]  # in reading order
    kappa: float
    evidence: list[Kind]
    focus_found: bool | None = None  # None without a focus
    outline: Sequence[Span] = ()  # headings that are shown even with no pick under them

    @property
    def selected(self) -> list[int]:
        return sorted(self.order)

    @property
    def unfolded(self) -> list[Pick]:
        return [pick for pick in self.picks if not pick.is_folded]

    @property
    def shown(self) -> list[Span]:
        """All that is seen before anything is unfolded, the most important first and personal picks last."""
        spans: dict[bool, list[Span]] = {False: [], True: []}
        for pick in sorted(self.unfolded, key=lambda pick: pick.rank):
            spans[pick.is_personal] += [pick[:2], *pick.context, *pick.outline]
        return list(dict.fromkeys([*spans[False], *self.outline, *spans[True]]))


def block_at(document: Document, offset: int) -> int:
    return max(0, bisect_right(document.blocks, offset, key=lambda block: block.start) - 1)
