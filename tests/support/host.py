"""The real host process, spoken to over its standard streams."""

import base64
import json
import os
import queue
import struct
import subprocess
import sys
import threading
import time

from dwellmark import __version__
from dwellmark.host.transport.framing import read_frames

# How extension/background/host/host.ts opens every connection: this request, and then this message.
HELLO = {"type": "hello", "id": 1, "protocol": 1, "version": __version__}
CAMERA_OFF = {"type": "use_camera", "enabled": False}


def page_message(paragraphs, tab=1, **fields):
    text, blocks = "\n\n".join(paragraphs), []
    for paragraph in paragraphs:
        start = blocks[-1]["end"] + 2 if blocks else 0
        blocks.append(
            {"start": start, "end": start + len(paragraph.encode("utf-16-le")) // 2, "kind": "paragraph"}
        )
    page = {"type": "page", "tab": tab, "revision": "r1", "url": f"https://example.org/{tab}", "title": "T"}
    return page | {"lang": "en", "text": text, "blocks": blocks, "comments": [], "record": True} | fields


def page_of_pdf(read, tab=1, **fields):
    """What the reader sends once it has been given `pdf_text`."""
    taken = {name: read[name] for name in ("file", "title", "lang", "text", "blocks", "strong")}
    return page_message([], tab) | taken | fields


def now_ms():
    return time.time() * 1000


class Host:
    def __init__(self, home, command=(sys.executable, "-m", "dwellmark.host"), greet=True, **environment):
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "DWELLMARK_HOME": str(home), **environment},
        )
        self.home = home
        self.frame_sizes = []
        self.passed_over = []  # what arrived while `ask` waited for its own reply
        self.joining_ms = 0  # spent here, not in the host, on parsing replies that came in chunks
        self._frames = queue.Queue()
        self._last_id = HELLO["id"]
        threading.Thread(target=self._read, daemon=True).start()
        if greet:
            self.send(HELLO)
            assert self.receive()["type"] == "ready"
            self.send(CAMERA_OFF)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def _read(self):
        for body in read_frames(self.process.stdout):
            self.frame_sizes.append(len(body))
            self._frames.put(json.loads(body))

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, message):
        body = message if isinstance(message, bytes) else json.dumps(message, ensure_ascii=False).encode()
        self.write(struct.pack("=I", len(body)) + body)

    def receive(self):
        message, parts = self._frames.get(timeout=120), []
        while message["type"] == "chunk":
            parts.append(message["data"])
            if message["last"]:
                started = now_ms()
                message = json.loads("".join(parts))
                self.joining_ms += now_ms() - started
            else:
                message = self._frames.get(timeout=120)
        return message

    def ask(self, kind, **fields):
        self._last_id += 1
        self.send({"type": kind, "id": self._last_id, **fields})
        while (reply := self.receive()).get("id") != self._last_id:
            self.passed_over.append(reply)
        return reply

    def summarize(self, tab=1, **fields):
        return self.ask(
            "summarize", **{"tab": tab, "ratio": 0.2, "unit": "sentence", "method": "default", **fields}
        )

    def press(self, tab=1):
        """What the toolbar button asks for."""
        return self.ask("summarize", tab=tab, key_points=True, unit="sentence", method="default")

    def upload(self, data, tab=-1, part_bytes=3_000_000):
        for offset in range(0, len(data), part_bytes):
            part = base64.b64encode(data[offset : offset + part_bytes]).decode()
            assert self.ask("pdf_part", tab=tab, offset=offset, data=part)["type"] == "done"

    def show(self, span, t, tab=1):
        self.send({"type": "snapshot", "tab": tab, "t": t, "visible": [span], "words": [], "painted": []})

    def wait_until_saved(self):
        """This request is answered only after all earlier reading, which `ping` is not."""
        assert self.ask("get_retention")["type"] != "error"

    def finish(self):
        self.process.stdin.close()
        return self.process.wait(60)
