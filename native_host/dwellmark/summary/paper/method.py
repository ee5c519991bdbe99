"""Equations 2 to 6 of Xu, Jiang and Lau (2009). Cosines of word vectors stand in for WordNet similarity."""

import numpy as np

from dwellmark.arrays import Bools, Floats
from dwellmark.attention.history import History
from dwellmark.semantics.neighbours import nearest
from dwellmark.semantics.table import VectorTable
from dwellmark.summary.terms import Terms

NEIGHBOURS = 10
SIMILARITY_THRESHOLD = 0.1
EPSILON = 1e-9
PREDICTED_WEIGHT = 0.6


def predict_attention(attention: Floats, similarity: Floats) -> Floats:
    """Equations 2 and 3. A row holds one unseen word's nearest known words."""
    weights = similarity * (similarity > SIMILARITY_THRESHOLD)
    return np.asarray((attention * weights).sum(axis=1) / (weights.sum(axis=1) + EPSILON))


def word_attention(lemmas: list[str], history: History, table: VectorTable | None) -> tuple[Floats, Bools]:
    """Each word's attention, and whether it was sampled rather than predicted."""
    rows = np.array([history.rows.get(lemma, -1) for lemma in lemmas], dtype=np.int64)
    sampled = np.append(history.gazed, False)[rows]
    attention = np.append(history.attention, 0)[rows]
    if table is not None and history.gazed.any():
        own, known = table.rows_of(lemmas), table.rows_of(history.words)
        unseen, usable = ~sampled & (own >= 0), history.gazed & (known >= 0)
        neighbours, similarity = nearest(table, own[unseen], known[usable], NEIGHBOURS)
        attention[unseen] = predict_attention(history.attention[usable][neighbours], similarity)
    return attention, sampled


def weighted_attention(attention: Floats, sampled: Bools) -> Floats:
    """The terms of equation 4. Stop words, whose weight is 0, are not among the lemmas."""
    return attention * np.where(sampled, 1, PREDICTED_WEIGHT)


def sentence_attention(terms: Terms, weighted: Floats) -> Floats:
    """Equation 4: the sum over a sentence's distinct words."""
    return terms.by_sentence(weighted[terms.lemma])


def calibrated_attention(attention: Floats, picked_by_mead: Bools, kappa: float) -> Floats:
    """Equations 5 and 6."""
    return np.asarray(attention + (1 - kappa) * attention.max(initial=0) * picked_by_mead)


def rank(
    attention: Floats, mead: Floats, count: int, kappa: float, ratings: Floats | None = None
) -> tuple[Floats, list[int]]:
    """Every unit's score, and the best `count`. With no attention equation 5 is zero, so MEAD decides.

    The paper has no ratings. Here they only put a liked unit first and drop a disliked one.
    """
    scores, ratings = mead, np.zeros(len(mead)) if ratings is None else ratings
    if attention.any():
        picked = np.isin(np.arange(len(mead)), np.argsort(-mead, kind="stable")[:count])
        scores = calibrated_attention(attention, picked, kappa)
    best = np.lexsort((-mead, -scores, -ratings))[:count]
    return scores, best[ratings[best] >= 0].tolist()
