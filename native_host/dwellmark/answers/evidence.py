"""The inputs of the three networks. Each stage adds its own to those of the stage before."""

from collections.abc import Mapping

import numpy as np
import regex

from dwellmark.answers.matching import Matches
from dwellmark.answers.question import kinds_of
from dwellmark.arrays import Floats, Ints, unit_length
from dwellmark.concurrency import paced
from dwellmark.semantics.encoder import MEANING, WORDING
from dwellmark.summary.layout import Layout

_WORDS_ENCODED = 2200  # the budget for encoding the likeliest lines; it covers a usual article
_WORDS_OF_A_LINE = (6, 50)  # a line's cost against that budget is its words, clipped to this range
RERANKED = 20  # lines
_NOT_RERANKED = -12.0  # in log-odds; about the least that the reranker gives
_SHORT_LINE = 12  # words; the reranker sees the line before a shorter one too
_HEADING_CHARS, _BEFORE_CHARS = 100, 120
_KINDS = ("heading", "item", "quote", "caption", "code", "table", "reference")
_MARKS = [
    regex.compile(pattern)
    for pattern in (
        r"\d",
        r"[\p{Sc}%]",
        r"\b(?:19|20)\d\d\b|\d:\d\d",
        r"[?？]\W*\Z",
        r"[:：]\Z",
        r"\p{Ll} \p{Lu}",
    )
]


def line_shapes(layout: Layout) -> Floats:
    """The features of each line that do not depend on the question."""
    count, lines = len(layout), np.arange(len(layout))
    texts = [layout.text(line) for line in range(count)]
    marks = np.array([[bool(mark.search(text)) for mark in _MARKS] for text in paced(texts)])
    padded = np.vstack((marks, np.zeros_like(marks[:1])))
    return np.column_stack(
        (
            *(layout.kinds == kind for kind in _KINDS),
            marks,
            padded[lines - 1, 3:5],
            padded[layout.parents, 3],
            np.log1p(layout.sizes),
            layout.sizes < 4,
            layout.opens_block,
            layout.is_title,
            np.log1p(lines - layout.parents),
            lines / count,
            np.log1p(lines),
            np.full(count, np.log(count)),
        )
    ).astype(np.float32)


def by_words(layout: Layout, shapes: Floats, question: str) -> Floats:
    """The first stage's inputs for every line: its shape, its word matches and the kind of question."""
    matches = Matches(layout, question)
    of_question = np.array([*kinds_of(question), *matches.by_page], np.float32)
    return np.hstack((shapes, matches.by_line, np.tile(of_question, (len(shapes), 1))))


def lines_to_encode(layout: Layout, scores: Floats) -> Ints:
    order = np.argsort(-scores, kind="stable")
    costs = np.cumsum(layout.lengths[order].clip(*_WORDS_OF_A_LINE))
    return np.sort(order[: np.searchsorted(costs, _WORDS_ENCODED, "right")])


def by_meaning(layout: Layout, lines: Ints, vectors: Mapping[str, Floats], asked: Floats) -> Floats:
    """Cosine features for `lines`. `vectors` covers them, their headings and the title.

    `asked` holds the question's two vectors.
    """
    none = 0 * asked
    own = np.array([vectors[layout.text(line)] for line in lines.tolist()], np.float32)
    above = [vectors[layout.text(line)] if line >= 0 else none for line in layout.parents[lines].tolist()]
    heading, title = np.array(above, np.float32)[:, MEANING], vectors.get(layout.title, none)[MEANING]
    meaning, question = own[:, MEANING], asked[MEANING]
    before, after = (_beside(meaning, lines, step, 0) for step in (-1, 1))
    # Project the page's subject out of the question, leaving what it asks beyond that.
    subject = unit_length(title + 2 * meaning.mean(axis=0))
    beyond = unit_length(question - (question @ subject) * subject)
    scopes = (meaning, heading, before, after, meaning + 0.6 * heading, meaning + 0.5 * (before + after))
    cosines = np.column_stack(
        (
            *(unit_length(scope) @ vector for scope in scopes for vector in (question, beyond)),
            own[:, WORDING] @ asked[WORDING],
        )
    )
    return np.column_stack(
        (
            cosines,
            cosines - cosines.max(axis=0),
            np.log1p(np.argsort(np.argsort(-cosines[:, 0]))),
            meaning @ subject,
            np.full(len(lines), question @ subject),
        )
    ).astype(np.float32)


def text_to_rerank(layout: Layout, line: int) -> str:
    """A line with its heading. A heading gets the line after it, and a short line the one before."""
    heading, text = layout.heading_text(line)[:_HEADING_CHARS], layout.text(line)
    if layout.is_heading[line]:
        return f"{text}: {layout.text(line + 1)}" if line + 1 < len(layout) else text
    if layout.sizes[line] < _SHORT_LINE and line > 0 and not layout.is_heading[line - 1]:
        text = f"{layout.text(line - 1)[-_BEFORE_CHARS:]} {text}"
    return f"{heading}: {text}" if heading else text


def by_reranker(lines: Ints, places: Ints, judged: Floats, tuned: Floats) -> Floats:
    """Reranker features for `lines`. Those at `places` have scores from the original and tuned layer."""
    return np.hstack((_among_others(lines, places, judged), _among_others(lines, places, tuned)))


def _among_others(lines: Ints, places: Ints, judged: Floats) -> Floats:
    odds = np.full(len(lines), _NOT_RERANKED)
    odds[places] = judged.clip(_NOT_RERANKED)
    near = np.column_stack((odds, *(_beside(odds, lines, step, _NOT_RERANKED) for step in (-2, -1, 1, 2))))
    ranks = np.argsort(np.argsort(-odds, kind="stable")).clip(0, RERANKED)
    return np.column_stack(
        (
            near,
            near[:, [0, 2, 3]] - odds.max(),
            np.log1p(ranks),
            np.exp((odds - odds.max()) / 2),
            ranks < RERANKED,
        )
    ).astype(np.float32)


def _beside(values: Floats, lines: Ints, step: int, missing: float) -> Floats:
    """For each of `lines`, the value of the line `step` further on, or `missing` if that is not in them."""
    places = np.searchsorted(lines, lines + step).clip(0, len(lines) - 1)
    return np.asarray(np.where(lines[places] == lines + step, values[places].T, missing).T)
