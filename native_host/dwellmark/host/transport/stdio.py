"""The native messaging transport."""

import asyncio
import signal
import threading
from contextlib import suppress
from typing import BinaryIO

from dwellmark.errors import DwellmarkError
from dwellmark.host.transport.connection import Connection
from dwellmark.host.transport.framing import frame, read_frames


def serve_streams(requests: BinaryIO, replies: BinaryIO) -> None:
    """Answer requests until the browser closes either stream."""
    asyncio.run(_serve(requests, replies))


async def _serve(requests: BinaryIO, replies: BinaryIO) -> None:
    loop = asyncio.get_running_loop()
    arrived: asyncio.Queue[bytes | DwellmarkError | None] = asyncio.Queue()  # None is the end
    handled = threading.Semaphore(0)  # backpressure: a flood waits in the pipe, not in our memory

    def stop() -> None:
        connection.abandon()
        conversation.cancel()

    def write(body: bytes) -> None:
        try:
            replies.write(frame(body))
            replies.flush()
        except OSError:
            stop()

    def read() -> None:
        with suppress(RuntimeError):  # the loop has closed
            with suppress(OSError):
                for item in read_frames(requests):
                    loop.call_soon_threadsafe(arrived.put_nowait, item)
                    handled.acquire()
            loop.call_soon_threadsafe(arrived.put_nowait, None)

    async def converse() -> None:
        while (item := await arrived.get()) is not None:
            if isinstance(item, DwellmarkError):
                connection.refuse(item)
            else:
                connection.receive(item)
            await connection.wait_for_room()
            handled.release()

    connection, conversation = Connection(write), asyncio.create_task(converse())
    with suppress(NotImplementedError):  # Windows
        loop.add_signal_handler(signal.SIGTERM, stop)
    threading.Thread(target=read, daemon=True).start()
    await asyncio.wait([conversation])
    await connection.close()
