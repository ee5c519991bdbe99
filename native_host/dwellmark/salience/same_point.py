"""Whether two comments make the same point. Most that are alike only share a subject, so the bar is high."""

import math

from dwellmark.salience.replies import Reply
from dwellmark.salience.worth_features import Encode, comment_vectors, points_in
from dwellmark.semantics.encoder import MEANING
from dwellmark.text.languages import stop_words

# Cosine thresholds: for two comments' sets of words, for their vectors, and for one sentence from each.
_SAME_WORDS, _SAME_COMMENT, _SAME_SENTENCE = 0.6, 0.7, 0.75
_FEWEST_WORDS = 6  # of a sentence that can make a point
_NEGATIONS = ("n't", "n’t", "not", "no", "never")


def word_likeness(a: Reply, b: Reply, lang: str) -> float:
    own, other = (reply.wording.words - stop_words(lang) for reply in (a, b))
    return len(own & other) / math.sqrt(len(own) * len(other) or 1)


def makes_same_point(reply: Reply, part: str, other: Reply, lang: str, encode: Encode | None) -> bool:
    """Whether `other` makes the point of `part`, which is what is shown of `reply`.

    The encoder finds a claim similar to its denial, so negations must match too.
    """
    if encode is None:
        return word_likeness(reply, other, lang) >= _SAME_WORDS and _denies(reply.text) == _denies(other.text)
    first, second = comment_vectors([reply, other], encode)[:, MEANING]
    if first @ second < _SAME_COMMENT:
        return False
    shown, theirs = [claim for claim in _claims(reply.text) if claim in part], _claims(other.text)
    alike = encode(shown)[:, MEANING] @ encode(theirs)[:, MEANING].T
    pairs = zip(*(alike >= _SAME_SENTENCE).nonzero(), strict=True)
    return any(_denies(shown[i]) == _denies(theirs[j]) for i, j in pairs)


def _claims(text: str) -> list[str]:
    return [point for point in points_in(text) if len(point.split()) >= _FEWEST_WORDS and "?" not in point]


def _denies(text: str) -> bool:
    return any(word in _NEGATIONS or word[-3:] in _NEGATIONS[:2] for word in text.lower().split())
