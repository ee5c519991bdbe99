"""What the host holds for each tab, in memory only."""

from collections import OrderedDict
from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.errors import DwellmarkError
from dwellmark.text.document import Block, Comment, Document, make_document
from dwellmark.text.offsets import Utf16Offsets
from dwellmark.wire import page as wire

# The extension sends a page again when asked, so holding few costs little.
_MOST_TABS = 24
_MOST_CHARS = 2_000_000


class Tab:
    def __init__(self, document: Document, revision: str, *, record: bool) -> None:
        self.document = document
        self.revision = revision
        self.record = record
        self.offsets = Utf16Offsets(document.text)
        self.comments: list[Comment] = []

    @classmethod
    def of_page(cls, page: wire.Page) -> "Tab":
        point = Utf16Offsets(page.text).to_point
        blocks = [Block(point(block.start), point(block.end), block.kind) for block in page.blocks]
        document = make_document(page.text, lang=page.lang, title=page.title, url=page.url, blocks=blocks)
        tab = cls(document, page.revision, record=page.record)
        tab.comments = read_comments(page.comments)
        return tab

    def in_code_points(self, rows: Sequence[Sequence[int]], columns: int = 2) -> Floats:
        """Rows that start with a span in the browser's offsets."""
        table = np.array(rows, dtype=float).reshape(-1, columns)
        if self.offsets.to_units(len(self.document.text)) != len(self.document.text):
            table[:, :2] = np.vectorize(self.offsets.to_point, otypes=[float])(table[:, :2])
        return table


def read_comments(comments: Sequence[wire.Comment]) -> list[Comment]:
    return [Comment(c.id, c.text, c.author or "", c.parent or None, bool(c.is_author)) for c in comments]


class Tabs:
    """The tabs used most recently."""

    def __init__(self) -> None:
        self._tabs: OrderedDict[int, Tab] = OrderedDict()

    def get(self, tab_id: int) -> Tab:
        if tab_id not in self._tabs:
            raise DwellmarkError("the host does not hold this tab's page; send it again", "unknown_tab")
        self._tabs.move_to_end(tab_id)
        return self._tabs[tab_id]

    def put(self, tab_id: int, tab: Tab) -> None:
        self.remove(tab_id)
        self._tabs[tab_id] = tab
        while len(self._tabs) > _MOST_TABS or (len(self._tabs) > 1 and self._characters() > _MOST_CHARS):
            self._tabs.popitem(last=False)

    def remove(self, tab_id: int) -> None:
        self._tabs.pop(tab_id, None)

    def _characters(self) -> int:
        return sum(
            len(tab.document.text) + sum(len(c.text) for c in tab.comments) for tab in self._tabs.values()
        )
