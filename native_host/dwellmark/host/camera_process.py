"""Runs the tracker process, and ends it when it stops answering."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress

import msgspec

from dwellmark.gaze.messages import Command, Fault, Frame, Open, Release, Released, Report

FIRST_FRAME_TIMEOUT_S = 25.0  # includes loading MediaPipe from a cold disk
NEXT_FRAME_TIMEOUT_S = 10.0
RELEASE_TIMEOUT_S = 0.5

HANGING = "The camera does not answer. Close other programs that use it, or plug it in again."
CRASHED = "The eye tracker stopped unexpectedly. It starts again by itself."


class TrackerProcess:
    """After a fault the camera is released; `open` tries again."""

    def __init__(self, on_frame: Callable[[Frame], None], on_fault: Callable[[str], None]) -> None:
        self._on_frame = on_frame
        self._on_fault = on_fault
        self._loop = asyncio.get_running_loop()
        self._commands: asyncio.Queue[Command] = asyncio.Queue()
        self._running: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()  # also those still ending their process
        self._deadline: asyncio.TimerHandle | None = None
        self._opening = 0
        self.is_open = False

    def open(self, rate: float) -> None:
        if self._running is None:
            self._commands = asyncio.Queue()
            self._running = self._loop.create_task(self._run(self._commands))
            self._tasks.add(self._running)
            self._running.add_done_callback(self._tasks.discard)
        self._opening += 1
        self.is_open = True
        self._commands.put_nowait(Open(self._opening, rate))
        self._expect_report(FIRST_FRAME_TIMEOUT_S)

    def release(self) -> None:
        if self.is_open:
            self.is_open = False
            self._commands.put_nowait(Release())
            self._expect_report(RELEASE_TIMEOUT_S)

    async def close(self) -> None:
        self.is_open = False
        self._abandon(CRASHED)
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _expect_report(self, within_s: float | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None if within_s is None else self._loop.call_later(within_s, self._abandon, HANGING)

    def _abandon(self, reason: str) -> None:
        if self._running:
            self._running.cancel()
        self._running = None
        self._fail(reason)

    def _fail(self, message: str) -> None:
        self._expect_report(None)
        if self.is_open:
            self.is_open = False
            self._on_fault(message)

    async def _run(self, commands: asyncio.Queue[Command]) -> None:
        try:
            await self._converse(commands)
        finally:
            if self._running is asyncio.current_task():
                self._running = None
                self._fail(CRASHED)

    async def _converse(self, commands: asyncio.Queue[Command]) -> None:
        # Both streams are pipes of our own, so the tracker can touch neither side of the browser's protocol.
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", "dwellmark.gaze.tracker", stdin=pipe, stdout=pipe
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
        if isinstance(report, Released):
            if not self.is_open:
                self._expect_report(None)
        elif self.is_open and report.opening == self._opening:
            if isinstance(report, Fault):
                self._fail(report.message)
            else:
                self._expect_report(NEXT_FRAME_TIMEOUT_S)
                self._on_frame(report)


async def _write_commands(commands: asyncio.Queue[Command], stream: asyncio.StreamWriter) -> None:
    while True:
        stream.write(msgspec.json.encode(await commands.get()) + b"\n")
