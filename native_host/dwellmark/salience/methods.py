"""Which sentences of a document its commenters reacted to, by any of the methods."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from dwellmark.concurrency import paced
from dwellmark.salience.commenters import Commenter, commenters_of
from dwellmark.salience.cue_index import CueIndex, Link, best_link
from dwellmark.salience.cues import SharedCues, find_cues
from dwellmark.salience.delort import score_sentences, select_top
from dwellmark.salience.evidence import Reaction, weigh_evidence, worth_marking
from dwellmark.salience.verdicts import Memory, judge_comments
from dwellmark.semantics.encoder import Encoder
from dwellmark.semantics.table import VectorTable
from dwellmark.text.document import Comment, Document
from dwellmark.text.languages import stop_words
from dwellmark.text.words import find_forms

Method = Literal["default", "paper", "generic"]

PAPER_TOP = 3
PAPER_NGRAM = 3


@dataclass(frozen=True)
class Salience:
    scores: list[float]  # one for each sentence
    selected: list[int]  # strongest first
    links: list[Link]
    reactions: dict[int, list[Reaction]]  # by sentence, the best comment first; some may not be selected
    spots: list[range] = field(default_factory=list)  # of those sentences, strongest first
    held_back: list[int] = field(default_factory=list)  # by the cap for one commenter
    is_partial: bool = False  # some comments were searched only for quotations, to answer quickly


def find_salience(
    document: Document,
    comments: Sequence[Comment],
    method: Method = "default",
    top: int | None = None,
    ngram: int | None = None,
    table: VectorTable | None = None,
    *,
    encoder_for: Callable[[str], Encoder | None] | None = None,
    commenters: Sequence[Commenter] | None = None,
    memory: Memory | None = None,
    quick: bool = False,
) -> Salience:
    """Scores and selects the sentences. `top` and `ngram` are the paper's P and N.

    Without `top`, the default method selects as many as the evidence supports. It links only the comments
    that `memory` has not met. If `quick` is set and those are many, it finds only their quotations.
    `encoder_for(lang)` is slow, and is called only when needed.
    """
    if method == "default":
        count, texts = len(document.sentences), [comment.text for comment in comments]
        if not count or not comments:
            return Salience([0.0] * count, [], [], {})
        commenters = commenters or commenters_of(comments)
        verdicts, is_partial = judge_comments(document, texts, table, encoder_for, memory or Memory(), quick)
        evidence = weigh_evidence(document, comments, verdicts, commenters)
        selected, held_back = (
            (select_top(evidence.scores, top), []) if top else worth_marking(evidence, comments, commenters)
        )
        return Salience(
            evidence.scores,
            selected,
            evidence.links,
            evidence.reactions,
            evidence.spots,
            held_back,
            is_partial,
        )
    ngram = ngram or PAPER_NGRAM
    if method == "generic":  # section 5.3.2: the document is its own feedback
        scores = score_sentences(document_cues(document, [document.text], ngram))
        return Salience(scores, select_top(scores, top or PAPER_TOP), [], {})
    cues = document_cues(document, [comment.text for comment in comments], ngram)
    scores = score_sentences(cues)
    selected, links = select_top(scores, top or PAPER_TOP), []
    reactions: dict[int, list[Reaction]] = {sentence: [] for sentence in selected}
    for index, own in enumerate(CueIndex(cues).paper_scores()):
        links += best_link(comments[index].id, own)
        for sentence in selected:
            if own[sentence] > own.max() / 2:
                score = float(own[sentence])
                reactions[sentence].append(Reaction(index, False, score, [], merit=score))
    for behind in reactions.values():
        behind.sort(key=lambda reaction: -reaction.strength)
    return Salience(scores, selected, links, reactions, [range(s, s + 1) for s in selected])


def document_cues(document: Document, feedback: Sequence[str], ngram: int) -> SharedCues:
    lang = document.lang
    return find_cues(
        [find_forms(document.text[start:end], lang) for start, end in paced(document.sentences, 32)],
        (find_forms(text, lang) for text in feedback),
        stop_words(lang),
        ngram,
    )
