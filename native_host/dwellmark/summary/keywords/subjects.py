"""How well a word names a subject: something that a user would say they read about.

There is no part-of-speech tagger. A word's class is guessed from the frequencies of its inflected forms:
"enabled" and "enabling" are as common as "enable", so it is a verb, while "taxed" is rare beside "tax".
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.summary.keywords.filler import filler_words
from dwellmark.text.languages import RAREST_FREQUENCY, frequencies
from dwellmark.text.names import NAME_SHARES

SUBJECT = 0.5  # from this score on, a word may be shown as a subject

# Shares of running text. "Climate" has 0.00005, "music" 0.0003 and "time" 0.002.
_COMMON, _EVERYWHERE = 1.5e-4, 1.6e-3
_UNLISTED = 0.8  # the score of a word too rare for the frequency list: mostly a term or a name, maybe a typo
_BY_SHAPE = 0.25  # the factor for a word whose ending is not a noun's


class _Relatives(NamedTuple):
    """Forms that only a verb or an adjective has: the word's `ending` swapped for one of `endings`."""

    ending: str
    endings: tuple[str, ...]
    doubtful: float  # the share of these forms among all the word's uses at which its score is halved


_OTHER_LANGUAGES = {
    "de": [
        _Relatives("en", ("t", "te", "et"), 0.15),
        _Relatives("ln", ("lt",), 0.15),
        _Relatives("rn", ("rt",), 0.15),
        _Relatives("", ("em", "ere", "ste", "sten"), 0.02),
    ],
    "fr": [
        _Relatives("er", ("é", "ée"), 0.15),
        _Relatives("ir", ("i", "u", "ait"), 0.1),
        _Relatives("re", ("u", "ait"), 0.1),
        _Relatives("", ("ment", "ement"), 0.1),
    ],
    "es": [
        _Relatives("ar", ("ado", "ando"), 0.15),
        _Relatives("er", ("ido", "iendo"), 0.1),
        _Relatives("ir", ("ido", "iendo"), 0.1),
        _Relatives("o", ("amente",), 0.03),
        _Relatives("", ("mente",), 0.03),
    ],
}
_VERB_SHARE, _ADJECTIVE_SHARE = 0.22, 0.05  # as `doubtful`, for English
# An English word whose plural has this fraction of its frequency is a noun, whatever its ending.
_NOUN_PLURAL = 0.1
_NOT_A_NOUN = {
    "en": re.compile(
        r".{3,}(?:.ly|.ic|[^e]ed|ous|ful|less|[ai]ble|ive|ish|al|ary|[ae]nt|i[sz]e|ify|ward|est|like)"
    ),
    "de": re.compile(r".{3,}(?:lich|isch|ig|bar|los|sam|weise|ieren|end)"),
    "fr": re.compile(r".{3,}(?:ible|able|eux|if|(?:am|em|ale|elle|ive|use|ique|ide|ière|aire|ble)ment)"),
    "es": re.compile(r".{3,}(?:mente|ble|oso|ivo)"),
    "ja": re.compile(r".*[ぁ-ん]"),
    "zh": re.compile(r"."),
}
# "utf8" and "don't", but not "c++".
_NOT_A_WORD = re.compile(r"\d|'")


def subject_scores(words: Sequence[str], lang: str) -> Floats:
    """From 0 to 1 for each lemma: high for "sourdough" and "tax", low for "enable", "tuesday" and "str"."""
    known, filler = frequencies(lang), filler_words(lang)
    shares = np.array([known.get(word, RAREST_FREQUENCY) for word in words])
    particular = (np.log(_EVERYWHERE / shares) / np.log(_EVERYWHERE / _COMMON)).clip(0, 1)
    nouns = [0 if word in filler else _as_noun(word, lang, known) for word in words]
    return np.asarray(particular * np.array(nouns))


def _as_noun(word: str, lang: str, known: Mapping[str, float]) -> float:
    if word in NAME_SHARES:
        return 1
    if _NOT_A_WORD.search(word):
        return _BY_SHAPE
    share = known.get(word, 0)
    odd_ending = _NOT_A_NOUN.get(lang)
    by_shape = _BY_SHAPE if odd_ending and odd_ending.fullmatch(word) else 1.0
    if not share:
        return by_shape * _UNLISTED
    if lang == "en":
        return _as_english_noun(word, share, known, by_shape)
    for ending, endings, doubtful in _OTHER_LANGUAGES.get(lang, []):
        if word.endswith(ending):
            stem = word.removesuffix(ending)
            by_shape *= _despite(sum(known.get(stem + other, 0) for other in endings), share, doubtful)
    return by_shape


def _as_english_noun(word: str, share: float, known: Mapping[str, float], by_shape: float) -> float:
    if len(word) < 3:
        return 1  # an acronym; "aid" and "ailing" are no forms of "ai"
    get, last = known.get, word[-1]
    stem = word[:-1] if last == "e" else word
    softened = word[:-1] + "i" if last == "y" and word[-2] not in "aeou" else word  # apply, applied
    plural = get(softened + "es" if softened != word or last in "sxh" else word + "s", 0)
    # The doubled consonant comes first: "starred" is a form of "star", and "stared" is not.
    past = get(word + last + "ed") or get((stem if last == "e" else softened) + "ed", 0)
    ongoing = get(word + last + "ing") or get(stem + "ing", 0)
    adverb = get(word[:-1] + "y" if word.endswith("le") else softened + "ly", 0) + get(word + "ally", 0)
    graded = get(word + last + "est") or get((stem if last == "e" else softened) + "est", 0)
    # Activities such as "farming" are common beside their noun, so the past tense weighs more.
    verb = 1.5 * past + 0.5 * min(ongoing, 3 * past)
    is_counted = plural >= _NOUN_PLURAL * share
    adjective = (adverb + graded + get(softened + "ness", 0)) / (4 if is_counted else 1)
    return (
        (1 if is_counted else by_shape)
        * _despite(verb, share + plural, _VERB_SHARE)
        * _despite(adjective, share + plural, _ADJECTIVE_SHARE)
    )


def _despite(relatives: float, own: float, doubtful: float) -> float:
    """A factor that falls from 1 to 0 as the related forms' share of all uses rises: 0.5 at `doubtful`."""
    return 1 / (1 + (relatives / (relatives + own) / doubtful) ** 4)
