"""Cues: runs of words that a document and its feedback share (Delort, sections 4.1 and 5.3.3)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

Cue = tuple[str, ...]
Terms = Sequence[str]


@dataclass(frozen=True)
class SharedCues:
    """How often each shared cue occurs. A cue that only one side has adds nothing to any score."""

    sentences: list[Counter[Cue]]
    feedback: list[Counter[Cue]]


def find_cues(
    sentences: Sequence[Terms], feedback: Sequence[Terms], stop_words: frozenset[str], ngram: int
) -> SharedCues:
    """Cues of 1 to `ngram` terms, less those made only of stop words. None runs across two texts."""
    counts: list[Counter[Cue]] = [Counter() for _ in (*sentences, *feedback)]
    for runs in islice(_shared_runs(sentences, feedback), ngram):
        for cues, found in zip(counts, runs, strict=True):
            cues.update(run for run in found if not stop_words.issuperset(run))
    return SharedCues(counts[: len(sentences)], counts[len(sentences) :])


def longest_cue(cues: SharedCues) -> int:
    """Its size in terms; 0 when the two sides share nothing."""
    return max((len(cue) for sentence in cues.sentences for cue in sentence), default=0)


def _shared_runs(sentences: Sequence[Terms], feedback: Sequence[Terms]) -> Iterator[list[list[Cue]]]:
    """For sizes 1, 2, ...: each text's runs that the other side has too. Only those can grow longer."""
    texts = [tuple(terms) for terms in (*sentences, *feedback)]
    starts = [list(range(len(terms))) for terms in texts]
    for size in count(1):
        runs = [
            {start: terms[start : start + size] for start in alive if start + size <= len(terms)}
            for terms, alive in zip(texts, starts, strict=True)
        ]
        in_document = {run for text in runs[: len(sentences)] for run in text.values()}
        shared = {run for text in runs[len(sentences) :] for run in text.values() if run in in_document}
        if not shared:
            return
        starts = [[start for start, run in text.items() if run in shared] for text in runs]
        yield [[text[start] for start in alive] for text, alive in zip(runs, starts, strict=True)]
