"""What a summary is made of: sentences, paragraphs, or keywords and key phrases."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.summary.terms import Terms
from dwellmark.wire.summary import Unit as UnitName

_LONGEST_PHRASE = 3  # words


class Unit(NamedTuple):
    start: int  # for a keyword, its first occurrence
    end: int
    sentences: list[int]
    lemmas: tuple[int, ...] = ()  # of a keyword, as columns of Terms


def kept_count(ratio: float, count: int) -> int:
    return min(count, max(1, round(ratio * count)))


def find_units(terms: Terms, name: UnitName) -> list[Unit]:
    """In reading order."""
    spans = terms.document.sentences
    if name == "keyword":
        return _keywords(terms)
    if name == "sentence":
        return [Unit(start, end, [index]) for index, (start, end) in enumerate(spans)]
    by_block: dict[int, list[int]] = {}
    for sentence, block in enumerate(terms.document.sentence_blocks.tolist()):
        by_block.setdefault(block, []).append(sentence)
    return [Unit(spans[held[0]][0], spans[held[-1]][1], held) for held in by_block.values()]


def unit_sums(units: list[Unit], per_sentence: Floats, per_lemma: Floats) -> Floats:
    """A keyword sums its words, any other unit its sentences."""
    sentences, lemmas = per_sentence.tolist(), per_lemma.tolist()
    return np.array(
        [
            sum(lemmas[i] for i in u.lemmas) if u.lemmas else sum(sentences[i] for i in u.sentences)
            for u in units
        ],
        dtype=float,
    )


def _keywords(terms: Terms) -> list[Unit]:
    """Words, and runs of words that recur. A part that never stands outside a longer phrase is left out."""
    document = terms.document
    first: dict[tuple[int, ...], Unit] = {}
    counts: Counter[tuple[int, ...]] = Counter()
    for sentence, words in enumerate(document.sentence_words):
        if document.blocks[document.sentence_blocks[sentence]].kind in ("code", "reference"):
            continue
        for start, head in enumerate(words):
            phrase: tuple[int, ...] = ()
            end = head.start
            for word in words[start : start + _LONGEST_PHRASE]:
                if not word.lemma or document.text[end : word.start] not in ("", " ", "-"):
                    break
                phrase, end = (*phrase, terms.columns[word.lemma]), word.end
                counts[phrase] += 1
                first.setdefault(phrase, Unit(head.start, end, [sentence], phrase))
    phrases = [phrase for phrase, count in counts.items() if len(phrase) > 1 and count > 1]
    swallowed = {
        part for whole in phrases for part in (whole[1:], whole[:-1]) if counts[part] == counts[whole]
    }
    return [
        unit for key, unit in first.items() if (len(key) == 1 or counts[key] > 1) and key not in swallowed
    ]
