"""Collects a PDF that arrives in parts, and reads it for the browser's reader. Nothing of it is kept."""

import asyncio
import base64
import hashlib
import io
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.host.handlers.pdf_reply import encode_printed
from dwellmark.host.transport.framing import Encoded
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.allocator import return_free_memory
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.lanes import Lane
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.timer import Timer
from dwellmark.host.work.workers import MOST_MEDIUM
from dwellmark.inputs.files import MAX_PDF_BYTES
from dwellmark.wire.pdf import PdfPart, PdfProgress, ReadPdf
from dwellmark.wire.session import Done

if TYPE_CHECKING:
    from dwellmark.inputs.pdf import PrintedText

MOST_HELD_BYTES = 2 * MAX_PDF_BYTES  # of all files, whether they are arriving, waiting or being read
ABANDONED_AFTER_S = 60.0  # without a part
MOST_SHORT_PAGES = 50
PROGRESS_EVERY_S = 0.3

OnPage = Callable[[int, int], None]  # pages read, pages in all
_Found = tuple[str, "PrintedText"]  # with the file's SHA-256


class _File:
    def __init__(self, on_abandoned: Callable[[], None]) -> None:
        self.content = io.BytesIO()  # it grows in place, and gives its bytes without a copy
        self.timer = Timer(on_abandoned)
        self.job: Job | None = None  # once it is to be read


class _LongFileError(Exception):
    """The file belongs in the lane for books."""


class Pdfs:
    """At most one file for each tab."""

    def __init__(self, jobs: Jobs, send: Callable[[msgspec.Struct], None]) -> None:
        self._jobs = jobs
        self._send = send
        self._files: dict[int, _File] = {}

    def add_part(self, part: PdfPart) -> None:
        """A part that is refused takes the unfinished file with it."""
        if part.offset == 0:
            self.drop(part.tab)
            self._files[part.tab] = _File(partial(self.drop, part.tab))
        file = self._arriving(part.tab)
        try:
            file.content.write(self._checked(part, file))
        except DwellmarkError:
            self.drop(part.tab)
            raise
        file.timer.start(ABANDONED_AFTER_S)
        self._send(Done(part.id))

    def read(self, request: ReadPdf) -> None:
        tab, file = request.tab, self._arriving(request.tab)
        file.timer.stop()
        file.job = Job(Kind.READ_PDF, asker=Envelope(request.id, tab))
        task = self._jobs.start(file.job, partial(self._read, request, file))
        task.add_done_callback(lambda _: self._end(tab, file))

    def drop(self, tab: int) -> None:
        """Also stops the file's reading."""
        if file := self._files.pop(tab, None):
            file.timer.stop()
            file.content = io.BytesIO()
            self._jobs.cancel(lambda job: job is file.job)

    def drop_unfinished(self) -> None:
        for tab in [tab for tab, file in self._files.items() if not file.job]:
            self.drop(tab)

    def _end(self, tab: int, file: _File) -> None:
        if self._files.get(tab) is file:
            self.drop(tab)
        self._jobs.start(Job(Kind.FREE_MEMORY), lambda lane: lane.run(return_free_memory))

    def _arriving(self, tab: int) -> _File:
        if (file := self._files.get(tab)) is None or file.job:
            raise DwellmarkError("no PDF is arriving for this tab; send it again from its start")
        return file

    def _checked(self, part: PdfPart, file: _File) -> bytes:
        if part.offset != file.content.tell():
            raise DwellmarkError("a part of the PDF is out of order; send it again from its start")
        try:
            data = base64.b64decode(part.data, validate=True)
        except ValueError as error:
            raise DwellmarkError("the PDF is not in Base64", "bad_message") from error
        if part.offset + len(data) > MAX_PDF_BYTES:
            raise DwellmarkError(f"a PDF may be {MAX_PDF_BYTES // 10**6} MB at most; split it", "too_large")
        if sum(each.content.tell() for each in self._files.values()) + len(data) > MOST_HELD_BYTES:
            raise DwellmarkError("other large PDFs are being read; try again when they are done", "too_large")
        return data

    async def _read(self, request: ReadPdf, file: _File, lane: Lane) -> Encoded:
        """Only opening a file tells its length, so each begins in the lane for short ones."""
        loop, due = asyncio.get_running_loop(), time.monotonic() + PROGRESS_EVERY_S

        def send_progress(read: int, pages: int) -> None:
            if self._files.get(request.tab) is file:
                self._send(PdfProgress(request.tab, read, pages))

        def report(read: int, pages: int) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + PROGRESS_EVERY_S
                loop.call_soon_threadsafe(send_progress, read, pages)

        def report_if_short(read: int, pages: int) -> None:
            if pages > MOST_SHORT_PAGES:
                raise _LongFileError
            report(read, pages)

        read = partial(_read_file, file, request.password or "")
        found = await lane.run(partial(_unless_long, partial(read, report_if_short)))
        if found is None:
            lane = self._jobs.lane_of(Job(Kind.READ_PDF, extra_size=MOST_MEDIUM + 1))
            found = await lane.run(partial(read, report))
        file.content = io.BytesIO()  # makes room for the reply
        return await lane.run(partial(encode_printed, request.id, *found))


def _read_file(file: _File, password: str, on_page: OnPage) -> _Found:
    from dwellmark.inputs.pdf import read_printed  # PDFium is loaded only for those who need it

    data = file.content.getvalue()
    printed = read_printed(data, password=password, on_page=on_page)
    return hashlib.sha256(data).hexdigest(), printed


def _unless_long(read: Callable[[], _Found]) -> _Found | None:
    try:
        return read()
    except _LongFileError:
        return None
