"""Digests of sentences, without the dates and counters that change while a page stays the same."""

import hashlib
import re
from typing import NamedTuple

from dwellmark.concurrency import paced
from dwellmark.text.document import Document

_FEWEST_WORDS = 3  # a shorter sentence's hash could be reversed by a dictionary attack
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_COUNT = r"\d[\d,.]{0,12}[km]?"
_PASSING = (
    rf"(?:{_DAY}(?: of)? {_MONTH}|{_MONTH} {_DAY})(?:,? \d{{4}})?|{_MONTH} \d{{4}}",
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?/\d\d?/\d{2,4}|\d\d?[-.]\d\d?[-.]\d{4}",
    r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\b)?",
    r"(?:mon|tues|wednes|thurs|fri|satur|sun|yester|to)day\b|just now",
    r"(?:\d{1,3}|an?|one) ?(?:[smhdwy]|sec|second|min|minute|hr|hour|day|week|month|year)s? ago",
    rf"{_COUNT} (?:view|comment|like|share|vote|follower|subscriber|reader|repl(?:y|ie))s?\b",
    rf"(?:viewed|read|shared) {_COUNT} times",
)
_DATES_AND_COUNTERS = re.compile(rf"\b(?:{'|'.join(_PASSING)})|© ?[\d–-]{{4,9}}")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


class Wording(NamedTuple):
    """Two digests, so that a changed figure can be told from another sentence."""

    sentence: int
    letters: bytes
    figures: bytes


def wordings(document: Document) -> list[Wording]:
    """The digests of each sentence, in reading order. The shortest sentences are left out."""
    found = []
    for sentence, (first, last) in enumerate(paced(document.sentence_word_ranges.tolist(), 100)):
        if last - first >= _FEWEST_WORDS:
            text = _DATES_AND_COUNTERS.sub("", " ".join(document.sentence_text(sentence).lower().split()))
            letters, figures = _NOT_LETTERS.sub("", text), " ".join(_FIGURE.findall(text))
            found.append(Wording(sentence, _digest(letters), _digest(figures)))
    return found


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=8).digest()
