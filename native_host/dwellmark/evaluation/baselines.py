"""What can be had with no fitted weights and no model, in the same number of words as the product has.

Each is the strongest of the variants that were tried; docs/internals/labelling.md says on what.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.evaluation.scoring import ANSWER_WORDS, FIRST_FEW, Discussion, Press, Reply, word_count
from dwellmark.salience.cue_index import Link
from dwellmark.salience.wording import own_words
from dwellmark.summary.digest.choice import allowance
from dwellmark.summary.layout import Layout
from dwellmark.summary.paper.mead import mead_scores
from dwellmark.summary.terms import Terms
from dwellmark.text.document import Comment, Document
from dwellmark.text.sentences import Span
from dwellmark.text.words import find_words

_SHORTEST_SENTENCE = 8  # words; shorter ones are mostly bylines, dates and captions
_LEAD = 3  # sentences
_K1, _B = 1.2, 0.5  # BM25's saturation of repeats, and its correction for length
_HEADING, _PREVIOUS, _NEXT = 0.5, 0.15, 0.1  # the shares of these lines' scores that a line gets too
_FOUND = 0.32  # of a question's weight; about nine in ten answered questions have a line that scores more


def opening(layout: Layout) -> Press:
    """The text from its start."""
    return _press(layout, np.arange(len(layout)))


def skim(layout: Layout) -> Press:
    """The lead, headings, numbered or bold openings, and first sentences of sections, then of paragraphs."""
    sentences = _sentences(layout)
    sections, paragraphs = (
        sentences[np.unique(runs[sentences], return_index=True)[1]]
        for runs in (layout.sections, layout.paragraphs)
    )
    headings = np.flatnonzero(layout.is_heading & ~layout.is_teaser)
    order = (sentences[:_LEAD], headings, np.flatnonzero(layout.is_label), sections, paragraphs, sentences)
    return _press(layout, np.concatenate(order))


def mead(layout: Layout) -> Press:
    """The paper's generic summarizer. It favours long sentences, so it is made to pay for their words."""
    order = np.argsort(-mead_scores(layout.terms) / np.sqrt(layout.sizes + 1), kind="stable")
    return _press(layout, order[np.isin(order, layout.prose_lines)])


def _sentences(layout: Layout) -> Ints:
    return layout.prose_lines[layout.sizes[layout.prose_lines] >= _SHORTEST_SENTENCE]


def _press(layout: Layout, order: Ints) -> Press:
    """The title is free, so it takes no words. The first sentence taken is called the main point."""
    lines = _fitting(layout, order[~layout.is_title[order]], allowance(word_count(layout.document.text)))
    main = np.array(lines, int)[np.isin(lines, _sentences(layout))][:1]
    return Press(_spans(layout, lines), next(iter(_spans(layout, main.tolist())), None))


def _fitting(layout: Layout, order: Ints, room: int) -> list[int]:
    """Whole lines in this order, passing over those that would exceed `room` words."""
    lines = []
    for line in dict.fromkeys(order.tolist()):
        if layout.sizes[line] <= room:
            lines.append(line)
            room -= layout.sizes[line]
    return lines


def _spans(layout: Layout, lines: Sequence[int]) -> list[Span]:
    return [(start, end) for start, end in layout.spans[list(lines)].tolist()]


class Bm25:
    """Okapi BM25 (Robertson et al. 1994) over a document's sentences, on lemmas without stop words."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        lengths = terms.by_sentence(terms.count)
        damping = _K1 * (1 - _B + _B * lengths / max(1, lengths.mean()))
        holding = terms.by_lemma(np.ones(len(terms.lemma)))
        self._idf = np.log1p((terms.sentence_count - holding + 0.5) / (holding + 0.5))
        self._weights = (
            self._idf[terms.lemma] * terms.count * (_K1 + 1) / (terms.count + damping[terms.sentence])
        )

    def scores(self, query: str, emphasis: Floats | float = 1) -> Floats:
        """`emphasis` is a factor for each lemma of the document."""
        asked = np.zeros(len(self._idf))
        for lemma, count in self._lemmas(query).items():
            if lemma in self._terms.columns:
                asked[self._terms.columns[lemma]] = 1 + np.log(count)
        return self._terms.by_sentence(self._weights * (asked * emphasis)[self._terms.lemma])

    def weight(self, query: str) -> float:
        """What a sentence of usual length would score if it held each word of the query once."""
        columns, unseen = self._terms.columns, np.log1p(2 * self._terms.sentence_count + 1)
        return float(sum(self._idf[columns[w]] if w in columns else unseen for w in self._lemmas(query)))

    def _lemmas(self, query: str) -> Counter[str]:
        return Counter(word.lemma for word in find_words(query, self._terms.document.lang) if word.lemma)


def bm25_reply(layout: Layout, index: Bm25, question: str) -> Reply:
    """A candidate is the best lines that are left, from anywhere, up to the words that are read of it."""
    own = index.scores(question)
    around, lines = np.append(own * ~layout.is_title, 0), np.arange(len(layout))  # index -1 is no line
    scores = (
        own + _HEADING * around[layout.parents] + _PREVIOUS * around[lines - 1] + _NEXT * around[lines + 1]
    )
    order = np.argsort(-scores, kind="stable")
    order, candidates = order[~layout.is_heading[order]], list[list[Span]]()
    while len(order) and len(candidates) < FIRST_FEW:
        taken = [order[0], *_fitting(layout, order[1:], ANSWER_WORDS - layout.sizes[order[0]])]
        candidates.append(_spans(layout, taken))
        order = order[~np.isin(order, taken)]
    return Reply(bool(scores.max() > _FOUND * index.weight(question)), candidates)


def longest_and_overlap(document: Document, comments: Sequence[Comment], marks: int) -> Discussion:
    """The longest comments, each comment's best sentence by BM25, and so many marks."""
    by_length = sorted(comments, key=lambda comment: -len(own_words(comment.text)))
    terms, links, strengths = Terms(document), [], np.zeros(len(document.sentences))
    index, rarity = Bm25(terms), np.sqrt(terms.idf + 0.1)  # a comment has many common words
    for comment in comments:
        scores = index.scores(comment.text, rarity)
        links.append(link := Link(comment.id, int(scores.argmax()), float(scores.max())))
        strengths[link.sentence] += link.score * (not comment.is_author)
    marked = np.argsort(-strengths, kind="stable")[:marks].tolist()
    return Discussion([comment.id for comment in by_length], links, marked)
