"""The demo's made-up material: a blog post with comments, and two users' histories."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from dwellmark.errors import DwellmarkError

SAMPLES = Path(__file__).parent / "samples"


def history_file(name: str) -> Path:
    histories = {path.stem: path for path in sorted((SAMPLES / "histories").glob("*.jsonl"))}
    if path := histories.get(name.strip().lower()):
        return path
    raise DwellmarkError(f"There is no sample history {name!r}. Choose from: {', '.join(histories)}.")


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def serve_post() -> Iterator[str]:
    """Yield the post's address, on loopback. Extensions do not run on file: pages by default."""
    handler = partial(_QuietHandler, directory=str(SAMPLES / "blog"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
