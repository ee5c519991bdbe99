"""The one encoder of English words and sentences."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from dwellmark.arrays import Floats, unit_length
from dwellmark.semantics.minilm import FOURTH_LAYER, LAST_LAYER, MODEL, TOKENIZER
from dwellmark.semantics.transformer import Transformer, batched, side_by_side

DIMENSIONS = 384
# A text's two vectors, both of length 1. MEANING is the model's output, which is trained to tell subjects
# apart. WORDING is from its fourth layer, which also holds what kind of thing is said: a claim, a result.
MEANING, WORDING = 0, 1

_MOST_TOKENS = 64  # of one text; the rest is ignored
_MOST_CHARS_A_TOKEN = 10  # text is cut to this many characters per token before tokenising, to save time
_MOST_PADDING = 2  # tokens by which the texts of one batch may differ in length

Batch = list[str]


class Encoder:
    """Encodes texts with MiniLM, by mean pooling. Several threads may use it at once."""

    def __init__(self, folder: Path) -> None:
        self._model = Transformer(folder / MODEL)
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()

    def batches(self, texts: Sequence[str]) -> list[Batch]:
        """Groups distinct texts of about one length, so that little is padding."""
        return batched({text: len(self.token_ids(text)) for text in texts}, _MOST_PADDING)

    def encode_batches(self, batches: Sequence[Batch]) -> Iterator[tuple[str, Floats]]:
        """Each text with its two vectors. It uses several cores.

        The model quantises to 8 bits with one scale for a whole batch, so a text's vectors are exactly
        reproducible only in the same batch.
        """
        for batch, vectors in zip(batches, side_by_side(self.encode_batch, batches), strict=True):
            yield from zip(batch, vectors, strict=True)

    def encode(self, texts: Sequence[str]) -> Floats:
        """For each text, its two vectors."""
        found = dict(self.encode_batches(self.batches(texts)))
        return np.array([found[text] for text in texts], np.float32).reshape(-1, 2, DIMENSIONS)

    def encode_batch(self, batch: Batch) -> Floats:
        layers, mask = self._model.run([self.token_ids(text) for text in batch], [LAST_LAYER, FOURTH_LAYER])
        weights = mask[:, None].astype(np.float32)
        return unit_length(np.concatenate([weights @ layer for layer in layers], axis=1))

    def token_ids(self, text: str, most: int = _MOST_TOKENS) -> list[int]:
        """At most `most` token ids, including the start and end tokens."""
        *ids, end = self._tokenizer.encode(text[: _MOST_CHARS_A_TOKEN * most]).ids
        return [*ids[: most - 1], end]
