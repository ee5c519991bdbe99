"""Which piece of the shortlisted texts answers a question, if any. A wrong answer is worse than none."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import regex

from dwellmark.concurrency import paced
from dwellmark.library.search.index import ENCODED_LANGUAGE
from dwellmark.library.search.shortlist import TITLE_SHARE, Stored, weights_of
from dwellmark.library.search.terms import has_word, terms_of
from dwellmark.semantics.reranker import Reranker
from dwellmark.text.sentences import split_sentences

_PIECE_CHARS = 320  # about what the reranker reads
_TITLE_CHARS = 80
_RERANKED = 20  # how many pieces go to the reranker
_CLOSE_SHARE = 0.35  # sorting bonus for being close in meaning, where all the question's words give 1
# These are log-odds. The reranker also favours a text that is merely on the subject, so a piece gets a bonus
# for its share of the question's words.
_ODDS_FOR_ALL_WORDS = 3.0
_CLOSE_ODDS, _LIKELY_ODDS = 4.5, 7.0
# Without the reranker, a text and its title together need every word of the question. The text alone needs
# this share of their weight, and this weight (see `weights_of`): more than one everyday word.
_LEAST_OWN_SHARE, _LEAST_OWN_WEIGHT = 0.5, 3.5
_ASKS = regex.compile(r"[?？؟]\W*\Z")


class Piece(NamedTuple):
    """Whole sentences of a stored text, and how much of the question's weight they hold."""

    stored: Stored
    text: str
    own: float  # the share that the text itself holds
    titled: float  # the share that only the title holds

    @property
    def share(self) -> float:
        return self.own + TITLE_SHARE * self.titled


class Verdict(NamedTuple):
    piece: Piece
    is_likely: bool  # it probably answers, and is not merely the closest match


def pieces_in(shortlisted: Sequence[Stored]) -> list[Piece]:
    """Splits the texts into pieces, the likeliest answer first.

    A piece that ends in a question mark is left out: it would match the question best, yet answer nothing.
    """
    found, title_terms = [], cache(terms_of)
    for stored in paced(shortlisted, 10):
        query, weights = stored.query, weights_of(stored.query)
        in_title = np.array([has_word(title_terms(stored.title, query.lang), word) for word in query.words])
        for text in _runs_of_sentences(stored.text, query.lang):
            terms = terms_of(text, query.lang)
            in_text = np.array([has_word(terms, word) for word in query.words])
            own, titled = (float(weights @ held / weights.sum()) for held in (in_text, in_title & ~in_text))
            found += [] if _ASKS.search(text) else [Piece(stored, text, own, titled)]
    return sorted(found, key=lambda piece: -piece.share - _CLOSE_SHARE * piece.stored.is_close)


def verdict_on(
    question: str, pieces: Sequence[Piece], reranker: Reranker | None, *, is_strict: bool
) -> Verdict | None:
    """The piece that answers, if any. The reranker judges English pieces, and word overlap the rest.

    If `is_strict`, a piece that the reranker doubts is not returned even as the closest match.
    """
    english = [piece for piece in pieces if piece.stored.query.lang == ENCODED_LANGUAGE][:_RERANKED]
    if reranker and english:
        odds = reranker.judge(question, [_under_title(piece) for piece in english]).odds
        best = english[int(odds.argmax())]
        sureness = float(odds.max()) + _ODDS_FOR_ALL_WORDS * best.own
        if sureness >= (_LIKELY_ODDS if is_strict else _CLOSE_ODDS):
            return Verdict(best, is_likely=sureness >= _LIKELY_ODDS)
        pieces = [piece for piece in pieces if piece.stored.query.lang != ENCODED_LANGUAGE]
    worded = list(filter(_has_every_word, pieces))
    return Verdict(max(worded, key=lambda piece: piece.own), is_likely=False) if worded else None


def _under_title(piece: Piece) -> str:
    return ": ".join(filter(None, (piece.stored.title[:_TITLE_CHARS], piece.text)))


def _has_every_word(piece: Piece) -> bool:
    weight = piece.own * float(weights_of(piece.stored.query).sum())
    is_whole = math.isclose(piece.own + piece.titled, 1)
    return is_whole and piece.own >= _LEAST_OWN_SHARE and weight >= _LEAST_OWN_WEIGHT


def _runs_of_sentences(text: str, lang: str) -> Iterator[str]:
    """A short text whole, and a long one in runs of about equal length."""
    count = -(-len(text) // _PIECE_CHARS)
    spans = split_sentences(text, lang) if count > 1 else [(0, len(text))]
    runs: dict[int, tuple[int, int]] = {}
    for start, end in spans:
        number = (start + end) // 2 * count // len(text)
        runs[number] = runs.get(number, (start, end))[0], end
    return (text[start:end] for start, end in runs.values())
