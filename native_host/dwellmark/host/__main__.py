"""The process that the browser starts."""

import os
import sys


def main() -> None:
    # First of all: one stray byte on standard output, from any library, would break the protocol.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    requests = os.fdopen(os.dup(0), "rb")
    if sys.platform == "win32":
        import msvcrt

        for stream in (requests, replies):
            msvcrt.setmode(stream.fileno(), os.O_BINARY)
    # The arrays are small, and idle BLAS threads spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from dwellmark.host.stdio import serve_streams

    serve_streams(requests, replies)


if __name__ == "__main__":
    main()
