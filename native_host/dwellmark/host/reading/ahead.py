"""Encodes the page that is being read, so that a request for its summary finds little left to do."""

import asyncio
from functools import partial
from weakref import WeakSet

from dwellmark.host.tabs import Tab
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.semantics.in_use import encoder_if_usable

_READ_FOR_S = 2.0  # delay before encoding, so that a page that is left sooner costs nothing


class EncodingAhead:
    """Encodes one page, at the lowest priority and only while it is on screen."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._job: Job | None = None
        self._done: WeakSet[Tab] = WeakSet()

    def show(self, tab: Tab) -> None:
        if self._job and self._job.tab is tab:
            return
        self._stop()
        if tab.record and tab not in self._done:
            self._job = Job(Kind.ENCODE_PAGE, tab)
            self._jobs.start(self._job, partial(self._encode, tab))

    def leave(self, tab: Tab) -> None:
        """Stops encoding this tab: it is hidden, or a request for its summary takes the work over."""
        if self._job and self._job.tab is tab:
            self._stop()

    def _stop(self) -> None:
        stopped, self._job = self._job, None
        self._jobs.cancel(lambda job: job is stopped)

    async def _encode(self, tab: Tab, lane: Lane) -> None:
        await asyncio.sleep(_READ_FOR_S)
        await lane.run(partial(_prepare, tab))
        self._done.add(tab)
        self._job = None


def _prepare(tab: Tab) -> None:
    if encoding := tab.article.encoding(encoder_if_usable(tab.document.lang)):
        encoding.encode_ahead()
    tab.answers()
