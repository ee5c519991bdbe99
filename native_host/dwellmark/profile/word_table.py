"""The profile's words as CSV."""

import csv
import io
import re
from typing import IO

import numpy as np

from dwellmark.attention.reading import COUNT, LEAN, MS, RATED
from dwellmark.profile.lifetime import Lifetime
from dwellmark.profile.store import Profile
from dwellmark.profile.vocabulary import languages
from dwellmark.summary.personal.word_interest import occurrences_read, word_evidence
from dwellmark.summary.terms import language_shares

_HEADER = ("word", "language", "interest", "times_read", "seconds_read", "times_selected", "rating", "muted")
TABLE_START = '"word","language","interest"'.encode("utf-8-sig")
# What a spreadsheet would take for a formula, a number, a truth value or a date such as "mar10".
_NOT_TEXT = re.compile(
    r"[\W\d]|(?:true|false|wahr|falsch|vrai|faux|verdadero|falso)\Z|[a-z]{3,9}[-\d]+\Z", re.I
)


def export_words(profile: Profile, file: IO[bytes], half_life_days: int) -> int:
    """Writes the CSV, with each language's strongest interests first. Returns the number of words.

    Only the interest column decays with age.
    """
    rows: list[tuple[object, ...]] = []
    if profile.exists():
        with profile.transaction() as db:
            for lang in languages(db):
                lifetime = Lifetime(lang)
                faded, whole = lifetime.history(db, half_life_days), lifetime.history(db, 0)
                interest = word_evidence(faded, language_shares(faded.words, lang)).total()
                seconds = (whole.faded["gaze"][:, MS] + whole.faded["visible"][:, MS]) / 1000
                counts = (occurrences_read(whole), seconds, whole.faded["selected"][:, COUNT])
                figures = np.column_stack((interest, *counts, whole.faded[RATED][:, LEAN])).round(2).tolist()
                rows += [
                    (_as_text(whole.words[row]), lang, *figures[row], int(whole.muted[row]))
                    for row in np.argsort(-interest, kind="stable").tolist()
                ]
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_HEADER, *rows])
    file.write(text.getvalue().encode("utf-8-sig"))  # Excel needs the byte order mark to read UTF-8
    return len(rows)


def _as_text(word: str) -> str:
    return f"'{word}" if _NOT_TEXT.match(word) else word
