"""The running prose of a document, and where each of its sentences stands."""

from bisect import bisect_left
from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.summary.terms import Terms
from dwellmark.text.document import Document
from dwellmark.text.structure import PROSE_KINDS


class Outline:
    """The sentences of prose, called rows. Arrays have a value for each row unless they say otherwise."""

    def __init__(self, document: Document, kinds: Sequence[str] = PROSE_KINDS) -> None:
        self.document = document
        self.block_kinds = np.array([block.kind for block in document.blocks])  # for each block
        is_prose = np.isin(self.block_kinds, kinds)[document.sentence_blocks]
        # For each sentence of the document. A text with no prose is summarised from what it has.
        self.is_prose: Bools = is_prose | (not is_prose.any())
        self.sentences: Ints = np.flatnonzero(self.is_prose)
        self.spans: Ints = np.array(document.sentences, np.int64).reshape(-1, 2)[self.sentences]
        self.blocks: Ints = document.sentence_blocks[self.sentences]
        self.word_ranges: Ints = document.sentence_word_ranges[self.sentences]
        self.lengths: Ints = np.diff(self.word_ranges)[:, 0]  # in words
        is_heading = self.block_kinds == "heading"
        # The block of the nearest heading above, or -1.
        self.headings: Ints = np.maximum.accumulate(np.where(is_heading, np.arange(len(is_heading)), -1))[
            self.blocks
        ]
        self.paragraphs = run_numbers(self.blocks)
        self.sections = run_numbers(self.headings)

    def __len__(self) -> int:
        return len(self.sentences)

    def rows_of(self, sentences: Ints) -> Ints:
        """The row of each of these sentences of the document, which must be prose."""
        return np.searchsorted(self.sentences, sentences)

    def entries(self, terms: Terms) -> tuple[Ints, Ints, Floats]:
        """The entries of `terms` that lie in prose: the row, the lemma and the unit weight of each."""
        in_prose = self.is_prose[terms.sentence]
        return self.rows_of(terms.sentence[in_prose]), terms.lemma[in_prose], terms.unit_weights[in_prose]

    def spread(self, values: Floats) -> Floats:
        """Expands one value per row to one per sentence of the document, with 0 outside the prose."""
        spread = np.zeros(len(self.is_prose))
        spread[self.sentences] = values
        return spread

    def text(self, row: int) -> str:
        return self.document.sentence_text(int(self.sentences[row]))

    def block_text(self, block: int) -> str:
        """The text of a block. Empty for block -1."""
        return self.document.text[slice(*self.document.blocks[block][:2])] if block >= 0 else ""

    def is_bold(self, start: int, end: int) -> bool:
        """Whether the author set nearly all of this span in bold."""
        strong = self.document.strong
        near = strong[max(0, bisect_left(strong, (start, 0)) - 1) : bisect_left(strong, (end, 0))]
        return sum(max(0, min(end, last) - max(start, first)) for first, last in near) > 0.8 * (end - start)

    def heading_words(self, terms: Terms) -> tuple[Ints, Ints]:
        """The block and the lemma of each distinct subject word of each heading."""
        document, blocks = self.document, np.flatnonzero(self.block_kinds == "heading").tolist()
        spans = np.array([document.blocks[block][:2] for block in blocks], np.int64).reshape(-1, 2)
        ranges = np.searchsorted(document.word_spans[:, 0], spans).tolist()
        found = {
            (block, terms.columns[word.lemma])
            for block, (first, last) in zip(blocks, ranges, strict=True)
            for word in document.words[first:last]
            if word.lemma
        }
        table = np.array(sorted(found), np.int64).reshape(-1, 2)
        return table[:, 0], table[:, 1]

    @property
    def title(self) -> str:
        return self.document.title or (self.block_text(0) if self.block_kinds[0] == "heading" else "")


def run_numbers(labels: Ints) -> Ints:
    """Numbers the runs of equal labels from 0."""
    return np.cumsum(np.diff(labels, prepend=labels[:1]) != 0)


def run_means(values: Floats, runs: Ints) -> Floats:
    """For each row, the mean of the rows in its run."""
    sizes = np.bincount(runs)
    sums = np.add.reduceat(values, np.cumsum(sizes) - sizes)
    return np.asarray((sums.T / sizes.astype(sums.dtype)).T[runs])


def standardised(values: Floats, least_spread: float) -> Floats:
    """The z-scores. `least_spread` is a soft floor on the standard deviation, for nearly equal values."""
    return np.asarray((values - values.mean(axis=0)) / np.hypot(values.std(axis=0), least_spread))
