"""Scores every pair of a comment and a sentence, with weights that scripts/fit_links.py fits."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Bools, Floats, sigmoid
from dwellmark.concurrency import paced
from dwellmark.errors import DwellmarkError
from dwellmark.salience.features import Article, FormVectors
from dwellmark.salience.meaning import points_of
from dwellmark.salience.noise import without_addresses
from dwellmark.salience.quotations import Quotations, quotations_in
from dwellmark.salience.runs import Runs, echoes, shared_runs
from dwellmark.salience.tokens import Tokens, groups_of, tokenize
from dwellmark.salience.traits import sentence_traits
from dwellmark.semantics.table import VectorTable
from dwellmark.text.document import Document
from dwellmark.text.sentences import Span
from dwellmark.text.words import lemma_of

WEIGHTS_FILE = Path(__file__).with_name("link_weights.json")
MOST_PAIRS = 10_000_000
_CELLS_AT_ONCE = 4_000_000  # a batch's comment words times the document's sentences; bounds memory
_MOST_WORDS_AT_ONCE = 40_000  # comment words in a batch; bounds memory for an article of few sentences
_ABSOLUTE = ("point", "wording", "shared", "phrases", "pointing", "encoded_point", "encoded_comment")

Weights = dict[str, dict[str, float]]  # by model, then by input


class Batch(NamedTuple):
    """Some of the comments, numbered from 0."""

    comments: Sequence[int]  # their indexes among all
    texts: list[str]
    tokens: Tokens
    runs: Runs


class Linker:
    """Computes link features. Comments are independent, except that words quoted from one are left out."""

    def __init__(self, document: Document, texts: Sequence[str]) -> None:
        count = len(document.sentences)
        if count * len(texts) > MOST_PAIRS:
            raise DwellmarkError(
                f"{len(texts):,} comments on {count:,} sentences make more than {MOST_PAIRS:,} pairs",
                "too_large",
            )
        self._lang, self._count = document.lang, count
        self._texts = texts = [without_addresses(text) for text in paced(texts, 32)]
        sentences = [without_addresses(document.sentence_text(index)) for index in paced(range(count))]
        self._sentences, self._comments, self._vocabulary = tokenize(sentences, texts, document.lang)
        self.answers_a_comment: Bools = np.zeros(len(texts), bool)
        for index, echoed in list(echoes(texts, self._comments, self._sentences)):
            self.answers_a_comment[index] = True
            self._comments[index] = self._comments[index][~echoed]
        self._article: Article | None = None
        self._traits = sentence_traits(document, self._sentences)

    def keys(self) -> list[bytes]:
        """For each comment, a digest of all that its features depend on."""
        return [
            hashlib.sha256(text.encode(errors="replace") + words[:, 0].tobytes()).digest()
            for text, words in paced(zip(self._texts, self._comments, strict=True))
        ]

    def batches(self, comments: Sequence[int]) -> Iterator[Batch]:
        sentences = max(self._count, _CELLS_AT_ONCE // _MOST_WORDS_AT_ONCE)
        for group in groups_of([(len(self._comments[i]) + 10) * sentences for i in comments], _CELLS_AT_ONCE):
            tokens = Tokens.of([self._comments[index] for index in comments[group]])
            texts = [self._texts[index] for index in comments[group]]
            runs = shared_runs(texts, tokens, self._sentences, self._vocabulary)
            yield Batch(comments[group], texts, tokens, runs)

    def features(self, batch: Batch, table: VectorTable | None) -> dict[str, Floats]:
        """Each feature as a table of comments by sentences. Give the same `table` for every batch."""
        if self._article is None:
            vectors = None if table is None else _vectors_of(self._vocabulary.forms, self._lang, table)
            self._article = Article(self._sentences, self._count, self._vocabulary, vectors)
        shape = len(batch.texts), self._count
        traits = {name: np.broadcast_to(values, shape) for name, values in self._traits.items()}
        return self._article.compare(batch.texts, batch.tokens, batch.runs) | traits

    def points(self, comment: int) -> list[str]:
        """The points of a comment, to encode. `comment` is an index among all comments, not in a batch."""
        return points_of(self._texts[comment], self._comments[comment][:, 0].tolist())

    def quotations(self, batch: Batch) -> dict[int, Quotations]:
        """The quotations of each of the batch's comments that has any, by its number in the batch."""
        return quotations_in(batch.runs, batch.tokens, self._sentences)

    def shared_words(self, batch: Batch, comment: int, sentence: int) -> list[Span]:
        """Where the comment uses the sentence's words."""
        tokens, stem = batch.tokens, self._vocabulary.stem
        own = np.arange(*np.searchsorted(tokens.text, (comment, comment + 1)))
        start, end = np.searchsorted(self._sentences.text, (sentence, sentence + 1))
        theirs = stem[self._sentences.form[start:end]]
        shared = own[np.isin(stem[tokens.form[own]], theirs[theirs >= 0])]
        return list(zip(tokens.start[shared].tolist(), tokens.end[shared].tolist(), strict=True))


def link_scores(features: dict[str, Floats], weights: dict[str, float]) -> Floats:
    """The weighted sum of the features: for links, the logits of a softmax over the sentences."""
    return np.asarray(sum(np.float32(weights[name]) * table for name, table in features.items()))


def evidence_of(features: dict[str, Floats], scores: Floats) -> dict[str, Floats]:
    """Inputs for the probability that a comment is about a sentence, and not merely closest to it.

    They are the log-softmax of the scores, and the features in _ABSOLUTE.
    """
    highest = scores.max(axis=1, keepdims=True)
    share = scores - highest - np.log(np.exp(scores - highest).sum(axis=1, keepdims=True))
    absolute = {name: features[name] for name in _ABSOLUTE if name in features}
    return {"share": share, **absolute, "bias": np.ones_like(scores)}


def link_chances(features: dict[str, Floats]) -> tuple[Floats, Floats]:
    """Each pair's score, and the chance that labellers would link it."""
    weights, kind = fitted_weights(), "encoded" if "encoded_point" in features else "plain"
    scores = link_scores(features, weights[f"{kind}_scores"])
    return scores, logistic(evidence_of(features, scores), weights[f"{kind}_chances"])


def logistic(inputs: dict[str, Floats], weights: dict[str, float]) -> Floats:
    return sigmoid(link_scores(inputs, weights))


@cache
def fitted_weights() -> Weights:
    weights: Weights = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights


def _vectors_of(forms: list[str], lang: str, table: VectorTable) -> FormVectors:
    rows = table.rows_of(forms)
    missing = np.flatnonzero(rows < 0).tolist()
    rows[missing] = table.rows_of([lemma_of(forms[index], lang) for index in paced(missing, 32)])
    return FormVectors(table.vectors, rows)
