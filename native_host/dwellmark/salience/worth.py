"""The comments most worth reading."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import sigmoid
from dwellmark.concurrency import paced
from dwellmark.salience.commenters import Commenter, commenters_of
from dwellmark.salience.methods import Salience
from dwellmark.salience.replies import Reply, read_replies
from dwellmark.salience.same_point import makes_same_point, word_likeness
from dwellmark.salience.substance import chances
from dwellmark.salience.telling import telling_part
from dwellmark.salience.worth_features import (
    Encode,
    comment_vectors,
    meaning_table,
    post_meanings,
    thread_table,
)
from dwellmark.salience.worth_weights import model_for, models
from dwellmark.semantics.remembered import RememberedVectors
from dwellmark.text.document import Comment, Document
from dwellmark.text.sentences import Span
from dwellmark.wire.limits import MAX_WORTH_CANDIDATES, MAX_WORTH_READING

_MOST_TRIED = 24  # top-ranked comments that are tried, to find a few that differ
_SHORTLIST = 12  # comments that the encoder judges
_MOST_COMPARED = 8  # comments checked for making a chosen one's point: those that share most words with it
_LEAST_SUBSTANCE = 0.3  # the least probability of substance; 19 in 20 of the best comments have more
_DISPUTING = 2.0  # added to the score, times the chance that a comment objects to the post or corrects it
_COPY = 0.8  # the word cosine from which one comment counts as a copy of another
_LEAST_LINK = 0.4  # the link strength from which a comment is said to answer a sentence


class Said(NamedTuple):
    comment: Comment
    text: str  # its telling part


class Worthy(NamedTuple):
    reply: Reply
    text: str  # its telling part
    others: int  # people who made the same point
    authors_reply: Said | None


def worth_reading(
    post: Document,
    comments: Sequence[Comment],
    vectors: RememberedVectors | None,
    sizes: Sequence[int] = (),
    commenters: Sequence[Commenter] | None = None,
    is_thread: bool = False,
) -> list[Worthy]:
    """The best comments, best first. `sizes` gives the number of comments from each source, if several."""
    return list(
        islice(worthy_comments(post, comments, vectors, sizes, commenters, is_thread), MAX_WORTH_READING)
    )


def worthy_comments(
    post: Document,
    comments: Sequence[Comment],
    vectors: RememberedVectors | None,
    sizes: Sequence[int] = (),
    commenters: Sequence[Commenter] | None = None,
    is_thread: bool = False,
) -> Iterator[Worthy]:
    """Yields comments, best first, skipping any that repeats the point of an earlier one."""
    commenters, encode = commenters or commenters_of(comments), vectors.encode if vectors else None
    ends = pairwise(accumulate(sizes or [len(comments)], initial=0))
    sources = [
        read_replies(comments, commenters, range(a, b)[:MAX_WORTH_CANDIDATES]) for a, b in ends if a < b
    ]
    ranked = _ranked(post, sources, encode, is_thread) if sources else []
    shown: list[Reply] = []
    covered: set[Reply] = set()
    for reply in paced(ranked[:_MOST_TRIED], 1):
        if reply in covered or any(word_likeness(reply, each, post.lang) >= _COPY for each in shown):
            continue
        if not (part := telling_part(reply.marked, post)):
            continue
        # A forum's replies share so much of their subject that most "same point" matches were wrong.
        echoes = [] if is_thread else _echoes(reply, part, ranked, post.lang, encode)
        by_author = [each for each in reply.answered_by if each.comment.is_author and each not in shown]
        answer = max(by_author, key=lambda each: len(each.text), default=None)
        said = answer and _said(answer, post)
        shown.append(reply)
        covered.update(echoes, [answer] if answer and not is_thread else [])
        yield Worthy(reply, part, len({each.person for each in echoes}), said if said and said.text else None)


def _said(answer: Reply, post: Document) -> Said:
    """The excerpt of the author's reply, up to any line that turns to someone else with "@"."""
    start, _, rest = answer.marked.partition("\n@")
    text = telling_part(start, post)
    return Said(answer.comment, f"{text.removesuffix(' …')} …" if text and rest else text)


def answered_spot(post: Document, comment: int, found: Salience) -> Span | None:
    """The span of the spot that a comment quotes or very likely discusses, if any."""
    links = [
        (each.quoted, each.strength, post.sentences[spot.start][0], post.sentences[spot[-1]][1])
        for spot in paced(found.spots, 32)
        for sentence in spot
        for each in found.reactions[sentence]
        if each.comment == comment and (each.quoted or each.strength >= _LEAST_LINK)
    ]
    return max(links)[2:] if links else None


def _ranked(
    post: Document, sources: list[list[Reply]], encode: Encode | None, is_thread: bool
) -> list[Reply]:
    """The comments that have substance, best first."""
    replies = [reply for source in sources for reply in source]
    wordings = [reply.wording for reply in replies]
    table = np.vstack([thread_table(post, source, is_thread) for source in sources])
    scores = model_for("worth", post.lang).scores(table, wordings)
    order = np.argsort(-scores, kind="stable")
    order = order[chances("substantial", wordings, post.lang)[order] >= _LEAST_SUBSTANCE]
    if encode and len(order) > 1:
        short = np.sort(order[:_SHORTLIST])
        vectors = comment_vectors([replies[i] for i in short], encode)
        wider = np.column_stack([table[short], meaning_table(vectors, post_meanings(post, encode))])
        worth, disputes = (
            models()[f"{judged} encoded"].scores(wider, [wordings[i] for i in short])
            for judged in ("worth", "disputes")
        )
        # The mean of two models is steadier than either. In a forum, to disagree is no merit.
        both = (scores[short] + worth) / 2 + _DISPUTING * (not is_thread) * sigmoid(disputes)
        order[:_SHORTLIST] = short[np.argsort(-both, kind="stable")]
    return [replies[i] for i in order]


def _echoes(reply: Reply, part: str, ranked: list[Reply], lang: str, encode: Encode | None) -> list[Reply]:
    """Other people's comments that make the same point as `reply`, except its parent and its answers."""
    likeness = {
        other: word_likeness(reply, other, lang)
        for other in paced(ranked, 64)
        if other.person != reply.person
        and not (other.comment.is_author or reply.comment.is_author)
        and other.answers is not reply
        and reply.answers is not other
    }
    nearest = sorted(likeness, key=lambda other: -likeness[other])[:_MOST_COMPARED]
    return [other for other in paced(nearest, 1) if makes_same_point(reply, part, other, lang, encode)]
