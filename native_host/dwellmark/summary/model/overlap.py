"""Features of the words that a sentence shares with the title, its heading and the rest, by TF-IDF."""

import numpy as np

from dwellmark.arrays import Floats, Ints
from dwellmark.summary.layout import Layout
from dwellmark.summary.model.shape import Columns
from dwellmark.summary.outline import standardised
from dwellmark.text.words import find_words

_LEAST_SPREAD = 0.03  # floor on a cosine's standard deviation over the page, for z-scores
_ENDS = 4  # sentences that count as the opening, and as the close


def overlap_features(outline: Layout) -> Columns:
    terms = outline.terms
    count, vocabulary = len(outline), len(terms.lemmas) + 1
    row, lemma, weight = outline.entries(terms)

    def by_row(values: Floats | Ints) -> Floats:
        return np.bincount(row, values, count).astype(float)

    def by_lemma(values: Floats | Ints) -> Floats:
        return np.bincount(lemma, values, vocabulary).astype(float)

    def cosine(other: Floats) -> Floats:
        return by_row(weight * other[lemma] / (np.linalg.norm(other) + 1e-9))

    def to_rest_of(runs: Ints) -> Floats:
        keys, place = np.unique(runs[row] * vocabulary + lemma, return_inverse=True)
        sums = np.bincount(place, weight, len(keys))
        lengths = np.sqrt(np.bincount(keys // vocabulary, sums**2, runs[-1] + 1))
        return by_row(weight * (sums[place] - weight)) / (lengths[runs] + 1e-9)

    idf = np.append(terms.idf, 0)
    title = np.zeros(vocabulary)
    title[[terms.columns.get(w.lemma, -1) for w in find_words(outline.title, outline.document.lang)]] = 1
    title *= idf
    heading_blocks, heading_lemmas = outline.heading_words(terms)
    in_own_heading = np.isin(
        outline.headings[row] * vocabulary + lemma, heading_blocks * vocabulary + heading_lemmas
    )
    heading_lengths = np.sqrt(
        np.bincount(heading_blocks, idf[heading_lemmas] ** 2, len(outline.block_kinds) + 1)
    )
    # Entries by lemma and then by row: an entry's neighbours are its word's previous and next mention.
    order = np.argsort(lemma, kind="stable")
    gaps = np.where(np.diff(lemma[order]) == 0, np.diff(row[order]), np.inf)
    since, until = np.full((2, len(order)), np.inf)
    since[order[1:]], until[order[:-1]] = gaps, gaps
    mentions, mass = by_lemma(np.ones(len(lemma))), weight**2
    likeness = {
        "whole": to_rest_of(np.zeros(count, np.int64)),
        "section": to_rest_of(outline.sections),
        "paragraph": to_rest_of(outline.paragraphs),
        "title": cosine(title),
        "title_covered": by_row(title[lemma]) / (title.sum() + 1e-9),
        "heading": by_row(weight * idf[lemma] * in_own_heading) / (heading_lengths[outline.headings] + 1e-9),
        "headings": cosine(np.sqrt(np.bincount(heading_lemmas, minlength=vocabulary)) * idf),
        "opening": cosine(by_lemma(weight * (row < _ENDS))),
        "close": cosine(by_lemma(weight * (row >= count - _ENDS))),
        "spread": by_row(mass * np.log(mentions[lemma])) / np.log(count + 1),
        "subject_covered": by_row((np.log(mentions[lemma]) * idf[lemma]) ** 2)
        / (((np.log(mentions.clip(1)) * idf) ** 2).sum() + 1e-9),
        "new": by_row(mass * np.isinf(since)),
        "introduces": by_row(mass * np.isinf(since) * np.log(mentions[lemma])) / np.log(count + 1),
        "never_again": by_row(mass * np.isinf(until)),
        "just_said": by_row(mass * np.exp((1 - since) / 2)),
        "taken_up": by_row(mass * np.exp((1 - until) / 2)),
    }
    words = terms.by_sentence(terms.count)[outline.sentences]
    rarity = terms.by_sentence(terms.count * idf[terms.lemma])[outline.sentences] / np.maximum(1, words)
    return {
        **{f"like_{name}": np.sqrt(values.clip(0)) for name, values in likeness.items()},
        **{f"like_{name}_here": standardised(values, _LEAST_SPREAD) for name, values in likeness.items()},
        "subject_words": standardised(words / np.maximum(1, outline.lengths), 0.05),
        "rarity": standardised(rarity, 0.3),
    }
