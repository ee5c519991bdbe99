"""Joins the runs that a comment quotes into quotations, which may go on for several sentences."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from dwellmark.concurrency import paced
from dwellmark.salience.runs import Runs
from dwellmark.salience.tokens import Tokens
from dwellmark.text.sentences import Span

_SLACK_WORDS = 1  # that a quotation may add or drop between two sentences, such as a footnote's number
_MOST_BETWEEN = 16  # words between two runs of one quotation: short sentences, or a slip in copying
# A comment is a copy of the article if it meets either pair: (the share of the article's words that it
# quotes, the sentences that it quotes for each interruption in its own words).
_COPIES = ((0.6, 5), (0.9, 3))
# The most sentences up to which overlapping quotations are joined, or a busy thread would be one spot.
LONGEST_USUAL = 8


class Quotations(NamedTuple):
    """What one comment quotes from the article."""

    spans: dict[int, list[Span]]  # for each sentence, where the comment has it
    marked: set[int]  # the sentences that stand between quotation marks or on a quoted line
    stretches: list[range]  # sentences that are quoted in one go
    is_copy: bool  # it copies the whole article, and so singles out no sentence


NO_QUOTATIONS = Quotations({}, set(), [], False)


def quotations_in(runs: Runs, comments: Tokens, article: Tokens) -> dict[int, Quotations]:
    by_comment = defaultdict(list)
    quoted = np.flatnonzero(runs.quotation)
    for run in paced(quoted[np.argsort(runs.first[quoted], kind="stable")].tolist()):
        by_comment[int(runs.comment[run])].append(run)
    return {comment: _joined(own, runs, comments, article) for comment, own in paced(by_comment.items(), 8)}


def _joined(own: list[int], runs: Runs, comments: Tokens, article: Tokens) -> Quotations:
    spans: dict[int, list[Span]] = {}
    marked: set[int] = set()
    stretches: list[range] = []
    words: set[int] = set()  # the article's tokens
    interruptions = shift = end = 0
    columns = (column[own].tolist() for column in (runs.first, runs.there, runs.length, runs.sentence))
    for run, first, there, length, sentence in paced(zip(own, *columns, strict=True)):
        added_words = first - there - shift  # by the commenter, since the run before
        sentences = range(sentence, sentence + 1)
        if stretches and there >= end and abs(added_words) <= _SLACK_WORDS and there - end <= _MOST_BETWEEN:
            # A sentence in between may be too short to count as a quotation by itself.
            sentences = range(stretches[-1][-1], sentence + 1)
            stretches[-1] = range(stretches[-1].start, sentence + 1)
            words.update(range(end, there))
        else:
            interruptions += bool(stretches) and added_words > _SLACK_WORDS
            stretches.append(sentences)
        for each in sentences:
            spans.setdefault(each, [])
        spans[sentence].append((int(comments.start[first]), int(comments.end[first + length - 1])))
        marked.update(sentences if runs.marked[run] else ())
        words.update(range(there, there + length))
        shift, end = first - there, there + length
    is_copy = any(
        len(words) >= share * len(article.form) and len(spans) >= least * (1 + interruptions)
        for share, least in _COPIES
    )
    return Quotations(spans, marked, stretches, is_copy)


def spots_of(sentences: Iterable[int], stretches: Iterable[range]) -> list[range]:
    """Groups the sentences into spots, in reading order. Those that one quotation runs over are one spot."""
    wanted = set(sentences)
    reach: dict[int, int] = {}  # where the longest quotation from each sentence stops
    for stretch in stretches:
        first = next((sentence for sentence in stretch if sentence in wanted), stretch.start)
        reach[first] = max(reach.get(first, 0), stretch.stop)
    spots: list[range] = []
    stop = 0
    for sentence in sorted(wanted):
        own_stop = reach.get(sentence, 0)
        if spots and spots[-1].stop == sentence < stop:
            spots[-1] = range(spots[-1].start, sentence + 1)
            if own_stop - spots[-1].start <= LONGEST_USUAL:
                stop = max(stop, own_stop)
        else:
            spots.append(range(sentence, sentence + 1))
            stop = max(stop, own_stop)
    return spots
