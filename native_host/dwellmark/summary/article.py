"""One document's features, vectors and network outputs. All are computed lazily, and none is personal."""

from collections.abc import Collection, Sequence
from typing import NamedTuple
from weakref import proxy

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.attention.pace import expected_ms
from dwellmark.concurrency import checkpoint, lazy
from dwellmark.semantics.encoder import DIMENSIONS, MEANING, Batch, Encoder
from dwellmark.summary.context import dependence
from dwellmark.summary.digest.choice import Digest, Wishes, choose
from dwellmark.summary.layout import Layout
from dwellmark.summary.model.inputs import Inputs, encoded_inputs, plain_inputs
from dwellmark.summary.model.network import KEY, POINT, Network, cue_vocabulary, fitted_weights
from dwellmark.summary.model.pairs import Pairs
from dwellmark.summary.outline import Outline
from dwellmark.summary.terms import Terms
from dwellmark.text.document import Document
from dwellmark.text.sentences import Span

# Encoding takes about 0.25 ms a word, so only a shortlist of a long page's lines is encoded.
_WORDS_AHEAD = 2200  # at most these are encoded while the page is read, ahead of any press
_SHARE_OF_THE_REST = 0.15  # of the words beyond _WORDS_AHEAD, this share is encoded at a press
_MOST_WORDS = 5000  # encoded in all
_WORDS_OF_A_SENTENCE = (6, 50)  # a line's cost against these budgets is its words, clipped to this range
# The plain (encoder-free) network's weight in an encoded line's outputs. Averaging helps because the two
# networks make different mistakes.
_PLAIN_SHARE = 0.2


class Vectors(NamedTuple):
    rows: Ints  # the outline's rows that were encoded, ascending
    values: Floats  # shape (rows, 2, DIMENSIONS): each row's MEANING and WORDING vectors


class Article:
    """A document and what ranking derives from it, cached. Several threads may use it at once."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._encoding: Encoding | None = None

    @lazy
    def terms(self) -> Terms:
        return Terms(self.document)

    @lazy
    def outline(self) -> Outline:
        return Outline(self.document)

    @lazy
    def sentence_seconds(self) -> Floats:
        """How long each sentence takes to read at a usual pace."""
        return self.usual_seconds(self.document.sentences)

    def usual_seconds(self, spans: Sequence[Span]) -> Floats:
        words = np.searchsorted(self.document.word_spans[:, 0], np.reshape(spans, (-1, 2)))
        return np.asarray(np.diff(self._seconds_before_word[words])[:, 0])

    @lazy
    def _seconds_before_word(self) -> Floats:
        return np.asarray(np.append(0, np.cumsum(expected_ms(self.document))) / 1000)

    @lazy
    def layout(self) -> Layout:
        return Layout(self.outline)

    @lazy
    def dependence(self) -> Floats:
        return dependence(self.layout)[self.layout.prose_lines]

    @lazy
    def inputs(self) -> Inputs:
        return plain_inputs(self.layout, cue_vocabulary())

    @lazy
    def judged(self) -> Floats:
        """The plain network's outputs for each line of the layout."""
        return Network(fitted_weights("plain")).judge(self.inputs)

    @lazy
    def pairs(self) -> Pairs:
        return Pairs(self.layout, self.judged, np.zeros(0, np.int64), np.zeros((0, DIMENSIONS), np.float32))

    @lazy
    def digest(self) -> Digest:
        """The key points for a user with no history, chosen without the encoder."""
        return choose(self.layout, self.judged, self.pairs, Wishes())

    def encoding(self, encoder: Encoder | None) -> "Encoding | None":
        """The article's cached encoding. None without an encoder, or without a sentence to encode."""
        if encoder is None or not self.document.sentences:
            return None
        if self._encoding is None or self._encoding.encoder is not encoder:
            self._encoding = Encoding(self, encoder)
        return self._encoding


def shortlist(layout: Layout, judged: Floats) -> list[Ints]:
    """The lines to encode ahead, and those to leave for a press. The likeliest picks go first."""
    order = np.argsort(-judged[:, [KEY, POINT]].max(axis=1), kind="stable")
    costs = layout.lengths[order].clip(*_WORDS_OF_A_SENTENCE)
    costs[np.unique(layout.sections[order], return_index=True)[1]] += _WORDS_OF_A_SENTENCE[0]  # headings
    running = np.cumsum(costs)
    most = min(_MOST_WORDS, _WORDS_AHEAD + _SHARE_OF_THE_REST * max(0, running[-1] - _WORDS_AHEAD))
    ahead, end = np.searchsorted(running, (_WORDS_AHEAD, most), "right")
    return [order[:ahead], order[ahead:end]]


def texts_to_encode(layout: Layout, lines: Ints) -> set[str]:
    """The distinct texts of these lines, of their headings and of the title."""
    wanted = np.union1d(lines, layout.parents[lines])
    return {*map(layout.text, wanted[wanted >= 0].tolist()), layout.title} - {""}


