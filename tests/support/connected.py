"""The host's connection in the test's own process, so that its work can be held up."""

import asyncio
import json
import threading

from dwellmark.concurrency import checkpoint
from dwellmark.host.transport.connection import Connection
from support import waiting
from support.host import CAMERA_OFF, HELLO


class Connected:
    """Work that a test holds up sets `is_held`, and goes on at `released`."""

    def __init__(self, monkeypatch):
        self._monkeypatch = monkeypatch
        self.messages, self.replies, self._last_id = [], {}, HELLO["id"]
        self.is_held, self.released = threading.Event(), threading.Event()
        self.connection = Connection(self._receive)
        self.send(**HELLO)
        self.send(**CAMERA_OFF)

    def _receive(self, body):
        message = json.loads(body)
        self.messages.append(message)
        self.replies[message.get("id")] = message

    def send(self, **message):
        self.connection.receive(json.dumps(message).encode())

    def ask(self, kind, **fields):
        self._last_id += 1
        self.send(type=kind, id=self._last_id, **fields)
        return self._last_id

    def hold_up(self, owner, name, when=lambda *arguments: True):
        real = getattr(owner, name)

        def slow(*arguments, **options):
            while when(*arguments) and not self.released.wait(0.005):
                self.is_held.set()
                checkpoint()
            return real(*arguments, **options)

        self._monkeypatch.setattr(owner, name, slow)

    until = staticmethod(waiting.until)

    async def reply(self, request):
        return await self.until(lambda: self.replies.get(request))


def player(connect, home, monkeypatch):
    """Gives a function that runs a scenario on a new `connect(monkeypatch)`."""
    monkeypatch.setenv("DWELLMARK_HOME", str(home))

    async def run(scenario):
        connected = connect(monkeypatch)
        try:
            await scenario(connected)
        finally:
            connected.released.set()
            await connected.connection.close()

    return lambda scenario: asyncio.run(run(scenario))
