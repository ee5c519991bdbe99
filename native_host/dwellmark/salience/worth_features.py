"""What tells a comment's worth besides its text: its place in the discussion, and its meaning."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from dwellmark.arrays import Floats, unit_length
from dwellmark.concurrency import paced
from dwellmark.salience.features import POINT
from dwellmark.salience.replies import Reply
from dwellmark.salience.wording import wording_of
from dwellmark.semantics.encoder import DIMENSIONS, MEANING
from dwellmark.text.document import Document
from dwellmark.text.languages import stop_words

Encode = Callable[[Sequence[str]], Floats]

_POST_CHARS = 30_000  # characters of the post whose words are compared with the comments'
_POST_SENTENCES = 16  # evenly spaced sentences that stand for the post's meaning
_MOST_POINTS = 8  # sentences of one comment that are encoded
_FULL_POINT_WORDS = 6  # a shorter one counts for less


def thread_table(document: Document, replies: Sequence[Reply], is_thread: bool) -> Floats:
    """A row of features for each comment: its `Wording.shape`, then its place in the discussion."""
    text, stop = f"{document.title}\n{document.text[:_POST_CHARS]}", stop_words(document.lang)
    post = {word for line in paced(text.split("\n"), 16) for word in wording_of(line).words} - stop
    holders = Counter(word for reply in paced(replies, 32) for word in reply.wording.words)
    written = Counter(reply.person for reply in replies)
    so_far: Counter[object] = Counter()
    rows = []
    for reply in paced(replies, 32):
        words, length = reply.wording.words - stop, reply.wording.shape[0]
        by_author = [each for each in reply.answered_by if each.comment.is_author]
        is_author, is_reply = reply.comment.is_author, bool(reply.answers or reply.comment.parent)
        shared = len(words & post)
        rows.append(
            [
                *reply.wording.shape,
                math.log1p(reply.place),
                math.log1p(reply.place) * is_thread,
                is_reply,
                bool(reply.answers and reply.answers.answers),
                bool(reply.answers and reply.answers.comment.is_author),
                is_author and not is_thread,
                math.log1p(len({each.person for each in reply.answered_by})),
                bool(by_author),
                max((each.wording.shape[0] - 3 for each in reply.answered_by), default=0),
                math.log(written[reply.person]) * (not is_author),
                math.log1p(so_far[reply.person]) * (not is_author),
                math.log1p(shared),
                shared / (5 + len(words)),
                math.log1p(len(words) - shared),
                sum(holders[word] > 1 for word in words - post) / (5 + len(words)),
                (length - 5) * (is_author and not is_thread),
            ]
        )
        so_far[reply.person] += 1
    return np.array(rows, float)


def points_in(text: str) -> list[str]:
    """A comment's first points, split as for linking so that their cached vectors are reused."""
    return [match[0].strip("> \t") for match in POINT.finditer(text)][:_MOST_POINTS]


def comment_vectors(replies: Sequence[Reply], encode: Encode) -> Floats:
    """Each comment's two vectors: the normalised mean of its points', with short points weighing less."""
    points = [points_in(reply.text) for reply in replies]
    texts = [point for own in points for point in own]
    fullness = np.array([min(1, len(text.split()) / _FULL_POINT_WORDS) for text in texts])
    vectors = encode(texts) * fullness[:, None, None]
    sums = [vectors[first:end].sum(axis=0) for first, end in pairwise(np.cumsum([0, *map(len, points)]))]
    return unit_length(np.reshape(sums, (-1, 2, DIMENSIONS)))


def post_meanings(document: Document, encode: Encode) -> Floats:
    """The MEANING vectors of an evenly spaced sample of the post's sentences."""
    count = len(document.sentences)
    sample = [document.sentence_text(i) for i in range(0, count, 1 + count // _POST_SENTENCES)]
    return encode(sample or [document.title])[:, MEANING]


def meaning_table(vectors: Floats, post: Floats) -> Floats:
    """How near each comment is to the post and to the others, and then its two vectors."""
    meanings = vectors[:, MEANING]
    to_others = meanings @ meanings.T - np.eye(len(meanings))
    to_post = meanings @ unit_length(post.mean(axis=0))
    return np.column_stack(
        [
            to_post,
            np.minimum(to_post, 0.3),
            (meanings @ post.T).max(axis=1),
            to_others.max(axis=1),
            to_others.mean(axis=1),
            np.tril(to_others).max(axis=1),
            vectors.reshape(len(vectors), -1),
        ]
    )
