"""Answers a question from a document. Nothing about the user plays a part."""

from typing import NamedTuple

import numpy as np

from dwellmark.answers import evidence
from dwellmark.answers.candidates import Candidate, candidates
from dwellmark.answers.last_layer import tuned_odds
from dwellmark.answers.network import Stage, fitted
from dwellmark.answers.question import checked_question, is_foreign
from dwellmark.arrays import Floats, Ints
from dwellmark.semantics.encoder import Encoder
from dwellmark.semantics.reranker import Reranker
from dwellmark.summary.article import Article, texts_to_encode

_SAMPLE_CHARS = 3000
_PASSED_OVER = 8.0  # a line that the last stage did not score is put this far below the best, in log-odds


class Models(NamedTuple):
    """Optional models. Each makes answers better."""

    encoder: Encoder | None = None
    reranker: Reranker | None = None


class Answers(NamedTuple):
    sureness: float  # log-odds, above 0 if the document probably has an answer
    candidates: list[Candidate]  # up to three, the best first; if nothing was found, just the closest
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
    stage, lines, inputs = _last_stage(article, question, models)
    scores = fitted(stage).score(inputs)
    sureness = fitted(stage).sureness(inputs, scores)
    of_all_lines = np.full(len(layout), scores.max() - _PASSED_OVER)
    of_all_lines[lines] = scores
    foreign = sureness <= 0 and is_foreign(question, document.lang, document.text[:_SAMPLE_CHARS])
    return Answers(sureness, candidates(layout, of_all_lines), foreign)


def _last_stage(article: Article, question: str, models: Models) -> tuple[Stage, Ints, Floats]:
    """Runs as many stages as the models allow. Returns the last one, its lines and their inputs."""
    layout, encoding = article.layout, article.encoding(models.encoder)
    inputs = evidence.by_words(layout, evidence.line_shapes(layout), question)
    if encoding is None:
        return "words", np.arange(len(layout)), inputs
    lines = evidence.lines_to_encode(layout, fitted("words").score(inputs))
    vectors, asked = (
        encoding.vectors_by_text(texts_to_encode(layout, lines)),
        encoding.encoder.encode([question]),
    )
    inputs = np.hstack((inputs[lines], evidence.by_meaning(layout, lines, vectors, asked[0])))
    if models.reranker is None:
        return "meaning", lines, inputs
    places = np.argsort(-fitted("meaning").score(inputs))[: evidence.RERANKED]
    texts = [evidence.text_to_rerank(layout, line) for line in lines[places].tolist()]
    odds, states = models.reranker.judge(question, texts)
    return (
        "reranked",
        lines,
        np.hstack((inputs, evidence.by_reranker(lines, places, odds, tuned_odds(states)))),
    )
