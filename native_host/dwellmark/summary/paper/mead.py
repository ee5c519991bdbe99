"""MEAD (Radev et al. 2004), the generic summarizer that the paper method builds on."""

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.concurrency import checkpoint
from dwellmark.summary.terms import Terms

SHORTEST_WORDS = 9  # MEAD's length cut-off
REDUNDANT_COSINE = 0.7


def scaled_to_one(values: Floats) -> Floats:
    return values / values.max() if len(values) and values.max() > 0 else values


def centroid(terms: Terms) -> Floats:
    """The sum, over a sentence's words, of their count in the document times their IDF."""
    values = terms.by_lemma(terms.count) * terms.idf
    return scaled_to_one(terms.by_sentence(values[terms.lemma]))


def position(count: int) -> Floats:
    """(n - i + 1) / n for the i-th of n sentences."""
    return np.arange(count, 0, -1) / max(1, count)


def first_sentence_overlap(terms: Terms) -> Floats:
    """The inner product of word counts with those of the first sentence."""
    first = terms.by_lemma(terms.count * (terms.sentence == 0))
    return scaled_to_one(terms.by_sentence(terms.count * first[terms.lemma]))


def mead_scores(terms: Terms) -> Floats:
    """Each sentence's sum of the three features. Short sentences, and repeats of a better one, score 0."""
    scores = centroid(terms) + position(terms.sentence_count) + first_sentence_overlap(terms)
    scores[terms.lengths < SHORTEST_WORDS] = 0
    closest = np.zeros(terms.sentence_count)
    for sentence in np.argsort(-scores, kind="stable").tolist():
        checkpoint()
        if closest[sentence] > REDUNDANT_COSINE:
            scores[sentence] = 0
        elif scores[sentence] > 0:
            closest = np.maximum(closest, terms.similarity_to(sentence))
    return scores
