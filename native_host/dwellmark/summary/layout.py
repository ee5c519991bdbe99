"""Every line that a summary can show, and how the lines nest. A line is a sentence, heading, row or code."""

from dataclasses import replace

import numpy as np
import regex

from dwellmark.arrays import Bools, Ints
from dwellmark.concurrency import lazy, paced
from dwellmark.summary.outline import Outline, run_numbers
from dwellmark.summary.terms import Terms

_WHOLE_KINDS = ("heading", "table", "code")  # such a block is one line
_UNKNOWN_LEVEL = 2
_FEWEST_TEASERS = 3
_PLACES_APART = 2  # the first so many lines of parallel sections are each a series of their own
_NUMBERED = regex.compile(r"(?i)\W{0,2}(?:[^\W\d]{2,9}\.? ?#?)?\d{1,3}(?:[.):、]|\s|$)")  # as in "Step 2:"
# Where a script has no spaces, two characters take about as long to read as a word.
WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]{1,2}|[^\s\p{Han}\p{Hiragana}\p{Katakana}ー]+")


class Layout(Outline):
    """An outline whose rows are all the lines, and not the prose alone."""

    def __init__(self, prose: Outline) -> None:
        document = prose.document
        wholes = np.setdiff1d(np.flatnonzero(np.isin(prose.block_kinds, _WHOLE_KINDS)), prose.blocks)
        others = [document.blocks[block][:2] for block in wholes.tolist()]
        spans = [*map(tuple, prose.spans.tolist()), *(s for s in others if document.text[slice(*s)].strip())]
        lined = replace(document, given_sentences=sorted(spans))
        vars(lined).update(words=document.words, word_spans=document.word_spans)  # reuse the cached words
        super().__init__(lined, kinds=np.unique(prose.block_kinds).tolist())
        self.prose_lines: Ints = np.searchsorted(self.spans[:, 0], prose.spans[:, 0])  # for each row of prose
        self.kinds = self.block_kinds[self.blocks]
        self.is_heading: Bools = self.kinds == "heading"
        self.opens_block: Bools = np.diff(self.blocks, prepend=-1) != 0
        levels = np.array([block.level or _UNKNOWN_LEVEL for block in document.blocks])
        self.levels: Ints = levels[self.blocks] * self.is_heading
        # For each line: its heading's line or -1, and the line just after it and all that it heads.
        self.parents, self.ends = self._nest()
        self.runs = run_numbers(np.unique(self.kinds, return_inverse=True)[1] + 10 * self.sections)

    @lazy
    def terms(self) -> Terms:
        return Terms(self.document)

    @lazy
    def sizes(self) -> Ints:
        """In words as a user would count them, so a number or a command's flag is one too."""
        text = self.document.text
        if text.isascii():
            return np.array([len(text[start:end].split()) for start, end in paced(self.spans.tolist())])
        return np.array([len(WORD.findall(text, start, end)) for start, end in paced(self.spans.tolist())])

    @lazy
    def is_numbered(self) -> Bools:
        text = self.document.text
        found = [bool(_NUMBERED.match(text, start, end)) for start, end in paced(self.spans.tolist())]
        return np.asarray(np.array(found) & self.opens_block)

    @lazy
    def is_label(self) -> Bools:
        """For each line, whether it opens a paragraph with a number or in bold, like a list's item."""
        bold = np.isin(self.spans[:, 0], [start for start, _ in self.document.strong]) & self.opens_block
        return np.asarray((self.kinds == "paragraph") & (bold | self.is_numbered))

    @lazy
    def series(self) -> Ints:
        """Numbers the groups of parallel lines.

        They are the headings of one level under one heading, the items of a list, the rows of a table, the
        labels in a section, and the lines that have the same place under parallel headings.
        """
        count, parents = len(self), self.parents
        siblings = (parents + 1) * 7 + self.levels
        places = np.minimum(np.arange(count) - parents, _PLACES_APART + 1)
        keys = np.select(
            [self.is_heading, np.isin(self.kinds, ("item", "table")), self.is_label],
            [8 * siblings, 8 * self.runs + 1 + self.opens_block, 8 * self.sections + 7],
            8 * np.append(siblings, 0)[parents] + 2 + places,
        )
        return np.unique(keys, return_inverse=True)[1]

    @lazy
    def is_title(self) -> Bools:
        """For each line, whether it is a heading over the whole document or one that repeats the title."""
        is_title = np.zeros(len(self), bool)
        for line in np.flatnonzero(self.is_heading)[:2].tolist():
            heads_all = self.ends[line] == len(self) and line <= np.argmin(self.is_heading)
            is_title[line] = heads_all or (line < 3 and self.text(line) in self.title)
        return is_title

    @lazy
    def is_teaser(self) -> Bools:
        """For each line, whether it looks like a link to another story.

        A teaser is one of several unnumbered headings of one level in a row. The text after the last of them
        only seems to stand under it.
        """
        levels = self.levels * ~self.is_numbered
        runs = run_numbers(levels)
        return np.asarray((levels > 0) & (np.bincount(runs)[runs] >= _FEWEST_TEASERS))

    def headings_over(self, line: int) -> list[int]:
        """The headings above a line, the outermost first, without the title and teasers."""
        chain = []
        while (line := int(self.parents[line])) >= 0:
            chain += [] if self.is_title[line] or self.is_teaser[line] else [line]
        return chain[::-1]

    def heading_text(self, line: int) -> str:
        """The text of the nearest heading above. Empty if there is none but the title."""
        return "".join(map(self.text, self.headings_over(line)[-1:]))

    def line_at(self, offset: int) -> int:
        return max(0, int(np.searchsorted(self.spans[:, 0], offset, "right")) - 1)

    def lines_of(self, block: int) -> range:
        return range(*np.searchsorted(self.blocks, (block, block + 1)).tolist())

    def _nest(self) -> tuple[Ints, Ints]:
        count = len(self)
        parents = np.maximum.accumulate(np.where(self.is_heading, np.arange(count), -1))
        ends, open_headings = np.arange(1, count + 1), list[int]()
        for line in paced(np.flatnonzero(self.is_heading).tolist()):
            while open_headings and self.levels[open_headings[-1]] >= self.levels[line]:
                ends[open_headings.pop()] = line
            parents[line] = open_headings[-1] if open_headings else -1
            open_headings.append(line)
        ends[open_headings] = count
        return parents, ends
