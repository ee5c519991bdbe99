"""The profile's words: finding a typed one, muting it, and finding the readings that may hold it."""

import sqlite3
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from dwellmark.errors import DwellmarkError
from dwellmark.profile.packing import unpack_word_ids
from dwellmark.profile.store import Profile
from dwellmark.profile.totals import month_of, month_start
from dwellmark.text.casing import DOTLESS, lower
from dwellmark.text.english import IRREGULAR
from dwellmark.text.names import NAME_SHARES, may_be_name
from dwellmark.text.word_matcher import parts_of
from dwellmark.text.words import dictionary_entry, find_forms, find_words, lemma_in_sentence, lemma_of


class StoredWord(NamedTuple):
    id: int
    lang: str
    text: str
    muted: bool


def languages(db: sqlite3.Connection) -> list[str]:
    """The profile's languages, the one with the most words first."""
    return [row[0] for row in db.execute("SELECT lang FROM words GROUP BY lang ORDER BY count(*) DESC, lang")]


def as_written(typed: str, lang: str = "en") -> str:
    """A typed word in lower case, without the quotation marks or spaces around it."""
    forms = find_forms(typed, lang if lang in DOTLESS else "en")
    if not forms:
        raise DwellmarkError("give a word")
    if len(forms) > 1 and len(typed.split()) > 1:
        raise DwellmarkError("the profile holds single words; give one at a time")
    return forms[0] if len(forms) == 1 else unicodedata.normalize("NFKC", typed).strip().lower()


def dictionary_forms(typed: str, lang: str) -> list[str]:
    """What a typed word may be stored as, likeliest first."""
    written = as_written(typed, lang)
    forms = [lower(typed.strip(), lang) if lang in DOTLESS else typed.strip().lower(), written]
    if typed.strip() in NAME_SHARES:
        forms.insert(0, typed.strip())
    forms += [name for name in NAME_SHARES if name.lower() == written]
    # Capitals tell German nouns from verbs, and "APIs" from "apis".
    for spelling in (written if lang in DOTLESS else written.capitalize(), written, typed):
        lemmas = [word.lemma for word in find_words(spelling, lang) if word.lemma]
        if len(lemmas) == 1:
            forms += lemmas
    return list(dict.fromkeys(forms))


def stored_word(db: sqlite3.Connection, lang: str, text: str) -> StoredWord | None:
    row = db.execute("SELECT id, muted FROM words WHERE lang = ? AND text = ?", (lang, text)).fetchone()
    return StoredWord(row[0], lang, text, bool(row[1])) if row else None


def entries_for(db: sqlite3.Connection, lang: str, typed: str) -> list[str]:
    """The dictionary entry that a typed word means, whether stored or not, and any older spellings of it.

    "AIDS" is never `aid`. In lower case it is `aids` if the profile lists that, and otherwise `aid`.
    """
    written = as_written(typed, lang)
    cased = next(
        (typed[word.start : word.end] for word in find_words(typed, lang) if word.form == written), ""
    )
    lemma = lemma_in_sentence(cased, lang)
    if lemma and may_be_name(cased):
        choices = [lemma]
    else:
        # Capitals tell German nouns from verbs, and people type without them.
        noun = lemma_of(written.capitalize(), lang) if lang == "de" else ""
        inflected = [each for each in (lemma, noun) if each and each != written]
        names = [name for name in NAME_SHARES if name.lower() == written and lang == "en"]
        exact = [] if lang == "en" and _is_older_english(written) else [written]
        held = [each for each in (*exact, *inflected, *names) if stored_word(db, lang, each)]
        choices = [*held, *inflected, written]
    older = _older_spellings(db, lang, choices[0])
    return sorted({choices[0], *older}, key=lambda entry: (entry != written, entry != choices[0], entry))


def look_up(db: sqlite3.Connection, lang: str, typed: str) -> list[StoredWord]:
    """The entries from `entries_for` that the profile holds, the likeliest first."""
    return [word for text in entries_for(db, lang, typed) if (word := stored_word(db, lang, text))]


def look_up_parts(db: sqlite3.Connection, lang: str, typed: str) -> list[list[StoredWord]]:
    """`look_up` for the word, or else for each part of a compound like "open-source".

    Empty if any part is missing.
    """
    if whole := look_up(db, lang, typed):
        return [whole]
    parts = [look_up(db, lang, part) for part in parts_of(typed, [lang])]
    return parts if all(parts) else []


def _is_older_english(text: str) -> bool:
    """Whether this is an inflection that older profiles hold as its own entry, like "won" or "playing"."""
    return lemma_of(text, "en") not in ("", text, dictionary_entry(text, "en"))


def _older_spellings(db: sqlite3.Connection, lang: str, entry: str) -> list[str]:
    """Inflections of the entry that an older release stored as entries of their own."""
    between = "SELECT text FROM words WHERE lang = ? AND text > ? AND text < ?"
    if lang == "en":
        alike = [text for (text,) in db.execute(between, (lang, entry[:-1], f"{entry[:-1]}~"))]
        alike += [form for form in IRREGULAR if stored_word(db, lang, form)]
        return [text for text in alike if lemma_of(text, lang) == entry and _is_older_english(text)]
    if lang in DOTLESS and entry.startswith("ı"):  # "Işıklar" was stored as "işıklar"
        dotted = [text for (text,) in db.execute(between, (lang, "i", "j"))]
        return [text for text in dotted if lemma_of(f"ı{text[1:]}", lang) == entry]
    return []


def mute(profile: Profile, typed: str, lang: str | None, *, muted: bool) -> None:
    """Mutes or unmutes a word in `lang`, or in every language. A compound is muted in each of its parts."""
    found: list[StoredWord] = []
    if profile.exists():
        with profile.transaction(write=True) as db:
            langs = [lang] if lang else languages(db)
            found = [word for each in langs for part in look_up_parts(db, each, typed) for word in part]
            db.executemany("UPDATE words SET muted = ? WHERE id = ?", [(muted, word.id) for word in found])
    if not found:
        raise DwellmarkError(f"the profile does not hold the word {as_written(typed)!r}")


def readings_around(
    db: sqlite3.Connection, word: StoredWord, *others: StoredWord
) -> Iterator[tuple[int, bool]]:
    """Yields reading ids, newest first, each with whether it holds all the words.

    Months whose totals lack one of the words are skipped.
    """

    def holds(data: bytes) -> bool:
        ids = unpack_word_ids(data)
        return all(each.id in ids for each in (word, *others))

    sums = db.execute("SELECT month, kind, words FROM totals WHERE lang = ?", [word.lang])
    likely = {(month, kind) for month, kind, data in sums if holds(data)}
    recent = db.execute("SELECT started, kind FROM readings WHERE NOT totalled AND lang = ?", [word.lang])
    likely |= {(month_of(started), kind) for started, kind in recent}
    for month in sorted({month for month, _ in likely}, reverse=True):
        for reading, kind, data in db.execute(
            """SELECT id, kind, words FROM readings WHERE started >= ? AND started < ? AND lang = ?
            ORDER BY started DESC""",
            (month_start(month), month_start(month + 1), word.lang),
        ):
            if (month, kind) in likely:
                yield reading, holds(data)
