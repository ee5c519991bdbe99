"""Answers the requests that keep passages, and that show and search the library."""

import asyncio
import base64
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import msgspec
from msgspec import UNSET

from dwellmark.answers.question import is_question
from dwellmark.errors import DwellmarkError
from dwellmark.history.forgetting import erase_key_points
from dwellmark.host.handlers import indexing
from dwellmark.host.handlers.summaries import Summaries
from dwellmark.host.tabs import Tab
from dwellmark.host.transport.framing import Encoded, encode_reply
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane, Result
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.library import entries, trials
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Lesson, Passage, edit_note, keep
from dwellmark.library.removing import remove, restore, undoable_removals
from dwellmark.library.retitling import correct_title
from dwellmark.library.search.meaning import backlog
from dwellmark.profile.database import ProfileLockedError
from dwellmark.profile.store import Profile
from dwellmark.settings import change_settings, load_settings
from dwellmark.text.languages import detect_language
from dwellmark.wire import library as wire
from dwellmark.wire.limits import MAX_LOCK_WAIT_S
from dwellmark.wire.session import Done

_RETRY_AFTER_S = 0.05

_Change = wire.EditKept | wire.EditTitle | wire.RemoveKept | wire.RestoreKept | wire.StoreKeyPoints
_View = wire.ListLibrary | wire.SearchLibrary | wire.GetNotes | wire.GetLibraryState


class Library:
    def __init__(
        self,
        workers: Workers,
        jobs: Jobs,
        summaries: Summaries,
        catching_up: indexing.CatchingUp,
        send: Callable[[msgspec.Struct], None],
    ) -> None:
        self._workers = workers
        self._jobs = jobs
        self._summaries = summaries
        self._catching_up = catching_up
        self._send = send

    def keep(self, request: wire.Keep, tab: Tab | None) -> None:
        """Keeps a passage. `tab` is the tab named in `request.lesson`, if the host holds it."""
        if not (tab and tab.record and request.lesson and request.lesson.revision == tab.revision):
            tab = None

        async def store(lane: Lane) -> wire.KeptList:
            lesson = None
            if tab:
                ranker = self._summaries.ranker_in(lane)
                with suppress(DwellmarkError):  # if the page was refused, keep the passage without a lesson
                    lesson = await lane.run(partial(ranker.lesson, request, tab))
            return await self._write(partial(_keep, request, lesson))

        self._start_change(Job(Kind.KEEP, tab, Envelope(request.id)), store)

    def start(self, request: wire.GetKept | _Change | _View) -> None:
        asker = Envelope(request.id)
        if isinstance(request, wire.GetKept):
            look = partial(_kept_on, request)
            self._jobs.start(Job(Kind.FIND_KEPT, asker=asker), lambda _: self._workers.write(look))
        elif isinstance(request, _View):
            view = partial(_encoded_view, request)
            self._jobs.start(Job(Kind.VIEW_LIBRARY, asker=asker), lambda _: self._workers.view(view))
            self._catching_up.start()
            if isinstance(request, wire.SearchLibrary):
                indexing.start_encoding(self._workers, self._jobs, indexing.AFTER_A_SEARCH_S)
        else:
            change = partial(_apply, request)
            self._start_change(Job(Kind.EDIT_LIBRARY, asker=asker), lambda _: self._write(change))

    async def _write(self, change: Callable[[Profile], Result]) -> Result:
        """Writes, retrying while another program has the lock: what the user kept or typed is nowhere else.

        The retries wait on the event loop, so the storage lane stays free.
        """
        deadline = time.monotonic() + MAX_LOCK_WAIT_S
        while time.monotonic() < deadline:
            with suppress(ProfileLockedError):
                return await self._workers.write(change)
            await asyncio.sleep(_RETRY_AFTER_S)
        return await self._workers.write(change)

    def _start_change(self, job: Job, change: Callable[[Lane], Awaitable[msgspec.Struct]]) -> None:
        async def work(lane: Lane) -> wire.LibraryChanged:
            self._send(await change(lane))
            indexing.start_encoding(self._workers, self._jobs, indexing.AFTER_A_CHANGE_S)
            self._catching_up.start()
            return wire.LibraryChanged()

        self._jobs.start(job, work)


