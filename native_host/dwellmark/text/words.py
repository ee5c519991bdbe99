"""Words of a text, with their places and dictionary forms."""

import math
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex
import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from dwellmark.text.languages import RAREST_FREQUENCY, frequencies, stop_words

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\xad]--[{_UNSPACED}]]"
_WORD = regex.compile(rf"([{_UNSPACED}]+)|(?![\p{{M}}\xad]){_LETTER}+(?:['’]{_LETTER}+)*", regex.V1)
_KATAKANA = regex.compile(r"[\p{Katakana}ー]+")
_ELISION = regex.compile(r"^(?:[cdjlmnst]|\w*qu|\w+ll)'")  # l'eau, jusqu'ici, dell'arte
_LONGEST_UNSPACED_WORD = 6  # characters
_LONGEST_WORD = 40  # characters; longer runs are keys, hashes and addresses


class Word(NamedTuple):
    start: int
    end: int
    form: str  # as written, in lower case
    lemma: str  # the dictionary form in lower case; empty for stop words and numbers


def find_words(text: str, lang: str) -> list[Word]:
    return [
        Word(start, start + len(written), *_normal_forms(written, lang))
        for start, written in _written_words(text, lang)
    ]


def find_forms(text: str, lang: str) -> list[str]:
    """The `form` of each word, without the cost of looking up lemmas."""
    return [_form(written) for _, written in _written_words(text, lang)]


def lemma_of(written: str, lang: str) -> str:
    """For an entry of a word list. Empty for a stop word, a number, or anything but one word."""
    return _normal_forms(written, lang)[1] if _WORD.fullmatch(written) else ""


def _written_words(text: str, lang: str) -> Iterator[tuple[int, str]]:
    for match in _WORD.finditer(text):
        start = match.start()
        for written in _split_unspaced(match[0], "ja" if lang == "ja" else "zh") if match[1] else [match[0]]:
            yield start, written
            start += len(written)


def _clean(written: str) -> str:
    return unicodedata.normalize("NFKC", written.replace("\xad", "").replace("’", "'"))


@lru_cache(maxsize=50_000)
def _form(written: str) -> str:
    return _clean(written).lower().replace("i\u0307", "i")


@lru_cache(maxsize=50_000)
def _normal_forms(written: str, lang: str) -> tuple[str, str]:
    form = _form(written)
    bare = _ELISION.sub("", form) if lang in ("fr", "it", "ca") else form.removesuffix("'s")
    is_fragment = len(bare) == 1 and not regex.match(r"\p{Han}", bare)
    has_no_subject = any(map(str.isdigit, bare[:1])) or not any(map(str.isalpha, bare))
    if (
        is_fragment
        or has_no_subject
        or len(bare) > _LONGEST_WORD
        or not stop_words(lang).isdisjoint((form, bare))
    ):
        return form, ""
    if lang not in SUPPORTED_LANGUAGES:
        return form, bare
    # In German the capital tells nouns from verbs.
    lemma = simplemma.lemmatize(_clean(written) if lang == "de" else bare, lang, low_memory=True).lower()
    return form, "" if lemma in stop_words(lang) else lemma


def _split_unspaced(run: str, lang: str) -> Iterator[str]:
    """The most probable split of Chinese or Japanese text under single-word frequencies."""
    known = frequencies(lang)
    best = [(0.0, len(run))] * (len(run) + 1)  # for each start: log probability, end of the first word
    for start in reversed(range(len(run))):
        ends = range(start + 1, min(len(run), start + _LONGEST_UNSPACED_WORD) + 1)
        options = {end: known[run[start:end]] for end in ends if run[start:end] in known}
        options.setdefault(start + 1, RAREST_FREQUENCY)
        if loanword := _KATAKANA.match(run, start, start + _LONGEST_WORD):
            options.setdefault(loanword.end(), RAREST_FREQUENCY)
        best[start] = max((math.log(chance) + best[end][0], end) for end, chance in options.items())
    start = 0
    while start < len(run):
        yield run[start : best[start][1]]
        start = best[start][1]
