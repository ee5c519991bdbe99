"""Which word is being read: a hidden Markov model of reading order and of the tracker's drifting offset.

A webcam misses by several lines, but users move along a line and on to the next, and the miss is steady. A
belief is a distribution over the states: a row for each offset on a grid, and a column for each word.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from dwellmark.arrays import Floats, Ints

Chances = NDArray[np.float32]

STEP_MS = 250  # about one fixation

# The chance of moving by -5 to +5 words in a step: regressions, staying, advancing and skipping.
_MOVES = np.array([0.01, 0.01, 0.02, 0.03, 0.05, 0.15, 0.3, 0.22, 0.12, 0.06, 0.03], np.float32)
_JUMP = 0.01  # the chance of moving to any word instead
_FROM_THE_TOP = 0.9  # the chance that reading begins with the first words shown

# Emission likelihoods, relative to 1 for a direct hit.
_STRAY = 0.15  # of a point that says nothing about the user's place
_OFF_TEXT = 0.02  # of a look at something else, whose time no word gets

# The grid of tracker offsets, in standard deviations. GRID_Y is its vertical spacing.
GRID_Y = 0.4
_OFFSETS_X, _OFFSETS_Y = 1.5 * np.arange(-1.0, 2), GRID_Y * np.arange(-6.0, 7)
_LASTING = 0.999  # an offset's correlation from one step to the next


class Stretch(NamedTuple):
    """A few seconds of gaze over words that stood still. Pixels."""

    words: Ints  # those that may have been looked at, in reading order
    centres: Floats  # a row of x, y for each word
    points: Floats  # a row of x, y for each step
    offset: Floats  # the standard deviation of the tracker's offset, in x and y
    noise: Floats  # the standard deviation of a step's point around its word, in x and y


class Belief(NamedTuple):
    words: Ints
    chances: Chances


def follow(stretches: Sequence[Stretch], before: Belief | None) -> tuple[list[Floats], list[Belief]]:
    """The forward-backward algorithm. Returns two lists, with an entry for each stretch.

    The first holds the posterior of each word (columns) at each step (rows), given all the stretches. A row
    sums to less than 1 when gaze was off the text. The second holds the forward belief at the stretch's end.
    """
    drift = _drift()
    hits = [_hits(stretch) for stretch in stretches]
    belief = before or _first_belief(stretches[0].words)
    predictions, ends = [], []
    for stretch, hit in zip(stretches, hits, strict=True):
        chances, predicted = _carried(belief, stretch.words), np.empty_like(hit)
        for step in range(len(hit)):
            predicted[step] = _moved(drift.T @ chances, _MOVES)
            chances = predicted[step] * (hit[step] + _STRAY)
        belief = Belief(stretch.words, chances)
        predictions.append(predicted)
        ends.append(belief)

    found, future = [], Belief(belief.words, np.ones_like(belief.chances))
    for stretch, hit, predicted in zip(stretches[::-1], hits[::-1], predictions[::-1], strict=True):
        chances = _carried(future, stretch.words)
        for step in reversed(range(len(hit))):
            predicted[step] *= chances
            chances = drift @ _moved(chances * (hit[step] + _STRAY), _MOVES[::-1])
        future = Belief(stretch.words, chances)
        on_text = np.einsum("sow,sow->sw", predicted, hit).astype(float)
        found.append(on_text / (on_text.sum(axis=1) + _OFF_TEXT * predicted.sum(axis=(1, 2)))[:, None])
    return found[::-1], ends


def _moved(chances: Chances, moves: Chances) -> Chances:
    """Applies one step's transitions between words, and normalises the result to a sum of about 1."""
    offsets, words = chances.shape
    reach = len(moves) // 2
    by_offset = chances.sum(axis=1, keepdims=True)
    total = by_offset.sum()
    padded = np.zeros((offsets, words + reach), np.float32)  # the gap keeps the rows apart
    padded[:, :words] = chances
    moved = np.convolve(padded.ravel(), moves * ((1 - _JUMP) / total), "same").reshape(offsets, -1)
    return np.asarray(moved[:, :words] + by_offset * (_JUMP / words / total), np.float32)


def _carried(belief: Belief, words: Ints) -> Chances:
    """Maps a belief onto another set of words. New words get only the probability of a jump."""
    at = np.searchsorted(belief.words, words).clip(max=len(belief.words) - 1)
    kept = belief.chances[:, at] * (belief.words[at] == words)
    return np.asarray(kept + _JUMP * belief.chances.mean(axis=1, keepdims=True), np.float32)


def _hits(stretch: Stretch) -> Chances:
    """Gaussian emission likelihoods, with shape (steps, offsets, words)."""
    misses = ((stretch.points[:, None] - stretch.centres) / stretch.noise).clip(-1e6, 1e6)
    x, y = (
        np.exp(-np.minimum(np.square(miss[:, None] - shifts[:, None], dtype=np.float32), 30) / 2)
        for miss, shifts in (
            (misses[..., 0], _OFFSETS_X * stretch.offset[0] / stretch.noise[0]),
            (misses[..., 1], _OFFSETS_Y * stretch.offset[1] / stretch.noise[1]),
        )
    )
    return np.asarray((x[:, :, None] * y[:, None]).reshape(len(misses), -1, len(stretch.words)), np.float32)


def _first_belief(words: Ints) -> Belief:
    place = np.full(len(words), (1 - _FROM_THE_TOP) / len(words))
    place[0] += _FROM_THE_TOP
    return Belief(words, np.outer(np.kron(_usual(_OFFSETS_X), _usual(_OFFSETS_Y)), place).astype(np.float32))


def _usual(offsets: Floats) -> Floats:
    density = np.exp(-(offsets**2) / 2)
    return np.asarray(density / density.sum())


@cache
def _drift() -> Chances:
    """The transition matrix of the offsets: a random walk whose stationary distribution is Gaussian."""

    def walk(offsets: Floats) -> Floats:
        usual = _usual(offsets)
        neighbours = np.eye(len(offsets), k=1) + np.eye(len(offsets), k=-1)
        rates = neighbours * np.sqrt(usual / usual[:, None]) * (1 - _LASTING) / (offsets[1] - offsets[0]) ** 2
        return np.asarray(rates + np.diag(1 - rates.sum(axis=1)) + 1e-6 * usual)

    return np.kron(walk(_OFFSETS_X), walk(_OFFSETS_Y)).astype(np.float32)
