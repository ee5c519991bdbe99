"""A reading: the evidence that one visit leaves in the profile. It has no word order, so no running text."""

from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.progress import Trail

Kind = Literal["gaze", "visible", "selected", "feedback"]
RATED: Final = "feedback"  # the kind of a rating, as profiles, exports and messages spell it

# Columns of a reading's word values, and of the profile's totals.
COUNT = 0  # occurrences read, selected or rated
ATTENTION = 1  # the paper's equation 1 (kernel.py), summed over occurrences; gaze only
MS = 2  # reading time
LEAN = 3  # summed over occurrences, how much their sentences were lingered on (gaze) or liked (rated)
WORD_COLUMNS = 4

# Columns of a reading's sentence values.
AMOUNT = 0  # gaze and visible: seconds; selected: strength; rated: +1 or -1
JOINED_GAZE = 1  # visible only: the same visit's seconds of gaze, which AMOUNT already includes
SENTENCE_COLUMNS = 2

KEPT = 4  # the strength of a kept passage, where a selection has 1 and a copy 2


class Contrast(NamedTuple):
    """How the sentences that a user favoured on one visit differ from the rest of their page."""

    vector: Floats  # the sum of the sentences' vectors, each times its favour less the mean favour
    weight: float  # the sum of the squares of those factors


@dataclass(frozen=True, eq=False)
class Reading:
    kind: Kind
    lang: str
    quality: float  # from 0 to 1: how well the tracker tells sentences apart; 1 for the other kinds
    words: list[str]  # distinct lemmas, sorted
    word_values: Floats  # a row for each word
    sentences: list[int]  # indexes into the document; the profile keeps keyed hashes instead
    sentence_values: Floats  # a row for each sentence
    contrast: Contrast | None = None
    trail: Trail | None = None  # of a visible reading, until it is stored


def sum_by_lemma(lemmas: list[str], values: Floats) -> tuple[list[str], Floats]:
    """Add up the rows of each lemma, leaving out stop words."""
    distinct = sorted(set(lemmas) | {""})
    row = {lemma: index for index, lemma in enumerate(distinct)}
    totals = np.zeros((len(distinct), values.shape[1]))
    np.add.at(totals, np.array([row[lemma] for lemma in lemmas], dtype=np.int64), values)
    return distinct[1:], totals[1:]
