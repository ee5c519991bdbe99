"""Sentence boundaries. Sentences are split here and nowhere else."""

import re
from itertools import pairwise

import regex
import sentencex

from dwellmark.concurrency import checkpoint
from dwellmark.text.abbreviations import is_leading, may_be_abbreviation
from dwellmark.text.casing import lower
from dwellmark.text.formulas import PLACEHOLDER, mask_formulas
from dwellmark.text.languages import frequencies, frequency, stop_words

Span = tuple[int, int]

_SPACE = re.compile(r"[^\S ]")  # all that str.strip removes; `re` scans faster than `regex`
_TRIMMED = regex.compile(r"\S(?:.*\S)?", regex.DOTALL)
# What follows a full stop without starting a sentence: a citation mark, or the rest of the sentence.
_CITATIONS = regex.compile(
    r"(?:\[[^\[\]]{1,20}(?<![.!])\](?::\s?\d+)?)+"
    r"|\d(?<=\p{Ll}{3}\.\d)\d{0,2}(?:[,–-]\d{1,3}){0,9}(?= \p{Lu})|(?<=\.)[⁰¹²³⁴-⁹]+"  # raised in print
)
_CONTINUATION = regex.compile(
    r"(?!\p{Georgian})[\p{Ll},;:)\]，、；：）]|[とっ][言いてはのも思述話語]"
    r"|(?<=[」』])(?:と(?!ころ|にかく|りあえず)|って|など|[がをはの](?!\p{Hiragana}))"  # 「…。」と彼は言った
    r"|(?<=\d．)\d"
)
_LAST_WORD = regex.compile(r"(?r)(?<![&:]|(?<!\b[lLdD])['’])([\w.]++)\.")  # matched from its end
_FIRST_WORD = regex.compile(r"(?:\(\d{1,2}\) )?[\"“„«‘¿¡(]?(\p{Lu}\p{Ll}*+)(?![.\p{L}])")
_LEADING_DOT = re.compile(r"\.(?<![^ (\[\"“„«‘/]\.)(?<! \. \.)(?=[A-Za-z])")  # .NET, .gitignore
_MISSED_END = re.compile(r"[.។៕](?:(?<!\.)[”»]? *|(?<=[^\W\d]\.) ++(?=[a-zα-ω]))")  # Khmer; before lower case
_LOWER_CASE_NAME = regex.compile(r"\p{Ll}+\p{Lu}|[a-z]{1,3}\d+ |[α-ω]-[A-Za-z]")  # mRNA, p53, β-Carotene
_PLAIN_WORD = regex.compile(r"[a-z]{3,}(?= \p{Ll})")
_SURELY_A_WORD = 1e-5  # share of running text; abbreviations of five letters are rarer
_EQUATION_NUMBER = regex.compile(r"\(\d{1,2}(?:\.\d+)?\)")
_LIKE_A_LIST_MARK = regex.compile(r"\([^()]{0,200}\s\K\w{1,2}(?=\))")  # the "1)" of "(x + 1)"
# An inline list number such as "(a)". sentencex would take all that follows for one item, so it is masked.
_RUN_IN = r"(?:\((?:\d{1,2}|[a-z]|[ivx]{2,4})\)|\d{1,2}\))"
_RUN_IN_NUMBER = regex.compile(rf"(?=[(\d])(?<=^ ?|[.!?][\"”’)]? {{1,9}}){_RUN_IN}(?= \S)")
_DOTTED_DATE = regex.compile(
    r"\b(?:19|20)\d\d\. ?[01]?\d\.(?: ?[0-3]?\d\.)?(?= ?[\p{Hangul}~(\d])"
)  # 2020. 3. 15.
# The first half of a measure in two units, as in "4 lbs. 13 oz".
_LARGER_UNIT = regex.compile(
    r"(?<=[\d¼-¾] ?)(?:lbs?|st|ft|yds?|mi|hrs?|mins?|yrs?|mos?|gal|qts?|pts?|c|[Tt]bsp)\K\."
    r"(?= [\d¼-¾][\d¼-¾/. ]{0,6}(?:oz|lbs?|in(?=\.|ch)|ft|yds?|mins?|secs?|mos?|wks?|qts?|pts?|[Tt]b?sp)\b)"
)
_OPENER = regex.compile(r"(?:The|This|These|We|Our|They|It|However)\b")
_GERMAN_ORDINAL = regex.compile(
    r"(?i)\b(?:[aiu]m|ins|[vz]um|vom|zur|beim|de[mnrs]|die|das|(?:[msd]?ein|ihr|unser|jed)(?:e[mnrs]?)?"
    r"|(?:früh|spät)en|\d+\. (?:und|bis|oder)) \d{1,3}\.$"
)
# "M." or "2.1." is no sentence.
_LABEL = regex.compile(r"(?:\p{Lu}|[IVX]{2,5}|MM|Mme|\d{1,3}(?:\.\d{1,3})*)\.")
_INNER_STOP = regex.compile(r"(?<=[A-Za-z\d)][.!?])-?[A-Za-z\d]")  # ASP.NET, foo.Bar(), J.-C., FRITZ!Box
_WINDOW_CHARS = 5000  # the splitter slows on long inputs, and no real sentence is as long as this


