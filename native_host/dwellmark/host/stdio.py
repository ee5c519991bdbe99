"""The native messaging transport."""

import asyncio
import signal
import threading
from contextlib import suppress
from typing import BinaryIO

from dwellmark.errors import DwellmarkError
from dwellmark.host.connection import Connection
from dwellmark.host.frames import frame, read_frames


def serve_streams(requests: BinaryIO, replies: BinaryIO) -> None:
    """Answer requests until the browser closes either stream."""
    asyncio.run(_serve(requests, replies))


async def _serve(requests: BinaryIO, replies: BinaryIO) -> None:
    loop = asyncio.get_running_loop()
    finished = asyncio.Event()
    handled = threading.Semaphore(0)  # a flood waits in the pipe, not in our memory

    def write(body: bytes) -> None:
        try:
            replies.write(frame(body))
            replies.flush()
        except OSError:
            finished.set()

    def deliver(item: bytes | DwellmarkError) -> None:
        try:
            if isinstance(item, DwellmarkError):
                connection.refuse(item)
            elif not finished.is_set():
                connection.receive(item)
        finally:
            handled.release()

    def read() -> None:
        with suppress(RuntimeError):  # the loop has closed
            with suppress(OSError):
                for item in read_frames(requests):
                    loop.call_soon_threadsafe(deliver, item)
                    handled.acquire()
            loop.call_soon_threadsafe(finished.set)

    connection = Connection(write)
    with suppress(NotImplementedError):  # Windows
        loop.add_signal_handler(signal.SIGTERM, finished.set)
    threading.Thread(target=read, daemon=True).start()
    await finished.wait()
    await connection.close()
