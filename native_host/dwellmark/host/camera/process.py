"""Runs the tracker process, and ends it when it stops answering."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress

import msgspec

from dwellmark.gaze.faults import CameraFault, crashed
from dwellmark.gaze.messages import Command, Fault, Frame, Open, Purpose, Release, Released, Report
from dwellmark.gaze.permission import PROMPT_S

# Includes loading MediaPipe from a cold disk, and the wait for macOS's permission.
FIRST_FRAME_TIMEOUT_S = 25.0 + (PROMPT_S if sys.platform == "darwin" else 0)
NEXT_FRAME_TIMEOUT_S = 10.0
RELEASE_TIMEOUT_S = 1.0
MAX_REPORT_BYTES = 2**20
UNUSED_S = 300.0  # an idle tracker process is ended after this long, to free its memory
COMMAND = sys.executable, "-P", "-m", "dwellmark.gaze.tracker"

HANGING = CameraFault(
    "hanging", "The camera does not answer. Close other programs that use it, or plug it in again."
)
CRASHED = crashed(
    "The eye tracker stopped unexpectedly and will start again. If this goes on, run `dwellmark doctor`."
)


class TrackerProcess:
    """After a fault the camera is released; `open` tries again."""

    def __init__(
        self,
        on_frame: Callable[[Frame], None],
        on_fault: Callable[[CameraFault], None],
        on_free: Callable[[], None],
        quiet: bool = False,
    ) -> None:
        """`on_free` is called once the device is really free. `quiet` hides MediaPipe's log."""
        self._on_free = on_free
        self._stderr = asyncio.subprocess.DEVNULL if quiet else None
        self._on_frame = on_frame
        self._on_fault = on_fault
        self._loop = asyncio.get_running_loop()
        self._commands: asyncio.Queue[Command] = asyncio.Queue()
        self._running: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()  # includes tasks that are still ending their process
        self._deadline: asyncio.TimerHandle | None = None
        self._opening = 0
        self.is_open = False

    def open(self, camera: str, purpose: Purpose) -> None:
        if self._running is None:
            self._commands = asyncio.Queue()
            self._running = self._loop.create_task(self._run(self._commands))
            self._tasks.add(self._running)
            self._running.add_done_callback(self._tasks.discard)
        self._opening += 1
        self.is_open = True
        self._commands.put_nowait(Open(self._opening, camera, purpose))
        self._expect_report(FIRST_FRAME_TIMEOUT_S)

    def release(self) -> None:
        if self.is_open:
            self.is_open = False
            self._commands.put_nowait(Release(self._opening))
            self._expect_report(RELEASE_TIMEOUT_S)

    async def close(self) -> None:
        self.is_open = False
        self._abandon(CRASHED)
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _expect_report(self, within_s: float | None) -> None:
        """Resets the watchdog that ends a silent process; None stops it.

        Only an open camera reports a fault.
        """
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None if within_s is None else self._loop.call_later(within_s, self._abandon, HANGING)

    def _abandon(self, reason: CameraFault) -> None:
        if self._running:
            self._running.cancel()
        self._running = None
        self._fail(reason)

    def _fail(self, fault: CameraFault) -> None:
        self._expect_report(UNUSED_S if self._running else None)
        if self.is_open:
            self.is_open = False
            self._on_fault(fault)

    async def _run(self, commands: asyncio.Queue[Command]) -> None:
        try:
            await self._converse(commands)
        finally:
            if self._running is asyncio.current_task():
                self._running = None
                self._fail(CRASHED)
            if not self.is_open:
                self._on_free()

    async def _converse(self, commands: asyncio.Queue[Command]) -> None:
        # Both streams are pipes of our own, so the tracker can touch neither side of the browser's protocol.
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            *COMMAND, stdin=pipe, stdout=pipe, stderr=self._stderr, limit=MAX_REPORT_BYTES
        )
        assert process.stdin and process.stdout
        writing = self._loop.create_task(_write_commands(commands, process.stdin))
        decoder = msgspec.json.Decoder(Report)
        try:
            async for line in process.stdout:
                # Something may print before the tracker has claimed its output, or it may die in mid-line.
                with suppress(msgspec.DecodeError):
                    self._receive(decoder.decode(line))
        finally:
            writing.cancel()
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate(b"")

    def _receive(self, report: Report) -> None:
        if report.opening != self._opening:
            return
        if isinstance(report, Released):
            self._expect_report(UNUSED_S)
            self._on_free()
        elif self.is_open and isinstance(report, Frame):
            self._expect_report(NEXT_FRAME_TIMEOUT_S)
            self._on_frame(report)
        elif self.is_open and isinstance(report, Fault):
            self._on_free()
            # A library that failed half-way through loading cannot be loaded again in the same process.
            end = self._abandon if report.cause == "library" else self._fail
            end(CameraFault(report.cause, report.message))


async def _write_commands(commands: asyncio.Queue[Command], stream: asyncio.StreamWriter) -> None:
    while True:
        stream.write(msgspec.json.encode(await commands.get()) + b"\n")
