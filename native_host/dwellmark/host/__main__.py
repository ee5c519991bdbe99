"""The process that the browser starts."""

import os

from dwellmark.streams import claim_standard_streams


def main() -> None:
    requests, replies = claim_standard_streams()
    # Our arrays are too small to gain from BLAS threads, which busy-wait when idle.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    from dwellmark.host.transport.stdio import serve_streams

    serve_streams(requests, replies)


if __name__ == "__main__":
    main()
