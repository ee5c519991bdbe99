"""Putting imported highlights into the library, in transactions so short that nothing else waits long."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from dwellmark.addresses import NO_PLACE
from dwellmark.concurrency import checkpoint, paced
from dwellmark.library.articles import Source, article_for
from dwellmark.library.imported.works import Arrival, Work, digest
from dwellmark.library.keeping import now_ms
from dwellmark.library.search.terms import terms_of
from dwellmark.library.tombstones import bury, set_versions, tombstone_of, versions_of
from dwellmark.library.upkeep import refresh
from dwellmark.library.versions import ended, merged
from dwellmark.profile.store import Profile
from dwellmark.text.languages import detect_language

_PASSAGES_A_TURN = 250  # or one whole book, if that has more
_LANGUAGE_SAMPLE = 20  # passages
_BOOK = f"{NO_PLACE}book-"


def store_works(profile: Profile, works: list[Work], on_stored: Callable[[int], None]) -> int:
    """Returns how many passages are new or have gained a note. `on_stored` hears how many are done."""
    changed = done = 0
    for turn in _turns(works):
        with profile.transaction() as db:
            wanted = [work for work in turn if _has_news(db, work)]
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


def _has_news(db: sqlite3.Connection, work: Work) -> bool:
    return any(
        merged(ours, arrival.versions) != ours
        if (ours := versions_of(db, uuid))
        else not tombstone_of(db, uuid)
        for uuid, arrival in work.arrivals.items()
    )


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
    """The article of each passage that it adds or changes."""
    changed, new, now = [], {}, now_ms()
    for uuid, arrival in work.arrivals.items():
        if ours := versions_of(db, uuid):
            if (both := merged(ours, arrival.versions)) != ours:
                changed.append(set_versions(db, uuid, both))
        elif not tombstone_of(db, uuid):
            new[uuid] = arrival
    if not new:
        return changed
    article, held = _article_of(db, work, lang, now), defaultdict(list)
    for text, *rest in db.execute("SELECT text, before, start, note FROM kept WHERE article = ?", [article]):
        held[_unspaced(text)].append(rest)
    for uuid, arrival in new.items():
        passage, versions, time = arrival
        if any(_is_twin(arrival, *each) for each in held[_unspaced(passage.text)]):
            bury(db, uuid, ended(versions, "twin"))  # or it would come in once the other is removed
            continue
        db.execute(
            """INSERT INTO kept
            (uuid, article, text, before, after, start, page, note, kept, updated, versions)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (
                uuid,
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
    """Of a passage with the same words that is kept already. A page may say the same thing twice."""
    shorter, longer = sorted((_unspaced(before), _unspaced(arrival.passage.before)), key=len)
    is_same_place = start == arrival.passage.start or longer.endswith(shorter)
    return is_same_place and arrival.versions.note in ("", note)


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _article_of(db: sqlite3.Connection, work: Work, lang: str, now: int) -> int:
    """Its passages lead to it even if its title or address has lost a forgotten word since."""
    for uuid in work.arrivals:
        if row := db.execute("SELECT article FROM kept WHERE uuid = ?", [uuid]).fetchone():
            return int(row[0])
    if work.url:
        return article_for(db, Source(work.url, work.title, lang), now)
    # A book's place is made from a passage, since a hash of its title would outlast a forgotten word.
    place = NO_PLACE + digest(work.urn).hex() if work.urn else _BOOK + digest(min(work.arrivals).hex()).hex()
    if row := db.execute(
        """SELECT id FROM articles WHERE place = ?1 UNION ALL SELECT id FROM articles
        WHERE title = ?2 AND last_kept IS NOT NULL AND +place LIKE ?3 AND ?1 LIKE ?3""",
        (place, work.title, f"{_BOOK}%"),
    ).fetchone():
        return int(row[0])
    added = db.execute(
        """INSERT INTO articles (place, file, address, site, title, lang, named)
        VALUES (?, x'', '', '', ?, ?, ?)""",
        (place, work.title, lang, now),
    )
    return added.lastrowid or 0
