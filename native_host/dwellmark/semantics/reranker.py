"""The cross-encoder, which reads an English question and a text together."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.semantics.encoder import Encoder
from dwellmark.semantics.ms_marco import FIFTH_LAYER, RELEVANCE
from dwellmark.semantics.transformer import Transformer, batched, side_by_side

_MOST_QUESTION_TOKENS, _MOST_TEXT_TOKENS = 40, 80
_MOST_PADDING = 4  # tokens


class Judged(NamedTuple):
    odds: Floats  # for each text, the log-odds that it answers the question
    states: list[Floats]  # for each text, the token vectors that enter the model's last layer


class Reranker:
    """Several threads may use it at once. It has the encoder's vocabulary, and so borrows its tokenizer."""

    def __init__(self, path: Path, encoder: Encoder) -> None:
        self._model, self._encoder = Transformer(path), encoder

    def judge(self, question: str, texts: Sequence[str]) -> Judged:
        asked = self._encoder.token_ids(question, _MOST_QUESTION_TOKENS)
        rows = [asked + self._encoder.token_ids(text, _MOST_TEXT_TOKENS)[1:] for text in texts]

        def judge_batch(batch: list[int]) -> list[Floats]:
            return self._model.run([rows[number] for number in batch], [RELEVANCE, FIFTH_LAYER], len(asked))[
                0
            ]

        batches = batched(dict(enumerate(map(len, rows))), _MOST_PADDING)
        odds, states = np.zeros(len(texts), np.float32), dict[int, Floats]()
        for batch, (relevance, layer) in zip(batches, side_by_side(judge_batch, batches), strict=True):
            odds[batch] = relevance[:, 0]
            states |= {number: layer[row, : len(rows[number])] for row, number in enumerate(batch)}
        return Judged(odds, [states[number] for number in range(len(texts))])
