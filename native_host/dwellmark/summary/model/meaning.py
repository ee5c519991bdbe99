"""Features of how close a sentence is in meaning to the title, its heading and the rest."""

import numpy as np

from dwellmark.arrays import Floats, Ints, unit_length
from dwellmark.summary.model.shape import Columns
from dwellmark.summary.outline import run_means, standardised

_LEAST_SPREAD = 0.04  # floor on a cosine's standard deviation over the page, for z-scores
_ENDS = 4  # sentences that count as the opening, and as the close
_NEAREST = 5


def meaning_features(
    vectors: Floats, title: Floats, headings: Floats, paragraphs: Ints, sections: Ints, series: Ints
) -> Columns:
    """Cosine features. `vectors` and `headings` have a unit vector for each sentence, or zeros if missing."""
    count = len(vectors)
    cosines = vectors @ vectors.T * (1 - np.eye(count, dtype=np.float32))
    earlier, later = np.tril(cosines), np.triu(cosines)
    centred = unit_length(vectors - vectors.mean(axis=0))

    def to(others: Floats) -> Floats:
        return np.asarray((vectors * unit_length(others)).sum(axis=1))

    parallel = series[:, None] == series
    likeness = {
        "series": (cosines * parallel).sum(axis=1) / np.maximum(1, parallel.sum(axis=1) - 1),
        "whole": to(vectors.mean(axis=0)),
        "section": to(run_means(vectors, sections)),
        "paragraph": to(run_means(vectors, paragraphs)),
        "own_section_only": (centred * run_means(centred, sections)).sum(axis=1),
        "title": to(title),
        "heading": to(headings),
        "headings": to(headings.mean(axis=0)),
        "any_heading": (vectors @ headings.T).max(axis=1),
        "opening": to(vectors[:_ENDS].mean(axis=0)),
        "close": to(vectors[-_ENDS:].mean(axis=0)),
        "previous": np.append(0, cosines.diagonal(1)),
        "next": np.append(cosines.diagonal(1), 0),
        "all_before": earlier.sum(axis=1) / np.maximum(1, np.arange(count)),
        "all_after": later.sum(axis=1) / np.maximum(1, np.arange(count)[::-1]),
        "nearest_before": earlier.max(axis=1),
        "nearest_after": later.max(axis=1),
        "nearest_few": np.sort(cosines)[:, -_NEAREST:].mean(axis=1),
        "heading_to_title": headings @ title,
    }
    return {
        "is_encoded": np.ones(count),
        **{f"means_{name}": values for name, values in likeness.items()},
        **{f"means_{name}_here": standardised(values, _LEAST_SPREAD) for name, values in likeness.items()},
    }
