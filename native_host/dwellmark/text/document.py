"""A text with its structure. All offsets are code points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from dwellmark.arrays import Ints
from dwellmark.concurrency import lazy, paced
from dwellmark.errors import DwellmarkError
from dwellmark.text.languages import detect_language
from dwellmark.text.sentences import Span, split_sentences
from dwellmark.text.structure import Block as Block
from dwellmark.text.structure import refine_blocks
from dwellmark.text.words import Word, find_words
from dwellmark.wire.limits import MAX_TEXT_CHARS

_PARAGRAPH = re.compile(r"\S[^\n]*+(?:\n[^\S\n]*+\S[^\n]*+)*+")


@dataclass(frozen=True)
class Comment:
    id: str
    text: str  # quoted lines start with "> "
    author: str = ""
    parent: str | None = None
    is_author: bool = False


@dataclass(frozen=True, eq=False)
class Document:
    """Make one with `make_document`. Sentences and words are found on first use."""

    text: str
    lang: str
    blocks: Sequence[Block]
    title: str = ""
    url: str = ""
    given_sentences: Sequence[Span] | None = field(default=None, repr=False)
    strong: Sequence[Span] = ()  # what the author set in bold, in order and not overlapping
    file: str = ""  # a PDF's SHA-256 in hexadecimal, by which it is known under any address

    @lazy
    def sentences(self) -> list[Span]:
        if self.given_sentences is not None:
            return list(self.given_sentences)
        return [
            span
            for start, end, kind, _ in self.blocks
            if self.text[start:end].strip()
            for span in (
                [(start, end)]
                if kind in ("code", "table")
                else split_sentences(self.text, self.lang, start, end)
            )
        ]

    @lazy
    def words(self) -> list[Word]:
        return find_words(self.text, self.lang)

    @lazy
    def word_spans(self) -> Ints:
        """One row of start and end for each word."""
        return np.fromiter((word[:2] for word in paced(self.words)), np.dtype((np.int64, 2)), len(self.words))

    @lazy
    def sentence_word_ranges(self) -> Ints:
        """For each sentence, the index of its first word and the index after its last."""
        return np.searchsorted(self.word_spans[:, 0], np.array(self.sentences, dtype=np.int64).reshape(-1, 2))

    @lazy
    def sentence_words(self) -> list[list[Word]]:
        return [self.words[first:last] for first, last in self.sentence_word_ranges.tolist()]

    @lazy
    def sentence_blocks(self) -> Ints:
        """For each sentence, the index of the block that it starts in."""
        starts = [start for start, _ in self.sentences]
        return np.maximum(0, np.searchsorted([block.start for block in self.blocks], starts, "right") - 1)

    def sentence_text(self, index: int) -> str:
        start, end = self.sentences[index]
        return self.text[start:end]


def make_document(
    text: str,
    *,
    lang: str = "",
    title: str = "",
    url: str = "",
    blocks: Sequence[Block] | None = None,
    sentences: Sequence[Span] | None = None,
    strong: Sequence[Span] = (),
) -> Document:
    """Without `blocks`, blank lines part the paragraphs. Raises for text or spans that cannot be used."""
    check_length(text)
    blocks = blocks or find_paragraphs(text)
    _check_spans("block", [block[:2] for block in blocks], len(text))
    _check_spans("sentence", sentences or [], len(text))
    strong = _merged_bold(strong, len(text))
    blocks = refine_blocks(text, blocks) or [Block(0, len(text))]
    return Document(text, detect_language(text, lang), blocks, title, url, sentences, strong)


def find_paragraphs(text: str) -> list[Block]:
    return [Block(m.start(), m.start() + len(m[0].rstrip())) for m in _PARAGRAPH.finditer(text)]


def check_length(text: str) -> None:
    if len(text) > MAX_TEXT_CHARS:
        raise DwellmarkError(f"the text is longer than {MAX_TEXT_CHARS:,} characters; split it", "too_large")


def _check_spans(name: str, spans: Sequence[Span], length: int) -> None:
    previous_end = 0
    for start, end in spans:
        if not previous_end <= start <= end <= length:
            raise DwellmarkError(
                f"the {name} [{start}, {end}] is out of order or outside the text's {length} characters"
            )
        previous_end = end


def _merged_bold(spans: Sequence[Span], length: int) -> list[Span]:
    """Sorts the bold spans and merges those that overlap, as nested tags produce."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        _check_spans("bold span", [(start, end)], length)
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        elif start < end:
            merged.append((start, end))
    return merged
