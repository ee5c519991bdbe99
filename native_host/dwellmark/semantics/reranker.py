"""The cross-encoder, which reads an English question and a text together."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.semantics.encoder import DIMENSIONS, Encoder
from dwellmark.semantics.ms_marco import POOLED, RELEVANCE
from dwellmark.semantics.transformer import Transformer, batched, side_by_side

_MOST_QUESTION_TOKENS, _MOST_TEXT_TOKENS = 40, 80
_MOST_PADDING = 4  # tokens


class Reranker:
    """Several threads may use it at once. It has the encoder's vocabulary, and so borrows its tokenizer."""

    def __init__(self, path: Path, encoder: Encoder) -> None:
        self._model, self._encoder = Transformer(path), encoder

    def judge(self, question: str, texts: Sequence[str]) -> Floats:
        """For each text, the log-odds that it answers the question, then the vector that they come from."""
        asked = self._encoder.token_ids(question, _MOST_QUESTION_TOKENS)
        rows = [asked + self._encoder.token_ids(text, _MOST_TEXT_TOKENS)[1:] for text in texts]

        def judge_batch(batch: list[int]) -> Floats:
            outputs, _ = self._model.run([rows[number] for number in batch], [RELEVANCE, POOLED], len(asked))
            return np.hstack(outputs)

        batches = batched(dict(enumerate(map(len, rows))), _MOST_PADDING)
        judged = np.zeros((len(texts), 1 + DIMENSIONS), np.float32)
        for batch, outputs in zip(batches, side_by_side(judge_batch, batches), strict=True):
            judged[batch] = outputs
        return judged
