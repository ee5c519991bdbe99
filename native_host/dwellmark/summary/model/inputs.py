"""Builds the networks' inputs, in the same way for training and for ranking."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.concurrency import checkpoint
from dwellmark.semantics.encoder import DIMENSIONS, MEANING, WORDING
from dwellmark.summary.layout import Layout
from dwellmark.summary.model.cues import Cues, find_cues
from dwellmark.summary.model.meaning import meaning_features
from dwellmark.summary.model.overlap import overlap_features
from dwellmark.summary.model.shape import Columns, look_features, place_features
from dwellmark.summary.model.structure import structure_features
from dwellmark.summary.outline import run_numbers

GROUPS = ("paragraph", "section", "series", "page")
NEIGHBOURS = ("previous", "next", "heading")

# This much of the page's mean vector is subtracted from each line's; the rest tells the genre.
_PAGE_SHARE = 0.7


class Inputs(NamedTuple):
    """All but `encoded` and `vectors` have a row for each line."""

    features: Floats
    cues: Cues
    groups: Ints  # a column for each of GROUPS, numbered from 0
    neighbours: Ints  # a column for each of NEIGHBOURS: a line, or -1
    encoded: Ints  # the lines that have a vector, ascending
    vectors: Floats

    def between(self, first: int, end: int) -> "Inputs":
        groups = [np.unique(column, return_inverse=True)[1] for column in self.groups[first:end].T]
        near, held = self.neighbours[first:end], slice(*np.searchsorted(self.encoded, (first, end)))
        return Inputs(
            self.features[first:end],
            self.cues.between(first, end),
            np.column_stack(groups),
            np.where((first <= near) & (near < end), near - first, -1),
            self.encoded[held] - first,
            self.vectors[held],
        )


def plain_inputs(layout: Layout, vocabulary: Mapping[str, int]) -> Inputs:
    finders = place_features, look_features, structure_features, overlap_features
    lines = np.arange(len(layout))
    return Inputs(
        np.hstack([_table(find(layout)) for find in finders]),
        find_cues(layout, vocabulary, glossed=layout.document.lang != "en"),
        np.column_stack((layout.paragraphs, layout.sections, layout.series, 0 * lines)),
        np.column_stack((lines - 1, np.append(lines[1:], -1), layout.parents)),
        lines[:0],
        np.zeros((0, 0), np.float32),
    )


def encoded_inputs(plain: Inputs, layout: Layout, lines: Ints, encoded: Mapping[str, Floats]) -> Inputs:
    """Adds the encoder's features. `encoded` holds the vectors of `lines`, their headings and the title."""
    missing = np.zeros((2, DIMENSIONS), np.float32)
    own = np.array([encoded[layout.text(line)] for line in lines.tolist()], np.float32)
    above = [
        encoded.get(layout.text(line), missing) if line >= 0 else missing for line in layout.parents[lines]
    ]
    likeness = _table(
        meaning_features(
            own[:, MEANING],
            encoded.get(layout.title, missing)[MEANING].astype(np.float32),
            np.array(above, np.float32)[:, MEANING],
            run_numbers(layout.paragraphs[lines]),
            run_numbers(layout.sections[lines]),
            layout.series[lines],
        )
    )
    added = np.zeros((len(layout), likeness.shape[1]), np.float16)
    added[lines] = likeness
    wording = own[:, WORDING] - _PAGE_SHARE * own[:, WORDING].mean(axis=0)
    return plain._replace(features=np.hstack((plain.features, added)), encoded=lines, vectors=wording)


def _table(columns: Columns) -> Floats:
    """The columns as a float16 matrix, which is precise enough and bounds the memory of the largest page."""
    checkpoint()
    return np.array(list(columns.values()), np.float16).T
