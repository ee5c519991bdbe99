"""Words of a text, with their places and dictionary forms."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex
import simplemma
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from dwellmark.text.formulas import mask_formulas
from dwellmark.text.languages import UNSPACED, frequency, stop_words
from dwellmark.text.unspaced import split_unspaced, unspaced_lemma

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\xad]--[{_UNSPACED}]]"
_WORD = regex.compile(rf"([{_UNSPACED}]+)|(?![\p{{M}}\xad]){_LETTER}+(?:['’]{_LETTER}+)*", regex.V1)
_ELISION = regex.compile(r"^(?:[cdjlmnst]|\w*qu|\w+ll)'")  # l'eau, jusqu'ici, dell'arte
_OWN_WORD_RATIO = 7  # how many times as common as its supposed dictionary form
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
    for match in _WORD.finditer(mask_formulas(text)):
        start = match.start()
        for written in split_unspaced(match[0], "ja" if lang == "ja" else "zh") if match[1] else [match[0]]:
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
    if lang in UNSPACED:
        return form, unspaced_lemma(bare, lang)
    if lang not in SUPPORTED_LANGUAGES:
        return form, bare
    # In German the capital tells nouns from verbs.
    lemma = simplemma.lemmatize(_clean(written) if lang == "de" else bare, lang, low_memory=True).lower()
    if lemma in stop_words(lang):
        return form, ""
    # "Wales" and "media" are words of their own, not forms of "wale" and "medium".
    is_own_word = lang == "en" and frequency(bare, lang) > _OWN_WORD_RATIO * frequency(lemma, lang)
    return form, bare if is_own_word else lemma


def find_placed_forms(text: str, lang: str) -> list[tuple[int, int, str]]:
    """The start, end and `form` of each word, without the cost of looking up lemmas."""
    return [(start, start + len(written), _form(written)) for start, written in _written_words(text, lang)]
