"""Finds subjects by clustering pages on their "telling" words, those with the highest TF-IDF weights.

Nothing here is random, and a new page changes little but the group that it joins.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats, Ints, unit_length
from dwellmark.concurrency import paced
from dwellmark.summary.personal.word_interest import FORMS_PER_SHARE

_LEAST_PAGES = 3
_TELLING_WORDS = 40  # kept for each page
_PRIOR_PAGES = 20  # smooths the IDF, or a word on every page of a small profile would count for nothing
_LEAST_LIKENESS = 0.075  # two groups are joined if the mean cosine between their pages is at least this
_UNRELATED = 0.3  # baseline cosine of two pages' summed word vectors; only the excess counts
_BY_VECTORS = 0.25  # the weight of that excess, where the cosine of the TF-IDF weights has 1
_LEAST_SHARE = 0.3  # a word names a group if it is a telling word on this share of the group's pages
_NAMING_WORDS = 3  # if fewer words reach that share, fill up with any that two pages share


class PageWords(NamedTuple):
    rows: Ints  # the words' rows in the History
    weights: Floats


class Group(NamedTuple):
    pages: list[int]  # the most typical first
    rows: list[int]  # the History rows of the words that name it, the best first


def telling_words(pages: Sequence[PageWords], shares: Floats, as_subject: Floats) -> list[PageWords]:
    """Turns counts into TF-IDF weights of length 1, for the words that stand out on each page.

    `shares` is each word's share of the language, and `as_subject` how well it names a subject.
    """
    spread = np.zeros(len(shares))
    for rows, counts in pages:
        spread[rows] += counts.clip(0, 1)
    rarity = np.log((len(pages) + _PRIOR_PAGES) / (spread + 1))
    telling = []
    for rows, counts in paced(pages):
        expected = counts.sum() * shares[rows] * FORMS_PER_SHARE
        surprise = np.log((counts + 1) / (expected + 1)).clip(0)
        weights = surprise**2 * rarity[rows] * as_subject[rows]
        best = np.argsort(-weights, kind="stable")[:_TELLING_WORDS]
        best = best[weights[best] > 0]
        telling.append(PageWords(rows[best], unit_length(weights[best])))
    return telling


def groups_of(pages: Sequence[PageWords], meanings: Floats | None) -> list[Group]:
    """Clusters the pages into groups. `meanings` has the weighted sum of each page's word vectors."""
    likeness = _cosines(pages)
    clusters = _clusters(likeness.copy())
    if meanings is not None:
        units = unit_length(meanings).astype(np.float32)
        likeness += _BY_VECTORS * (units @ units.T - _UNRELATED).clip(0)
        # Use vectors only to place leftover pages, never to join two clusters: they are too coarse, and would
        # take gardening and diets for one subject.
        placed = np.array([page for members in clusters for page in members], int)
        for members in clusters:
            likeness[np.ix_(np.array(members), np.setdiff1d(placed, members))] = -np.inf
        clusters = _clusters(likeness)
    return [_described(members, pages) for members in clusters]


def _by_word(pages: Sequence[PageWords]) -> dict[int, dict[int, float]]:
    """An inverted index: for each word, its weight on each page that has it."""
    found: dict[int, dict[int, float]] = defaultdict(dict)
    for page, (rows, weights) in enumerate(pages):
        for row, weight in zip(rows.tolist(), weights.tolist(), strict=True):
            found[row][page] = weight
    return found


def _cosines(pages: Sequence[PageWords]) -> Floats:
    cosines = np.zeros((len(pages), len(pages)), np.float32)
    for held in paced([held for held in _by_word(pages).values() if len(held) > 1]):
        places, weights = np.array(list(held)), np.array(list(held.values()), np.float32)
        cosines[places[:, None], places] += weights[:, None] * weights
    return cosines


def _clusters(likeness: Floats) -> list[list[int]]:
    """Average-linkage clustering by the nearest-neighbour chain algorithm. Overwrites `likeness`.

    Returns the clusters that have at least _LEAST_PAGES pages.
    """
    np.fill_diagonal(likeness, -np.inf)
    growing = {page: [page] for page in range(len(likeness))}
    finished: list[list[int]] = []
    chain: list[int] = []
    while growing:
        chain = chain or [next(iter(growing))]
        last = chain[-1]
        nearest = int(likeness[last].argmax())
        # Later joins only average likenesses, so none can lift this cluster over the threshold.
        if likeness[last, nearest] < _LEAST_LIKENESS:
            finished.append(sorted(growing.pop(chain.pop())))
        elif len(chain) > 1 and likeness[last, chain[-2]] == likeness[last, nearest]:
            other = chain[-2]
            del chain[-2:]
            own, its = len(growing[last]), len(growing[other])
            joined = (own * likeness[last] + its * likeness[other]) / (own + its)
            likeness[other] = likeness[:, other] = joined
            growing[other] += growing.pop(last)
        else:
            chain.append(nearest)
            continue
        likeness[:, last] = -np.inf
    return [members for members in finished if len(members) >= _LEAST_PAGES]


def _described(members: list[int], pages: Sequence[PageWords]) -> Group:
    shared = {row: held for row, held in _by_word([pages[page] for page in members]).items() if len(held) > 1}
    # The square root favours a word that all the pages use over one that fills a few.
    scores = {row: sum(weight**0.5 for weight in held.values()) for row, held in shared.items()}
    least = max(min(_LEAST_PAGES, len(members) - 1), _LEAST_SHARE * len(members))
    ranked = sorted(shared, key=lambda row: (len(shared[row]) < least, -scores[row]))
    best = [row for place, row in enumerate(ranked) if place < _NAMING_WORDS or len(shared[row]) >= least]

    def typicality(page: int) -> float:
        rows, weights = pages[page]
        return float(weights @ np.array([scores.get(row, 0) for row in rows.tolist()]))

    return Group(sorted(members, key=lambda page: -typicality(page)), best)
