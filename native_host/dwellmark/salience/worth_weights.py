"""The linear models that judge comments. scripts/fit_worth.py makes their weights."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from dwellmark.arrays import Floats
from dwellmark.salience.wording import Wording, word_sums

WEIGHTS = Path(__file__).with_name("worth_weights.json")


class Linear(msgspec.Struct):
    bias: float
    columns: list[float]
    words: dict[str, float]  # empty in a model for any language

    def scores(self, table: Floats, wordings: Sequence[Wording]) -> Floats:
        return np.asarray(self.bias + table @ np.array(self.columns) + word_sums(wordings, self.words))


@cache
def models() -> dict[str, Linear]:
    """The models by name: what each judges and what it reads, such as "worth encoded"."""
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, Linear])


def model_for(judged: str, lang: str) -> Linear:
    """The model for `judged` that needs no encoder. Only the English one has weights for words."""
    return models()[f"{judged} {'english' if lang == 'en' else 'any'}"]
