"""Finds the new parts of a page by comparing its sentence hashes ("marks") with an earlier version's."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from dwellmark.text.document import Document
from dwellmark.text.sentences import Span

Mark = tuple[bytes, int]  # hashes of a sentence's letters, and of its figures: see profile/trails.py

_FEWEST_SHARED = 3  # sentences that two versions must share to count as the same text
_SLIGHT_WORDS, _HEADLINE_WORDS = 12, 25
_MOST_SEARCHED = 20  # marks to search back through, when the sentence where the user stopped is gone
_FULL_STOP = re.compile(r"[.!?…。！？।؟][\"'”’»)\]\d\[]*$")
_PROMOTION = re.compile(
    r"\W*(?:advertisement|sponsored|(?:ad|promoted|related|recommended|trending|read (?:more|next|also)"
    r"|(?:see )?also(?: read)?|more|watch|don.t miss|most read|you m(?:ay|ight) also like)\s*[:|–—])",
    re.IGNORECASE,
)
_DATA = ("item", "table", "code")  # kinds of block that need no full stop


class Versions:
    """Compares a page's marks `now` with those `before`.

    `sentences` has the sentence of each mark in `now`.
    """

    def __init__(self, document: Document, sentences: list[int], now: list[Mark], before: list[Mark]) -> None:
        self._document, self._sentences, self._now, self._before = document, sentences, now, before
        self._was_at = {letters: index for index, (letters, _) in enumerate(before)}
        self._still_there = {letters for letters, _ in now} & self._was_at.keys()

    def is_same_text(self) -> bool:
        """Whether these are versions of one text, and not two different texts at the same address."""
        shortest = min(len({each for each, _ in self._now}), len(self._was_at))
        return len(self._still_there) >= max(min(_FEWEST_SHARED, shortest), shortest / 2)

    def sentence_at(self, mark: int) -> int | None:
        """The present index of an earlier mark's sentence.

        If that is gone or occurs twice, the nearest sentence before it that occurs just once.
        """
        for letters, _ in reversed(self._before[max(0, mark - _MOST_SEARCHED) : mark + 1]):
            found = [index for index, (other, _) in enumerate(self._now) if other == letters]
            if len(found) == 1:
                return self._sentences[found[0]]
        return None

    def new_sentences(self, *, saw_the_end: bool) -> set[int]:
        new: set[int] = set()
        known = set(self._before)
        for is_old, run in groupby(range(len(self._now)), self._were_there().__getitem__):
            indexes = list(run)
            if is_old:
                refigured = [self._sentences[index] for index in indexes if self._now[index] not in known]
                new.update(sentence for sentence in refigured if self._is_statement(sentence))
            elif not self._may_have_loaded_late(indexes, saw_the_end):
                new.update(self._worth_telling(indexes))
        return new

    def _were_there(self) -> list[bool]:
        """For each mark of `now`, whether its sentence was in the earlier version.

        The hashes have two bytes, so on a long page new ones collide with old ones. Where a mark occurs more
        often than it did, only the copies that kept a neighbour count as old.
        """
        now, before = ([letters for letters, _ in marks] for marks in (self._now, self._before))
        surplus, old_pairs = Counter(now) - Counter(before), set(pairwise(before))
        joins = [False, *(pair in old_pairs for pair in pairwise(now)), False]
        return [
            letters not in surplus or any(sides) for letters, sides in zip(now, pairwise(joins), strict=False)
        ]

    def _may_have_loaded_late(self, run: list[int], saw_the_end: bool) -> bool:
        """Whether a run of new marks at the end may be lazily loaded text, which is no change.

        Pages load more as their end comes near, and a "Read more" button hides more than it shows.
        """
        is_appended = run[-1] == len(self._now) - 1 and not self._replaces_something(run)
        return is_appended and (not saw_the_end or len(run) > len(self._before))

    def _replaces_something(self, run: list[int]) -> bool:
        following = self._was_at[self._now[run[0] - 1][0]] + 1 if run[0] else 0
        return following < len(self._before) and self._before[following][0] not in self._still_there

    def _worth_telling(self, run: list[int]) -> Iterator[int]:
        """The sentences of a run of new marks, without likely adverts and teasers.

        Those are blocks of their own that are labelled, or are short and either replace a block or are no
        statement.
        """
        document, blocks = self._document, self._document.sentence_blocks
        neighbours = [index for index in (run[0] - 1, run[-1] + 1) if 0 <= index < len(self._now)]
        edited = {blocks[self._sentences[index]] for index in neighbours}
        replaces = self._replaces_something(run)
        for block, group in groupby((self._sentences[index] for index in run), lambda each: blocks[each]):
            sentences = list(group)
            words = sum(len(document.sentence_words[sentence]) for sentence in sentences)
            is_prose = any(_FULL_STOP.search(document.sentence_text(sentence)) for sentence in sentences)
            is_slight = words < (_SLIGHT_WORDS if is_prose else _HEADLINE_WORDS)
            is_filler = is_slight and (replaces or not self._is_statement(sentences[-1]))
            if block in edited or not (
                is_filler or _PROMOTION.match(document.text, document.blocks[block].start)
            ):
                yield from sentences

    def _is_statement(self, sentence: int) -> bool:
        """Whether a sentence is prose or data, unlike a byline or a row of counters.

        Works in any language.
        """
        document = self._document
        block = document.blocks[document.sentence_blocks[sentence]]
        is_stated = block.kind in _DATA or _FULL_STOP.search(document.sentence_text(sentence))
        return bool(is_stated) and not _PROMOTION.match(document.text, block.start)


def stretches_of(document: Document, sentences: Sequence[int]) -> list[Span]:
    """The sentences' spans, with consecutive ones in a block joined. `sentences` must ascend."""
    spans: list[Span] = []
    blocks = document.sentence_blocks
    for index, sentence in enumerate(sentences):
        start, end = document.sentences[sentence]
        if index and sentences[index - 1] == sentence - 1 and blocks[sentence - 1] == blocks[sentence]:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans
