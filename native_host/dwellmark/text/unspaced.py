"""Words in Chinese and Japanese, which are written without spaces."""

import math
from collections.abc import Iterator
from functools import lru_cache

import regex

from dwellmark.text.languages import RAREST_FREQUENCY, frequencies, simplified, stop_words

_KATAKANA = regex.compile(r"[\p{Katakana}ーﾞﾟｰ]+")
_HIRAGANA = regex.compile(r"[\p{Hiragana}ー]+")
_INFLECTED = regex.compile(r"\p{Han}{1,2}\p{Hiragana}{1,2}")
_COUNTING = regex.compile(
    r"[一两几这那每某][个位颗张块座种些次条件只名家项份场]|[一二三四五六七八九十百千万亿億两]+"
)
_LONGEST_WORD, _LONGEST_LOANWORD = 6, 40  # characters
_COMMON_ENOUGH_FOR_GRAMMAR = 3e-5  # a word in hiragana that is commoner than this is a function word
# The last kana of an inflected Japanese verb, and what its dictionary form may have in that place.
_VERB_ENDINGS = {
    **dict.fromkeys("かき", "く"),
    **dict.fromkeys("がぎ", "ぐ"),
    **dict.fromkeys("さし", "す"),
    **dict.fromkeys("たち", "つ"),
    **dict.fromkeys("ばび", "ぶ"),
    **dict.fromkeys("まみ", "む"),
    **dict.fromkeys("らり", "る"),
    "わ": "う",
    "い": "うくぐ",
    "っ": "うつるく",
    "ん": "むぶぬ",
}


def split_unspaced(run: str, lang: str) -> Iterator[str]:
    """The most probable split into words under a unigram model, by dynamic programming (Viterbi)."""
    known = frequencies(lang)
    plain = simplified(run) if lang == "zh" else run
    best = [(0.0, len(run))] * (len(run) + 1)  # for each start: log probability, end of the first word
    for start in reversed(range(len(run))):
        ends = range(start + 1, min(len(run), start + _LONGEST_WORD) + 1)
        options = {end: known[plain[start:end]] for end in ends if plain[start:end] in known}
        options.setdefault(start + 1, RAREST_FREQUENCY)
        if lang == "ja":
            if loanword := _KATAKANA.match(run, start, start + _LONGEST_LOANWORD):
                options.setdefault(loanword.end(), RAREST_FREQUENCY)
            if start + 2 not in options and (verb := _dictionary_form(run[start : start + 2])) in known:
                options[min(len(run), start + 2)] = known[verb] / 10  # an inflection too rare for the list
        best[start] = max((math.log(chance) + best[end][0], end) for end, chance in options.items())
    start = 0
    while start < len(run):
        yield run[start : best[start][1]]
        start = best[start][1]


def unspaced_lemma(form: str, lang: str) -> str:
    """Simplified characters for Chinese, the dictionary form for Japanese. Empty for a stop word."""
    lemma = simplified(form) if lang == "zh" else _dictionary_form(form)
    is_grammar = _HIRAGANA.fullmatch(form) and frequencies("ja").get(form, 0) > _COMMON_ENOUGH_FOR_GRAMMAR
    return "" if is_grammar or _COUNTING.fullmatch(lemma) or lemma in stop_words(lang) else lemma


@lru_cache(maxsize=20_000)
def _dictionary_form(form: str) -> str:
    if not _INFLECTED.fullmatch(form):
        return form
    known, stem, last = frequencies("ja"), form[:-1], form[-1]
    endings = _VERB_ENDINGS.get(last, "")
    # 高い and 高く are one adjective, but 書い and 書く one verb: only verbs have a common form in き.
    if last in "いく" and known.get(stem + "き", 0) < known.get(stem + "く", 0) / 5:
        return stem + "い" if stem + "い" in known else form
    candidates = [stem + ending for ending in endings] + [form + "る"]
    return max((word for word in candidates if word in known), key=known.__getitem__, default=form)