def joined(plain: Floats, encoded: Floats, lines: Ints) -> Floats:
    """Averages the two networks' outputs for the encoded `lines`. Other lines keep the plain outputs."""
    judged = plain.copy()
    judged[lines] += (1 - _PLAIN_SHARE) * (encoded[lines] - plain[lines])
    return judged


class _Stage(NamedTuple):
    lines: Ints
    batches: list[Batch]


class Encoding:
    """An article's vectors, cached batch by batch so that interrupted work is not lost.

    There are two stages: lines encoded while the page is read, and the rest of the shortlist at a press.
    """

    def __init__(self, article: Article, encoder: Encoder) -> None:
        self.encoder = encoder
        self._article = proxy(article)  # weak: the article holds this object, and a cycle would delay freeing
        self._by_text: dict[str, Floats] = {}
        # Off the shortlist; kept apart so that they never affect `judged`.
        self._extra: dict[str, Floats] = {}
        self._asked: dict[str, Floats] = {}
        self.is_begun = False  # the first stage is done

    @property
    def is_complete(self) -> bool:
        """Whether judging the article would encode nothing more."""
        return self.is_begun and not len(self._stages[1].lines)

    def encode_ahead(self) -> None:
        """Encodes the first stage on one core. If there is no second stage, also computes the key points."""
        for batch in self._stages[0].batches:
            checkpoint()
            if batch[-1] not in self._by_text:
                self._by_text.update(zip(batch, self.encoder.encode_batch(batch), strict=True))
        self.is_begun = True
        if not len(self._stages[1].lines):
            _ = self.digest, self._article.dependence

    @lazy
    def first_vectors(self) -> Vectors:
        """The vectors of the first stage's prose, which is all the prose of a usual article."""
        vectors = self._vectors(self._stages[:1])
        self.is_begun = True
        return vectors

    @lazy
    def vectors(self) -> Vectors:
        """The vectors of the prose in both stages."""
        first = self.first_vectors
        return self._vectors(self._stages) if len(self._stages[1].lines) else first

    @lazy
    def judged(self) -> Floats:
        """The two networks' averaged outputs for each line of the layout."""
        article, lines = self._article, self._encode(self._stages)
        inputs = encoded_inputs(article.inputs, article.layout, lines, self._by_text)
        return joined(article.judged, Network(fitted_weights("encoded")).judge(inputs), lines)

    @lazy
    def pairs(self) -> Pairs:
        layout, lines = self._article.layout, self._encode(self._stages)
        meanings = np.array([self._by_text[layout.text(line)][MEANING] for line in lines.tolist()])
        return Pairs(layout, self.judged, lines, meanings)

    @lazy
    def digest(self) -> Digest:
        """The key points for a user with no history."""
        return choose(self._article.layout, self.judged, self.pairs, Wishes())

    def vectors_of(self, rows: Ints) -> Floats:
        """The vectors of a few outline rows. Rows that are off the shortlist are encoded now."""
        texts = [self._article.outline.text(row) for row in rows.tolist()]
        self._extra.update(self.encoder.encode_batches([[text] for text in self._unknown(texts)]))
        return np.array(list(map(self._known, texts)), np.float32).reshape(-1, 2, DIMENSIONS)

    def vectors_by_text(self, texts: Collection[str]) -> dict[str, Floats]:
        """The vectors of many texts, for answering a question.

        New ones are cached apart, so that asking a question never changes a summary.
        """
        new = [text for text in self._unknown(sorted(texts)) if text not in self._asked]
        self._asked.update(self.encoder.encode_batches(self.encoder.batches(new)))
        return {text: self._asked[text] if text in self._asked else self._known(text) for text in texts}

    def _unknown(self, texts: Sequence[str]) -> list[str]:
        return [text for text in texts if text not in self._by_text and text not in self._extra]

    def _known(self, text: str) -> Floats:
        return self._by_text[text] if text in self._by_text else self._extra[text]

    def _vectors(self, stages: list[_Stage]) -> Vectors:
        rows = np.flatnonzero(np.isin(self._article.layout.prose_lines, self._encode(stages)))
        rows = rows if len(rows) else np.zeros(1, np.int64)  # the shortlist may hold no prose at all
        return Vectors(rows, self.vectors_of(rows))

    def _encode(self, stages: list[_Stage]) -> Ints:
        """Encodes what these stages still lack, and returns their lines in reading order."""
        batches = [batch for stage in stages for batch in stage.batches if batch[-1] not in self._by_text]
        for text, vectors in self.encoder.encode_batches(batches):
            self._by_text[text] = vectors
        return np.sort(np.concatenate([stage.lines for stage in stages]))

    @lazy
    def _stages(self) -> list[_Stage]:
        layout, stages, planned = self._article.layout, [], set[str]()
        for lines in shortlist(layout, self._article.judged):
            texts = texts_to_encode(layout, lines) - planned
            planned |= texts
            stages.append(_Stage(lines, self.encoder.batches(sorted(texts))))
        return stages
