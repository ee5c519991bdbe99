"""Letting a command clean up when it is told to end."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def tidy_on_signals() -> Iterator[None]:
    """They would end the process at once, and leave the draft behind. One that is ignored stays so."""
    names = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    known = [getattr(signal, name) for name in names if hasattr(signal, name)]
    fatal = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]

    def leave(received: int, _: object) -> None:
        for number in fatal:
            signal.signal(number, signal.SIG_IGN)  # a closing terminal may send two
        sys.exit(128 + received)

    try:
        for number in fatal:
            signal.signal(number, leave)
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
