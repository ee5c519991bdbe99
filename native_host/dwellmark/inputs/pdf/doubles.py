"""Finds text that is drawn again in the same place: for a bold look, as a shadow, or as a second layer."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints

if TYPE_CHECKING:
    from dwellmark.inputs.pdf.glyphs import Glyphs

# In type sizes, how far a copy may lie from its original:
_SHADOW = 0.35
_OVERLAY = 1.0  # an invisible layer has letters of other widths
_MOST_ALIKE = 150  # the most neighbours with the same code that each character is compared with; bounds time


def is_copy(glyphs: "Glyphs", objects: Ints, is_painted: Bools) -> Bools:
    """Which characters are copies to drop. Of two, the painted one stays, or else the first.

    `objects` has each character's text object.
    """
    is_first = (glyphs.is_spaced > 0) | (objects != np.roll(objects, 1))
    is_first[:1] = True
    word = np.cumsum(is_first) - 1
    # Whole words go or stay: where different texts overlap, some letters meet by chance.
    lengths = np.bincount(word)
    is_repeat: Bools = (np.bincount(word, _repeats(glyphs, objects, is_painted)) > 0.75 * lengths)[word]
    if is_painted.any() and not is_painted.all():
        is_repeat |= (np.bincount(word, _overlays(glyphs, is_painted)) > 0.6 * lengths)[word]
    return is_repeat


def _repeats(glyphs: "Glyphs", objects: Ints, is_painted: Bools) -> Bools:
    is_upon = np.zeros(len(objects), bool)
    beside = []
    for first, second, along, across in _alike(glyphs, _SHADOW):
        is_ligature = (second - first <= 2) & (objects[first] == objects[second]) & (along == 0)  # one box
        is_twin = (
            (np.abs(glyphs.size[second] / glyphs.size[first] - 1) < 0.1)
            & (is_painted[first] == is_painted[second])
            & ~is_ligature
        )
        overlaps = along * glyphs.size[first] < 0.5 * (glyphs.right - glyphs.left)[first]
        is_upon[second[is_twin & overlaps]] = True
        beside.append([each[is_twin & ~overlaps] for each in (first, second, across)])
    # A narrow letter's shadow may be as far off as the second "l" of "mill", but its neighbours are copies
    # too.
    is_near, rank = is_upon.copy(), np.cumsum(~is_upon)
    for first, second, across in beside:
        is_doubled_letter = (rank[second] - rank[first] <= 2) & (across < 0.02)
        is_near[second[~is_upon[first] & ~is_doubled_letter]] = True
    return np.logical_or(is_upon, is_near & (np.roll(is_near, 1) | np.roll(is_near, -1)))


def _overlays(glyphs: "Glyphs", is_painted: Bools) -> Bools:
    """The invisible characters that lie on the same painted ones, as when OCR is run on a page of text."""
    lies_on = np.zeros(len(is_painted), bool)
    for first, second, _, across in _alike(glyphs, _OVERLAY):
        is_pair = (is_painted[first] != is_painted[second]) & (across < _OVERLAY / 2)
        lies_on[np.where(is_painted[first], second, first)[is_pair]] = True
    return lies_on


def _alike(glyphs: "Glyphs", reach: float) -> Iterator[tuple[Ints, Ints, Floats, Floats]]:
    """Pairs of the same character within `reach` sizes: the earlier, the later, and their distances."""
    place = (glyphs.codes * 8 + glyphs.turns) * 4e6 + glyphs.left  # places are within a million points
    order = np.argsort(place)
    place, limit = place[order], (place + reach * glyphs.size)[order]
    ranks = np.arange(len(order))
    for step in range(1, _MOST_ALIKE):
        ranks = ranks[ranks + step < len(order)]
        ranks = ranks[place[ranks + step] < limit[ranks]]
        if not len(ranks):
            return
        one, other = order[ranks], order[ranks + step]
        across = np.abs(glyphs.baseline[one] - glyphs.baseline[other]) / glyphs.size[one]
        if (is_near := across < reach).any():
            one, other = one[is_near], other[is_near]
            along = np.abs(glyphs.left[one] - glyphs.left[other]) / glyphs.size[one]
            yield np.minimum(one, other), np.maximum(one, other), along, across[is_near]
