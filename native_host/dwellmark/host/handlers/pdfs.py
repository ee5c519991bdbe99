"""Collects a PDF that arrives in parts, and extracts its text for the PDF reader. Nothing is stored."""

import asyncio
import base64
import hashlib
import io
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.host.handlers.pdf_reply import encode_printed
from dwellmark.host.transport.framing import Encoded
from dwellmark.host.transport.requests import Envelope
from dwellmark.host.work.allocator import return_free_memory
from dwellmark.host.work.jobs import Jobs
from dwellmark.host.work.order import Job, Kind
from dwellmark.host.work.timer import Timer
from dwellmark.inputs.pdf_process.parent import OnPage, PdfProcess
from dwellmark.inputs.printed import PrintedText
from dwellmark.wire.limits import MAX_HELD_PDF_BYTES, MAX_PART_GAP_S, MAX_PDF_BYTES, MAX_PDFS_AT_ONCE
from dwellmark.wire.pdf import PdfPart, PdfProgress, ReadPdf
from dwellmark.wire.session import Done

PROGRESS_EVERY_S = 0.3


class _File:
    def __init__(self, on_abandoned: Callable[[], None]) -> None:
        self.content = io.BytesIO()  # it grows in place, and gives its bytes without a copy
        self.timer = Timer(on_abandoned)
        self.process = PdfProcess()
        self.job: Job | None = None  # set once the file is complete and is being parsed


class Pdfs:
    """At most one file for each tab."""

    def __init__(self, jobs: Jobs, send: Callable[[msgspec.Struct], None]) -> None:
        self._jobs = jobs
        self._send = send
        self._files: dict[int, _File] = {}
        self._readings = ThreadPoolExecutor(MAX_PDFS_AT_ONCE)  # each thread only waits for a process

    def add_part(self, part: PdfPart) -> None:
        """Appends a part. If the part is refused, the unfinished file is dropped."""
        if part.offset == 0:
            self.drop(part.tab)
            self._files[part.tab] = _File(partial(self.drop, part.tab))
        file = self._arriving(part.tab)
        try:
            file.content.write(self._checked(part, file))
        except DwellmarkError:
            self.drop(part.tab)
            raise
        if part.offset == 0 and len(self._files) <= MAX_PDFS_AT_ONCE:
            file.process.start()
        file.timer.start(MAX_PART_GAP_S)
        self._send(Done(part.id))

    def read(self, request: ReadPdf) -> None:
        tab, file = request.tab, self._arriving(request.tab)
        file.timer.stop()
        file.job = Job(Kind.READ_PDF, asker=Envelope(request.id, tab))
        task = self._jobs.start(file.job, lambda _: self._read(request, file))
        task.add_done_callback(lambda _: self._end(tab, file))

    def drop(self, tab: int) -> None:
        """Drops the tab's file, and stops parsing it."""
        if file := self._files.pop(tab, None):
            file.timer.stop()
            file.process.end()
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
        if sum(each.content.tell() for each in self._files.values()) + len(data) > MAX_HELD_PDF_BYTES:
            raise DwellmarkError("other large PDFs are being read; try again when they are done", "too_large")
        return data

    async def _read(self, request: ReadPdf, file: _File) -> Encoded:
        loop, due = asyncio.get_running_loop(), time.monotonic() + PROGRESS_EVERY_S

        def send_progress(read: int, pages: int) -> None:
            if self._files.get(request.tab) is file:
                self._send(PdfProgress(request.tab, read, pages))

        def report(read: int, pages: int) -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + PROGRESS_EVERY_S
                loop.call_soon_threadsafe(send_progress, read, pages)

        digest, printed = await loop.run_in_executor(
            self._readings, _read_file, file, request.password or "", report
        )
        file.content = io.BytesIO()  # frees the file's memory before the reply is built
        lane = self._jobs.lane_of(Job(Kind.READ_PDF, extra_size=len(printed.document.text)))
        return await lane.run(partial(encode_printed, request.id, digest, printed))


def _read_file(file: _File, password: str, on_page: OnPage) -> tuple[str, PrintedText]:
    """The file's SHA-256, and its text."""
    data = file.content.getvalue()
    return hashlib.sha256(data).hexdigest(), file.process.read(data, password, on_page)
