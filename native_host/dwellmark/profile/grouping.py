"""Finds subjects: groups of pages that share their telling words, and the words that they share.

Nothing here is random, and a new page changes little but the group that it joins.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.concurrency import paced
from dwellmark.summary.personal.word_interest import FORMS_PER_SHARE

_LEAST_PAGES = 3
_TELLING_WORDS = 40  # of a page
_PRIOR_PAGES = 20  # so that a word is not dismissed for being on every page of a small profile
_LEAST_LIKENESS = 0.075  # mean cosine between the pages of two groups that are joined
_UNRELATED = 0.3  # cosine of two pages' word vectors; only what lies above it counts
_BY_VECTORS = 0.25  # the weight of that excess, beside the words in common
_LEAST_SHARE = 0.3  # of a group's pages have each of its words among their telling ones
_NAMING_WORDS = 3  # if fewer words are that widely shared, any that two pages share make up the number


class PageWords(NamedTuple):
    rows: Ints  # in the history
    weights: Floats


class Group(NamedTuple):
    pages: list[int]  # the most typical first
    rows: list[int]  # its words, the best first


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
        telling.append(PageWords(rows[best], _unit(weights[best])))
    return telling


def groups_of(pages: Sequence[PageWords], meanings: Floats | None) -> list[Group]:
    """`meanings` has the weighted sum of each page's word vectors."""
    likeness = _cosines(pages)
    clusters = _clusters(likeness.copy())
    if meanings is not None:
        units = _unit(meanings).astype(np.float32)
        likeness += _BY_VECTORS * (units @ units.T - _UNRELATED).clip(0)
        # Vectors only place the pages left over: they take gardening and diets for one subject.
        placed = np.array([page for members in clusters for page in members], int)
        for members in clusters:
            likeness[np.ix_(np.array(members), np.setdiff1d(placed, members))] = -np.inf
        clusters = _clusters(likeness)
    return [_described(members, pages) for members in clusters]


def _unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1))


def _by_word(pages: Sequence[PageWords]) -> dict[int, dict[int, float]]:
    """Each word's weight on each page that has it."""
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
    """Those with enough pages, by average linkage with a nearest-neighbour chain. Overwrites `likeness`."""
    np.fill_diagonal(likeness, -np.inf)
    growing = {page: [page] for page in range(len(likeness))}
    finished: list[list[int]] = []
    chain: list[int] = []
    while growing:
        chain = chain or [next(iter(growing))]
        last = chain[-1]
        nearest = int(likeness[last].argmax())
        if likeness[last, nearest] < _LEAST_LIKENESS:  # joining others only averages, so it stays below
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
