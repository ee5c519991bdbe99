"""Runs of two or more words that comments share with an article, and which of them are quotations."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.salience.tokens import Tokens, Vocabulary, equal_pairs, match_numbers

_QUOTED = re.compile(
    r'^[ \t]*>.*|"[^"\n]+"|“[^“”]+”|„[^„“]+“|«[^«»]+»|「[^「」]+」|‘[^‘\n]+?’(?!\w)', re.MULTILINE
)
_QUOTED_BLOCK = re.compile(r'(?:^[ \t]*>.*\n*)+|"[^"\n]+"|“[^“”]+”', re.MULTILINE)
_STOP_WORD_WEIGHT = 0.5

# Words, and surprise in powers of ten, that make a run a quotation: between quotation marks, and bare.
_MARKED = (3, 7.0)
_BARE = (8, 22.0)
_LEAST_FILL = 0.5  # of the quotation marks or of the sentence; less is a quotation of something else
_MOST_HOLDERS = 2  # a phrase in more sentences names the post's subject, not a passage
_ECHO_WORDS = 4


class Runs(NamedTuple):
    """Each is as long as it can be, and lies within one comment and one sentence."""

    first: Ints  # token of the comments
    length: Ints
    comment: Ints
    sentence: Ints
    surprise: Floats  # shared among the sentences that hold the same words
    marked: Bools  # between quotation marks, or on a quoted line
    quotation: Bools


def shared_runs(texts: Sequence[str], comments: Tokens, article: Tokens, vocabulary: Vocabulary) -> Runs:
    first, there, length = _longest_runs(comments, article)
    last, sentence = first + length - 1, article.text[there]
    weights = vocabulary.surprise * np.where(vocabulary.stem < 0, _STOP_WORD_WEIGHT, 1)
    running = np.append(0, np.cumsum(weights[comments.form]))
    surprise = running[last + 1] - running[first]
    _, same, counts = np.unique((first << 31) + length, return_inverse=True, return_counts=True)
    # A run inside a longer one only shows that two sentences are alike.
    order = np.lexsort((-length, first))
    reach = np.empty_like(first)
    reach[order] = np.maximum.accumulate((last[order] << 31) + length[order])
    is_outermost = reach == (last << 31) + length

    quotes = match_numbers(_QUOTED, texts, comments)
    quote = quotes[first + length // 2]
    room = np.minimum(np.bincount(quotes + 1)[quote + 1], np.bincount(article.text)[sentence])
    marked = quote >= 0
    quotation = (
        marked & (length >= _MARKED[0]) & (surprise >= _MARKED[1]) & (length > _LEAST_FILL * room)
    ) | ((length >= _BARE[0]) & (surprise >= _BARE[1]))
    quotation &= is_outermost & (counts[same] <= _MOST_HOLDERS)
    return Runs(first, length, comments.text[first], sentence, surprise / counts[same], marked, quotation)


def echoes(texts: Sequence[str], comments: Tokens, article: Tokens) -> Bools:
    """The tokens of quotations that come from an earlier comment, with any of the article inside them."""
    blocks = match_numbers(_QUOTED_BLOCK, texts, comments)
    firsts, keys = _ngrams(comments, _ECHO_WORDS)
    _, earliest, same = np.unique(keys, return_index=True, return_inverse=True)
    origin = firsts[earliest][same]
    is_said_before = (comments.text[origin] < comments.text[firsts]) & (blocks[origin] < 0)
    is_echo = is_said_before & ~np.isin(keys, _ngrams(article, _ECHO_WORDS)[1])
    is_echo &= blocks[firsts] == blocks[firsts + _ECHO_WORDS - 1]
    echoing = blocks[firsts[is_echo]]
    return np.isin(blocks, echoing[echoing >= 0])


def _longest_runs(left: Tokens, right: Tokens) -> tuple[Ints, Ints, Ints]:
    (own, own_keys), (other, other_keys) = _ngrams(left, 2), _ngrams(right, 2)
    lefts, rights = equal_pairs(own_keys, other_keys)
    order = np.lexsort((own[lefts], own[lefts] - other[rights]))
    lefts, rights = own[lefts][order], other[rights][order]
    starts = np.flatnonzero((np.diff(lefts, prepend=-2) != 1) | (np.diff(rights, prepend=-2) != 1))
    return lefts[starts], rights[starts], np.diff(starts, append=len(lefts)) + 1


def _ngrams(tokens: Tokens, size: int) -> tuple[Ints, Ints]:
    """First tokens, and keys that are exact for two words and a hash for more."""
    firsts = np.flatnonzero(tokens.text[size - 1 :] == tokens.text[: 1 - size])
    keys = np.zeros(len(firsts), np.int64)
    for offset in range(size):
        keys = keys * 1_000_000_007 + tokens.form[firsts + offset]
    return firsts, keys
