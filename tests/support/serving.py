"""A real `dwellmark serve` on a free port, and a stranger that sits on a port in its place."""

import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress

import psutil
from websockets import ConnectionClosed
from websockets.sync.server import serve

from dwellmark.host.transport.pairing import Pairing


class Server:
    """`folder` stands in for the user's home, apart from the cache of models."""

    def __init__(self, folder):
        self.home = folder / "home"
        own = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        cache = os.environ.get("XDG_CACHE_HOME") or f"{os.environ['HOME']}/.cache"
        self._env = {**os.environ, **own, "XDG_CACHE_HOME": cache, "DWELLMARK_HOME": str(self.home)}
        self._command = [sys.executable, "-m", "dwellmark", "serve"]
        self.start("--port", "0")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    @property
    def pairing(self):
        return Pairing(**json.loads((self.home / "pairing.json").read_text()))

    def start(self, *options):
        self.process = subprocess.Popen(
            [*self._command, *options], env=self._env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
        assert self.process.stdout.readline().startswith(b"Listening on 127.0.0.1:")

    def stop(self):
        """Returns the rest of what it printed."""
        self.process.terminate()
        output = self.process.stdout.read().decode()
        assert self.process.wait(30) == 0
        return output

    def browsers_connected(self):
        return sum(
            each.status == "ESTABLISHED" for each in psutil.Process(self.process.pid).net_connections()
        )

    def run(self, *options):
        return subprocess.run([*self._command, *options], env=self._env, capture_output=True, text=True)


@contextmanager
def stranger():
    """Gives its port and all that it hears. It answers in the right form, with no token to prove."""
    heard = []

    def bluff(client):
        with suppress(ConnectionClosed):
            for message in client:
                heard.append(json.loads(message))
                client.send(json.dumps({"type": "server_proof", "nonce": "0" * 64, "proof": "0" * 64}))

    with serve(bluff, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.socket.getsockname()[1], heard
