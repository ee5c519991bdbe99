"""Cues, a bag-of-words input: a sentence's unigrams, bigrams and first word, and its heading's words.

The cues are English. glossary.txt gives the commonest of them in a few other languages, a column for each.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Ints
from dwellmark.concurrency import paced
from dwellmark.summary.outline import Outline
from dwellmark.text.words import find_forms

OPENING, HEADING = "^", "#"  # marks before the first word of a sentence, and before a word of its heading
_MOST_WORDS, _MOST_HEADING_CHARS = 80, 50


class Cues(NamedTuple):
    ids: Ints  # rows of the model's vocabulary, sentence after sentence
    counts: Ints  # for each sentence

    def between(self, first: int, end: int) -> "Cues":
        return Cues(self.ids[self.counts[:first].sum() : self.counts[:end].sum()], self.counts[first:end])


def cue_sets(outline: Outline) -> Iterator[set[str]]:
    """The cues of each sentence of an English text."""
    heading, heading_cues = -1, []
    for block, forms in zip(outline.headings.tolist(), _forms(outline), strict=True):
        if block != heading:
            heading, text = block, outline.block_text(block)[:_MOST_HEADING_CHARS]
            heading_cues = [HEADING + form for form in find_forms(text, "en")]
        yield {*_words_and_pairs(forms), *heading_cues}


def glossed_cue_sets(outline: Outline) -> Iterator[set[str]]:
    """Each sentence's cues, translated to English by the glossary. Nothing for a language that it lacks."""
    if glossary := _glossaries().get(outline.document.lang):
        for forms in _forms(outline):
            parts = " ".join(forms).replace("'", " ").split()  # French joins words with an apostrophe
            yield _words_and_pairs([glossary.get(part, "") for part in parts])


def find_cues(outline: Outline, vocabulary: Mapping[str, int], *, glossed: bool) -> Cues:
    ids: list[int] = []
    counts = np.zeros(len(outline), np.int64)
    for row, cues in enumerate(paced(glossed_cue_sets(outline) if glossed else cue_sets(outline))):
        known = sorted(map(vocabulary.__getitem__, cues & vocabulary.keys()))
        ids += known
        counts[row] = len(known)
    return Cues(np.array(ids, np.int64), counts)


def _forms(outline: Outline) -> Iterator[list[str]]:
    """For each sentence, its words in lower case, with every number as 0."""
    forms = ["0" if word.form[:1].isdigit() else word.form for word in paced(outline.document.words, 10_000)]
    return (forms[first : min(last, first + _MOST_WORDS)] for first, last in outline.word_ranges.tolist())


def _words_and_pairs(forms: list[str]) -> set[str]:
    return {*forms, *map(" ".join, zip([OPENING, *forms], forms, strict=False))}


@cache
def _glossaries() -> dict[str, dict[str, str]]:
    """For each language, from its words to the English cues."""
    lines = Path(__file__).with_name("glossary.txt").read_text(encoding="utf-8").splitlines()
    languages, *rows = ([cell.strip() for cell in line.split("|")] for line in lines)
    return {
        lang: {"0": "0"} | {word: row[0] for row in rows for word in row[column].split()}
        for column, lang in enumerate(languages)
    }
