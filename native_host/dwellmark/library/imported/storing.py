"""Putting imported highlights into the library, in transactions so short that nothing else waits long."""

import hashlib
import re
import secrets
import sqlite3
import unicodedata
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from dwellmark.addresses import NO_PLACE, parse_address
from dwellmark.concurrency import checkpoint, paced
from dwellmark.library.articles import Source, article_for, matching
from dwellmark.library.imported.recognizing import (
    BOOK,
    Identity,
    book_titled,
    imported_in,
    named_but_for_gaps,
)
from dwellmark.library.imported.works import Arrival, Work
from dwellmark.library.keeping import now_ms
from dwellmark.library.search.terms import terms_of
from dwellmark.library.tombstones import set_versions
from dwellmark.library.upkeep import refresh
from dwellmark.library.versions import Versions, merged
from dwellmark.profile.store import Profile
from dwellmark.text.languages import detect_language

_PASSAGES_A_TURN = 250  # per transaction; a larger book still takes just one
_LANGUAGE_SAMPLE = 20  # passages from which a work's language is detected


class _News(NamedTuple):
    """What a work has that the library lacks."""

    article: int | None
    passages: list[Arrival]
    notes: dict[bytes, Versions]  # by the UUID of a passage that is kept already


def store_works(profile: Profile, works: list[Work], on_stored: Callable[[int], None]) -> int:
    """Stores the works, and returns how many passages are new or have gained a note.

    `on_stored` is called after each batch with the number of passages done so far.
    """
    changed = done = 0
    for turn in _turns(works):
        with profile.transaction() as db:
            wanted = [work for work in turn if (news := _news(db, work)).passages or news.notes]
        if wanted:
            changed += _store_turn(profile, wanted)
        on_stored(done := done + sum(len(work.arrivals) for work in turn))
        checkpoint()
    return changed


def _turns(works: list[Work]) -> Iterator[list[Work]]:
    turn: list[Work] = []
    size = 0
    for work in works:
        if turn and size + len(work.arrivals) > _PASSAGES_A_TURN:
            yield turn
            turn, size = [], 0
        turn.append(work)
        size += len(work.arrivals)
    if turn:
        yield turn


def _news(db: sqlite3.Connection, work: Work) -> _News:
    if (article := _article_of(db, work)) is None:
        return _News(None, list(work.arrivals.values()), {})
    held, kept = imported_in(db, article), defaultdict(list)
    respelt = {
        _letters(identity): copies for identity, copies in held.items() if identity not in work.arrivals
    }
    for text, *rest in db.execute("SELECT text, before, start, note FROM kept WHERE article = ?", [article]):
        kept[_unspaced(text)].append(rest)
    news = _News(article, [], {})
    for identity, arrival in work.arrivals.items():
        if copies := held.get(identity) or respelt.pop(_letters(identity), None):
            name, ours = copies[0]
            if (both := merged(ours, arrival.versions)) != ours:
                news.notes[name] = both
        elif not any(_is_twin(arrival, *each) for each in kept[_unspaced(arrival.passage.text)]):
            news.passages.append(arrival)
    return news


def _letters(identity: Identity) -> Identity:
    """The identity with only its letters and digits: a spreadsheet may change spaces, quotes and emoji."""
    letters = re.sub(r"\W+", "", unicodedata.normalize("NFKC", identity.text))
    return identity._replace(text=letters or identity.text)


def _store_turn(profile: Profile, works: list[Work]) -> int:
    # Finding the search terms is most of the work, so it is done before the profile is locked.
    terms, langs = cache(terms_of), [_language_of(work) for work in works]
    for work, lang in zip(works, langs, strict=True):
        for arrival in paced(work.arrivals.values(), 8):
            terms(f"{arrival.passage.text}\n{arrival.versions.note}", lang)
    with profile.transaction(write=True) as db:
        changed = [each for work, lang in zip(works, langs, strict=True) for each in _store(db, work, lang)]
        refresh(db, set(changed), terms)
    return len(changed)


def _language_of(work: Work) -> str:
    sample = [each.passage.text for each in work.arrivals.values()][:_LANGUAGE_SAMPLE]
    return detect_language(" ".join([work.title, *sample]))


def _store(db: sqlite3.Connection, work: Work, lang: str) -> list[int]:
    """Stores what is new in a work. Returns the article's id once for each passage added or changed."""
    news, now = _news(db, work), now_ms()
    article = news.article or _new_article(db, work, lang, now)
    changed = [set_versions(db, name, versions) for name, versions in news.notes.items()]
    for passage, versions, time in news.passages:
        db.execute(
            """INSERT INTO kept
            (uuid, article, text, before, after, start, page, note, kept, updated, versions)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (
                uuid.uuid4().bytes,
                article,
                *passage._replace(note=versions.note),
                time or now,
                time or now,
                versions.encoded(),
            ),
        )
        changed.append(article)
    return changed


def _is_twin(arrival: Arrival, before: str, start: int, note: str) -> bool:
    """Whether an arrival duplicates a kept passage with the same words, given its context, start and note.

    A page may say the same thing twice, so the position must agree too.
    """
    shorter, longer = sorted((_unspaced(before), _unspaced(arrival.passage.before)), key=len)
    is_same_place = start == arrival.passage.start or longer.endswith(shorter)
    return is_same_place and arrival.versions.note in ("", note)


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _article_of(db: sqlite3.Connection, work: Work) -> int | None:
    if work.url:
        pages = matching(db, Source(work.url, work.title))
        found = min((article for article, is_in_doubt in pages.items() if not is_in_doubt), default=None)
    elif work.urn:
        row = db.execute("SELECT id FROM articles WHERE place = ?", [_place_of(work.urn)]).fetchone()
        return int(row[0]) if row else None
    else:
        found = book_titled(db, work.title)
    address = work.url and parse_address(work.url).link
    texts = {each.passage.text for each in work.arrivals.values()}
    return found or named_but_for_gaps(db, address, work.title, texts)


def _place_of(urn: str) -> str:
    """The place of a PDF that is known only by a URN. This hash is deleted with the article."""
    return NO_PLACE + hashlib.blake2b(urn.encode(), digest_size=16).hexdigest()


def _new_article(db: sqlite3.Connection, work: Work, lang: str, now: int) -> int:
    if work.url:
        return article_for(db, Source(work.url, work.title, lang), now)
    # A book's place is random: a hash of its title or of a passage could reveal a forgotten word.
    place = _place_of(work.urn) if work.urn else BOOK + secrets.token_hex(16)
    added = db.execute(
        """INSERT INTO articles (place, file, address, site, title, lang, named)
        VALUES (?, x'', '', '', ?, ?, ?)""",
        (place, work.title, lang, now),
    )
    return added.lastrowid or 0
