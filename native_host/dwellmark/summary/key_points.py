"""An article's key points, as the panel first shows them: when they are worth storing, and what they hold."""

from collections.abc import Sequence

import numpy as np

from dwellmark.attention.reading import AMOUNT, Reading
from dwellmark.summary.analysis import Analysis, Pick
from dwellmark.summary.article import Article, Encoding
from dwellmark.summary.personal.scores import stranger
from dwellmark.text.sentences import Span

_SHARE, _FEWEST, _MOST = 0.15, 3, 7  # of the sentences
_FEWEST_SENTENCES = 6  # of a shorter text, the key points would be most of it
_LEAST_READ_S, _LEAST_SEEN = 20, 0.5
_LONG_READ_S = 120  # enough, however little of a long text that is


def key_points(article: Article, analysis: Analysis, kappa: float | None) -> list[Pick]:
    count = round(_SHARE * analysis.prose_share * len(article.document.sentences))
    return analysis.summarize(1, kappa, "sentence", "default", count=min(max(count, _FEWEST), _MOST)).picks


def general_key_points(article: Article, encoding: Encoding | None) -> list[Pick]:
    """Those that anyone would get, which need no profile."""
    return key_points(article, Analysis(article, encoding, stranger(article.document.lang)), 0)


def hold(picks: Sequence[Pick], passage: Span) -> bool:
    """Whether a pick and the passage share half of the shorter of the two."""
    start, end = passage
    return any(
        2 * (min(end, pick.end) - max(start, pick.start)) >= min(end - start, pick.end - pick.start)
        for pick in picks
    )


def is_really_read(sentence_count: int, visit: Sequence[Reading]) -> bool:
    seconds = np.zeros(sentence_count)
    for reading in visit:
        if reading.kind in ("gaze", "visible"):
            seconds[reading.sentences] += reading.sentence_values[:, AMOUNT]
    if sentence_count < _FEWEST_SENTENCES or seconds.sum() < _LEAST_READ_S:
        return False
    return bool(seconds.sum() >= _LONG_READ_S or (seconds > 0).mean() >= _LEAST_SEEN)
