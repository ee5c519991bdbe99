"""Whether a page has several topics, as a news roundup does, or keeps to one, as an article does.

The measure is the mean cosine similarity of a paragraph with the rest of the page.
"""

import numpy as np

from dwellmark.arrays import Floats, Ints, unit_length
from dwellmark.semantics.encoder import MEANING
from dwellmark.summary.article import Article, Vectors
from dwellmark.summary.outline import run_means, run_numbers

# Mean cosines: up to the first a page has several topics, and from the second it has one.
_BY_MEANING = (0.3, 0.47)
_BY_WORDS = (0.03, 0.08)
_FEWEST_PARTS = 3


def variety(article: Article, vectors: Vectors | None) -> float:
    """From 0 for one topic to 1 for several."""
    outline, paragraphs = article.outline, article.outline.paragraphs
    if paragraphs[-1] + 1 < _FEWEST_PARTS:
        return 0
    # A roundup's item may run to several paragraphs under its heading.
    parts = outline.sections if outline.sections[-1] + 1 >= _FEWEST_PARTS else paragraphs
    if vectors is None:
        likeness, weights, bounds = _by_words(article, parts), outline.lengths, _BY_WORDS
    else:
        rows = vectors.rows
        likeness = _by_meaning(vectors, run_numbers(paragraphs[rows]), run_numbers(parts[rows]))
        weights, bounds = outline.lengths[rows], _BY_MEANING
    return float(np.interp(np.average(likeness, weights=weights + 1e-9), bounds, (1, 0)))


def _by_meaning(vectors: Vectors, paragraphs: Ints, parts: Ints) -> Floats:
    """For each sentence, the cosine of its paragraph with all the other parts."""
    meanings = vectors.values[:, MEANING]
    others = meanings.sum(axis=0) - run_means(meanings, parts) * np.bincount(parts)[parts, None]
    return np.asarray((unit_length(run_means(meanings, paragraphs)) * unit_length(others)).sum(axis=1))


def _by_words(article: Article, parts: Ints) -> Floats:
    """As `_by_meaning`, with TF-IDF vectors in place of the encoder's."""
    paragraphs, vocabulary = article.outline.paragraphs, len(article.terms.lemmas) + 1
    row, lemma, weight = article.outline.entries(article.terms)

    def sums(runs: Ints) -> Floats:
        """For each entry, its word's weight in its run."""
        place = np.unique(runs[row] * vocabulary + lemma, return_inverse=True)[1]
        return np.bincount(place, weight)[place].astype(float)

    def by(runs: Ints, values: Floats) -> Floats:
        return np.bincount(runs[row], weight * values, runs[-1] + 1)[runs].astype(float)

    in_whole, in_part = sums(0 * parts), sums(parts)
    own_squared = by(paragraphs, sums(paragraphs))
    others_squared = weight @ in_whole - by(parts, 2 * in_whole - in_part)
    lengths = np.sqrt((own_squared * others_squared).clip(1e-9))
    return np.asarray(by(paragraphs, in_whole - in_part) / lengths)
