"""Which sentences of a document its commenters reacted to, by any of the methods."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from dwellmark.salience.cues import SharedCues, find_cues
from dwellmark.salience.delort import score_sentences, select_top
from dwellmark.salience.evidence import weigh_evidence
from dwellmark.salience.links import CueIndex, Link, best_link
from dwellmark.text.document import Comment, Document
from dwellmark.text.languages import stop_words
from dwellmark.text.words import find_forms

Method = Literal["default", "paper", "generic"]

PAPER_TOP = 3
PAPER_NGRAM = 3
DEFAULT_NGRAM = 8


@dataclass(frozen=True)
class Salience:
    scores: list[float]  # one for each sentence
    selected: list[int]  # strongest first
    links: list[Link]


def find_salience(
    document: Document,
    comments: Sequence[Comment],
    method: Method = "default",
    top: int | None = None,
    ngram: int | None = None,
) -> Salience:
    """`top` and `ngram` are the paper's P and N. Without `top`, the default method follows the evidence."""
    ngram = ngram or (DEFAULT_NGRAM if method == "default" else PAPER_NGRAM)
    if method == "generic":  # section 5.3.2: the document is its own feedback
        scores = score_sentences(document_cues(document, [document.text], ngram))
        return Salience(scores, select_top(scores, top or PAPER_TOP), [])
    cues = document_cues(document, [comment.text for comment in comments], ngram)
    if method == "default":
        scores, marked, links = weigh_evidence(document, comments, cues)
        return Salience(scores, select_top(scores, top) if top else marked, links)
    scores = score_sentences(cues)
    alone = zip(comments, CueIndex(cues).paper_scores(), strict=True)
    links = [link for comment, own in alone for link in best_link(comment.id, own)]
    return Salience(scores, select_top(scores, top or PAPER_TOP), links)


def document_cues(document: Document, feedback: Sequence[str], ngram: int) -> SharedCues:
    lang = document.lang
    return find_cues(
        [find_forms(document.text[start:end], lang) for start, end in document.sentences],
        [find_forms(text, lang) for text in feedback],
        stop_words(lang),
        ngram,
    )
