"""The few sentences that one reader gets on top of a stranger's key points."""

from collections.abc import Sequence

import numpy as np

from dwellmark.summary.article import Article, Encoding
from dwellmark.summary.blend import Blend
from dwellmark.summary.personal.ratings import PageRatings
from dwellmark.summary.personal.reasons import reasons_for
from dwellmark.summary.personal.scores import Reader
from dwellmark.summary.units import Unit
from dwellmark.wire.summary import Reason

_MOST = 3
_STRONG = 4.0  # in deviations of the generic score


def additions(
    article: Article, encoding: Encoding | None, blend: Blend, reader: Reader, shown: Sequence[int]
) -> list[tuple[int, Reason]]:
    """Sentences of the document that are not `shown`, the best first. Often there are none."""
    generic, personal = blend.generic, blend.personal
    fit = generic.pickable & (generic.total > 0) & (personal.total > _STRONG)
    fit &= PageRatings(article.terms, reader.on_page).by_sentence >= 0
    fit[list(shown)] = False
    best = [i for i in np.argsort(-personal.total - generic.total).tolist() if fit[i]][:_MOST]
    picks = [(Unit(*article.document.sentences[i], [i]), True) for i in best]
    reasons = reasons_for(picks, article, personal, reader.interests, reader.kappa)
    return [(i, r) for i, r in zip(best, reasons, strict=True) if r and (r.word or r.kind != "interest")]
