"""How long words take to read when nothing about them is of special interest."""

from weakref import WeakKeyDictionary

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.attention.boxes import words_within
from dwellmark.concurrency import paced
from dwellmark.text.document import Document
from dwellmark.text.languages import UNSPACED, frequency

# Together about 240 words a minute in English, and 400 characters a minute in Chinese and Japanese.
_MS_PER_WORD = 110
_MS_PER_LETTER = 20
_MS_PER_UNSPACED_CHARACTER = 70
_MS_PER_TENFOLD_RARITY = 12

_SCANNED = 0.5  # code and tables are looked over, not read word by word

# Shares of the usual time from which a paragraph was skimmed, and read.
SKIMMED, READ = 0.3, 0.6
# A word begins to count for the profile at the first of these shares, and counts fully from the second.
_FLEW_PAST, _COUNTED = 0.2, 0.5

# cached, since every save of a visit needs it.
_expected: WeakKeyDictionary[Document, Floats] = WeakKeyDictionary()


def expected_ms(document: Document) -> Floats:
    """Each word's reading time, from its length and rarity. The array is shared: do not change it."""
    if document not in _expected:
        _expected[document] = _estimated_ms(document)
    return _expected[document]


def _estimated_ms(document: Document) -> Floats:
    per_character = _MS_PER_UNSPACED_CHARACTER if document.lang in UNSPACED else _MS_PER_LETTER
    lengths = np.minimum(np.diff(document.word_spans)[:, 0], 20)
    rarity = -np.log10([frequency(word.form, document.lang) for word in paced(document.words, 5000)])
    return np.asarray(_MS_PER_WORD + per_character * lengths + _MS_PER_TENFOLD_RARITY * rarity)


def usual_ms(document: Document, expected: Floats) -> Floats:
    """Each word's `expected` time, reduced in code and tables, which are only scanned."""
    scanned = [block[:2] for block in document.blocks if block.kind in ("code", "table")]
    return np.where(words_within(document.word_spans, np.array(scanned, np.int64)), _SCANNED, 1) * expected


def share_read(ms: Floats, expected: Floats) -> Floats:
    """From 0 to 1: how far this much time counts as reading."""
    return np.clip((ms / np.maximum(expected, 1) - _FLEW_PAST) / (_COUNTED - _FLEW_PAST), 0, 1)
