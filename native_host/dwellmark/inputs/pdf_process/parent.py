"""Starts the process that reads a PDF, and ends it when it passes a limit or is no longer wanted."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import msgspec
import psutil

from dwellmark.errors import DwellmarkError
from dwellmark.inputs.pdf_process.messages import Order, Progress, Refusal, Report, Result, Started, unpack
from dwellmark.inputs.printed import PrintedText
from dwellmark.wire.limits import MAX_PDF_MEMORY_BYTES, MAX_PDF_READING_S, MAX_PDF_STEP_S

COMMAND = sys.executable, "-P", "-m", "dwellmark.inputs.pdf_process.child"
_WATCH_EVERY_S = 0.05
_MOST_REPORT_BYTES = 200_000_000  # the longest text, with a box for every character
if sys.platform == "win32":
    _NO_WINDOW = subprocess.CREATE_NO_WINDOW
else:
    _NO_WINDOW = 0

_CURE = "split it, or print it to a new PDF"
_CRASHED = "the program that reads PDFs crashed on this file; it may be damaged, so try another copy"

OnPage = Callable[[int, int], None]  # pages read, pages in all


class PdfProcess:
    """The child process for one file. `read` blocks, and another thread may call `end` at any time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()  # guards starting and ending the child
        self._child: subprocess.Popen[bytes] | None = None
        self._is_reading = False
        self._ended = threading.Event()
        self._watched: psutil.Process | None = None
        self._steps_done = 0
        self._passed_limit = ""  # the message for the limit that was exceeded, if any

    def start(self) -> None:
        """Optional: lets the process load its libraries while the file is still on its way."""
        with self._lock, suppress(DwellmarkError):  # `read` tries again, and reports it
            self._started()

    def read(self, data: bytes, password: str = "", on_page: OnPage = lambda *_: None) -> PrintedText:
        """The process is gone when this returns or raises."""
        with self._lock:
            child, self._is_reading = self._started(), True
        threading.Thread(
            target=self._watch, args=(MAX_PDF_MEMORY_BYTES + 2 * len(data),), daemon=True
        ).start()
        try:
            # The child died, or sent a bad report.
            with suppress(OSError, ValueError, RecursionError, psutil.Error):
                if printed := self._converse(child, data, password, on_page):
                    return printed
        finally:
            self.end()
            _clear_away(child)
        if self._passed_limit:
            raise DwellmarkError(self._passed_limit, "too_large")
        raise DwellmarkError(_CRASHED)

    def end(self) -> None:
        with self._lock:
            self._ended.set()
            if child := self._child:
                self._child = None
                child.kill()
                if not self._is_reading:
                    _clear_away(child)

    def _started(self) -> subprocess.Popen[bytes]:
        if self._ended.is_set():
            raise DwellmarkError("the request is no longer wanted", "cancelled")
        try:
            # Give the child its own streams: ours may carry the browser's protocol, or go to the browser's
            # log.
            self._child = self._child or subprocess.Popen(
                COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=_NO_WINDOW,
            )
        except OSError as error:
            cause = f"the program that reads PDFs did not start ({error.strerror}); run `dwellmark doctor`"
            raise DwellmarkError(cause, "internal") from None
        return self._child

    def _converse(
        self, child: subprocess.Popen[bytes], data: bytes, password: str, on_page: OnPage
    ) -> PrintedText | None:
        assert child.stdin and child.stdout
        lines = iter(partial(child.stdout.readline, _MOST_REPORT_BYTES), b"")
        for line in lines:
            with suppress(msgspec.DecodeError):  # something may print before the child has claimed its output
                self._watched = psutil.Process(msgspec.json.decode(line, type=Started).pid)
                break
        child.stdin.write(msgspec.json.encode(Order(len(data), password)) + b"\n")
        child.stdin.write(data)
        child.stdin.flush()
        for report in map(msgspec.json.Decoder(Report).decode, lines):
            self._steps_done += 1
            match report:
                case Progress(read, pages):
                    on_page(read, pages)
                case Refusal(message, code):
                    raise DwellmarkError(message, code)
                case Result():
                    return unpack(report)
        return None

    def _watch(self, most_bytes: int) -> None:
        """Enforces the memory and time limits by polling, as no OS limit works on all three systems.

        A step is one page, or joining the pages. Its limit is in CPU time, so a busy computer passes too.
        """
        began, step, step_began_cpu_s = time.monotonic(), 0, 0.0
        while not self._ended.wait(_WATCH_EVERY_S):
            resident_bytes, cpu_s = self._usage()
            if step != self._steps_done:
                step, step_began_cpu_s = self._steps_done, cpu_s
            if resident_bytes > most_bytes:
                self._stop(f"the PDF needs more than {most_bytes // 10**6:,} MB of memory to read")
            elif cpu_s - step_began_cpu_s > MAX_PDF_STEP_S:
                self._stop(f"a part of the PDF takes more than {MAX_PDF_STEP_S:g} seconds to read")
            elif time.monotonic() - began > MAX_PDF_READING_S:
                self._stop(f"the PDF takes more than {MAX_PDF_READING_S:g} seconds to read")

    def _usage(self) -> tuple[int, float]:
        """The child's bytes of memory and seconds of processor time."""
        with suppress(psutil.Error):  # it has just ended
            if self._watched:
                return self._watched.memory_info().rss, sum(self._watched.cpu_times()[:2])
        return 0, 0.0

    def _stop(self, cause: str) -> None:
        self._passed_limit = f"{cause}; {_CURE}"
        self.end()


def _clear_away(killed: subprocess.Popen[bytes]) -> None:
    """Closes a killed process's pipes and waits for it, ignoring data that could not be written."""
    with suppress(OSError):
        killed.__exit__(None, None, None)
