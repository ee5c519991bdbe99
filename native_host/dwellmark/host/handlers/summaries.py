"""Starts the jobs that answer requests about summaries."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import msgspec

from dwellmark.host.handlers.ranker import Evidence, Ranker
from dwellmark.host.reading.recorder import Recorder, now_ms
from dwellmark.host.tabs import Tab
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane, Priority
from dwellmark.host.work.order import SAVES_BEFORE_RANKING, Job, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.wire import summary as wire
from dwellmark.wire.session import Done

_PREPARE_AFTER_S = 0.5  # delay before warming up, so that the page's comments are handled first


class Summaries:
    def __init__(self, workers: Workers, jobs: Jobs, recorder: Recorder) -> None:
        self._workers = workers
        self._jobs = jobs
        self._recorder = recorder
        self._rankers: dict[Lane, Ranker] = {}
        self._prepared: set[tuple[Lane, str]] = set()
        # The tab that was summarised last, and the value of `Jobs.changes` at that time.
        self._evidence_of: tuple[Tab, int] | None = None
        self._evidence_number = 0

    def summarize(self, request: wire.Summarize, tab: Tab) -> None:
        if not (request.same_evidence and self._has_evidence(tab)):
            self._take_evidence(tab)
        self._start(Kind.RANK, request, tab, lambda lane, r, e: lane.run(partial(r.summarize, request, e)))

    def rate(self, request: wire.Rate, tab: Tab) -> None:
        now = round(now_ms())

        async def store(lane: Lane, ranker: Ranker, evidence: Evidence) -> Done:
            span, reading = await lane.run(partial(ranker.rate, request, evidence))
            if tab.record:
                await self._workers.write(
                    lambda profile: profile.save_rating(tab.document, span, reading, now)
                )
            return Done(request.id)

        if not self._has_evidence(tab):
            self._take_evidence(tab)
        self._start(Kind.RATE, request, tab, store)

    def prepare(self, tab: Tab, lang: str) -> None:
        """Loads the profile and the vectors while the first page in a language is read, ahead of
        any summary.
        """

        async def load(lane: Lane) -> None:
            await asyncio.sleep(_PREPARE_AFTER_S)
            await lane.run(partial(self.ranker_in(lane).load, lang))

        if tab.record and not tab.is_large:
            self._warm_up(Job(Kind.WARM_UP, extra_size=tab.size), lang, load)

    def prepare_for_pdf(self) -> None:
        """Loads the profile and the vectors while a PDF is parsed, since a summary follows at once.

        Its language is not known yet. English is the likeliest, and with its encoder the slowest to load.
        """

        def load(lane: Lane) -> Awaitable[None]:
            # At the lane's own, higher priority, work on the PDF would pause for this.
            return lane.run(partial(self.ranker_in(lane).load, "en"), Priority.MEDIUM)

        self._warm_up(Job(Kind.WARM_UP), "en", load)

    def let_go(self, _until: int) -> None:
        self._evidence_of = None

    def release(self, tab: Tab) -> None:
        """Drops references to a closed tab. A ranker caches its last page, which is freed only if large."""
        if self._evidence_of and self._evidence_of[0] is tab:
            self._evidence_of = None
        if tab.is_large:
            job = Job(Kind.RELEASE_PAGE, tab)
            self._jobs.start(job, lambda lane: lane.run(partial(self.ranker_in(lane).release, tab)))

    def ranker_in(self, lane: Lane) -> Ranker:
        if lane not in self._rankers:
            self._rankers[lane] = Ranker(self._workers.profile_in(lane))
        return self._rankers[lane]

    def _warm_up(self, job: Job, lang: str, load: Callable[[Lane], Awaitable[None]]) -> None:
        if (key := (self._jobs.lane_of(job), lang)) not in self._prepared:
            self._prepared.add(key)
            self._jobs.start(job, load)

    def _has_evidence(self, tab: Tab) -> bool:
        return self._evidence_of == (tab, self._jobs.changes)

    def _take_evidence(self, tab: Tab) -> None:
        self._recorder.flush(fold=False)
        self._evidence_of = tab, self._jobs.changes
        self._evidence_number += 1

    def _start(
        self,
        kind: Kind,
        request: wire.Summarize | wire.Rate,
        tab: Tab,
        answer: Callable[[Lane, Ranker, Evidence], Awaitable[msgspec.Struct]],
    ) -> None:
        job = Job(kind, tab, Envelope(request.id, request.tab))
        number, saver = self._evidence_number, self._recorder.saver
        saves = self._jobs.before(job, SAVES_BEFORE_RANKING)

        async def work(lane: Lane) -> msgspec.Struct:
            is_saved = await self._workers.wait_unless_viewing(saves) and not saver.fault
            evidence = Evidence(tab, number, [] if is_saved else saver.unsaved_readings(tab), saver.fault)
            return await answer(lane, self.ranker_in(lane), evidence)

        self._jobs.start(job, work)
