"""Delort's experiments: quality by P and N, the generic baseline, and the longest shared cue."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from dwellmark.evaluation.labels import Labelled
from dwellmark.evaluation.measures import Comparison, pooled_quality
from dwellmark.inputs.entry import Entry
from dwellmark.salience.cues import longest_cue
from dwellmark.salience.delort import select_top
from dwellmark.salience.methods import Method, document_cues, find_salience
from dwellmark.semantics.in_use import encoder_if_usable, table_if_usable

NGRAMS = (1, 2, 3, 8)
TOPS = (1, 2, 3, 4, 5, 6)
LONGEST_COUNTED = 8  # terms; longer cues are counted with this size


class SalienceRow(NamedTuple):
    method: Method
    ngram: int | None  # the default method has no N
    top: int
    precision: float
    recall: float
    f: float


class CueRow(NamedTuple):
    size: int
    records: int
    share: float


def salience_table(records: Sequence[Labelled], method: Method) -> list[SalienceRow]:
    """The method, then the generic baseline. Every record needs comments and `gold`."""
    comparisons: defaultdict[tuple[Method, int | None, int], list[Comparison]] = defaultdict(list)
    methods: tuple[Method, Method] = (method, "generic")
    for record in records:
        entry, table = record.entry, table_if_usable(record.entry.document.lang)
        for ranker in methods:
            for ngram in (None,) if ranker == "default" else NGRAMS:
                scores = find_salience(
                    entry.document, entry.comments, ranker, None, ngram, table, encoder_for=encoder_if_usable
                ).scores
                for top in TOPS:
                    selected = set(select_top(scores, top))
                    comparisons[ranker, ngram, top] += [(selected, set(gold)) for gold in record.gold]
    return [SalienceRow(*setting, *pooled_quality(found)) for setting, found in comparisons.items()]


def longest_cue_table(entries: Sequence[Entry]) -> list[CueRow]:
    """Section 5.3.3. The method can be used on every document but those in the row of size 0."""
    sizes = Counter(
        longest_cue(document_cues(entry.document, [one.text for one in entry.comments], LONGEST_COUNTED))
        for entry in entries
    )
    return [CueRow(size, sizes[size], sizes[size] / len(entries)) for size in range(LONGEST_COUNTED + 1)]
