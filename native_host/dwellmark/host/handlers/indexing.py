"""Encodes what was stored last, so that a search by meaning finds it ready."""

from contextlib import suppress
from functools import partial

from dwellmark.errors import DwellmarkError
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.workers import Workers
from dwellmark.library.search.meaning import encode_waiting

AFTER_A_CHANGE_S = 0.2  # enough for one article; a backlog from an import waits until the user searches
AFTER_A_SEARCH_S = 3.0


def start_encoding(workers: Workers, jobs: Jobs, seconds: float) -> None:
    async def encode(lane: Lane) -> None:
        with suppress(DwellmarkError):  # it goes on waiting
            await lane.run(partial(encode_waiting, workers.reader_in(lane), seconds))

    jobs.start(Job(Kind.ENCODE_LIBRARY), encode)
