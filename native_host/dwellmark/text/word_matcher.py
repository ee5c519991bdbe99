"""Decides whether a text holds a word, in any of its forms. All such checks go through here."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping

import regex

from dwellmark.text.casing import lower, without_dots
from dwellmark.text.languages import UNSPACED, frequencies
from dwellmark.text.names import NAME_SHARES, may_be_name
from dwellmark.text.words import (
    UNSPLIT,
    dictionary_entry,
    find_forms,
    find_words,
    lemma_in_sentence,
    lemma_of,
)

# Scripts in which a word is not set off by spaces from its neighbours or its particles.
_JOINED = rf"\p{{Han}}\p{{Hiragana}}\p{{Katakana}}ー\p{{Hangul}}{UNSPLIT}"
_IS_JOINED = regex.compile(f"[{_JOINED}]")
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{N}}\xad]--[{_JOINED}]]"
_TOKEN = regex.compile(rf"[{_JOINED}]+|[CcFf](?:\+\+|#)|{_LETTER}+(?:['’]{_LETTER}+)*", regex.V1)
_ADDRESS_PIECE = regex.compile(r"\p{Lu}?[\p{Ll}\p{M}]+|\p{Lu}+(?!\p{Ll})")  # as in "ZebraFacts2024"
_SHORTEST_FRAGMENT = 3  # letters; fewer say nothing of the word that they were cut from
_NEARBY = 40  # characters either side that can tell a name from a common word

Span = tuple[int, int]


def is_spaced(text: str) -> bool:
    """Whether its script sets words apart. In the others, a match is the whole run around the word."""
    return not _IS_JOINED.match(text)


def parts_of(typed: str, langs: list[str]) -> list[str]:
    """The words that "HIV/AIDS", "mother-in-law" or "糖尿病" is stored as, less stop words.

    Empty for a plain word. `langs` are the profile's, the commonest first.
    """
    lang = [*langs, "en"][0]
    parts = regex.findall(r"[\p{L}\p{M}\p{N}\xad'’]+(?:\+\+|#)?", typed)
    stored = [part for part in parts if any(word.lemma for word in find_words(part, lang))]
    stored = stored if len(parts) > 1 else []
    for unspaced in (each for each in langs if each in UNSPACED):
        if any(len(find_forms(part, unspaced)) > 1 for part in parts):
            stored += [word.form for word in find_words(typed, unspaced) if word.lemma]
    return list(dict.fromkeys(stored))


def _lowered(text: str, lang: str) -> str:
    return lower(unicodedata.normalize("NFKC", text).replace("\xad", "").replace("’", "'"), lang)


def _plain(text: str) -> str:
    """Lower case with the dotted and dotless i folded, for text whose language is not known."""
    return without_dots(_lowered(text, "en"))


def _start(word: str, lang: str) -> str:
    """The unaccented prefix that most inflections share with their word: a filter before slow look-ups."""
    letters = [each for each in unicodedata.normalize("NFD", word) if not unicodedata.combining(each)]
    return "".join(letters[: 1 if lang == "en" else 3])


def _needs_capitals(entry: str) -> bool:
    """Whether it is another word in lower case, as "IT", "AIDS" and "Windows" are."""
    return entry in NAME_SHARES or entry != lemma_of(entry, "en") == dictionary_entry(entry, "en")


class WordMatcher:
    """Finds whole words that the profile would count under the given entries, never parts of longer ones.

    Chinese, Japanese, Korean and Thai do not mark where a word ends, so there any occurrence counts.
    """

    def __init__(self, entries: Mapping[str, Collection[str]], phrase: str = "") -> None:
        """`entries` has dictionary forms by language. `phrase`, such as "well-to-do", is sought as it is."""
        self._entries = {lang: frozenset(each) for lang, each in entries.items()}
        self._spellings = {lang: set(map(_plain, each)) for lang, each in entries.items()}
        self._in_any_case = {
            lang: {_lowered(entry, lang) for entry in each if lang != "en" or not _needs_capitals(entry)}
            for lang, each in entries.items()
        }
        self._lowered_names = {entry.lower() for entry in entries.get("en", ()) if _needs_capitals(entry)}
        self._phrase = None
        if phrase and not _TOKEN.fullmatch(phrase):
            pattern = rf"(?<!{_LETTER}){regex.escape(phrase)}(?!{_LETTER})"
            self._phrase = regex.compile(pattern, regex.V1 | regex.I)
        self._verdicts: dict[tuple[str, str], bool] = {}
        self._cleared: dict[str, set[str]] = {lang: set() for lang in entries}

    def spans(self, text: str, lang: str | None = None) -> list[Span]:
        """Where the word stands, in order and without overlaps. With no `lang`, in any language."""
        found = [match.span() for match in self._phrase.finditer(text)] if self._phrase else []
        for each in self._languages(lang):
            if self._may_hold(text, each):
                found += [match.span() for match in _TOKEN.finditer(text) if self._is_at(match, each)]
        if lang is None:  # another language would take the English "hearing aids" for "AIDS"
            found = [(start, end) for start, end in found if text[start:end] not in self._lowered_names]
        merged: list[Span] = []
        for start, end in sorted(found):
            if merged and start < merged[-1][1]:
                merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
            else:
                merged.append((start, end))
        return merged

    def is_in(self, text: str, lang: str | None = None) -> bool:
        return bool(self.spans(text, lang))

    def struck_from(self, text: str, lang: str | None, gap: str) -> str:
        for start, end in reversed(self.spans(text, lang)):
            text = text[:start] + gap + text[end:]
        return text

    def is_in_address(self, part: str) -> bool:
        """For a part of an address, with its escapes decoded. There a name may have lost its capitals."""
        tokens = {*_TOKEN.findall(part), *_ADDRESS_PIECE.findall(part)}
        return bool(self._phrase and self._phrase.search(part)) or any(
            _plain(token) in spellings or self._is(token, lang)
            for lang, spellings in self._spellings.items()
            for token in tokens
        )

    def forms(self) -> list[str]:
        """The word's spellings: the entries, then the language's common words that count as them."""
        found = []
        for lang, entries in self._entries.items():
            for entry in sorted(entries):
                cased = entry.capitalize() if may_be_name(entry.capitalize()) else entry.upper()
                found.append(entry if self._is(entry, lang) or not self._is(cased, lang) else cased)
        for lang, entries in self._entries.items():
            starts = {_start(entry, lang) for entry in entries if is_spaced(entry)}
            initials = {entry[0] for entry in entries}
            alike = (form for form in frequencies(lang) if form[:1] in initials and form.isalpha())
            common = (form for form in alike if _start(form, lang) in starts)
            cased_forms = (form.capitalize() if lang == "de" else form for form in common)
            plurals = [f"{entry}s" for entry in sorted(entries) if not entry.endswith("s")]  # however rare
            regular = plurals if lang == "en" else []
            found += [form for form in (*cased_forms, *regular) if is_spaced(form) and self._is(form, lang)]
        return list(dict.fromkeys(found))

    def may_end_with(self, fragment: str, lang: str) -> bool:
        """Whether text that was cut before this fragment may have been cut inside the word."""
        plain = _plain(fragment)
        return any(
            plain.startswith(spelling[cut:]) and self._is(spelling[:cut] + plain, each)
            for each, spelling in self._spelled(lang)
            for cut in range(1, len(spelling) - _SHORTEST_FRAGMENT + 1)
        )

    def may_begin_with(self, fragment: str, lang: str) -> bool:
        """Whether text that was cut after this fragment may have been cut inside the word."""
        plain = _plain(fragment)
        return len(plain) >= _SHORTEST_FRAGMENT and any(
            spelling != plain and spelling.startswith(plain) for _, spelling in self._spelled(lang)
        )

    def _languages(self, lang: str | None) -> list[str]:
        lang = "en" if lang == "" else lang  # as the search index takes it
        return [lang] if lang in self._entries else list(self._entries)

    def _spelled(self, lang: str) -> Iterator[tuple[str, str]]:
        return ((each, spelling) for each in self._languages(lang) for spelling in self._spellings[each])

    def _may_hold(self, text: str, lang: str) -> bool:
        """A quick pre-check. Space-separated chunks that did not match are cached, and not split again."""
        cleared = self._cleared[lang]
        for chunk in set(text.split()).difference(cleared):
            tokens = _TOKEN.findall(chunk)
            if any(
                self._is(each, lang) or (may_be_name(each) and self._is(each.lower(), lang))
                for each in tokens
            ):
                return True
            cleared.add(chunk)
        return False

    def _is_at(self, match: regex.Match[str], lang: str) -> bool:
        token = match[0]
        if not may_be_name(token):
            return self._is(token, lang)
        # Context decides: "Go" may just open a sentence, and "CATS" may stand in a line of capitals.
        first = max(0, match.start() - _NEARBY)
        nearby = find_words(match.string[first : match.end() + _NEARBY], lang)
        is_counted = any(
            word.start == match.start() - first and word.lemma in self._entries[lang] for word in nearby
        )
        return is_counted or (token not in NAME_SHARES and self._is(token, lang))

    def _is(self, token: str, lang: str) -> bool:
        if (token, lang) not in self._verdicts:
            judge = self._is_whole if is_spaced(token) else self._is_within
            self._verdicts[token, lang] = judge(token, lang)
        return self._verdicts[token, lang]

    def _is_whole(self, token: str, lang: str) -> bool:
        lemma, plain = lemma_in_sentence(token, lang), _lowered(token, lang)
        if lemma in self._entries[lang]:
            return True
        if may_be_name(token) and lemma:
            return False
        # An ending may follow an apostrophe, as in the Turkish "Ankara'da". "Won't" has no lemma.
        return not self._in_any_case[lang].isdisjoint([plain, *(plain.split("'") if lemma else [])])

    def _is_within(self, run: str, lang: str) -> bool:
        plain, spellings = _plain(run), self._spellings[lang]
        # Splitting is slow, so it is tried only if the run holds the word's first character.
        return any(spelling in plain for spelling in spellings) or (
            any(spelling[0] in plain for spelling in spellings)
            and any(word.lemma in self._entries[lang] for word in find_words(run, lang))
        )
