"""How alike the sentence encoder finds a comment's points and each sentence."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from dwellmark.arrays import Floats, unit_length
from dwellmark.concurrency import paced
from dwellmark.salience.features import POINT, against_best, around
from dwellmark.semantics.encoder import MEANING, WORDING, Encoder
from dwellmark.semantics.remembered import RememberedVectors

# Encoding takes about 0.25 ms a word. Beyond these limits, comments are linked without the encoder.
MOST_SENTENCES = 400
MOST_COMMENT_WORDS = 10_000  # in one request
_MOST_POINTS = 16  # of one comment
_FULL_POINT_WORDS = 6  # a shorter point counts for less
_SHARPNESS = 12  # inverse temperature of the softmax over a point's cosines with the sentences
_FADING = 0.6  # each point weighs this times the one before: a comment tends to open with what it answers
_CONTEXT = (0.6, 0.3)  # weights of the sentences before and after, beside a sentence's own 1


def points_of(text: str, word_starts: Sequence[int]) -> list[str]:
    """A comment's points that hold one of `word_starts`, and so not those quoted from another comment."""
    spans = [match.span() for match in POINT.finditer(text)]
    words = np.searchsorted(word_starts, np.reshape(spans, (-1, 2))).tolist()
    points = [text[start:end] for (start, end), (a, b) in zip(spans, words, strict=True) if a < b]
    return [point.strip("> \t") for point in points[:_MOST_POINTS]]


class Meanings:
    def __init__(self, encoder: Encoder | RememberedVectors, sentence_vectors: Floats, title: str) -> None:
        self._encoder = encoder
        meanings = sentence_vectors[:, MEANING]
        # Subtracted below: the shared topic tells no sentence apart.
        self._subject = meanings.mean(axis=0) / 2
        self._sentences = unit_length(meanings - self._subject)
        padded = np.pad(self._sentences, ((1, 1), (0, 0)))
        self._in_context = unit_length(self._sentences + _CONTEXT[0] * padded[:-2] + _CONTEXT[1] * padded[2:])
        self._style = sentence_vectors[:, WORDING].mean(axis=0)
        self._wordings = unit_length(sentence_vectors[:, WORDING] - self._style)
        self._like_title = (
            meanings @ encoder.encode([title])[0, MEANING] if title else np.zeros(len(meanings))
        )

    def compare(self, comments: Sequence[Sequence[str]]) -> dict[str, Floats]:
        """Each feature as a table of comments by sentences. A comment is given as its points."""
        texts = [point for points in comments for point in points]
        encoded = self._encoder.encode(texts)
        vectors = encoded[:, MEANING] - self._subject
        fullness = np.array([min(1, len(text.split()) / _FULL_POINT_WORDS) for text in texts])[:, None]
        alike = unit_length(vectors) @ self._sentences.T
        votes = np.exp(_SHARPNESS * alike)
        votes /= votes.sum(axis=1, keepdims=True)
        worded_alike = unit_length(encoded[:, WORDING] - self._style) @ self._wordings.T
        best, worded, chosen = np.zeros((3, len(comments), len(self._sentences)), np.float32)
        wholes, openings = np.zeros((2, len(comments), vectors.shape[1]), np.float32)
        for row, (first, end) in paced(enumerate(pairwise(np.cumsum([0, *map(len, comments)]))), 32):
            own, weights = slice(first, end), fullness[first:end]
            best[row] = (alike[own] * weights).max(axis=0, initial=0)
            worded[row] = (worded_alike[own] * weights).max(axis=0, initial=0)
            chosen[row] = (votes[own] * weights).sum(axis=0)
            wholes[row] = (vectors[own] * weights).sum(axis=0)
            openings[row] = (vectors[own] * weights * _FADING ** weights.cumsum(axis=0)).sum(axis=0)
        whole = unit_length(wholes) @ self._sentences.T
        standing = (whole - whole.mean(axis=1)[:, None]) / (whole.std(axis=1)[:, None] + 0.02)
        near_best = against_best(best) ** 2
        return {
            "encoded_point": best,
            "encoded_comment": whole,
            "encoded_standing": standing,
            "encoded_votes": np.log(chosen + 1e-3),
            "encoded_neighbours": around(near_best, 2),
            "encoded_previous": np.pad(near_best, ((0, 0), (1, 0)))[:, :-1],
            "encoded_section": around(np.maximum(0, standing), 5),
            "encoded_context": unit_length(wholes) @ self._in_context.T,
            "encoded_opening": unit_length(openings) @ self._sentences.T,
            "encoded_wording": worded,
            "encoded_title": np.broadcast_to(self._like_title.astype(np.float32), whole.shape),
        }
