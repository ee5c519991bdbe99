"""Words of a text, with their places and dictionary forms."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex
from simplemma import Lemmatizer
from simplemma.strategies import DefaultStrategy
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from dwellmark.concurrency import checkpoint
from dwellmark.text.casing import DOTLESS, lower
from dwellmark.text.english import checked_lemma, listed_lemma
from dwellmark.text.formulas import mask_formulas
from dwellmark.text.languages import UNSPACED, stop_words
from dwellmark.text.names import NAME_SHARES, may_be_name, name_at
from dwellmark.text.unspaced import split_unspaced, unspaced_lemma

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ"
# Scripts without spaces for which we have no word list. A run may be a whole clause, so it gets no lemma.
UNSPLIT = (
    r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}\p{Tai_Le}\p{New_Tai_Lue}\p{Tai_Tham}\p{Tai_Viet}"
    r"\p{Javanese}\p{Balinese}\p{Buginese}\p{Yi}\p{Bopomofo}"
)
_HAS_UNSPLIT = regex.compile(f"[{UNSPLIT}]")
_CLAUSE = rf"[[\p{{L}}\p{{M}}\p{{N}}]&&[{UNSPLIT}]]+"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\xad]--[{_UNSPACED}{UNSPLIT}]]"
_WITH_SIGNS = r"[CcFf](?:\+\+|#)"  # C++, C#, F#
_WORD = regex.compile(
    rf"([{_UNSPACED}]+)|{_WITH_SIGNS}|(?![\p{{M}}\xad]){_LETTER}+(?:['’]{_LETTER}+)*|{_CLAUSE}", regex.V1
)
_ELISION = regex.compile(r"^(?:[cdjlmnst]|\w*qu|\w+ll)'")  # l'eau, jusqu'ici, dell'arte
_WORDS_BETWEEN_CHECKPOINTS = 1000
_LONGEST_WORD = 40  # characters; longer runs are keys, hashes and addresses
# Without a cache of its own, which would hold every word a second time.
_LEMMATIZER = Lemmatizer(cache_max_size=0, lemmatization_strategy=DefaultStrategy(low_memory=True))


class Word(NamedTuple):
    start: int
    end: int
    form: str  # as written, in lower case
    lemma: str  # the dictionary form, in lower case but for `NAME_SHARES`; empty for stop words and numbers


def find_words(text: str, lang: str) -> list[Word]:
    words = []
    for start, written in _written_words(text, lang):
        form, lemma, has_capitals = _normal_forms(written, lang)
        if has_capitals and (name := name_at(text, start, written)):
            lemma = _lemma_of_name(name, lang)
        words.append(Word(start, start + len(written), form, lemma))
    return words


def find_forms(text: str, lang: str) -> list[str]:
    """The `form` of each word, without the cost of looking up lemmas."""
    return [_form(written, lang) for _, written in _written_words(text, lang)]


def lemma_of(written: str, lang: str) -> str:
    """The lemma of a lone word. Empty for a stop word, a number, or anything but one word."""
    return _normal_forms(written, lang)[1] if _WORD.fullmatch(written) else ""


def lemma_in_sentence(written: str, lang: str) -> str:
    """The lemma that a word gets in the middle of a sentence, where capitals mark a name."""
    words = find_words(f"a {written}", lang)
    return words[1].lemma if len(words) == 2 else ""


def is_clause(form: str) -> bool:
    """Whether the form is in a script that we cannot split, and so may be many words: never store it."""
    return not form.isascii() and bool(_HAS_UNSPLIT.search(form))


def _written_words(text: str, lang: str) -> Iterator[tuple[int, str]]:
    for count, match in enumerate(_WORD.finditer(mask_formulas(text)), 1):
        if count % _WORDS_BETWEEN_CHECKPOINTS == 0:
            checkpoint()
        start = match.start()
        for written in split_unspaced(match[0], "ja" if lang == "ja" else "zh") if match[1] else [match[0]]:
            yield start, written
            start += len(written)


def _clean(written: str) -> str:
    return unicodedata.normalize("NFKC", written.replace("\xad", "").replace("’", "'"))


@lru_cache(maxsize=20_000)
def _form(written: str, lang: str) -> str:
    return lower(_clean(written), lang)


def _lemma_of_name(name: str, lang: str) -> str:
    if name in NAME_SHARES and lang == "en":
        return name
    form = _form(name, lang)
    # English names are borrowed by languages in which they spell a stop word, as "AI" does in French.
    is_known = listed_lemma(form) == form
    return form if is_known or (len(form) > 1 and form not in stop_words(lang)) else ""


@lru_cache(maxsize=20_000)
def _normal_forms(written: str, lang: str) -> tuple[str, str, bool]:
    """The form, the lemma, and whether the word may be a name in some places."""
    form = _form(written, lang)
    return form, _lemma(written, form, lang), may_be_name(written)


def _lemma(written: str, form: str, lang: str) -> str:
    bare = _ELISION.sub("", form) if lang in ("fr", "it", "ca") else form.removesuffix("'s")
    is_fragment = len(bare) == 1 and not regex.match(r"\p{Han}", bare)
    has_no_subject = any(map(str.isdigit, bare[:1])) or not any(map(str.isalpha, bare))
    if (
        is_fragment
        or has_no_subject
        or is_clause(bare)
        or len(bare) > _LONGEST_WORD
        or not stop_words(lang).isdisjoint((form, bare))
    ):
        return ""
    if lang in UNSPACED:
        return unspaced_lemma(bare, lang)
    if lang == "en" and (listed := listed_lemma(bare)):
        return listed
    # In German the capital tells nouns from verbs.
    lemma = dictionary_entry(_clean(written) if lang == "de" else bare, lang)
    if lemma in stop_words(lang):
        return ""
    return checked_lemma(bare, lemma) if lang == "en" else lemma


def dictionary_entry(word: str, lang: str) -> str:
    """The lemma that simplemma gives, without our corrections for English."""
    if lang not in SUPPORTED_LANGUAGES:
        return word
    entry = _LEMMATIZER.lemmatize(word, lang)
    if lang not in DOTLESS:
        return entry.lower()
    entry = lower(entry, lang)
    # The dictionary has "ıntel" for "intel", though no inflection changes the first letter.
    return word[0] + entry[1:] if {word[:1], entry[:1]} == {"i", "ı"} else entry


def find_placed_forms(text: str, lang: str) -> list[tuple[int, int, str]]:
    """The start, end and `form` of each word, without the cost of looking up lemmas."""
    return [
        (start, start + len(written), _form(written, lang)) for start, written in _written_words(text, lang)
    ]
