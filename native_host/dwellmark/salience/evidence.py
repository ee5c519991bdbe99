"""The default method: a sentence ranks by its strongest commenter, and is marked only on real evidence."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.concurrency import paced
from dwellmark.salience.commenters import Commenter, shown_again
from dwellmark.salience.cue_index import Link
from dwellmark.salience.marking import earning_marks
from dwellmark.salience.quotations import LONGEST_USUAL, spots_of
from dwellmark.salience.verdicts import FAIR_CHANCE, Verdict
from dwellmark.text.document import Comment, Document
from dwellmark.text.sentences import Span

_MERIT_OF_A_LINK = 0.3  # added to a comment's substance, so that a bare quotation still outranks a faint link
_OTHER_COMMENTERS = 0.3  # weight of the square root of the other commenters' summed strengths
_MOST_OF_ONE_COMMENTER = 3  # the most spots marked for one commenter alone, when others commented too
_MOST_MARKED_SHARE = 0.2  # of the sentences; more marks than this tell the user nothing
_ALWAYS_ROOM_FOR = 3  # spots that may be marked, however short the document


class Reaction(NamedTuple):
    comment: int  # index
    quoted: bool
    strength: float
    shared: list[Span]  # in the comment's text
    merit: float  # orders a spot's comments: how sure the link is, and how much the comment has to say


class Evidence(NamedTuple):
    scores: list[float]
    links: list[Link]
    reactions: dict[int, list[Reaction]]  # of the sentences with real evidence, the best comment first
    spots: list[range]  # of those sentences, strongest first


def weigh_evidence(
    document: Document,
    comments: Sequence[Comment],
    verdicts: Sequence[Verdict],
    commenters: Sequence[Commenter],
) -> Evidence:
    links = [
        Link(c.id, *link) for c, verdict in zip(comments, verdicts, strict=True) for link in verdict.links
    ]
    counted = counted_verdicts(comments, verdicts, commenters)
    strongest = np.zeros(len(document.sentences))
    found: defaultdict[int, list[Reaction]] = defaultdict(list)
    for index, verdict in paced(counted.items(), 32):
        if verdict.strengths is not None:
            np.maximum(strongest, verdict.strengths, out=strongest)
        for sentence, quoted, strength, shared in verdict.mentions:
            strongest[sentence] = max(strongest[sentence], strength)
            found[sentence].append(
                Reaction(index, quoted, strength, shared, strength * (_MERIT_OF_A_LINK + verdict.substance))
            )
    for sentence, behind in found.items():
        by_commenter = {commenters[r.comment]: r.strength for r in sorted(behind, key=lambda r: r.strength)}
        strongest[sentence] += _OTHER_COMMENTERS * np.sqrt(sum(sorted(by_commenter.values())[:-1]))
    reactions = {s: best_first(found[s]) for s in sorted(earning_marks(document, counted, commenters))}
    spots = spots_of(reactions, (each for v in counted.values() if v.mentions for each in v.quotations))
    spots.sort(key=lambda spot: -strongest[spot].max())
    return Evidence(strongest.round(9).tolist(), links, reactions, spots)


def counted_verdicts(
    comments: Sequence[Comment], verdicts: Sequence[Verdict], commenters: Sequence[Commenter]
) -> dict[int, Verdict]:
    """The verdicts that count, by comment index. Faint links to a quoted sentence are dropped.

    A faint link may help a sentence to earn a mark, but must not swell the count of a quoted one.
    """
    counted = dict(_without_repeats(comments, verdicts, commenters))
    quoted = {each.sentence for verdict in counted.values() for each in verdict.mentions if each.quoted}
    return {
        index: verdict._replace(
            mentions=[m for m in verdict.mentions if m.strength >= FAIR_CHANCE or m.sentence not in quoted]
        )
        for index, verdict in counted.items()
    }


def _without_repeats(
    comments: Sequence[Comment], verdicts: Sequence[Verdict], commenters: Sequence[Commenter]
) -> Iterator[tuple[int, Verdict]]:
    """Yields the verdicts, less the author's, repeated comments, and quotations inherited from a parent."""
    repeats = shown_again(comments, commenters)
    by_id = {(commenters[i].site, c.id): verdicts[i] for i, c in enumerate(comments) if not c.is_author}
    for index, (comment, verdict) in paced(enumerate(zip(comments, verdicts, strict=True)), 32):
        if comment.is_author or index in repeats:
            continue
        parent = by_id.get((commenters[index].site, comment.parent)) if comment.parent else None
        if parent and parent is not verdict and verdict.quotations and parent.quotations:
            theirs = {sentence for quotation in parent.quotations for sentence in quotation}
            if any(mention.quoted and mention.sentence in theirs for mention in verdict.mentions):
                own = [each for each in verdict.mentions if each.quoted and each.sentence not in theirs]
                yield index, verdict._replace(mentions=own, strengths=None)
                continue
        yield index, verdict


def best_first(reactions: Iterable[Reaction]) -> list[Reaction]:
    """Merges the reactions to a spot's sentences into one per comment, and sorts them by merit."""
    by_comment: defaultdict[int, list[Reaction]] = defaultdict(list)
    for reaction in reactions:
        by_comment[reaction.comment].append(reaction)
    joined = []
    for own in by_comment.values():
        strongest = max(own, key=lambda reaction: reaction.strength)
        shared = {span for reaction in own if reaction.quoted == strongest.quoted for span in reaction.shared}
        joined.append(strongest._replace(shared=sorted(shared)))
    return sorted(joined, key=lambda reaction: -reaction.merit)


def worth_marking(
    evidence: Evidence, comments: Sequence[Comment], commenters: Sequence[Commenter]
) -> tuple[list[int], list[int]]:
    """The sentences to mark, strongest first, and those that the cap for one commenter holds back."""
    people = {
        commenter for commenter, comment in zip(commenters, comments, strict=True) if not comment.is_author
    }
    room = max(_ALWAYS_ROOM_FOR, round(_MOST_MARKED_SHARE * len(evidence.scores)))
    alone: Counter[Commenter] = Counter()
    marked: list[range] = []
    held_back: list[int] = []
    for spot in evidence.spots:
        commenter, *others = {
            commenters[r.comment] for sentence in spot for r in evidence.reactions[sentence]
        }
        alone[commenter] += not others
        is_too_long = len(spot) > max(room, LONGEST_USUAL)
        if others or (not is_too_long and (len(people) < 2 or alone[commenter] <= _MOST_OF_ONE_COMMENTER)):
            marked.append(spot)
        else:
            held_back += spot
    return [sentence for spot in marked[:room] for sentence in spot], held_back
