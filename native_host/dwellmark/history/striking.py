"""Finding a word in stored text, in any inflection, and taking it out of all but the passages themselves."""

import json
import sqlite3
import unicodedata
from collections.abc import Collection, Sequence

import regex

from dwellmark.addresses import GAP
from dwellmark.history.struck_addresses import strike_addresses
from dwellmark.library.keeping import now_ms
from dwellmark.library.key_points import set_key_points
from dwellmark.library.upkeep import refresh
from dwellmark.profile.vocabulary import as_written, dictionary_forms, languages
from dwellmark.text.casing import without_dots
from dwellmark.text.word_matcher import WordMatcher
from dwellmark.text.words import UNSPLIT, find_words

# Scripts in which a word is not set off by spaces from its neighbours or its particles.
_JOINED = rf"\p{{Han}}\p{{Hiragana}}\p{{Katakana}}ー\p{{Hangul}}{UNSPLIT}"
_IS_JOINED = regex.compile(f"[{_JOINED}]")
_TOKEN = regex.compile(
    rf"[{_JOINED}]+|[CcFf](?:\+\+|#)|[[\p{{L}}\p{{M}}\p{{N}}\xad]--[{_JOINED}]]+", regex.V1
)
_SHORTEST_FRAGMENT = 3  # letters
_LONGEST_CLEARED = 30  # characters; a longer run seldom recurs


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("\xad", "").replace("’", "'").lower()


class Word:
    """A typed word, or with `listed` one of the profile's dictionary forms."""

    def __init__(self, db: sqlite3.Connection, name: str, *, listed: bool) -> None:
        self.langs = [row[0] for row in db.execute("SELECT DISTINCT lang FROM articles")]
        self._written = _plain(name) if listed and name else as_written(name)
        self._forms = {
            lang: {self._written, *map(_plain, [] if listed else dictionary_forms(name, lang))}
            for lang in self.langs
        }
        self.spellings = {self._written}.union(*self._forms.values())
        self._is_compound = not _TOKEN.fullmatch(self._written)  # such as "o'clock"
        self._cleared: dict[str, set[str]] = {lang: set() for lang in self.langs}
        self._verdicts: dict[tuple[str, str], bool] = {}

    def is_in(self, text: str, langs: Sequence[str]) -> bool:
        if self._is_compound and self._written in _plain(text):
            return True
        return any(self._is_among(text.split(), lang) for lang in langs)

    def struck_from(self, text: str, lang: str) -> str:
        struck = _TOKEN.sub(lambda token: GAP if self._is(token[0], lang) else token[0], text)
        return "" if self._is_compound and self._written in _plain(struck) else struck

    def touches(self, context: str, lang: str) -> bool:
        """Neighbouring text is cut anywhere, so its ends may hold a part of the word."""
        tokens = _TOKEN.findall(without_dots(_plain(context)))
        ends = [token for token in tokens[:1] + tokens[-1:] if len(token) >= _SHORTEST_FRAGMENT]
        return self.is_in(context, [lang]) or any(
            end in form or form in end for end in ends for form in map(without_dots, self._forms[lang])
        )

    def _is_among(self, chunks: list[str], lang: str) -> bool:
        """Most of what stands between spaces has been seen before, which spares splitting it."""
        cleared = self._cleared[lang]
        for chunk in set(chunks).difference(cleared):
            if any(self._is(token, lang) for token in _TOKEN.findall(chunk)):
                return True
            if len(chunk) <= _LONGEST_CLEARED:
                cleared.add(chunk)
        return False

    def _is(self, token: str, lang: str) -> bool:
        forms = self._forms[lang]
        if _IS_JOINED.match(token):
            plain = _plain(token)
            # Splitting is slow, and an inflection begins as its word does.
            return any(form in plain for form in forms) or (
                any(form[0] in plain for form in forms) and self._has_lemma(token, lang)
            )
        if (token, lang) not in self._verdicts:
            self._verdicts[token, lang] = _plain(token) in forms or self._has_lemma(token, lang)
        return self._verdicts[token, lang]

    def _has_lemma(self, token: str, lang: str) -> bool:
        forms = self._forms[lang]
        return any(word.lemma.lower() in forms or word.form in forms for word in find_words(token, lang))


def passages_holding(db: sqlite3.Connection, word: Word) -> list[int]:
    """In their text or their note, which may be in another language."""
    rows = db.execute("SELECT kept.id, text, note, lang FROM kept JOIN articles ON articles.id = article")
    return [
        passage
        for passage, text, note, lang in rows
        if word.is_in(text, [lang]) or word.is_in(note, word.langs)
    ]


def strike_out(db: sqlite3.Connection, word: Word, spellings: Collection[str]) -> set[int]:
    """`spellings` are those of the profile. Returns the articles that lost a key point or part of a title."""
    matcher = WordMatcher({lang: [*spellings, *word.spellings] for lang in {*word.langs, *languages(db)}})
    changed = _strike_contexts(db, word) | strike_addresses(db, matcher.is_in_address)
    lessened = set()
    for article, title, lang, read, stored in db.execute(
        "SELECT id, title, lang, read, key_points FROM articles"
    ).fetchall():
        if word.is_in(title, [lang]):
            db.execute(
                "UPDATE articles SET title = ?, named = max(named + 1, ?) WHERE id = ?",
                (word.struck_from(title, lang), now_ms(), article),
            )
            lessened.add(article)
        points = json.loads(stored or "[]")
        if (left := [point for point in points if not word.is_in(point, [lang])]) != points:
            set_key_points(db, article, left, read)
            lessened.add(article)
    refresh(db, changed | lessened)
    return lessened


def _strike_contexts(db: sqlite3.Connection, word: Word) -> set[int]:
    changed = set()
    for passage, article, lang, *contexts in db.execute(
        "SELECT kept.id, article, lang, before, after FROM kept JOIN articles ON articles.id = article"
    ).fetchall():
        if (left := ["" if word.touches(context, lang) else context for context in contexts]) != contexts:
            db.execute("UPDATE kept SET before = ?, after = ? WHERE id = ?", (*left, passage))
            changed.add(article)
    return changed
