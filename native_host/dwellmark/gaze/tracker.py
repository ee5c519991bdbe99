"""The tracker process: commands come on standard input; features, never frames, go to standard output.

It outlives each use of the camera, because loading MediaPipe takes longer than a reader should wait.
"""

import os
import sys
import threading
import time
from contextlib import closing
from queue import SimpleQueue
from typing import BinaryIO

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.messages import Command, Fault, Frame, Open, Release, Released, Report
from dwellmark.gaze.source import camera_source

EXIT_GRACE_S = 0.5


def _read_commands(commands: SimpleQueue[Command]) -> None:
    decoder = msgspec.json.Decoder(Command)
    for line in sys.stdin.buffer:
        commands.put(decoder.decode(line))
    # The host is gone. Let go of the camera in order if possible, but leave even if it hangs.
    commands.put(Release())
    time.sleep(EXIT_GRACE_S)
    os._exit(0)


def _report(output: BinaryIO, report: Report) -> None:
    output.write(msgspec.json.encode(report) + b"\n")
    output.flush()


def _track(order: Open, commands: SimpleQueue[Command], output: BinaryIO) -> None:
    """Report frames until the next command."""
    from dwellmark.gaze.pipeline import watch

    try:
        with closing(watch(camera_source(), order.rate)) as frames:
            for t, features in frames:
                _report(output, Frame(order.opening, t, None if features is None else features.tobytes()))
                if not commands.empty():
                    return
    except DwellmarkError as error:
        _report(output, Fault(order.opening, str(error)))


def main() -> None:
    # Native libraries print; keep them out of the reports.
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    commands: SimpleQueue[Command] = SimpleQueue()
    threading.Thread(target=_read_commands, args=(commands,), daemon=True).start()
    try:
        while True:
            command = commands.get()
            if isinstance(command, Release):
                _report(output, Released())
            elif commands.empty():
                _track(command, commands, output)
    except (BrokenPipeError, KeyboardInterrupt):
        os._exit(0)


if __name__ == "__main__":
    main()
