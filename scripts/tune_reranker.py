"""Fine-tunes the reranker's last layer. The forward pass mirrors answers/last_layer.py."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from safetensors.numpy import load
from torch.nn import functional

from dwellmark.answers.last_layer import HEADS
from dwellmark.arrays import Bools, Floats, Ints
from dwellmark.semantics.encoder import DIMENSIONS
from dwellmark.semantics.ms_marco import RERANKER, WEIGHTS

PASSES, QUESTIONS_A_STEP, LEARNING_RATE, DROPPED = 3, 6, 2.5e-4, 0.1
# It learns beside the stage before it, so that it adds what that lacks. These weigh the two scores.
OWN_SHARE, EARLIER_SHARE = 0.45, 0.5
PARTS = 2  # for cross-fitting

Weights = dict[str, torch.Tensor]


class Shortlist(NamedTuple):
    """The lines of one question that were reranked."""

    places: Ints
    earlier: Floats  # their scores from the stage before
    odds: Floats  # from the original reranker
    states: Sequence[Floats]
    is_right: Bools


def cross_fitted(shortlists: Sequence[Shortlist], documents: Sequence[int]) -> list[Floats]:
    """The scores of each shortlist, by a layer that was not tuned on its document."""
    parts = [document % PARTS for document in documents]
    layers = [
        tuned_layer([each for each, part in zip(shortlists, parts, strict=True) if part != left_out])
        for left_out in range(PARTS)
    ]
    return [
        forward(layers[part], each.states, 0).numpy() for each, part in zip(shortlists, parts, strict=True)
    ]


def tuned_layer(shortlists: Sequence[Shortlist]) -> Weights:
    torch.manual_seed(0)
    chance, weights = np.random.default_rng(0), original_layer()
    answered = [shortlist for shortlist in shortlists if shortlist.is_right.any()]
    order = np.concatenate([chance.permutation(len(answered)) for _ in range(PASSES)])
    steps = np.array_split(order, len(order) // QUESTIONS_A_STEP)
    optimiser = torch.optim.Adam([values.requires_grad_() for values in weights.values()], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, len(steps), pct_start=0.1, anneal_strategy="linear"
    )
    for numbers in steps:
        drawn = [answered[number] for number in numbers]
        odds = forward(weights, [states for shortlist in drawn for states in shortlist.states], DROPPED)
        losses = []
        for shortlist, own in zip(drawn, odds.split([len(each.states) for each in drawn]), strict=True):
            scores = OWN_SHARE * own + EARLIER_SHARE * torch.tensor(shortlist.earlier)
            losses.append(scores.logsumexp(0) - scores[torch.tensor(shortlist.is_right)].logsumexp(0))
        optimiser.zero_grad()
        torch.stack(losses).sum().backward()
        optimiser.step()
        schedule.step()
    return {name: values.detach() for name, values in weights.items()}


def original_layer() -> Weights:
    weights = load(RERANKER.on_disk(WEIGHTS) or RERANKER.download(WEIGHTS))
    return {
        name.removeprefix("bert.").removeprefix("encoder.layer.5."): torch.tensor(values)
        for name, values in weights.items()
        if name.startswith(("bert.encoder.layer.5.", "bert.pooler.", "classifier."))
    }


def forward(weights: Weights, states: Sequence[Floats], dropped: float) -> torch.Tensor:
    def linear(name: str, values: torch.Tensor) -> torch.Tensor:
        return functional.linear(values, weights[f"{name}.weight"], weights[f"{name}.bias"])

    def added(name: str, values: torch.Tensor, inner: torch.Tensor) -> torch.Tensor:
        summed = values + functional.dropout(linear(f"{name}.dense", inner), dropped)
        scale, bias = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(summed, (DIMENSIONS,), scale, bias, eps=1e-12)

    tokens = torch.nn.utils.rnn.pad_sequence(
        [torch.tensor(each) for each in states], batch_first=True
    ).float()
    is_padding = torch.arange(tokens.shape[1]) >= torch.tensor([len(each) for each in states])[:, None]
    keys, values = (
        weights[f"attention.self.{name}.weight"].view(HEADS, -1, DIMENSIONS) for name in ("key", "value")
    )
    queries = linear("attention.self.query", tokens[:, 0]).view(len(tokens), HEADS, -1)
    scores = torch.einsum("bhd,hde->bhe", queries, keys) @ tokens.transpose(1, 2) / keys.shape[1] ** 0.5
    means = scores.masked_fill(is_padding[:, None], -1e4).softmax(-1) @ tokens
    attended = torch.einsum("bhe,hde->bhd", means, values).flatten(1) + weights["attention.self.value.bias"]
    mixed = added("attention.output", tokens[:, 0], attended)
    output = added("output", mixed, functional.gelu(linear("intermediate.dense", mixed)))
    return linear("classifier", torch.tanh(linear("pooler.dense", output)))[:, 0]
