"""Answers check_setup with what `dwellmark doctor` finds, in a process that leaves the host free."""

import asyncio
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Callable
from contextlib import suppress

import msgspec

from dwellmark.wire.session import CheckResult, Setup

TIMEOUT_S = 100
DOCTOR = (sys.executable, "-P", "-m", "dwellmark", "doctor", "--json")
_UNFINISHED = CheckResult(
    "Checks", "fault", "They did not finish.", "Run `dwellmark doctor` in a terminal to see where they stop."
)


class SetupCheck:
    """Requests that arrive during a run share its answer."""

    def __init__(self, send: Callable[[msgspec.Struct], None]) -> None:
        self._send = send
        self._waiting: list[int] = []
        self._run: asyncio.Task[None] | None = None

    def ask(self, request_id: int) -> None:
        if not self._waiting:
            self._run = asyncio.create_task(self._answer())
        self._waiting.append(request_id)

    async def close(self) -> None:
        if self._run:
            self._run.cancel()
            await asyncio.wait([self._run])

    async def _answer(self) -> None:
        try:
            checks = await _run_doctor()
        except (OSError, ValueError):  # a time-out is an OSError
            checks = [_UNFINISHED]
        waiting, self._waiting = self._waiting, []
        for request_id in waiting:
            self._send(Setup(request_id, checks))


async def _run_doctor() -> list[CheckResult]:
    doctor = await asyncio.create_subprocess_exec(*DOCTOR, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL)
    try:
        output, _ = await asyncio.wait_for(doctor.communicate(), TIMEOUT_S)
    finally:
        with suppress(ProcessLookupError):
            doctor.kill()
        await doctor.wait()
    checks = msgspec.json.Decoder(CheckResult).decode_lines(output)
    has_crashed = doctor.returncode != any(check.state == "fault" for check in checks)
    return [*checks, _UNFINISHED] if has_crashed else checks
