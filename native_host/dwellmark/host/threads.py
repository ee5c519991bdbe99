"""Discussions of articles on other sites, in memory only."""

from collections import OrderedDict
from typing import NamedTuple

from dwellmark.errors import DwellmarkError
from dwellmark.profile.identity import parse_address
from dwellmark.text.document import Comment
from dwellmark.wire import salience as wire

MOST_THREADS = 60
MOST_CHARS = 4_000_000


class Thread(NamedTuple):
    url: str
    site: str
    article: str
    comments: list[Comment]
    chars: int


class Threads:
    """Those opened most recently."""

    def __init__(self) -> None:
        self._threads: OrderedDict[str, Thread] = OrderedDict()

    def put(self, sent: wire.Thread) -> None:
        chars = sum(len(comment.text) for comment in sent.comments)
        if chars > MOST_CHARS:
            raise DwellmarkError(f"a thread may hold {MOST_CHARS:,} characters at most", "too_large")
        comments = [Comment(comment.id, comment.text, comment.author or "") for comment in sent.comments]
        self._threads.pop(_loosely(sent.url), None)
        self._threads[_loosely(sent.url)] = Thread(sent.url, sent.site, _loosely(sent.about), comments, chars)
        while len(self._threads) > MOST_THREADS or sum(t.chars for t in self._threads.values()) > MOST_CHARS:
            self._threads.popitem(last=False)

    def about(self, url: str) -> list[Thread]:
        article = _loosely(url)
        return [t for key, t in self._threads.items() if t.article == article != key and t.comments]

    def clear(self) -> None:
        self._threads.clear()


def _loosely(url: str) -> str:
    """A submitted link often differs from where it leads by scheme, "www." or a last slash."""
    place, _, query = parse_address(url).identity.partition("://")[2].partition("?")
    return f"{place.removeprefix('www.').removesuffix('index.html').rstrip('/')}?{query}"
