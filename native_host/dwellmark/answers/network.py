"""The fitted networks that score lines as answers. scripts/fit_answers.py makes their weights."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from dwellmark.arrays import Floats

WEIGHTS_DIR = Path(__file__).with_name("weights")

Stage = Literal["words", "meaning", "reranked"]


class Scorer:
    """An ensemble of networks with one hidden layer each, whose outputs are averaged."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = weights

    def score(self, inputs: Floats) -> Floats:
        """For each line, the log-odds that it holds the answer."""
        weights = self._weights
        hidden = np.maximum(
            0, (inputs - weights["usual"]) * weights["scale"] @ weights["hidden"] + weights["bias"]
        )
        return np.asarray(hidden @ weights["output"] + weights["output_bias"])

    def sureness(self, inputs: Floats, scores: Floats) -> float:
        """Above 0 if the page probably has an answer."""
        return float(page_inputs(inputs, scores) @ self._weights["found"] + self._weights["found_bias"])


def page_inputs(inputs: Floats, scores: Floats) -> Floats:
    """Inputs for `sureness`: the softmax-weighted mean of the lines', and the scores' max and log-sum-exp."""
    shares = np.exp(scores - scores.max())
    return np.append(shares @ inputs / shares.sum(), (scores.max(), scores.max() + np.log(shares.sum())))


@cache
def fitted(stage: Stage) -> Scorer:
    with np.load(WEIGHTS_DIR / f"{stage}.npz") as weights:
        return Scorer(dict(weights))
