"""A token bucket that limits how fast one browser may send messages.

Reading takes a few messages a second, and a dragged slider some sixty.
"""

import time

from dwellmark.errors import DwellmarkError
from dwellmark.wire.limits import MAX_BURST, MAX_MESSAGES_A_SECOND


class RateLimit:
    def __init__(self) -> None:
        self._allowance: float = MAX_BURST
        self._since = time.monotonic()

    def count_message(self) -> None:
        now = time.monotonic()
        self._allowance = min(MAX_BURST, self._allowance + (now - self._since) * MAX_MESSAGES_A_SECOND)
        self._since = now
        if self._allowance < 1:
            raise DwellmarkError(
                f"more than {MAX_MESSAGES_A_SECOND} messages a second; slow down", "too_fast"
            )
        self._allowance -= 1
