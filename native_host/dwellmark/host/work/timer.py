"""A timer that rings once, on the running loop."""

import asyncio
from collections.abc import Callable


class Timer:
    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action
        self._handle: asyncio.TimerHandle | None = None

    @property
    def is_running(self) -> bool:
        return self._handle is not None

    def start(self, delay_s: float) -> None:
        self.stop()
        self._handle = asyncio.get_running_loop().call_later(delay_s, self._ring)

    def stop(self) -> None:
        if self._handle:
            self._handle.cancel()
        self._handle = None

    def _ring(self) -> None:
        self._handle = None
        self._action()
