"""What the host holds for each tab, in memory only."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NoReturn

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.concurrency import lazy
from dwellmark.errors import DwellmarkError
from dwellmark.salience.best_answers import best_answers
from dwellmark.semantics.encoder import Encoder
from dwellmark.semantics.in_use import encoder_if_usable
from dwellmark.semantics.remembered import RememberedVectors
from dwellmark.summary.article import Article
from dwellmark.text.document import Block, Comment, Document, make_document
from dwellmark.text.offsets import Utf16Offsets
from dwellmark.wire import page as wire
from dwellmark.wire.limits import MAX_MEDIUM_CHARS, MAX_TABS, MAX_TABS_CHARS
from dwellmark.wire.summary import Answer


class Tab:
    """`document`, `article`, `offsets` and `answers` are slow on first use, so only workers touch them."""

    def __init__(self, page: wire.Page) -> None:
        self._parse: Callable[[], Document] = partial(_parse_page, page)
        self.revision = page.revision
        self.record = page.record
        self.text = page.text
        self.url = page.url
        self.canonical = ""  # as the page claims it
        self.file = page.file or ""  # the SHA-256 of the PDF that the reader shows
        self.is_thread = False  # the text opens a forum thread, and the comments reply to it
        self.sent_comments: list[Comment] = []
        # `sent_comments` plus those of the article's other pages. Copy on write, because workers read it.
        self.comments: list[Comment] = []
        self._answered: tuple[list[Comment], Encoder | None, list[Answer]] | None = None
        self._vectors: RememberedVectors | None = None  # caches the comments' vectors
        self.take_discussion(page)

    @property
    def size(self) -> int:
        return len(self.text)

    @property
    def is_large(self) -> bool:
        return self.size > MAX_MEDIUM_CHARS

    @lazy
    def document(self) -> Document:
        document = self._parse()
        self._parse = lambda: document  # frees the page's message
        return document

    @lazy
    def article(self) -> Article:
        return Article(self.document)

    @lazy
    def offsets(self) -> Utf16Offsets:
        return Utf16Offsets(self.document.text)

    def answers(self) -> list[Answer]:
        """A forum thread's best answers, cached until its comments or the encoder change."""
        if not self.is_thread:
            return []
        comments, encoder, held = self.comments, encoder_if_usable(self.document.lang), self._answered
        if held is None or held[0] is not comments or held[1] is not encoder:
            if encoder is not (self._vectors and self._vectors.encoder):
                self._vectors = RememberedVectors(encoder) if encoder else None
            held = self._answered = comments, encoder, best_answers(self.document, comments, self._vectors)
        return held[2]

    def holds(self, page: wire.Page) -> bool:
        if self.file != (page.file or "") or (self.file and self.url != page.url):
            return False  # each address of a file is its own visit, so that it can be forgotten alone
        return (self.revision, self.record, self.text) == (page.revision, page.record, page.text)

    def take_discussion(self, page: wire.Page) -> None:
        self.take_comments(page.comments)
        self.is_thread, self.canonical = bool(page.is_thread), page.canonical or ""

    def take_comments(self, sent: Sequence[wire.Comment]) -> None:
        self.comments = self.sent_comments = read_comments(sent)

    def add_comments(self, others: list[Comment]) -> None:
        """Sets the comments from the article's other pages, replacing those added before."""
        if others != self.comments[len(self.sent_comments) :]:
            self.comments = self.sent_comments + others

    def refuse(self) -> None:
        """Marks the page as unusable: work that waits for its document fails as if it had never been sent."""
        self._parse = _raise_unknown

    def in_code_points(self, rows: Sequence[Sequence[int]], columns: int = 2) -> Floats:
        """Rows as an array, with the span in their first two columns converted from UTF-16 to code points."""
        table = np.array(rows, dtype=float).reshape(-1, columns)
        if self.offsets.to_units(len(self.document.text)) != len(self.document.text):
            table[:, :2] = np.vectorize(self.offsets.to_point, otypes=[float])(table[:, :2])
        return table


def _parse_page(page: wire.Page) -> Document:
    point = Utf16Offsets(page.text).to_point
    blocks = [Block(point(each.start), point(each.end), each.kind, each.level or 0) for each in page.blocks]
    strong = [(point(start), point(end)) for start, end in page.strong or ()]
    document = make_document(
        page.text, lang=page.lang, title=page.title, url=page.url, blocks=blocks, strong=strong
    )
    return replace(document, file=page.file or "")


def _raise_unknown() -> NoReturn:
    raise DwellmarkError("the host does not hold this tab's page; send it again", "unknown_tab")


def read_comments(comments: Sequence[wire.Comment]) -> list[Comment]:
    return [Comment(c.id, c.text, c.author or "", c.parent or None, bool(c.is_author)) for c in comments]


class Tabs:
    """An LRU cache of tabs. It can be small, since the extension sends a page again when asked."""

    def __init__(self, on_drop: Callable[[Tab], None]) -> None:
        """`on_drop` is called with each tab that is closed, replaced or evicted."""
        self._tabs: OrderedDict[int, Tab] = OrderedDict()
        self._on_drop = on_drop

    def find(self, tab_id: int) -> Tab | None:
        return self._tabs.get(tab_id)

    def get(self, tab_id: int) -> Tab:
        if tab_id not in self._tabs:
            _raise_unknown()
        self._tabs.move_to_end(tab_id)
        return self._tabs[tab_id]

    def put(self, tab_id: int, tab: Tab) -> None:
        self._tabs[tab_id] = tab
        while len(self._tabs) > MAX_TABS or (len(self._tabs) > 1 and self._characters() > MAX_TABS_CHARS):
            self.remove(next(iter(self._tabs)))

    def remove(self, tab_id: int) -> None:
        if tab := self._tabs.pop(tab_id, None):
            self._on_drop(tab)

    def _characters(self) -> int:
        return sum(tab.size + sum(len(c.text) for c in tab.comments) for tab in self._tabs.values())
