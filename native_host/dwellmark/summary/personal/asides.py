"""Where a page that is mostly about something else turns to one of the user's subjects."""

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.history import KINDS
from dwellmark.attention.reading import Kind
from dwellmark.summary.article import Article
from dwellmark.summary.personal.interests import Interests
from dwellmark.summary.personal.scores import interest_by_sentence

IN_FULL: dict[Kind, float] = dict.fromkeys(KINDS, 1)

# The user's own words: so many in the sentence, this share of its paragraph, and so many times their share
# of the rest of the page.
_FEWEST_WORDS, _LEAST_SHARE, _LEAST_CONTRAST = 2, 0.2, 2.0
_PRIOR_WORDS = 5  # a very short paragraph proves little


def asides(article: Article, interests: Interests) -> Floats:
    """For each sentence in such a place its interest, in deviations of the generic score. Otherwise 0."""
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
