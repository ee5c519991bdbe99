"""The tracker process: commands come on standard input, and features go to standard output.

No picture leaves it but the calibration page's preview, and none is written to disk.
It outlives each use of the camera, because loading MediaPipe takes longer than a user should wait.
"""

import os
import threading
import time
from contextlib import closing
from queue import SimpleQueue
from typing import BinaryIO

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.faults import CameraFault
from dwellmark.gaze.messages import Command, Fault, Open, Release, Released, Report
from dwellmark.streams import claim_standard_streams

EXIT_GRACE_S = 0.5


def _read_commands(source: BinaryIO, commands: SimpleQueue[Command]) -> None:
    decoder = msgspec.json.Decoder(Command)
    for line in source:
        commands.put(decoder.decode(line))
    # The host is gone. Release the camera cleanly if possible, but exit even if that hangs.
    commands.put(Release(opening=0))
    time.sleep(EXIT_GRACE_S)
    os._exit(0)


def _report(output: BinaryIO, report: Report) -> None:
    output.write(msgspec.json.encode(report) + b"\n")
    output.flush()


def _track(order: Open, commands: SimpleQueue[Command], output: BinaryIO) -> None:
    """Report frames until the next command."""
    from dwellmark.gaze.pipeline import watch_live

    try:
        with closing(watch_live(order, commands.empty)) as frames:
            for frame in frames:
                _report(output, frame)
    except DwellmarkError as error:
        cause = error.cause if isinstance(error, CameraFault) else "model"
        _report(output, Fault(order.opening, cause, str(error)))


def main() -> None:
    source, output = claim_standard_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    commands: SimpleQueue[Command] = SimpleQueue()
    threading.Thread(target=_read_commands, args=(source, commands), daemon=True).start()
    try:
        while True:
            command = commands.get()
            if isinstance(command, Release):
                _report(output, Released(command.opening))
            elif commands.empty():
                _track(command, commands, output)
    except (BrokenPipeError, KeyboardInterrupt):
        os._exit(0)


if __name__ == "__main__":
    main()
