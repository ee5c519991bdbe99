"""Which sentences earn a mark: those with several commenters, or with one substantial comment."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.concurrency import paced
from dwellmark.salience.commenters import Commenter
from dwellmark.salience.link_model import fitted_weights, logistic
from dwellmark.salience.verdicts import Verdict
from dwellmark.text.document import Document

# Thresholds on the probability that an unquoted sentence was discussed. _SURE always earns a mark. _LIKELY
# does if the comments behind the sentence have earned none yet, and are substantial or by several people.
_SURE, _LIKELY = 0.8, 0.6
_LEAST_SUBSTANCE = 0.6  # the probability of substance that a lone commenter needs for _LIKELY to apply
# A lone commenter's quotation earns no mark if the comment is likelier than this to be an aside (a joke, spam
# or off the subject). A curt reply gets about 0.5.
_MOST_ASIDE = 0.75
_FLOOR = 0.02  # added before a logarithm
_NO_SENTENCE = 0.01  # added to the sum that normalises squared strengths, so that faint links get no share


def earning_marks(
    document: Document, counted: dict[int, Verdict], commenters: Sequence[Commenter]
) -> set[int]:
    """The sentences that earn a mark. `counted` holds the verdicts by their comment's index."""
    behind: defaultdict[int, set[int]] = defaultdict(set)
    quoters: defaultdict[int, list[Verdict]] = defaultdict(list)
    for index, verdict in paced(counted.items(), 32):
        for mention in verdict.mentions:
            behind[mention.sentence].add(index)
            if mention.quoted:
                quoters[mention.sentence].append(verdict)

    def are_several(comments: set[int]) -> bool:
        return len({commenters[index] for index in comments}) > 1

    earned = {
        sentence
        for sentence, verdicts in quoters.items()
        if are_several(behind[sentence])
        or any(v.aside <= _MOST_ASIDE and not v.only_agrees for v in verdicts)
    }
    shown = {index for sentence in earned for index in behind[sentence]}
    chances = logistic(marking_inputs(document, counted, commenters), fitted_weights()["marks"])
    for sentence in sorted(behind.keys() - quoters.keys(), key=lambda sentence: -chances[sentence]):
        new = behind[sentence] - shown
        is_first = are_several(new) or any(counted[index].substance >= _LEAST_SUBSTANCE for index in new)
        if chances[sentence] >= (_LIKELY if is_first else _SURE):
            earned.add(sentence)
            shown |= new
    return earned


def marking_inputs(
    document: Document, counted: dict[int, Verdict], commenters: Sequence[Commenter]
) -> dict[str, Floats]:
    """Logistic-regression inputs for whether an unquoted sentence was discussed. A person counts once."""
    count = len(document.sentences)
    by_commenter: defaultdict[Commenter, list[Verdict]] = defaultdict(list)
    for index, verdict in counted.items():
        if verdict.strengths is not None and not verdict.only_agrees:
            by_commenter[commenters[index]].append(verdict)
    taken_up, shares, likeliest, best_commenter, best_share = np.zeros((5, count))
    best_links = substance = 0.0
    for own in paced(by_commenter.values(), 32):
        strengths = np.array([verdict.strengths for verdict in own]).clip(max=1)
        relevant, substantial = np.array([(1 - v.aside, v.substance) for v in own]).T[..., None]
        best_links += float((strengths * substantial).max(axis=1).mean())
        substance += float(substantial.mean())
        chances = np.where(strengths < 1, strengths, 0)  # a quotation is judged by itself
        share = chances**2 / ((strengths**2).sum(axis=1, keepdims=True) + _NO_SENTENCE)
        taken_up += (chances * relevant).max(axis=0)
        shares += (share * relevant).max(axis=0)
        likeliest = np.maximum(likeliest, chances.max(axis=0))
        best_commenter = np.maximum(best_commenter, (chances * substantial).max(axis=0))
        best_share = np.maximum(best_share, (share * substantial).max(axis=0))
    amounts = {
        "shares": shares,
        "best_reader": best_commenter,
        "best_share": best_share,
        "neighbours": np.convolve(taken_up, [1, 0, 1])[1:-1],
        # If few comments resemble any sentence, as when they are on another article, a match is chance.
        "on_subject": np.full(count, best_links / (substance + _FLOOR)),
        "readers": np.full(count, len(by_commenter)),
        "sentences": np.full(count, count),
        "length": np.diff(document.sentences).ravel(),
    }
    logarithms = {name: np.log(values + _FLOOR) for name, values in amounts.items()}
    return logarithms | {"likeliest": likeliest, "place": np.arange(count) / count, "bias": np.ones(count)}
