"""Trains the networks with PyTorch. The forward passes mirror summary/model/network.py and pairs.py."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from dwellmark.arrays import Floats
from dwellmark.summary.model.inputs import GROUPS, NEIGHBOURS, Inputs
from dwellmark.summary.model.network import OUTPUTS, ROUNDS, cue_scales

CUE_WIDTH = 8
ARTICLES_A_STEP = 8
LEARNING_RATE, WEIGHT_DECAY = 3e-3, 0.15
OUTPUT_WEIGHTS = (1.5, 1.5, 1, 1, 1, 0.5, 1.5, 1)
# Shares dropped at random in training.
DROP_FEATURES, DROP_CUES, DROP_VECTORS, DROP_STATE = 0.1, 0.5, 0.45, 0.15
VECTOR_SCALE = 10.0  # sets how fast the vectors are learned from
PAIR_WIDTH, PAIRS_A_STEP, PAIR_PASSES = 32, 2048, 6

Weights = dict[str, torch.Tensor]
Labelled = tuple[Inputs, Floats]


class Recipe(NamedTuple):
    members: int
    width: int
    passes: int


def train_member(
    draw: Callable[[np.random.Generator], list[Labelled]], recipe: Recipe, cue_count: int, seed: int
) -> dict[str, Floats]:
    """`draw` gives the examples of one pass."""
    torch.manual_seed(seed)
    chance = np.random.default_rng(seed)
    examples = draw(np.random.default_rng(0))
    fixed = _standardising(np.vstack([inputs.features for inputs, _ in examples]))
    weights = _first_weights(
        fixed["usual"].shape[1], examples[0][0].vectors.shape[1], cue_count, recipe.width
    )

    def losses() -> Iterator[torch.Tensor]:
        for _ in range(recipe.passes):
            drawn = draw(chance)
            order = chance.permutation(len(drawn))
            for first in range(0, len(order), ARTICLES_A_STEP):
                inputs, labels = zip(*(drawn[i] for i in order[first : first + ARTICLES_A_STEP]), strict=True)
                yield _loss(forward(weights | fixed, inputs, chance), np.vstack(labels), OUTPUT_WEIGHTS)

    _descend(weights, losses(), recipe.passes * -(-len(examples) // ARTICLES_A_STEP))
    fitted = {name: values.detach().numpy() for name, values in (weights | fixed).items()}
    return fitted | {"vectors": VECTOR_SCALE * fitted["vectors"]}


def train_pairs(features: Floats, labels: Floats) -> dict[str, Floats]:
    torch.manual_seed(0)
    chance, fixed = np.random.default_rng(0), _standardising(features)
    standard = (torch.tensor(features) - fixed["usual"]) * fixed["scale"]
    weights = {
        "features": _random(features.shape[1], PAIR_WIDTH),
        "bias": torch.zeros(1, PAIR_WIDTH),
        "output": _random(PAIR_WIDTH, labels.shape[1]),
        "output_bias": torch.full((1, labels.shape[1]), -3.0),
    }
    steps = PAIR_PASSES * len(features) // PAIRS_A_STEP + 1

    def losses() -> Iterator[torch.Tensor]:
        for rows in chance.integers(len(features), size=(steps, PAIRS_A_STEP)):
            hidden = functional.relu(standard[rows] @ weights["features"] + weights["bias"])
            yield _loss(hidden @ weights["output"] + weights["output_bias"], labels[rows], (1, 3))

    _descend(weights, losses(), steps)
    return {name: values.detach().numpy() for name, values in (weights | fixed).items()}


def _descend(weights: Weights, losses: Iterator[torch.Tensor], steps: int) -> None:
    trained = [values.requires_grad_() for values in weights.values()]
    optimiser = torch.optim.AdamW(trained, weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, steps, pct_start=0.15, anneal_strategy="linear", cycle_momentum=False
    )
    for loss in losses:
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()


def _standardising(features: Floats) -> Weights:
    values = features.astype(np.float32)
    return {
        "usual": torch.tensor(values.mean(axis=0, keepdims=True)),
        "scale": torch.tensor(1 / values.std(axis=0, keepdims=True).clip(0.05)),
    }


def _random(rows: int, columns: int, size: float = 1) -> torch.Tensor:
    return (2 * torch.rand(rows, columns) - 1) * size / max(1, rows) ** 0.5


def _first_weights(features: int, vectors: int, cues: int, width: int) -> Weights:
    weights = {
        "features": _random(features, width),
        "vectors": _random(vectors, width, 0.5),
        "cues": torch.zeros(cues, CUE_WIDTH),
        "cue_mix": _random(CUE_WIDTH, width, 4),
        "bias": torch.zeros(1, width),
        "output": _random(width, OUTPUTS),
        "output_bias": torch.full((1, OUTPUTS), -2.5),
    }
    for step in range(ROUNDS):
        weights |= {f"{name}{step}": _random(width, width, 0.35) for name in ("own", *NEIGHBOURS, *GROUPS)}
        weights |= {f"bias{step}": torch.zeros(1, width), f"update{step}": _random(width, width)}
    return weights


def forward(weights: Weights, pages: Sequence[Inputs], chance: np.random.Generator) -> torch.Tensor:
    """Several pages at once, with dropout."""

    def dropped(values: torch.Tensor, share: float) -> torch.Tensor:
        draws = np.frombuffer(chance.bytes(values.numel()), np.uint8)  # far quicker than torch's own
        kept = (draws >= 256 * share).astype(np.float32) * np.float32(1 / (1 - share))
        return values * torch.from_numpy(kept).view(values.shape)

    firsts = np.cumsum([0, *(len(page.features) for page in pages)])
    features = torch.from_numpy(np.vstack([page.features for page in pages])).float()
    ids, counts = (np.concatenate(parts) for parts in zip(*(page.cues for page in pages), strict=True))
    cues = functional.embedding_bag(
        torch.tensor(ids),
        weights["cues"],
        torch.tensor(np.cumsum(counts) - counts),
        mode="sum",
        per_sample_weights=dropped(torch.ones(len(ids)), DROP_CUES),
    )
    state = (
        dropped((features - weights["usual"]) * weights["scale"], DROP_FEATURES) @ weights["features"]
        + (cues * torch.tensor(cue_scales(counts))) @ weights["cue_mix"]
        + weights["bias"]
    )
    if len(weights["vectors"]):
        vectors = torch.from_numpy(np.vstack([page.vectors for page in pages])).float()
        lines = np.concatenate([page.encoded + first for page, first in zip(pages, firsts, strict=False)])
        mixed = dropped(vectors, DROP_VECTORS) @ (VECTOR_SCALE * weights["vectors"])
        state = state.index_add(0, torch.tensor(lines), mixed)
    state = functional.relu(state)
    # A missing neighbour is the row of zeros that is put after the last line.
    neighbours = [
        np.where(page.neighbours < 0, firsts[-1], page.neighbours + first)
        for page, first in zip(pages, firsts, strict=False)
    ]
    earlier = np.cumsum(
        [np.zeros(len(GROUPS), int), *(page.groups.max(axis=0) + 1 for page in pages)], axis=0
    )
    groups = [page.groups + first for page, first in zip(pages, earlier, strict=False)]
    for step in range(ROUNDS):
        seen = dropped(state, DROP_STATE)
        mixed, padded = (
            seen @ weights[f"own{step}"] + weights[f"bias{step}"],
            functional.pad(seen, (0, 0, 0, 1)),
        )
        for name, near in zip(NEIGHBOURS, torch.tensor(np.vstack(neighbours).T.copy()), strict=True):
            mixed = mixed + padded.index_select(0, near) @ weights[f"{name}{step}"]
        for name, group in zip(GROUPS, torch.tensor(np.vstack(groups).T.copy()), strict=True):
            sizes = torch.bincount(group)[:, None]
            means = torch.zeros(len(sizes), seen.shape[1]).index_add(0, group, seen) / sizes
            mixed = mixed + (means @ weights[f"{name}{step}"]).index_select(0, group)
        state = state + functional.relu(mixed) @ weights[f"update{step}"]
    return dropped(state, DROP_STATE) @ weights["output"] + weights["output_bias"]


def _loss(outputs: torch.Tensor, labels: Floats, shares: Sequence[float]) -> torch.Tensor:
    known = torch.tensor(labels)
    each = functional.binary_cross_entropy_with_logits(outputs, known.nan_to_num(), reduction="none")
    return (each * ~known.isnan() * torch.tensor(shares)).sum() / len(outputs)