def _apply(request: _Change, profile: Profile) -> msgspec.Struct:
    match request:
        case wire.EditKept():
            edit_note(profile, request.uuid, request.note, None if request.seen is UNSET else request.seen)
        case wire.EditTitle():
            correct_title(profile, request.uuid, request.title)
        case wire.RemoveKept():
            remove(profile, request.uuid)
        case wire.RestoreKept():
            restore(profile, request.uuid)
        case wire.StoreKeyPoints():
            change_settings(store_key_points=request.enabled)
            if request.erase and not request.enabled:
                erase_key_points(profile)
            return _state(request.id, profile)
    return Done(request.id)


def _keep(request: wire.Keep, lesson: Lesson | None, profile: Profile) -> wire.KeptList:
    sample = f"{request.before}{request.text}{request.after} {request.title}"
    lang = lesson.document.lang if lesson else detect_language(sample, request.lang)
    source = Source(
        request.url, request.title, lang, request.file or "", lesson.document.text if lesson else ""
    )
    passage = Passage(request.text, request.before, request.after, request.start, request.page or None)
    return wire.KeptList(request.id, [keep(profile, source, passage, lesson)])


def _kept_on(request: wire.GetKept, profile: Profile) -> wire.KeptList:
    if not profile.exists():
        return wire.KeptList(request.id, [])
    with profile.transaction() as db:
        source = Source(request.url, request.title, file=request.file or "")
        return wire.KeptList(request.id, entries.passages_on(db, source))


def _encoded_view(request: _View, profile: Profile) -> Encoded:
    return Encoded(encode_reply(_view(request, profile)))


def _view(request: _View, profile: Profile) -> msgspec.Struct:
    match request:
        case wire.GetLibraryState():
            return _state(request.id, profile)
        case wire.SearchLibrary():
            return _searched(request, profile)
        case wire.GetNotes():
            from dwellmark.library.notes.export import notes_zip

            files, data = notes_zip(profile)
            return wire.Notes(request.id, files, base64.b64encode(data).decode())
        case wire.ListLibrary():
            if not profile.exists():
                return wire.Entries(request.id, [], more=False)
            with profile.transaction() as db:
                articles = entries.with_passages(
                    db,
                    request.offset,
                    request.limit + 1,
                    site=request.site or "",
                    since=request.since or None,
                    until=None if request.until is UNSET else request.until,
                )
                listed = entries.whole_entries(db, articles[: request.limit])
            return wire.Entries(request.id, listed, more=len(articles) > request.limit)


def _searched(request: wire.SearchLibrary, profile: Profile) -> wire.Entries:
    from dwellmark.library.search.answering import find_answer
    from dwellmark.library.search.query import search, words_sought

    reply = wire.Entries(request.id, *search(profile, request.query), words_sought(profile, request.query))
    if is_question(request.query):
        found = find_answer(profile, request.query)
        reply.is_question, reply.answer = True, found.answer if found else UNSET
    return reply


def _state(request: int, profile: Profile) -> wire.LibraryState:
    is_on = load_settings().store_key_points
    if not profile.exists():
        return wire.LibraryState(request, 0, 0, is_on, wire.Trials(0, trials.NEEDED, 0, 0), [])
    behind = backlog(profile) or UNSET
    with profile.transaction() as db:
        (passages,) = db.execute("SELECT count(*) FROM kept").fetchone()
        (summarized,) = db.execute("SELECT count(*) FROM articles WHERE read IS NOT NULL").fetchone()
        return wire.LibraryState(
            request, passages, summarized, is_on, trials.rates(db), undoable_removals(db), behind
        )
