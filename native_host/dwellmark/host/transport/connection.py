"""One browser's conversation with the host, whatever carries it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import msgspec

from dwellmark import __version__
from dwellmark.errors import DwellmarkError
from dwellmark.host.handlers.setup_check import SetupCheck
from dwellmark.host.transport.framing import encode_reply
from dwellmark.host.transport.rate import RateLimit
from dwellmark.host.transport.requests import Request, decode_request, envelope_of, failure_of
from dwellmark.settings import load_settings, vectors_dir
from dwellmark.wire.limits import PROTOCOL_VERSION
from dwellmark.wire.session import Cancel, CheckSetup, Done, Hello, Ping, Ready

if TYPE_CHECKING:
    from dwellmark.host.services import Services


class Connection:
    """Use it inside a running asyncio loop. No message can end it: every failure is answered."""

    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._write = write
        self._greeted = False
        self._rate = RateLimit()
        self._setup_check = SetupCheck(self.send)
        self._services: Services | None = None

    def send(self, message: msgspec.Struct) -> None:
        for body in encode_reply(message):
            self._write(body)

    def receive(self, body: bytes) -> None:
        try:
            self._rate.count_message()
            if (reply := self._answer(decode_request(body))) is not None:
                self.send(reply)
        except Exception as error:
            self.refuse(error, body)

    def refuse(self, error: Exception, body: bytes = b"") -> None:
        self.send(failure_of(error, envelope_of(body)))

    async def wait_for_room(self) -> None:
        """Backpressure: call it between messages. It waits only when very much work is under way."""
        if self._services is not None:
            await self._services.jobs.wait_for_room()

    def abandon(self) -> None:
        """Cancels the jobs once the browser has gone. Reading and changes are still stored."""
        if self._services is not None:
            self._services.jobs.cancel(lambda job: True)

    async def close(self) -> None:
        """Answers what has been asked, and saves what has been read."""
        if self._services is not None:
            await self._services.close()
        await self._setup_check.close()

    def _answer(self, request: Request) -> msgspec.Struct | None:
        if isinstance(request, Hello):
            return self._greet(request)
        if not self._greeted:
            raise DwellmarkError("the first message must be hello", "bad_message")
        if isinstance(request, Ping):
            return Done(request.id)
        if isinstance(request, CheckSetup):
            self._setup_check.ask(request.id)
            return None
        if isinstance(request, Cancel):
            if self._services is not None:
                self._services.jobs.cancel(lambda job: job.asker.id == request.request)
            return None
        if self._services is None:
            # Imported late, so that the handshake need not wait for numpy.
            from dwellmark.host.services import Services

            self._services = Services(self.send)
        self._services.handle(request)
        return None

    def _greet(self, hello: Hello) -> Ready:
        if hello.protocol != PROTOCOL_VERSION:
            raise DwellmarkError(
                f"the extension ({hello.version}) and the host ({__version__}) speak different protocols; "
                "run `dwellmark install`, then reload the extension",
                "protocol_mismatch",
            )
        self._greeted = True
        try:
            vectors = vectors_dir(load_settings(), "en") is not None
        except DwellmarkError:
            vectors = False  # the next summary will report the fault in the settings
        return Ready(hello.id, PROTOCOL_VERSION, __version__, vectors)
