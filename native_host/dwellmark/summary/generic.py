"""The generic score: how much each sentence belongs in any user's summary, from the networks' outputs."""

from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats, sigmoid
from dwellmark.summary.article import Article, Encoding
from dwellmark.summary.model.network import BEST, JUNK, KEY, MAIN

# In log-odds.
_SPREAD = 1.3  # a usual article's standard deviation; fixed, so that a dull page is not made to look varied
_LONG = 0.15  # penalty per unit of log(1 + words)
_JUNK = 3.0  # the cost of being boilerplate for certain
_DEPENDENT = 0.4  # the cost of not standing alone
_BEST_SHARE = 0.15  # weight of the BEST output in the total; KEY has the rest

_FEWEST_WORDS = 5


class Generic(NamedTuple):
    """A value for each sentence of the document. Scores are in a usual article's standard deviations."""

    total: Floats
    main: Floats  # the score as a statement of the main point
    junk: Floats  # the chance that it is an advert, a byline, thanks or the like
    prose: Bools  # no heading, caption, code, table or reference
    pickable: Bools  # prose, and no fragment


def generic_scores(article: Article, encoding: Encoding | None) -> Generic:
    outline = article.outline
    judged = (encoding or article).judged[article.layout.prose_lines].astype(float)
    has_subject = article.terms.by_sentence(article.terms.count)[outline.sentences] > 0
    whole = has_subject & (outline.lengths >= _FEWEST_WORDS)
    whole |= not whole.any()
    junk = sigmoid(judged[:, JUNK])
    cost = _LONG * np.log1p(outline.lengths) + _JUNK * junk + _DEPENDENT * article.dependence

    def score(log_odds: Floats) -> Floats:
        return outline.spread((log_odds - cost - (log_odds - cost)[whole].mean()) / _SPREAD)

    return Generic(
        total=score((1 - _BEST_SHARE) * judged[:, KEY] + _BEST_SHARE * judged[:, BEST]),
        main=score(judged[:, MAIN]),
        junk=outline.spread(junk),
        prose=outline.is_prose,
        pickable=outline.spread(whole.astype(float)) > 0,
    )
