"""One browser's conversation with the host, whatever carries it."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING

import msgspec

from dwellmark import __version__
from dwellmark.errors import DwellmarkError
from dwellmark.host.frames import encode_reply
from dwellmark.host.rate import RateLimit
from dwellmark.host.requests import PROTOCOL_VERSION, Request, decode_request, envelope_of
from dwellmark.host.setup_check import SetupCheck
from dwellmark.settings import load_settings, vectors_dir
from dwellmark.wire.session import CheckSetup, Done, Failure, Hello, Ping, Ready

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
        except DwellmarkError as error:
            self.refuse(error, body)
        except Exception as error:
            # Only the kind of error and its place: the message could quote the page, and browsers log stderr.
            logging.error("%s", type(error).__name__, exc_info=(Exception, Exception(), error.__traceback__))
            self.refuse(
                DwellmarkError(f"the host failed ({type(error).__name__}); try again", "internal"), body
            )

    def refuse(self, error: DwellmarkError, body: bytes = b"") -> None:
        envelope = envelope_of(body)
        self.send(Failure(code=error.code, message=str(error), id=envelope.id, tab=envelope.tab))

    async def close(self) -> None:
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
        if self._services is None:
            from dwellmark.host.services import Services  # the handshake does not wait for numpy

            self._services = Services(self.send)
        return self._services.answer(request)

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
            vectors = False  # a summary says what is wrong with the settings
        return Ready(hello.id, PROTOCOL_VERSION, __version__, vectors)
