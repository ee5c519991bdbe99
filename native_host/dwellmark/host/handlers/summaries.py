"""Starts the jobs that answer requests about summaries, each after the work that it depends on."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import msgspec

from dwellmark.host.handlers.ranker import Evidence, Ranker
from dwellmark.host.reading.recorder import Recorder, now_ms
from dwellmark.host.tabs import Tab
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.jobs import Job, Jobs, Kind
from dwellmark.host.work.lanes import Lane, Priority
from dwellmark.host.work.workers import Workers
from dwellmark.wire import summary as wire
from dwellmark.wire.session import Done

_PREPARE_AFTER_S = 0.5  # the page's comments come first


class Summaries:
    def __init__(self, workers: Workers, jobs: Jobs, recorder: Recorder) -> None:
        self._workers = workers
        self._jobs = jobs
        self._recorder = recorder
        self._rankers: dict[Lane, Ranker] = {}
        self._prepared: set[tuple[Lane, str]] = set()
        self._evidence_of: Tab | None = None  # the tab that was summarised last
        self._evidence_number = 0

    def summarize(self, request: wire.Summarize, tab: Tab) -> None:
        if not (request.same_evidence and self._evidence_of is tab):
            self._take_evidence(tab)
        self._start(Kind.RANK, request, tab, lambda lane, r, e: lane.run(partial(r.summarize, request, e)))

    def heat(self, request: wire.GetHeat, tab: Tab) -> None:
        self._recorder.flush()
        self._start(Kind.RANK, request, tab, lambda lane, r, e: lane.run(partial(r.heat, request, e)))

    def rate(self, request: wire.Rate, tab: Tab) -> None:
        now = round(now_ms())

        async def store(lane: Lane, ranker: Ranker, evidence: Evidence) -> Done:
            span, reading = await lane.run(partial(ranker.rate, request, evidence))
            if tab.record:
                await self._workers.write(
                    lambda profile: profile.save_rating(tab.document, span, reading, now)
                )
            return Done(request.id)

        if self._evidence_of is not tab:
            self._take_evidence(tab)
        self._start(Kind.CHANGE, request, tab, store)
        self.drop_evidence()

    def prepare(self, tab: Tab, lang: str) -> None:
        """Load the profile and the vectors while the first page in a language is read, not at the press."""
        lane, ranker = self.ranking_of(tab)

        async def load() -> None:
            await asyncio.sleep(_PREPARE_AFTER_S)
            await lane.run(partial(ranker.load, lang))

        if tab.record and not tab.is_large and (lane, lang) not in self._prepared:
            self._prepared.add((lane, lang))
            self._jobs.start(Job(Kind.AHEAD), load)

    def prepare_for_pdf(self) -> None:
        """Load them beside the reading of a file, which a summary follows at once.

        Its language is not known yet. English is the likeliest, and with its encoder the slowest to load.
        """
        lane, ranker = self._ranking_at(0)
        if (lane, "en") not in self._prepared:
            self._prepared.add((lane, "en"))
            # At the lane's own priority, the file's reading would pause for it.
            self._jobs.start(Job(Kind.AHEAD), lambda: lane.run(partial(ranker.load, "en"), Priority.MEDIUM))

    def drop_evidence(self) -> None:
        """For when the profile may have lost or muted something."""
        self._evidence_of = None

    def release(self, tab: Tab) -> None:
        """For a tab that is no longer held. A ranker keeps its last page, which matters if that is large."""
        if self._evidence_of is tab:
            self.drop_evidence()
        if tab.is_large:
            lane, ranker = self.ranking_of(tab)
            after = self._jobs.unfinished(Kind.RANK, Kind.CHANGE, where=lambda job: job.tab is tab)
            self._jobs.start(Job(Kind.AHEAD), lambda: lane.run(partial(ranker.release, tab)), after)

    def _take_evidence(self, tab: Tab) -> None:
        self._recorder.flush()
        self._evidence_of = tab
        self._evidence_number += 1

    def ranking_of(self, tab: Tab) -> tuple[Lane, Ranker]:
        return self._ranking_at(tab.size)

    def _ranking_at(self, size: int) -> tuple[Lane, Ranker]:
        lane = self._workers.for_request(size)
        if lane not in self._rankers:
            self._rankers[lane] = Ranker(self._workers.reader_in(lane))
        return lane, self._rankers[lane]

    def _start(
        self,
        kind: Kind,
        request: wire.Summarize | wire.GetHeat | wire.Rate,
        tab: Tab,
        answer: Callable[[Lane, Ranker, Evidence], Awaitable[msgspec.Struct]],
    ) -> None:
        def is_awaited(job: Job) -> bool:
            return tab.is_large or not job.is_large

        number, saver = self._evidence_number, self._recorder.saver
        saves = self._jobs.unfinished(Kind.SAVE, where=is_awaited)
        after = [
            *self._jobs.unfinished(Kind.OPEN, Kind.RANK, where=lambda job: job.tab is tab),
            *self._jobs.unfinished(Kind.CREDIT, Kind.CHANGE, where=is_awaited),
        ]

        async def work() -> msgspec.Struct:
            is_saved = await self._workers.wait_unless_viewing(saves) and not saver.fault
            evidence = Evidence(tab, number, [] if is_saved else saver.unsaved_readings(tab), saver.fault)
            return await answer(*self.ranking_of(tab), evidence)

        self._jobs.start(Job(kind, tab, Envelope(request.id, request.tab)), work, after)
