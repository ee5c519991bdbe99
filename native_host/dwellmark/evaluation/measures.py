"""Precision, recall and F, as each of the two papers averages them."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

Comparison = tuple[set[int], set[int]]  # the selected sentences, and one labeller's


class Quality(NamedTuple):
    precision: float
    recall: float
    f: float


def quality(common: int, selected: int, labelled: int) -> Quality:
    """Equations 7 to 9 of Xu, Jiang and Lau."""
    if not common:
        return Quality(0.0, 0.0, 0.0)
    precision, recall = common / selected, common / labelled
    return Quality(precision, recall, 2 * precision * recall / (precision + recall))


def pooled_quality(comparisons: Sequence[Comparison]) -> Quality:
    """From the counts of all comparisons added up (Delort, section 5.3.1)."""
    return quality(
        sum(len(selected & gold) for selected, gold in comparisons),
        sum(len(selected) for selected, _ in comparisons),
        sum(len(gold) for _, gold in comparisons),
    )


def mean_quality(qualities: Sequence[Quality]) -> Quality:
    return Quality(*(fmean(column) for column in zip(*qualities, strict=True)))
