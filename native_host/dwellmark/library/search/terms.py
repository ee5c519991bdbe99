"""The terms by which a text is indexed, and those that a query asks for: CRC-32s of spellings."""

import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

from dwellmark.text.languages import simplified
from dwellmark.text.words import Word, dictionary_entry, find_words, is_clause, lemma_of

# These scripts have no spaces, or join particles to words, so they are indexed by characters and bigrams.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Hangul}"
_LETTER = r"\p{L}\p{M}\p{N}"
_TOKEN = regex.compile(
    rf"([[{_UNSPACED}]&&[{_LETTER}]]+)|\b[cf](?:\+\+|#)|[[{_LETTER}]--[{_UNSPACED}]]+|\p{{Emoji_Presentation}}",
    regex.V1,
)
# Accents are stripped only in these scripts. In others a combining mark is a letter in its own right.
_ACCENTS = regex.compile(r"(?<=[\p{Latin}\p{Greek}\p{Cyrillic}\p{Arabic}\p{Hebrew}])\p{M}+|\xad|ـ")
_PLAIN = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_HAN = regex.compile(r"\p{Han}")

Terms = frozenset[int]
Wanted = list[Terms]  # one word of a query, as alternatives: a text needs all the terms of any one


class Query(NamedTuple):
    lang: str
    words: list[Wanted]
    forms: list[str]  # how each was typed


def folded(text: str) -> str:
    """Without case, accents, or the difference between traditional and simplified characters."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN)
    return unicodedata.normalize("NFC", simplified(bare) if _HAN.search(bare) else bare)


def terms_of(text: str, lang: str) -> set[int]:
    """A text's index terms: the hashes of its words as written, and of their dictionary forms."""
    lemmas = {folded(lemma) for word in find_words(text, lang) if (lemma := _lemma(word, lang))}
    return set(_hashed({*_spellings(text, single_characters=True), *lemmas}))


def lemma_term(lemma: str) -> int:
    return zlib.crc32(folded(lemma).encode())


def language_term(lang: str) -> int:
    return zlib.crc32(f" {lang}".encode())


def parse_query(typed: str, lang: str) -> Query:
    """Parses a query for texts in `lang`. Stop words are searched for only if there is nothing else."""
    text = regex.sub(r"[$\\]", " ", typed)  # or what is between them would be skipped as a formula
    words = [word for word in find_words(text, lang) if any(_spellings(word.form))]
    has_subject = any(word.lemma or is_clause(word.form) for word in words)
    wanted, forms = [], []
    for word in words:
        if word.lemma or is_clause(word.form) or not has_subject or any(map(str.isdigit, word.form)):
            # Capitals tell German nouns from verbs, and people leave them out when they search.
            lemmas = {
                _lemma(word, lang),
                lemma_of(word.form.capitalize(), lang),
                lemma_of(word.form, lang),
            } - {""}
            ways = [_spellings(word.form), *([folded(lemma)] for lemma in lemmas), *map(_spellings, lemmas)]
            wanted.append(list({terms for way in ways if (terms := frozenset(_hashed(way)))}))
            forms.append(word.form)
    if not wanted:
        forms = sorted(set(_spellings(text)))
        wanted = [[frozenset([term])] for term in _hashed(forms)]
    return Query(lang, wanted, forms)


def has_word(terms: set[int], word: Wanted) -> bool:
    return any(way <= terms for way in word)


def _lemma(word: Word, lang: str) -> str:
    """A word's lemma. Stop words get one too, except in English: other lists hold words such as "book"."""
    return word.lemma or ("" if lang == "en" else dictionary_entry(word.form, lang))


def _spellings(text: str, *, single_characters: bool = False) -> Iterator[str]:
    for token in _TOKEN.finditer(folded(text)):
        if (run := token[1]) and len(run) > 1:
            yield from (run[start : start + 2] for start in range(len(run) - 1))
            yield from run if single_characters else ()
        else:
            yield token[0]


def _hashed(spellings: Iterable[str]) -> Iterator[int]:
    return (zlib.crc32(spelling.encode()) for spelling in spellings)
