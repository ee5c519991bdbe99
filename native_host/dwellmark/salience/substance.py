"""Whether a comment has something to say, from its text alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats, sigmoid
from dwellmark.concurrency import paced
from dwellmark.salience.wording import Wording, wording_of
from dwellmark.salience.worth_weights import model_for


class Substance(NamedTuple):
    """Probabilities, one for each comment."""

    substantial: Floats
    aside: Floats  # a typo report, spam, a joke, or off the subject


def judge_substance(texts: Sequence[str], lang: str) -> Substance:
    wordings = [wording_of(text) for text in paced(texts, 32)]
    return Substance(chances("substantial", wordings, lang), chances("aside", wordings, lang))


def chances(judged: str, wordings: Sequence[Wording], lang: str) -> Floats:
    if not wordings:
        return np.zeros(0)
    scores = model_for(judged, lang).scores(np.array([each.shape for each in wordings]), wordings)
    return sigmoid(scores)