def split_sentences(text: str, lang: str, start: int = 0, end: int | None = None) -> list[Span]:
    """The sentences of one paragraph, text[start:end], without the white space around them."""
    end = len(text) if end is None else end
    spans: list[Span] = []
    while start < end:
        checkpoint()
        stop = min(end, start + _WINDOW_CHARS)
        window = _SPACE.sub(" ", text[start:stop])
        if stop < end and (space := window.rfind(" ")) > _WINDOW_CHARS // 2:
            stop, window = start + space, window[:space]
        found = _split_window(window, lang)
        if stop < end and len(found) > 1:
            stop = start + found.pop()[0]
        spans += [(start + first, start + last) for first, last in found]
        start = stop
    return spans


def _split_window(text: str, lang: str) -> list[Span]:
    text = mask_formulas(text)
    # Masked, so that "found.[3] The" splits like "found. The".
    plain = _CITATIONS.sub(lambda mark: " " * len(mark[0]), text)
    plain = _RUN_IN_NUMBER.sub(lambda mark: "It".ljust(len(mark[0])), plain)
    plain = _DOTTED_DATE.sub(lambda date: date[0].replace(".", "-"), plain)
    plain = _LARGER_UNIT.sub(" ", plain)
    plain = _LIKE_A_LIST_MARK.sub(lambda mark: PLACEHOLDER * len(mark[0]), plain)
    plain = _LEADING_DOT.sub("X", plain)
    cuts = {0, len(text), *(end.end() for end in _MISSED_END.finditer(plain))}
    cuts.update(boundary["start_index"] for boundary in sentencex.get_sentence_boundaries(lang, plain))
    spans: list[Span] = []
    for first, last in pairwise(sorted(cuts)):
        match = _TRIMMED.search(text, first, last)
        if match is None:
            continue
        if spans and _continues(text, lang, spans[-1], match.start(), match[0]):
            spans[-1] = (spans[-1][0], match.end())
        else:
            spans.append(match.span())
    return spans


def _continues(text: str, lang: str, previous: Span, start: int, sentence: str) -> bool:
    if not any(map(str.isalnum, sentence)):
        return True
    if _LABEL.fullmatch(text, *previous) or _INNER_STOP.match(text, start):
        return True
    if _EQUATION_NUMBER.fullmatch(sentence):
        return True
    ending = (max(previous[0], previous[1] - 20), previous[1])
    word = last[1] if (last := _LAST_WORD.match(text, *ending)) else ""
    if text.endswith("et al.", *ending):
        return not _OPENER.match(sentence)
    if is_leading(word, lang) or (lang == "de" and _GERMAN_ORDINAL.search(text, *ending)):
        return True
    if word and may_be_abbreviation(word, lang):
        # A function word has a capital only at the start of a sentence.
        return not ((first := _FIRST_WORD.match(sentence)) and lower(first[1], lang) in stop_words(lang))
    return bool(_CONTINUATION.match(text, start)) and not _starts_in_lower_case(sentence, word, lang)


def _starts_in_lower_case(sentence: str, word_before: str, lang: str) -> bool:
    """Whether a new sentence starts here with a lower-case name.

    That is one like "iPhone" anywhere, or an unknown word like "nginx" after a word that is no abbreviation.
    """
    if _LOWER_CASE_NAME.match(sentence):
        return True
    # In other languages, inflections and compounds make too many words unknown.
    if lang != "en" or not (first := _PLAIN_WORD.match(sentence)) or first[0] in frequencies(lang):
        return False
    return word_before in stop_words(lang) or (
        len(word_before) >= 5 and word_before.islower() and frequency(word_before, lang) >= _SURELY_A_WORD
    )
