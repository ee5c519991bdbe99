"""The experiments of Xu, Jiang and Lau: summary quality by compression ratio and kappa."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from dwellmark.errors import DwellmarkError
from dwellmark.evaluation.labels import Labelled
from dwellmark.evaluation.measures import Quality, mean_quality, quality
from dwellmark.history.summarizer import Summarizer
from dwellmark.summary.analysis import Analysis
from dwellmark.wire.summary import SummaryMethod

RATIOS = (0.1, 0.2, 0.3)
KAPPAS = (0.0, 0.25, 0.5, 0.75, 1.0)


class SummaryRow(NamedTuple):
    ratio: float
    kappa: float
    precision: float
    recall: float
    f: float


def analysed(summarizer: Summarizer, record: Labelled) -> Analysis:
    analysis = summarizer.analyse(record.entry.document, record.entry.reading)
    if summarizer.warning:  # figures made without the profile would pass for the real ones
        raise DwellmarkError(summarizer.warning)
    return analysis


def summary_table(records: Sequence[Labelled], method: SummaryMethod) -> list[SummaryRow]:
    """Each figure is the mean over records of the mean over that record's labellers."""
    summarizer = Summarizer()
    qualities: defaultdict[tuple[float, float], list[Quality]] = defaultdict(list)
    for record in records:
        labellers, analysis = list(map(set, record.gold)), analysed(summarizer, record)
        for ratio, kappa in product(RATIOS, KAPPAS):
            selected = set(analysis.summarize(ratio, kappa, "sentence", method).selected)
            each = [quality(len(selected & gold), len(selected), len(gold)) for gold in labellers]
            qualities[ratio, kappa].append(mean_quality(each))
    return [SummaryRow(*setting, *mean_quality(found)) for setting, found in qualities.items()]
