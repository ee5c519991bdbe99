"""The fitted networks that judge lines. scripts/fit_ranking.py makes their weights."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Literal

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.concurrency import checkpoint
from dwellmark.summary.model.inputs import GROUPS, NEIGHBOURS, Inputs

WEIGHTS_DIR = Path(__file__).with_name("weights")
# The outputs, as log-odds that the line is:
KEY = 0  # one of the 15% of sentences that a careful user would mark
MAIN = 1  # a statement of the main point
JUNK = 2  # boilerplate
BEST = 3  # one of the best few sentences
POINT = 4  # enough to deliver one of the points that a user must learn
VITAL = 5  # the same, for a point without which a summary is useless
CLAIM = 6  # misleading alone, since the document goes on to reverse it
TURN = 7  # what sets such a claim right
OUTPUTS = 8
ROUNDS = 2  # rounds of message passing, in which each line takes in its neighbours and its groups' means

_LINES_AT_ONCE = 2000  # bounds memory; a longer text is judged in parts

Name = Literal["plain", "encoded"]


class Network:
    """An ensemble of small graph networks, averaged. Each weight's first axis is the ensemble's member."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = weights

    def judge(self, inputs: Inputs) -> Floats:
        """A row of outputs for each line."""
        count = len(inputs.features)
        bounds = np.linspace(0, count, -(-count // _LINES_AT_ONCE) + 1).astype(int).tolist()
        return np.vstack([self._judge_part(inputs.between(*part)) for part in pairwise(bounds)])

    def _judge_part(self, inputs: Inputs) -> Floats:
        checkpoint()
        weights, (ids, counts) = self._weights, inputs.cues
        features = (inputs.features.astype(np.float32) - weights["usual"]) * weights["scale"]
        cues = np.zeros((len(weights["cues"]), len(counts), weights["cues"].shape[2]), np.float32)
        if len(ids):
            starts = (np.cumsum(counts) - counts)[counts > 0]
            cues[:, counts > 0] = np.add.reduceat(weights["cues"][:, ids], starts, axis=1)
        cues *= cue_scales(counts)
        state = features @ weights["features"] + cues @ weights["cue_mix"] + weights["bias"]
        if len(inputs.encoded):
            state[:, inputs.encoded] += inputs.vectors @ weights["vectors"]
        state = np.maximum(0, state)
        for step in range(ROUNDS):
            mixed = state @ weights[f"own{step}"] + weights[f"bias{step}"]
            for name, lines in zip(NEIGHBOURS, inputs.neighbours.T, strict=True):
                mixed += (state[:, lines] * (lines >= 0)[:, None]) @ weights[f"{name}{step}"]
            for name, groups in zip(GROUPS, inputs.groups.T, strict=True):
                mixed += (_means(state, groups) @ weights[f"{name}{step}"])[:, groups]
            state += np.maximum(0, mixed) @ weights[f"update{step}"]
        return np.asarray((state @ weights["output"] + weights["output_bias"]).mean(axis=0))


def cue_scales(counts: Ints) -> Floats:
    """Factors of about 1 / sqrt(count) on the summed cue embeddings, so that long lines do not dominate."""
    return np.asarray(2 / np.sqrt(counts[:, None] + 4), np.float32)


def _means(state: Floats, groups: Ints) -> Floats:
    sizes = np.bincount(groups)
    sums = np.add.reduceat(state[:, np.argsort(groups, kind="stable")], np.cumsum(sizes) - sizes, axis=1)
    return np.asarray(sums / sizes[:, None].astype(np.float32))


@cache
def fitted_weights(name: Name | Literal["pairs"]) -> dict[str, Floats]:
    with np.load(WEIGHTS_DIR / f"{name}.npz") as weights:
        return {key: values.astype(np.float32) for key, values in weights.items()}


@cache
def cue_vocabulary() -> dict[str, int]:
    cues = (WEIGHTS_DIR / "cues.txt").read_text(encoding="utf-8").splitlines()
    return {cue: row for row, cue in enumerate(cues)}
