"""Finds asides: paragraphs on one of the user's subjects, in a page that is mostly about something else."""

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.history import KINDS
from dwellmark.attention.reading import Kind
from dwellmark.summary.article import Article
from dwellmark.summary.personal.interests import Interests
from dwellmark.summary.personal.scores import interest_by_sentence

IN_FULL: dict[Kind, float] = dict.fromkeys(KINDS, 1)

# An aside needs this many of the user's interest words in the sentence, this share of them in the paragraph,
# and this multiple of their share in the rest of the page.
_FEWEST_WORDS, _LEAST_SHARE, _LEAST_CONTRAST = 2, 0.2, 2.0
_PRIOR_WORDS = 5  # added to a paragraph's word count (smoothing), since a very short one proves little


def asides(article: Article, interests: Interests) -> Floats:
    """Each sentence's interest, in standard deviations of the generic score. 0 outside asides."""
    terms, blocks = article.terms, article.document.sentence_blocks
    own = terms.by_sentence(interests.are_interests(terms.lemmas)[terms.lemma].astype(float))
    every = terms.by_sentence(np.ones(len(terms.lemma)))
    own_here, every_here = (np.bincount(blocks, counts)[blocks] for counts in (own, every))
    share = own_here / (every_here + _PRIOR_WORDS)
    elsewhere = (own.sum() - own_here) / (every.sum() - every_here + 1)
    is_aside = (own >= _FEWEST_WORDS) & (share >= np.maximum(_LEAST_SHARE, _LEAST_CONTRAST * elsewhere))
    if not is_aside.any():
        return np.zeros(len(own))
    return np.asarray(is_aside * interest_by_sentence(article, interests.of_words(terms.lemmas, IN_FULL)))
