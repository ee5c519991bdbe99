"""Features of a line's part in the document's structure: its kind, its heading's level, and its series."""

import re
from collections import Counter

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.summary.layout import Layout
from dwellmark.summary.model.shape import Columns

_COUNTS = "three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_COUNT = re.compile(rf"(?i)(?<![\d.,$])\d{{1,3}}(?![\d.,%])|\b(?:{'|'.join(_COUNTS)})\b")
_OPENING_CHARS = 24
_MOST_WORDS_SEEN = 10_000  # in the documents that the networks were fitted on; counts are capped there


def structure_features(layout: Layout) -> Columns:
    count, series, sizes, is_heading = len(layout), layout.series, layout.sizes, layout.is_heading
    lines, total, text = np.arange(count), max(1, sizes.sum()), layout.document.text
    members = np.bincount(series)[series]

    def series_mean(values: Floats | Ints) -> Floats:
        return np.asarray(np.bincount(series, values)[series] / members)

    order = np.argsort(series, kind="stable")
    place = np.empty(count)
    place[order] = lines - np.searchsorted(series[order], series[order])
    openings = [text[start : min(end, start + _OPENING_CHARS)] for start, end in layout.spans.tolist()]
    is_numbered = layout.is_numbered
    copies = Counter(openings)
    before = np.append(0, np.cumsum(sizes))
    headed = before[layout.ends] - before[lines]  # words of the line and all that it heads
    extent = np.log1p(np.where(is_heading, headed, np.bincount(layout.paragraphs, sizes)[layout.paragraphs]))
    stated = _counts_in(layout.title)
    top = layout.levels[is_heading & ~layout.is_title].min(initial=6)
    columns: Columns = {
        "is_title": layout.is_title,
        "depth": np.where(is_heading, (layout.levels - top).clip(0, 3), 0),
        "heads_headings": is_heading & np.append(is_heading[1:], False),
        "subheadings": np.log1p(np.bincount(layout.parents[is_heading] + 1, minlength=count + 1)[1:]),
        "heads_nothing": is_heading & (layout.ends == lines + 1),
        "extent": extent,
        "is_numbered": is_numbered,
        "is_label": layout.is_label,
        "is_repeated": np.log([copies[opening] for opening in openings]).clip(0, 2),
        "series_size": np.log(members.clip(1, 40)),
        "series_place": place / members,
        "opens_series": place == 0,
        "closes_series": place == members - 1,
        "series_numbered": series_mean(is_numbered.astype(float)),
        "series_share": np.sqrt(series_mean(np.expm1(extent)) * members / total).clip(0, 1),
        "series_unevenness": np.sqrt(series_mean((extent - series_mean(extent)) ** 2)),
        "extent_in_series": extent - series_mean(extent),
        "series_as_titled": np.exp(-np.abs(members[:, None] - stated).min(axis=1, initial=99) / 2),
        "numbered_as_titled": np.isin(np.bincount(series, is_numbered)[series], stated),
        "title_counts": np.full(count, len(stated) > 0),
        "words_overall": np.full(count, np.log(min(total, _MOST_WORDS_SEEN))),
        "words_before": np.exp(-before[:-1] / 300),
    }
    for kind in ("heading", "item", "table", "code"):
        columns[f"is_{kind}"] = layout.kinds == kind
        columns[f"{kind}_overall"] = np.full(count, np.sqrt((layout.kinds == kind).mean()))
    return columns


def _counts_in(title: str) -> Ints:
    """The numbers from 3 up that a title states, as in "7 ways to ..."."""
    found = [word.lower() for word in _COUNT.findall(title)]
    counts = np.array([int(word) if word.isdigit() else _COUNTS.index(word) + 3 for word in found], np.int64)
    return counts[counts >= 3]
