"""Runs of two or more words that comments share with an article, and which of them are quotations."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.concurrency import checkpoint, paced
from dwellmark.salience.tokens import Matches, Packed, Tokens, Vocabulary, groups_of, match_numbers

_QUOTED = re.compile(
    r'^[ \t]*>.*|"[^"\n]+"|“[^“”]+”|„[^„“”]+[“”]|«[^«»]+»|「[^「」]+」|‘[^‘\n]+?’(?!\w)|『[^『』]+』'
    r"|»(?=\w)[^«»\n]+[«»]|”(?=\w)[^“”\n]+”|‚[^‚‘\n]+‘|(?<![\w'])'(?=\w)(?:[^'\n]|'(?=\w)){1,600}'",
    re.MULTILINE,
)
# A blank line ends a quotation, unless it follows a quotation within one.
_QUOTED_BLOCK = re.compile(r'(?:^[ \t]*>[ \t]*>.*\n*|^[ \t]*>.*\n?)+|"[^"\n]+"|“[^“”]+”', re.MULTILINE)
_STOP_WORD_WEIGHT = 0.5

# The least (words, surprise) that make a run a quotation: inside quotation marks, and without them. Surprise
# is the sum of -log10 of the words' frequencies.
_MARKED = (3, 7.0)
_BARE = (8, 22.0)
_LEAST_FILL = 0.5  # a marked run must exceed this share of the quoted text or sentence, whichever is shorter
_MOST_HOLDERS = 2  # a phrase in more sentences names the post's subject, not a spot
_ECHO_WORDS = 4  # the n-gram size for finding what one comment quotes from another
_MOST_ECHOED = 20  # comments that one comment is compared with; bounds time
_WORDS_AT_ONCE = 20_000  # bounds memory


class Runs(NamedTuple):
    """Maximal shared runs, one array entry each. A run lies within one comment and one sentence."""

    first: Ints  # the index of its first word among the comments' tokens
    there: Ints  # the index of the same word among the article's tokens
    length: Ints
    comment: Ints
    sentence: Ints
    surprise: Floats  # divided by the number of places in the article that have the same words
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
    quote_words, sentence_words = np.bincount(quotes + 1)[quote + 1], np.bincount(article.text)[sentence]
    marked = quote >= 0
    fills = length > _LEAST_FILL * np.minimum(quote_words, sentence_words)
    # However plain its words, a whole sentence that is quoted by itself is no coincidence.
    is_exact = (length == sentence_words) & (length == quote_words)
    quotation = marked & (is_exact | ((length >= _MARKED[0]) & (surprise >= _MARKED[1]) & fills))
    quotation |= (length >= _BARE[0]) & (surprise >= _BARE[1])
    quotation &= is_outermost & (counts[same] <= _MOST_HOLDERS)
    shared_surprise = surprise / counts[same]
    return Runs(first, there, length, comments.text[first], sentence, shared_surprise, marked, quotation)


def echoes(texts: Sequence[str], comments: Sequence[Packed], article: Tokens) -> Iterator[tuple[int, Bools]]:
    """Each comment that quotes an earlier one, and a mask of the words that it took from there.

    Other words in the same quotation, such as a sentence of the article, are not masked.
    """
    groups = list(groups_of([len(words) for words in comments], _WORDS_AT_ONCE))
    in_article = np.sort(_ngrams(article, _ECHO_WORDS)[1])
    quoted = np.concatenate([np.zeros(0, np.int64), *(_quoted_keys(texts[g], comments[g]) for g in groups)])
    quoted.sort()
    # For each quoted phrase: whether it has been met, and who said it first, if not in a quotation.
    is_met, origins = np.zeros(len(quoted), bool), np.full(len(quoted), len(texts), np.int32)
    for group in groups if len(quoted) else ():
        tokens, blocks, firsts, keys = _phrases(texts[group], comments[group])
        places = _places(keys, quoted)
        matters = (places >= 0) & (_places(keys, in_article) < 0)
        firsts, places = firsts[matters], places[matters]
        speakers = group.start + tokens.text[firsts]
        _, earliest = np.unique(places, return_index=True)
        new = earliest[~is_met[places[earliest]] & (blocks[firsts[earliest]] < 0)]
        is_met[places], origins[places[new]] = True, speakers[new]
        is_echo = (origins[places] < speakers) & _is_quoted(blocks, firsts)
        firsts, speakers, sources = firsts[is_echo], speakers[is_echo], origins[places[is_echo]]
        for index in paced(np.unique(speakers).tolist(), 8):
            own = slice(*np.searchsorted(tokens.text, (index - group.start, index - group.start + 1)))
            echoes_here = speakers == index
            earlier = Tokens.of([comments[i] for i in np.unique(sources[echoes_here])[:_MOST_ECHOED]])
            taken = _words_shared(Tokens.of([comments[index]]), earlier)
            yield index, taken & np.isin(blocks[own], blocks[firsts[echoes_here]])


def _words_shared(tokens: Tokens, others: Tokens) -> Bools:
    firsts, keys = _ngrams(tokens, _ECHO_WORDS)
    shared = np.zeros(len(tokens.form), bool)
    shared[firsts[np.isin(keys, _ngrams(others, _ECHO_WORDS)[1])][:, None] + np.arange(_ECHO_WORDS)] = True
    return shared


def _phrases(texts: Sequence[str], comments: Sequence[Packed]) -> tuple[Tokens, Ints, Ints, Ints]:
    """The tokens, the quotation that each is in or -1, and the first token and key of each phrase."""
    checkpoint()
    tokens = Tokens.of(comments)
    return tokens, match_numbers(_QUOTED_BLOCK, texts, tokens), *_ngrams(tokens, _ECHO_WORDS)


def _quoted_keys(texts: Sequence[str], comments: Sequence[Packed]) -> Ints:
    _, blocks, firsts, keys = _phrases(texts, comments)
    return keys[_is_quoted(blocks, firsts)]


def _is_quoted(blocks: Ints, firsts: Ints) -> Bools:
    return np.asarray((blocks[firsts] >= 0) & (blocks[firsts] == blocks[firsts + _ECHO_WORDS - 1]))


def _places(keys: Ints, ascending: Ints) -> Ints:
    """Where each key first stands in the sorted array, or -1."""
    first = np.searchsorted(ascending, keys)
    return np.where(first < np.searchsorted(ascending, keys, "right"), first, -1)


def _longest_runs(left: Tokens, right: Tokens) -> tuple[Ints, Ints, Ints]:
    (own, own_keys), (other, other_keys) = _ngrams(left, 2), _ngrams(right, 2)
    lefts, rights = Matches(own_keys, other_keys).pairs()
    order = np.lexsort((own[lefts], own[lefts] - other[rights]))
    lefts, rights = own[lefts][order], other[rights][order]
    starts = np.flatnonzero((np.diff(lefts, prepend=-2) != 1) | (np.diff(rights, prepend=-2) != 1))
    return lefts[starts], rights[starts], np.diff(starts, append=len(lefts)) + 1


def _ngrams(tokens: Tokens, size: int) -> tuple[Ints, Ints]:
    """The first token of each n-gram, and its key: exact for two words, and a polynomial hash for more."""
    firsts = np.flatnonzero(tokens.text[size - 1 :] == tokens.text[: 1 - size])
    keys = np.zeros(len(firsts), np.int64)
    for offset in range(size):
        keys = keys * 1_000_000_007 + tokens.form[firsts + offset]
    return firsts, keys
