"""Answers a question from a document. Nothing about the reader plays a part."""

from typing import NamedTuple

import numpy as np

from dwellmark.answers import evidence
from dwellmark.answers.matching import Matches
from dwellmark.answers.network import Stage, fitted
from dwellmark.answers.passages import Passage, passages
from dwellmark.answers.question import checked_question, is_foreign
from dwellmark.semantics.encoder import Encoder
from dwellmark.semantics.reranker import Reranker
from dwellmark.semantics.table import VectorTable
from dwellmark.summary.article import Article, texts_to_encode

_SAMPLE_CHARS = 3000
_PASSED_OVER = 8.0  # in log-odds: how far below the others are the lines that a later stage did not see


class Models(NamedTuple):
    """Answers are better with each, and need none."""

    table: VectorTable | None = None
    encoder: Encoder | None = None
    reranker: Reranker | None = None


class Answers(NamedTuple):
    sureness: float  # log-odds, above 0 if the document probably has an answer
    passages: list[Passage]  # up to three, the best first; otherwise only the closest
    is_foreign: bool = False  # none was found, and the question is not in the document's language

    @property
    def found(self) -> bool:
        return self.sureness > 0


def ask(article: Article, question: str, models: Models) -> Answers:
    """All lines are scored by their words, the likeliest by meaning too, and the best are reranked."""
    question, document = checked_question(question), article.document
    if not document.sentences:
        return Answers(-np.inf, [])
    layout = article.layout
    inputs = evidence.by_words(
        evidence.line_shapes(article), Matches(layout, question, models.table), question
    )
    stage: Stage = "words"
    scores = by_words = fitted(stage).score(inputs)
    if encoding := article.encoding(models.encoder):
        lines, asked = evidence.lines_to_encode(layout, by_words), encoding.encoder.encode([question])[0]
        vectors = encoding.vectors_by_text(texts_to_encode(layout, lines))
        stage, inputs = (
            "meaning",
            np.hstack((inputs[lines], evidence.by_meaning(layout, lines, vectors, asked))),
        )
        if models.reranker:
            places = np.argsort(-fitted(stage).score(inputs))[: evidence.RERANKED]
            texts = [evidence.text_to_rerank(layout, line) for line in lines[places].tolist()]
            judged = models.reranker.judge(question, texts)[:, 0]
            stage, inputs = "reranked", np.hstack((inputs, evidence.by_reranker(lines, places, judged)))
        scores = fitted(stage).score(inputs)
        by_words = np.full(len(layout), scores.max() - _PASSED_OVER)
        by_words[lines] = scores
    sureness = fitted(stage).sureness(inputs, scores)
    foreign = sureness <= 0 and is_foreign(question, document.lang, document.text[:_SAMPLE_CHARS])
    return Answers(sureness, passages(layout, by_words), foreign)
