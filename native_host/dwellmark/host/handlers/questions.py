"""Tells a question from a topic, and answers a question from the page, or else from the library."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
from msgspec import UNSET

from dwellmark.answers.asking import ask
from dwellmark.answers.candidates import Candidate
from dwellmark.answers.question import checked_question, is_question
from dwellmark.errors import DwellmarkError
from dwellmark.history.asking import models_for
from dwellmark.host.handlers.summary_reply import excerpt, line_of
from dwellmark.host.tabs import Tab, Tabs
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.library.articles import Source
from dwellmark.profile.store import Profile
from dwellmark.wire import answers as wire


class Questions:
    def __init__(
        self, workers: Workers, jobs: Jobs, tabs: Tabs, send: Callable[[msgspec.Struct], None]
    ) -> None:
        self._workers = workers
        self._jobs = jobs
        self._tabs = tabs
        self._send = send

    def ask(self, request: wire.Ask) -> None:
        """Answers a question, cancelling the tab's previous one. Text that is no question gets a `Topic`
        reply.
        """
        self._jobs.cancel(lambda job: job.kind is Kind.ANSWER and job.asker.tab == request.tab)
        if not is_question(request.text):
            self._send(wire.Topic(request.id))
            return
        question, tab = checked_question(request.text), self._tabs.get(request.tab)

        async def answer(lane: Lane) -> wire.Answered:
            reply = await lane.run(partial(_answered, request.id, question, tab))
            if request.library and not reply.found:
                profile = self._workers.profile_in(lane)
                reply.library = await lane.run(partial(_from_library, profile, question, tab)) or UNSET
            return reply

        self._jobs.start(Job(Kind.ANSWER, tab, Envelope(request.id, request.tab)), answer)


def _answered(request_id: int, question: str, tab: Tab) -> wire.Answered:
    models, warning = models_for(tab.document.lang)
    answers = ask(tab.article, question, models)
    return wire.Answered(
        id=request_id,
        revision=tab.revision,
        found=answers.found,
        candidates=[_candidate(candidate, tab) for candidate in answers.candidates],
        page_language=tab.document.lang if answers.is_foreign else UNSET,
        warning=warning or UNSET,
    )


def _from_library(profile: Profile, question: str, tab: Tab) -> wire.LibraryAnswer | None:
    from dwellmark.library.search.answering import find_answer

    with suppress(DwellmarkError):  # a library that cannot be read must not cost the page's answer
        if found := find_answer(profile, question, Source.of(tab.document)):
            return wire.LibraryAnswer(**msgspec.to_builtins(found.answer))
    return None


def _candidate(candidate: Candidate, tab: Tab) -> wire.Candidate:
    spans = sorted(candidate.shown)
    lines = [line_of(span, tab) for span in spans]
    heading = excerpt(candidate.heading, tab).text if candidate.heading else ""
    return wire.Candidate(
        lines=[wire.AnswerLine(line.start, line.end, line.text, line.kind, line.block) for line in lines],
        best=spans.index(candidate.shown[0]),
        heading="" if heading == tab.document.title else heading,
    )
