"""The websocket transport, for browsers that cannot start the host themselves."""

import asyncio
import hmac
import logging
import re
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

import msgspec
from websockets import CloseCode, ConnectionClosed, Request, Response
from websockets.asyncio.server import ServerConnection, serve

from dwellmark.errors import DwellmarkError
from dwellmark.host.transport.connection import Connection
from dwellmark.host.transport.framing import too_large
from dwellmark.host.transport.pairing import LOOPBACK, Pairing, load_pairing, new_nonce
from dwellmark.wire.limits import MAX_FRAME_BYTES, MAX_MESSAGE_BYTES, MAX_PAIRING_S, MAX_UNPAIRED_BYTES
from dwellmark.wire.pairing import BrowserProof, Challenge, ServerProof

_MOST_UNSENT = 1000  # messages; a browser that is so far behind has stopped listening
# Any extension's origin. Ours has no fixed id: Firefox makes one up at each installation, and each store
# gives its own.
_EXTENSION_ORIGIN = re.compile(r"chrome-extension://[a-p]{32}|moz-extension://[0-9a-f-]{36}")


def listen(port: int) -> socket.socket:
    """A listening socket on the loopback address. Port 0 is any free one."""
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise DwellmarkError(
            f"Port {port} is taken or not allowed. If `dwellmark serve` is not running already, "
            "choose another with --port."
        ) from error


async def serve_browsers(listener: socket.socket, started: Callable[[], None]) -> None:
    """Serves until SIGTERM, SIGHUP or Ctrl+C, then saves every browser's reading."""
    stopped = asyncio.Event()
    with suppress(NotImplementedError, AttributeError):  # Windows
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    logging.getLogger("websockets").setLevel(logging.CRITICAL)  # it would quote what strangers send
    async with serve(
        _welcome,
        sock=listener,
        origins=[_EXTENSION_ORIGIN],
        process_request=_check_host,
        server_header=None,
        compression=None,
        open_timeout=MAX_PAIRING_S,
        close_timeout=1,
        ping_interval=None,  # on loopback a lost peer is noticed without keepalive pings
        max_size=MAX_UNPAIRED_BYTES,
        max_queue=1,
    ):
        started()
        await stopped.wait()


def _check_host(browser: ServerConnection, request: Request) -> Response | None:
    """Refuses any Host header but ours, against DNS rebinding: a site can point its own name at loopback."""
    if request.headers.get_all("Host") == [f"{LOOPBACK}:{browser.local_address[1]}"]:
        return None
    return browser.respond(HTTPStatus.FORBIDDEN, "")


async def _welcome(browser: ServerConnection) -> None:
    with suppress(ConnectionClosed):
        with suppress(TimeoutError, ValueError, RecursionError, DwellmarkError):
            async with asyncio.timeout(MAX_PAIRING_S):
                pairing = await _pair(browser)
            if pairing:
                await _converse(browser, pairing)
        await browser.close(CloseCode.POLICY_VIOLATION)


async def _pair(browser: ServerConnection) -> Pairing | None:
    theirs = msgspec.json.decode(await browser.recv(), type=Challenge).nonce
    pairing, ours = load_pairing(), new_nonce()
    if pairing is None or pairing.port != browser.local_address[1]:
        return None
    reply = ServerProof(ours, pairing.proof("server", theirs, ours))
    await browser.send(msgspec.json.encode(reply), text=True)
    proof = msgspec.json.decode(await browser.recv(), type=BrowserProof).proof
    return pairing if hmac.compare_digest(proof, pairing.proof("browser", theirs, ours)) else None


async def _converse(browser: ServerConnection, pairing: Pairing) -> None:
    """Serves a paired browser until it leaves, or sends anything after the token was renewed."""
    browser.protocol.max_message_size = MAX_FRAME_BYTES
    unsent: asyncio.Queue[bytes] = asyncio.Queue(_MOST_UNSENT)

    def write(body: bytes) -> None:
        try:
            unsent.put_nowait(body)
        except asyncio.QueueFull:
            browser.transport.abort()

    async def send_in_order() -> None:
        while True:
            with suppress(ConnectionClosed):
                await browser.send(await unsent.get(), text=True)
            unsent.task_done()

    connection, sender = Connection(write), asyncio.create_task(send_in_order())
    try:
        while True:
            body = await browser.recv(decode=False)
            if load_pairing() != pairing:
                return
            if len(body) > MAX_MESSAGE_BYTES:
                connection.refuse(too_large())
            else:
                connection.receive(body)
            await unsent.join()  # backpressure: a flood waits in the socket, not in our memory
            await connection.wait_for_room()
    finally:
        sender.cancel()
        connection.abandon()
        await connection.close()
