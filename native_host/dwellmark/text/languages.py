"""Which language a text is in, and what is common in that language."""

from collections import Counter
from functools import cache, lru_cache

import regex
import stopwordsiso

from dwellmark.text.names import NAME_SHARES
from dwellmark.text.word_lists import read_frequencies, read_simplifications

RAREST_FREQUENCY = 3e-7  # for words below the one-in-a-million floor of wordfreq's small lists
UNSPACED = ("zh", "ja")

# Function words only. Published English lists also drop subjects such as "computer" and "research".
_ENGLISH_STOP_WORDS = """
    a about above across after again against all almost along already also although always am among an and
    another any anyone anything are around as at be because been before being below between both but by can
    cannot could did do does doing done down during each either else enough etc even ever every everyone
    everything few for from further get gets getting got had has have having he her here hers herself him
    himself his how however i if in indeed instead into is it its itself just least less let many may me
    might more most much must my myself neither never no nor not nothing now of off often on once one only
    onto or other others our ours ourselves out over own per perhaps quite rather really same several shall
    she should since so some someone something still such than that the their theirs them themselves then
    there therefore these they this those though through thus to too toward towards under unless until up
    upon us very via was we well were what whatever when where whereas whether which while who whom whose
    why will with within without would yes yet you your yours yourself aren't can't couldn't didn't doesn't
    don't hadn't hasn't haven't he'd he'll he's here's i'd i'll i'm i've isn't it'll it's let's she'd she'll
    she's shouldn't that's there's they'd they'll they're they've wasn't we'd we'll we're we've weren't
    what's who's won't wouldn't you'd you'll you're you've
"""
# Other languages' stop lists hold subject words too, so only those with this share of running text are kept.
_COMMON_ENOUGH_TO_STOP = 5e-5
_ABBREVIATIONS = {
    "de": "bzw ca dr prof usw vgl ggf evtl inkl nr mio mrd",
    "fr": "mme mlle mm dr cf",
    "es": "sr sra srta dr dra ud uds etc pág núm",
}
_SAMPLE_CHARS = 3000
CANDIDATES = ("en", "de", "fr", "es", "it", "pt", "nl", "tr", "pl", "sv", "id", "ru", "uk", "ar", "he", "ko")


@lru_cache(maxsize=8)
def frequencies(lang: str) -> dict[str, float]:
    """Each common word's share of running text, by case-folded form. Empty for a language without a list."""
    shares = read_frequencies(lang)
    if lang == "en":
        shares.update(NAME_SHARES)
    return shares


def frequency(word: str, lang: str) -> float:
    return frequencies(lang).get((simplified(word) if lang == "zh" else word).casefold(), RAREST_FREQUENCY)


def simplified(chinese: str) -> str:
    """Converts to simplified Chinese, character by character, as wordfreq's list spells it."""
    return chinese.translate(_simplifications())


@cache
def _simplifications() -> dict[int, str]:
    return read_simplifications()


@cache
def published_stop_words(lang: str) -> frozenset[str]:
    return frozenset(_ENGLISH_STOP_WORDS.split() if lang == "en" else stopwordsiso.stopwords(lang))


@lru_cache(maxsize=8)
def stop_words(lang: str) -> frozenset[str]:
    published = published_stop_words(lang)
    if lang == "en" or not frequencies(lang):
        return published
    common = (word for word in published if frequency(word, lang) >= _COMMON_ENOUGH_TO_STOP)
    return frozenset([*common, *_ABBREVIATIONS.get(lang, "").split()])


def detect_language(text: str, declared: str = "") -> str:
    """The text's ISO 639-1 code. Clear evidence beats `declared`, which page templates often get wrong."""
    sample = text[:_SAMPLE_CHARS].lower()
    stated = match[0] if (match := regex.match(r"[a-z]{2,3}\b", declared.lower().replace("_", "-"))) else ""
    han, kana = (len(regex.findall(script, sample)) for script in (r"\p{Han}", r"[\p{Hiragana}\p{Katakana}]"))
    if han + kana > 0.2 * len(regex.findall(r"\p{L}", sample)):
        return "ja" if kana > 0.1 * han else "zh"
    words = Counter(regex.findall(r"\p{L}{2,}", sample))

    def evidence(lang: str) -> float:
        hits = sum(words[word] for word in words.keys() & published_stop_words(lang))
        if lang == stated:
            return 2 * hits + 3
        return hits + 2 if lang == "en" and not stated else hits  # "men" and "war" are stop words elsewhere

    return max((stated or "en", *CANDIDATES), key=evidence)
