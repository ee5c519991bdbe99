"""The reranker's last layer, fine-tuned on questions about whole documents by scripts/tune_reranker.py.

Only the first token's output is needed, which makes it cheap enough for NumPy.
"""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from dwellmark.answers.network import WEIGHTS_DIR
from dwellmark.arrays import Floats

WEIGHTS_NAME = "last_layer.npz"
HEADS = 12


def tuned_odds(states: Sequence[Floats]) -> Floats:
    """The logit that each text answers the question, from the token vectors that enter the last layer."""
    weights = _weights()

    def linear(name: str, values: Floats) -> Floats:
        return np.asarray(values @ weights[f"{name}.weight"].T + weights[f"{name}.bias"])

    def normalised(name: str, values: Floats) -> Floats:
        standard = (values - values.mean(axis=1, keepdims=True)) / values.std(axis=1, keepdims=True)
        return np.asarray(standard * weights[f"{name}.weight"] + weights[f"{name}.bias"])

    first = np.array([tokens[0] for tokens in states])
    queries = linear("attention.self.query", first)
    attended = np.array(
        [_attended(query, tokens, weights) for query, tokens in zip(queries, states, strict=True)]
    )
    mixed = normalised("attention.output.LayerNorm", first + linear("attention.output.dense", attended))
    widened = _gelu(linear("intermediate.dense", mixed))
    output = normalised("output.LayerNorm", mixed + linear("output.dense", widened))
    return linear("classifier", np.tanh(linear("pooler.dense", output)))[:, 0]


def _attended(query: Floats, tokens: Floats, weights: Mapping[str, Floats]) -> Floats:
    """Multi-head self-attention for one query.

    The key matrix is applied to the query and the value matrix to the weighted mean, not to every token.
    """
    keys, values = (
        weights[f"attention.self.{name}.weight"].reshape(HEADS, -1, len(query)) for name in ("key", "value")
    )
    scores = (query.reshape(HEADS, 1, -1) @ keys)[:, 0] @ tokens.T / np.sqrt(keys.shape[1])
    shares = np.exp(scores - scores.max(axis=1, keepdims=True))
    means = (shares @ tokens / shares.sum(axis=1, keepdims=True)).astype(np.float32)
    return np.asarray((values @ means[..., None]).ravel() + weights["attention.self.value.bias"])


def _gelu(values: Floats) -> Floats:
    """The usual approximation by tanh."""
    return np.asarray(0.5 * values * (1 + np.tanh(0.7978846 * (values + 0.044715 * values**3))))


@cache
def _weights() -> dict[str, Floats]:
    with np.load(WEIGHTS_DIR / WEIGHTS_NAME) as weights:
        return {name: values.astype(np.float32) for name, values in weights.items()}
