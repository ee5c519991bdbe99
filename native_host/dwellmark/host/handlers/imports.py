"""Collects a file that the library page sends in parts, and imports it while other work goes on."""

import asyncio
import base64
import io
import time
from collections.abc import Callable
from functools import partial

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.host.handlers.indexing import CatchingUp
from dwellmark.host.handlers.pdfs import PROGRESS_EVERY_S
from dwellmark.host.handlers.profile_watch import ProfileWatch
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.allocator import return_free_memory
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.timer import Timer
from dwellmark.host.work.workers import Workers
from dwellmark.profile.store import Profile
from dwellmark.wire import library as wire
from dwellmark.wire.limits import MAX_IMPORT_BYTES, MAX_PART_GAP_S
from dwellmark.wire.session import Done


class Imports:
    """Receives and imports one file at a time."""

    def __init__(
        self,
        workers: Workers,
        jobs: Jobs,
        watch: ProfileWatch,
        catching_up: CatchingUp,
        send: Callable[[msgspec.Struct], None],
    ) -> None:
        self._workers = workers
        self._jobs = jobs
        self._watch = watch
        self._catching_up = catching_up
        self._send = send
        self._upload: int | None = None
        self._content = io.BytesIO()
        self._timer = Timer(self._drop)
        self._is_importing = False

    def add_part(self, part: wire.ImportPart) -> None:
        if self._is_importing:
            raise DwellmarkError("another file is being imported; try again when it is done")
        if part.offset == 0:
            self._upload, self._content = part.upload, io.BytesIO()
        self._timer.start(MAX_PART_GAP_S)
        self._check(part.upload, part.offset)
        try:
            data = base64.b64decode(part.data, validate=True)
        except ValueError as error:
            raise DwellmarkError("the file is not in Base64", "bad_message") from error
        if part.offset + len(data) > MAX_IMPORT_BYTES:
            self._drop()
            raise DwellmarkError(f"a file may be {MAX_IMPORT_BYTES // 10**6} MB at most", "too_large")
        self._content.write(data)
        self._send(Done(part.id))

    def start(self, request: wire.ImportFile) -> None:
        self._check(request.upload, request.size)
        content, self._is_importing = self._content, True
        self._drop()
        content.seek(0)
        job = Job(Kind.IMPORT, asker=Envelope(request.id))
        self._jobs.start(job, partial(self._import, request, content))

    def _check(self, upload: int, size: int) -> None:
        if (upload, size) != (self._upload, self._content.tell()):
            raise DwellmarkError("a part of the file is missing; choose the file again")

    def _drop(self) -> None:
        self._timer.stop()
        self._upload, self._content = None, io.BytesIO()

    async def _import(self, request: wire.ImportFile, content: io.BytesIO, lane: Lane) -> wire.Imported:
        loop, due = asyncio.get_running_loop(), 0.0

        def report(done: int, total: int) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + PROGRESS_EVERY_S
                loop.call_soon_threadsafe(self._send, wire.ImportProgress(request.upload, done, total))

        def work(profile: Profile) -> wire.ImportReport:
            from dwellmark.history.import_file import import_file

            return import_file(profile, content, request.name, report)

        try:
            return wire.Imported(request.id, await lane.run(partial(work, self._workers.profile_in(lane))))
        finally:  # even after a failure, part of the file may have been imported
            self._is_importing = False
            self._jobs.changes += 1
            self._send(wire.LibraryChanged())
            self._watch.check()  # importing one of our own exports can forget things
            self._catching_up.start()
            self._jobs.start(Job(Kind.FREE_MEMORY), lambda spare: spare.run(return_free_memory))
