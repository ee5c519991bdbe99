"""Answers a question from kept passages, notes and stored key points."""

import sqlite3
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from dwellmark.library.articles import Source, matching
from dwellmark.library.entries import entries
from dwellmark.library.links import passage_link
from dwellmark.library.search.index import ENCODED_LANGUAGE
from dwellmark.library.search.judging import Verdict, pieces_in, verdict_on
from dwellmark.library.search.meaning import query_vector
from dwellmark.library.search.shortlist import shortlist
from dwellmark.library.search.subject import shares_subject
from dwellmark.profile.store import Profile
from dwellmark.semantics.in_use import reranker_if_usable
from dwellmark.text.typed import tidied
from dwellmark.wire.library import Entry, LibraryAnswer


class Found(NamedTuple):
    answer: LibraryAnswer
    entry: Entry  # its article, with only the text that it comes from


def find_answer(profile: Profile, question: str, page: Source | None = None) -> Found | None:
    """The library's best answer, if any. Call it outside a transaction.

    `page` is the page on which the question was asked. Its own articles are left out.
    """
    if not profile.exists():
        return None
    question = tidied(question)
    vector = query_vector(question)
    with profile.transaction() as db:
        shortlisted = shortlist(db, question, vector, matching(db, page) if page else ())
    pieces = pieces_in(shortlisted)
    has_english = any(piece.stored.query.lang == ENCODED_LANGUAGE for piece in pieces)
    reranker = reranker_if_usable(ENCODED_LANGUAGE) if has_english else None
    verdict = verdict_on(question, pieces, reranker, is_strict=page is not None)
    if verdict is None or (page and not shares_subject(verdict.piece.stored, question, page)):
        return None
    with profile.transaction() as db:
        return _as_stored_now(db, verdict)


def _as_stored_now(db: sqlite3.Connection, verdict: Verdict) -> Found | None:
    """Builds the answer from what is stored now. None if the text was edited or forgotten meanwhile."""
    piece, is_likely = verdict
    kind, whole = piece.stored.kind, piece.stored.text
    for entry in entries(db, [piece.stored.article]):
        passages = [
            kept for kept in entry.passages if (kind, whole) in (("passage", kept.text), ("note", kept.note))
        ][:1]
        points = [point for point in entry.key_points if (kind, whole) == ("key_point", point.text)][:1]
        if not passages and not points:
            break
        page, link = (passages[0].page, passages[0].link) if passages else (UNSET, points[0].link)
        if kind != "note" and piece.text != whole:
            link = passage_link(entry.url, piece.text, page or None)
        answer = LibraryAnswer(
            kind, piece.text, is_likely, link, entry.url, entry.site, entry.title, entry.is_pdf, page
        )
        answer.noted_on = passages[0].text if kind == "note" else UNSET
        return Found(answer, replace(entry, passages=passages, key_points=points, found_by=UNSET))
    return None
