"""Watches what a test's browser sends its host, or puts a scripted program in the host's place."""

import json
import os
import shlex
import signal
import struct
import sys
from typing import Any

from support.browser import Browser

_SCRIPTED_HOST = """
import json, struct, sys
script = json.loads(sys.argv[1])
def send(message):
    body = json.dumps(message).encode()
    sys.stdout.buffer.write(struct.pack("=I", len(body)) + body)
    sys.stdout.buffer.flush()
while header := sys.stdin.buffer.read(4):
    request = json.loads(sys.stdin.buffer.read(struct.unpack("=I", header)[0]))
    if request["type"] in script:
        text = json.dumps(script[request["type"]] | {"id": request["id"]})
        for start in range(0, len(text), 20):
            send({"type": "chunk", "data": text[start:start + 20], "last": start + 20 >= len(text)})
"""


class HostTap:
    """Takes effect from the host's next start."""

    def __init__(self, browser: Browser) -> None:
        self._launcher = browser.launcher_dir / "dwellmark-host"
        self._log = browser.launcher_dir / "received"
        self._pids = browser.launcher_dir / "pids"
        self._log.touch()
        self._pids.touch()
        self.use_real_host()

    def use_real_host(self) -> None:
        self._start_with("-m", "dwellmark.host")

    def use_script(self, **replies: dict[str, Any]) -> None:
        """A host that answers each named type of request with the given reply, in chunks, and no other."""
        self._start_with("-c", _SCRIPTED_HOST, json.dumps(replies))

    def _start_with(self, *arguments: str) -> None:
        self._launcher.write_text(
            "#!/usr/bin/env bash\n"
            f"echo $$ >> {shlex.quote(str(self._pids))}\n"
            f"exec {shlex.join([sys.executable, *arguments])} "
            f"< <(exec tee -a {shlex.quote(str(self._log))})\n"
        )

    @property
    def starts(self) -> int:
        return len(self._pids.read_text().split())

    @property
    def pid(self) -> int:
        return int(self._pids.read_text().split()[-1])

    def kill(self) -> None:
        os.kill(self.pid, signal.SIGKILL)

    def received(self, *types: str) -> list[dict[str, Any]]:
        """Every whole message so far, or those of the given types."""
        data, messages = self._log.read_bytes(), []
        while len(data) >= 4 and len(data) >= (end := 4 + struct.unpack_from("=I", data)[0]):
            messages.append(json.loads(data[4:end]))
            data = data[end:]
        return [message for message in messages if not types or message["type"] in types]
