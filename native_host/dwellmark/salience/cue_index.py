"""Delort's score for one comment at a time, which tells the sentences that each comment is about."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.concurrency import checkpoint, paced
from dwellmark.salience.cues import Cue, SharedCues
from dwellmark.salience.delort import cue_weight


class Link(NamedTuple):
    comment: str
    sentence: int
    score: float


class CueIndex:
    """An inverted index: for each cue, the sentences that hold it and how often."""

    def __init__(self, cues: SharedCues) -> None:
        rows: defaultdict[Cue, list[tuple[int, int]]] = defaultdict(list)
        for sentence, counts in paced(enumerate(cues.sentences)):
            for cue, occurrences in counts.items():
                rows[cue].append((sentence, occurrences))
        self._postings = {cue: np.array(found).T for cue, found in paced(rows.items())}
        self._cues = cues

    def paper_scores(self) -> Iterator[Floats]:
        """For each comment, every sentence's score with that comment alone as the query."""
        for comment in self._cues.feedback:
            checkpoint()
            scores = np.zeros(len(self._cues.sentences))
            for cue, occurrences in paced(comment.items()):
                sentences, counts = self._postings[cue]
                scores[sentences] += counts * cue_weight(occurrences, len(cue))
            yield scores


def best_link(comment: str, scores: Floats) -> list[Link]:
    """A list of the comment's one best link. Empty if it shares no cue with the document."""
    return [Link(comment, int(scores.argmax()), float(scores.max()))] if scores.any() else []
