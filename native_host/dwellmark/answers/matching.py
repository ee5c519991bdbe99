"""How far each line, and what stands around it, holds the words of a question."""

import re
import unicodedata
from itertools import pairwise

import numpy as np
import regex

from dwellmark.arrays import Floats, Ints
from dwellmark.concurrency import checkpoint, lazy, paced
from dwellmark.summary.layout import Layout
from dwellmark.summary.terms import inverse_document_frequency, language_shares
from dwellmark.text.words import find_words

_MOST_WORDS = 16  # of a question
_LEAST_SPELLING = 0.35  # two words whose character trigrams have a lower cosine do not match at all
_HEADING_DEPTH = 3
_REACHES = (2, 8)  # decay lengths, in lines, for smoothing a match over its neighbours
_HAN = regex.compile(r"\p{Han}")
_ACCENTS = re.compile("[\u0300-\u036f]")


class Matches:
    """Word-match features. Matrices have a row per line, and a column per subject word of the question."""

    def __init__(self, layout: Layout, question: str) -> None:
        self._layout, lang, terms = layout, layout.document.lang, layout.terms
        self._words = find_words(question, lang)[: 4 * _MOST_WORDS]
        lemmas = list(dict.fromkeys(word.lemma for word in self._words if word.lemma))[:_MOST_WORDS] or [" "]
        same = np.zeros((len(terms.lemmas), len(lemmas)), np.float32)
        for column, lemma in enumerate(lemmas):
            same[terms.columns.get(lemma, slice(0)), column] = 1
        self._same = self._by_line(same)
        self._spelled = np.maximum(self._same, self._by_line(_spelling(terms.lemmas, lemmas)))
        self._rarity = inverse_document_frequency(language_shares(lemmas, lang)) + 0.1
        # A word that is all over the page, or in its title, says little about where the answer is.
        self._telling = self._rarity**0.5 * np.log((len(layout) + 1) / (self._spelled.sum(axis=0) + 0.5))
        titled = {word.lemma for word in find_words(layout.title[:300], lang)}
        self._untitled = self._telling * np.where([lemma in titled for lemma in lemmas], 0.2, 1)

    @lazy
    def by_line(self) -> Floats:
        """Per line, the weighted shares of the question's words that it holds, and each less the best."""
        shares: list[Floats] = [
            held @ _shares(weights)
            for matches, weights in (
                (self._same, self._telling),
                (self._spelled, self._rarity),
                (self._spelled, self._untitled),
            )
            for held in self._scopes(matches)
        ]
        own = self._spelled @ _shares(self._untitled)
        shares += [_smoothed(own, reach) for reach in _REACHES]
        shares += [
            own / np.sqrt(1 + self._layout.sizes / 20),
            (self._spelled * self._telling).max(axis=1) / 10,
        ]
        table = np.column_stack(shares)
        return np.column_stack((table, table - table.max(axis=0), *self._literal())).astype(np.float32)

    @lazy
    def by_page(self) -> list[float]:
        """Features of the question's words that the whole page lacks, a sign that it has no answer."""
        lacking = [1 - matches.max(axis=0) for matches in (self._same, self._spelled)]
        return [
            *(float(lack @ _shares(self._untitled)) for lack in lacking),
            *(float((lack * self._rarity).max() / 5) for lack in lacking),
            float(np.log(len(self._rarity))),
        ]

    def _scopes(self, own: Floats) -> list[Floats]:
        checkpoint()
        layout, padded = self._layout, np.vstack((own, 0 * own[:1]))  # row -1 stands for no line
        lines, above, heading = np.arange(len(own)), layout.parents, 0 * own
        for _ in range(_HEADING_DEPTH):
            heading = np.maximum(heading, padded[above] * ~layout.is_title[above, None])
            above = np.append(layout.parents, -1)[above]
        before, after = padded[lines - 1], padded[lines + 1]
        headed = np.maximum(own, heading)
        paragraph, section = (_run_maxima(own, runs) for runs in (layout.paragraphs, layout.sections))
        joined = [np.maximum(headed, other) for other in (before, paragraph, section)]
        return [own, heading, before, after, headed, *joined]

    def _literal(self) -> list[Floats]:
        """Features of exact matches of the question's word pairs and numbers, which have no lemmas."""
        phrases = [
            rf"{re.escape(one.form)}\W{{0,2}}{re.escape(other.form)}"
            for one, other in pairwise(self._words[:_MOST_WORDS])
            if one.lemma or other.lemma
        ]
        numbers = [rf"{re.escape(word.form)}(?!\d)" for word in self._words if word.form[:1].isdigit()]
        text = self._layout.document.text
        lowered = text.lower() if len(text.lower()) == len(text) else text  # offsets must hold
        found: list[Floats] = []
        for patterns in (phrases, numbers):
            held = np.zeros(len(self._layout))
            for pattern in paced(patterns, 1):
                starts = [match.start() for match in re.finditer(pattern, lowered)]
                lines = np.unique(np.searchsorted(self._layout.spans[:, 0], starts, "right") - 1)
                held[lines[lines >= 0]] += 1 / np.sqrt(len(lines) or 1)
            found += [held, np.append(held, 0)[self._layout.parents]]
        return found

    def _by_line(self, by_lemma: Floats) -> Floats:
        """The best match among each line's words."""
        terms, held = self._layout.terms, np.zeros((len(self._layout), by_lemma.shape[1]), np.float32)
        entries = np.flatnonzero(by_lemma.sum(axis=1)[terms.lemma])
        np.maximum.at(held, terms.sentence[entries], by_lemma[terms.lemma[entries]])
        return held


def _spelling(vocabulary: list[str], lemmas: list[str]) -> Floats:
    """Fuzzy matches by the cosine of character trigrams, which finds compounds, inflections and typos."""
    padded = np.array([f" {_unaccented(word)} " for word in vocabulary], str)
    likeness = np.zeros((len(vocabulary), len(lemmas)), np.float32)
    for column, lemma in enumerate(paced(lemmas, 1)):
        word = f" {_unaccented(lemma)} "
        groups = (
            set(word.strip()) if _HAN.search(word) else {word[at : at + 3] for at in range(len(word) - 2)}
        )
        shared = sum(np.strings.find(padded, group) >= 0 for group in groups)
        likeness[:, column] = shared / np.sqrt(len(groups) * (np.strings.str_len(padded) - 2).clip(1))
    return np.asarray(np.sqrt(((likeness - _LEAST_SPELLING) / (1 - _LEAST_SPELLING)).clip(0, 1)))


def _unaccented(word: str) -> str:
    return word if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", word))


def _shares(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum())


def _run_maxima(values: Floats, runs: Ints) -> Floats:
    return np.asarray(np.maximum.reduceat(values, np.flatnonzero(np.diff(runs, prepend=-1)))[runs])


def _smoothed(values: Floats, reach: int) -> Floats:
    kernel = np.exp(-np.abs(np.arange(-3 * reach, 3 * reach + 1)) / reach)
    return np.convolve(values, kernel / kernel.sum())[3 * reach : 3 * reach + len(values)]
