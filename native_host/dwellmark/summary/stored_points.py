"""Key points for the library: when they are worth storing, and whether they hold a kept passage."""

from collections.abc import Sequence

import numpy as np

from dwellmark.attention.coverage import coverage, seconds_spent
from dwellmark.attention.reading import Reading
from dwellmark.summary.article import Article, Encoding
from dwellmark.text.document import Document
from dwellmark.text.sentences import Span

_MOST_STORED = 100  # lines; an export holds no more
_FEWEST_SENTENCES = 6  # of a shorter text, the key points would be most of it
_LEAST_READ_S, _LEAST_SEEN = 20, 0.5
_LONG_READ_S = 120  # seconds after which a page counts as read, however little of it was seen


def general_key_points(article: Article, encoding: Encoding | None) -> list[str]:
    """What anyone would be shown, in reading order, without the headings that only give it shape."""
    lines = dict.fromkeys(
        n for pick in (encoding or article).digest.picks for n in (pick.line, *pick.context)
    )
    return [article.layout.text(line) for line in sorted(list(lines)[:_MOST_STORED])]


def hold(shown: Sequence[Span], passage: Span) -> bool:
    """Whether some shown span overlaps the passage by half of the shorter of the two."""
    first, last = passage
    return any(
        2 * (min(last, end) - max(first, start)) >= min(last - first, end - start) for start, end in shown
    )


def is_really_read(document: Document, visit: Sequence[Reading]) -> bool:
    seconds = seconds_spent(len(document.sentences), visit)
    if len(seconds) < _FEWEST_SENTENCES or seconds.sum() < _LEAST_READ_S:
        return False
    if seconds.sum() >= _LONG_READ_S:
        return True
    states, _, is_through = coverage(document, visit)
    # Someone who scrolls right through has looked the page over, though too fast to skim any one paragraph.
    seen = seconds > 0 if is_through else np.array(states) != "skipped"
    return bool(seen.mean() >= _LEAST_SEEN)
