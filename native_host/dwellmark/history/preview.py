"""What forgetting a target would delete, for the user to see before agreeing."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from dwellmark.addresses import readable_site, site_named
from dwellmark.history.targets import editions_beside
from dwellmark.history.victims import Victims, select
from dwellmark.profile.database import LISTED
from dwellmark.profile.store import Profile
from dwellmark.text.word_matcher import WordMatcher, is_spaced
from dwellmark.wire.profile import Excerpt, HoldingPassage, Target

_AROUND = 70  # characters shown either side of the word
_LONGEST_TITLE = 80
_MOST_FORMS = 40  # inflections shown; a Finnish or Turkish word has hundreds

_Pages = dict[int, tuple[bytes | int, str]]  # for each row's id: its page, and for a file its address


class Preview(NamedTuple):
    passages: int = 0
    pages: int | None = None  # counted only when a page, a site or everything is forgotten
    names: tuple[str, ...] = ()  # the site and its editions under other names, or a compound word's parts
    summarized: int = 0  # articles that lose key points or some of their title
    forms: tuple[str, ...] = ()  # the word's inflections
    holding: tuple[HoldingPassage, ...] = ()  # the kept passages that hold the word


def preview(profile: Profile, target: Target) -> Preview:
    """Changes nothing, and refuses what `forget` would."""
    site = (readable_site(site_named(target.name or "")),) if target.scope == "site" else ()
    if not profile.exists():
        return Preview(names=site)
    with profile.transaction() as db:
        victims = select(db, target)
        names = (*site, *editions_beside(db, target.name or "")) if site else tuple(victims.parts)
        counted = Preview(len(victims.passages), names=names, summarized=len(victims.articles))
        if target.scope == "period":
            return counted
        if not victims.word:
            return counted._replace(
                pages=pages_lost(pages_read(db), pages_read(db, without=victims.readings))
            )
        holding = _holding(db, victims, victims.word)
    # List the forms after the transaction: it can take seconds, and even a read blocks writers.
    return counted._replace(forms=_forms(victims.word, holding), holding=holding)


def pages_read(db: sqlite3.Connection, without: Sequence[int] = ()) -> _Pages:
    """The pages with a reading that is not in `without`. Each computer that read one has a row for it."""
    found = db.execute(
        f"""SELECT id, coalesce(tag, id), iif(file IS NULL, '', address) FROM pages
        WHERE EXISTS (SELECT 1 FROM readings WHERE page = pages.id AND readings.id NOT {LISTED})""",
        [json.dumps(without)],
    )
    return {row: (page, address) for row, page, address in found}


def pages_lost(before: _Pages, after: _Pages) -> int:
    """A file counts once, as on the profile page, whether it goes from one of its addresses or from all."""
    left = {place for row, place in before.items() if row in after}
    return len({page for page, _ in set(before.values()) - left})


def _holding(db: sqlite3.Connection, victims: Victims, word: WordMatcher) -> tuple[HoldingPassage, ...]:
    holding = []
    for uuid, text, note, title, site, lang in db.execute(
        f"""SELECT uuid, text, note, title, site, lang FROM kept JOIN articles ON articles.id = article
        WHERE kept.id {LISTED} ORDER BY kept DESC, kept.id DESC""",
        [json.dumps(victims.passages)],
    ):
        excerpts = _excerpt(text, word.spans(text, lang)), _excerpt(note, word.spans(note))
        holding.append(HoldingPassage(uuid.hex(), (title or site)[:_LONGEST_TITLE], *excerpts))
    return tuple(holding)


def _forms(word: WordMatcher, holding: Sequence[HoldingPassage]) -> tuple[str, ...]:
    # Add the forms found in passages: the word lists lack rare ones, and irregular ones like "better".
    met = [excerpt.word for each in holding for excerpt in (each.text, each.note) if excerpt.word]
    forms: dict[str, str] = {}
    for form in [*word.forms(), *filter(is_spaced, met)]:
        forms.setdefault(form.lower(), form)
    return tuple(forms.values())[:_MOST_FORMS]


def _excerpt(text: str, spans: Sequence[tuple[int, int]]) -> Excerpt:
    """The text around the first of `spans`, or its opening if there is none."""
    start, end = spans[0] if spans else (0, 0)
    end = min(end, start + _AROUND)
    first, last = max(0, start - _AROUND), end + (_AROUND if spans else 2 * _AROUND)
    before, after = text[first:start], text[end:last]
    return Excerpt(
        f"…{before}" if first else before, text[start:end], f"{after}…" if last < len(text) else after
    )
