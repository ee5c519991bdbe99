"""Scores each sentence's relevance ("bearing") to a focus: a topic or question that the user typed."""

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.errors import DwellmarkError
from dwellmark.semantics.encoder import MEANING
from dwellmark.summary.article import Article, Encoding
from dwellmark.summary.outline import run_means
from dwellmark.summary.terms import inverse_document_frequency, language_shares
from dwellmark.text.typed import tidied
from dwellmark.text.words import find_words

MAX_FOCUS_CHARS = 500

# Likeness is the cosine with the focus, plus a weight times the share of its words that the sentence holds.
_BY_WORDS, _BY_WORDS_ALONE = 0.3, 0.8  # that weight with the encoder, and without
_ON_THE_PAGE = 0.32  # unless some sentence has this likeness, the focus is taken not to be on the page
_UNRELATED = 0.24  # a likeness up to this is no relevance at all
_BELOW_THE_BEST = 0.35  # a sentence this far below the best likeness is irrelevant too
# How far a likeness is raised towards its paragraph's mean, as an answer need not repeat the question's
# words.
_PARAGRAPH_SHARE = 0.25
_HEADING_SHARE = 0.6  # a word in the heading counts as this much of one in the sentence
_FULL_WORDS = 8  # the cosine of a shorter sentence is scaled down: short texts look alike to the encoder
_MOST_ENCODED = 48  # the most sentences off the shortlist that are encoded for holding words of the focus


def bearing(article: Article, encoding: Encoding | None, focus: str) -> Floats:
    """Each sentence's relevance to the focus, from 0 to 1. All 0 when nothing on the page is relevant."""
    outline, covered = article.outline, _words_covered(article, focus)
    likeness = covered * (_BY_WORDS if encoding else _BY_WORDS_ALONE)
    if encoding:
        promising = np.argsort(-covered, kind="stable")[: np.count_nonzero(covered)]
        extra = promising[~np.isin(promising, encoding.vectors.rows)][:_MOST_ENCODED]
        rows = np.union1d(encoding.vectors.rows, extra)
        cosines = encoding.vectors_of(rows)[:, MEANING] @ encoding.encoder.encode([focus])[0, MEANING]
        likeness[rows] += cosines * np.sqrt(np.minimum(1, outline.lengths[rows] / _FULL_WORDS))
    if likeness.max() < _ON_THE_PAGE:
        return outline.spread(0 * likeness)
    likeness += _PARAGRAPH_SHARE * (run_means(likeness, outline.paragraphs) - likeness).clip(0)
    least = max(_UNRELATED, likeness.max() - _BELOW_THE_BEST)
    return outline.spread(((likeness - least) / (likeness.max() - least)).clip(0))


def checked_focus(focus: str) -> str:
    if len(focus) > MAX_FOCUS_CHARS:
        raise DwellmarkError(f"a focus may have {MAX_FOCUS_CHARS} characters at most", "too_large")
    return tidied(focus)


def _words_covered(article: Article, focus: str) -> Floats:
    """For each row of the outline, the IDF-weighted share of the focus's words that it holds."""
    outline, terms, lang = article.outline, article.terms, article.document.lang
    lemmas = sorted({word.lemma for word in find_words(focus, lang)} - {""})
    weights = inverse_document_frequency(language_shares(lemmas, lang))
    row, lemma, _ = outline.entries(terms)
    heading_blocks, heading_lemmas = outline.heading_words(terms)
    covered = np.zeros(len(outline))
    for word, weight in zip(lemmas, weights / (weights.sum() or 1), strict=True):
        column = terms.columns.get(word, -1)
        held = _HEADING_SHARE * np.isin(outline.headings, heading_blocks[heading_lemmas == column])
        held[row[lemma == column]] = 1
        covered += weight * held
    return covered
