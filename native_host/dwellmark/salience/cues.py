"""Cues: runs of words that a document and its feedback share (Delort, sections 4.1 and 5.3.3)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from dwellmark.concurrency import checkpoint, paced

Cue = tuple[str, ...]
Terms = Sequence[str]


@dataclass(frozen=True)
class SharedCues:
    """How often each shared cue occurs. A cue that only one side has adds nothing to any score."""

    sentences: list[Counter[Cue]]
    feedback: list[Counter[Cue]]


def find_cues(
    sentences: Sequence[Terms], feedback: Iterable[Terms], stop_words: frozenset[str], ngram: int
) -> SharedCues:
    """Cues of 1 to `ngram` terms, less those made only of stop words. None runs across two texts."""
    texts = [tuple(terms) for terms in sentences]

    # The document's n-grams of one size. Each maps to itself (interning), so the counts share one copy.
    @cache
    def in_document(size: int) -> dict[Cue, Cue]:
        runs = (terms[start : start + size] for terms in texts for start in range(len(terms) - size + 1))
        return {run: run for run in paced(runs)}

    in_feedback: defaultdict[int, dict[Cue, Cue]] = defaultdict(dict)
    theirs = []
    for terms in feedback:  # one at a time, because a thread may hold millions of words
        found = Counter(_shared_runs(tuple(terms), in_document, ngram))
        for run in found:
            in_feedback[len(run)][run] = run
        theirs.append(_without(found, stop_words))
    in_document.cache_clear()
    own = [
        _without(Counter(_shared_runs(terms, in_feedback.__getitem__, ngram)), stop_words) for terms in texts
    ]
    return SharedCues(own, theirs)


def longest_cue(cues: SharedCues) -> int:
    """The size in terms of the longest shared cue; 0 when the two sides share nothing."""
    return max((len(cue) for sentence in cues.sentences for cue in sentence), default=0)


def _shared_runs(terms: Cue, runs_of: Callable[[int], dict[Cue, Cue]], longest: int) -> Iterator[Cue]:
    """Yields the text's n-grams that are also in `runs_of(n)`, shortest first.

    Only an n-gram that is shared is extended to the next size.
    """
    starts: Iterable[int] = range(len(terms))
    for size in range(1, longest + 1):
        checkpoint()
        known = runs_of(size)
        found = {start: known[run] for start in starts if (run := terms[start : start + size]) in known}
        if not found:
            return
        starts = found
        yield from found.values()


def _without(runs: Counter[Cue], stop_words: frozenset[str]) -> Counter[Cue]:
    return Counter({run: times for run, times in runs.items() if not stop_words.issuperset(run)})
