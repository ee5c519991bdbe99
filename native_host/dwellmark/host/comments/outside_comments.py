"""An article's comments that are not in its tab: threads elsewhere, and its other pages. In memory only."""

import re
import time
from collections import OrderedDict
from collections.abc import Iterable
from typing import NamedTuple

from dwellmark.addresses import Story, parse_address, stories_of_page, story_of
from dwellmark.errors import DwellmarkError
from dwellmark.host.tabs import Tab
from dwellmark.text.document import Comment
from dwellmark.wire import salience as wire
from dwellmark.wire.limits import MAX_THREADS, MAX_THREADS_CHARS

MOST_PAGES = 20  # recorded pages whose comments are held; they have their own budget of MAX_THREADS_CHARS

# What a Reddit, Lobsters or Hacker News thread's address shares with its permalinks and further pages.
_THREAD_ID = re.compile(r"/comments/\w+|/s/\w+|[?&]id=\d+")


class Thread(NamedTuple):
    url: str
    site: str
    articles: tuple[Story, ...]  # the article that it links to, and then where that link was seen to redirect
    comments: list[Comment]
    chars: int
    text_hash: int | None = None  # of the article's text; set only for the article's own pages
    held_since: int = 0  # ms since 1970


class Threads:
    """Bounded caches of the most recently opened threads, and of recorded pages' own comments."""

    def __init__(self) -> None:
        self._threads: OrderedDict[str, Thread] = OrderedDict()
        self._pages: OrderedDict[str, Thread] = OrderedDict()

    def put(self, sent: wire.Thread) -> None:
        chars = sum(len(comment.text) for comment in sent.comments)
        if chars > MAX_THREADS_CHARS:
            raise DwellmarkError(f"a thread may hold {MAX_THREADS_CHARS:,} characters at most", "too_large")
        comments = [Comment(comment.id, comment.text, comment.author or "") for comment in sent.comments]
        articles: tuple[Story, ...] = (story_of(sent.about),)
        if sent.leads_to:
            articles += (story_of(sent.leads_to),)
        elif (held := self._threads.get(_key(sent.url))) and held.articles[0] == articles[0]:
            articles = held.articles
        _hold(self._threads, Thread(sent.url, sent.site, articles, comments, chars), MAX_THREADS)

    def gather(self, tab: Tab) -> list[Thread]:
        """Returns the threads on other sites about the tab's article.

        Also adds to the tab the comments from the article's other pages, and remembers a recorded tab's
        comments for those pages.
        """
        names, key = stories_of_page(tab.url, tab.canonical), _key(tab.url)
        if tab.record and not tab.file:
            self._remember(tab, names[-1])
        pages = [page for other, page in self._pages.items() if other != key and _is_of(page, names, tab)]
        parts: dict[tuple[str, str], list[Thread]] = {}
        for other, thread in self._threads.items():
            if other == key:
                continue
            if story_of(thread.url) in names:
                pages.append(thread)
            elif any(name.matches(article) for name in names for article in thread.articles):
                found = _THREAD_ID.search(thread.url)
                parts.setdefault((thread.site, found[0] if found else other), []).append(thread)
        tab.add_comments(_unseen(tab.sent_comments, pages))
        threads = [_joined(group) for group in parts.values()]
        return [thread for thread in threads if thread.comments]

    def let_go(self, until: int) -> None:
        """Drops what was stored up to `until` (ms since 1970), or seemingly in the future after a clock
        change.
        """
        now = time.time() * 1000
        for held in (self._threads, self._pages):
            for key in [key for key, thread in held.items() if not until < thread.held_since <= now]:
                del held[key]

    def clear(self) -> None:
        self._threads.clear()
        self._pages.clear()

    def _remember(self, tab: Tab, article: Story) -> None:
        chars = sum(len(comment.text) for comment in tab.sent_comments)
        if 0 < chars <= MAX_THREADS_CHARS:
            page = Thread(tab.url, "", (article,), tab.sent_comments, chars, hash(tab.text))
            _hold(self._pages, page, MOST_PAGES)
        else:
            self._pages.pop(_key(tab.url), None)


def _is_of(page: Thread, names: list[Story], tab: Tab) -> bool:
    """Whether `page` is another page of comments on the tab's article.

    Sites number such pages in many ways, so a similar address with the same article text counts too.
    """
    (name,) = page.articles
    return name in names or (page.text_hash == hash(tab.text) and any(map(name.is_near, names)))


def _hold(held: OrderedDict[str, Thread], thread: Thread, most: int) -> None:
    held.pop(_key(thread.url), None)
    held[_key(thread.url)] = thread._replace(held_since=int(time.time() * 1000))
    while len(held) > most or sum(each.chars for each in held.values()) > MAX_THREADS_CHARS:
        held.popitem(last=False)


def _joined(parts: list[Thread]) -> Thread:
    """Joins the copies of a thread that was opened under several addresses, under the fullest one's
    address.
    """
    fullest, *others = sorted(parts, key=lambda part: -len(part.comments))
    more = _unseen(fullest.comments, others)
    return fullest._replace(comments=fullest.comments + more) if more else fullest


def _unseen(known: list[Comment], others: list[Thread]) -> list[Comment]:
    if not others:
        return []
    seen, unseen = set(_sayings(known)), []
    for other in others:
        unseen += [comment for comment in other.comments if (comment.author, comment.text) not in seen]
        seen.update(_sayings(other.comments))
    return unseen


def _sayings(comments: list[Comment]) -> Iterable[tuple[str, str]]:
    return ((comment.author, comment.text) for comment in comments)


def _key(url: str) -> str:
    return parse_address(url).page
