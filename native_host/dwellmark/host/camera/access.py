"""Acquires and releases the camera: waits for other browsers, delays release, and backs off after faults."""

import time
from collections.abc import Callable

from dwellmark.gaze.faults import CameraFault, Cause
from dwellmark.gaze.messages import Frame, Purpose
from dwellmark.host.camera.lock import CameraLock
from dwellmark.host.camera.process import TrackerProcess
from dwellmark.host.work.timer import Timer

LINGER_S = 3.5  # delay before release, so that a glance at another window does not cycle the camera
TURN_POLL_S = 0.2  # how often the lock is polled, only while waiting or lingering
FIRST_RETRY_S = 2.0
# Caps on the exponential backoff. A retry that lights the camera or starts a process gets the long cap, and
# causes that are cheap to retry get a short one.
LONGEST_RETRY_S = 300.0
LONGEST_CHEAP_RETRY_S: dict[Cause, float] = {"missing": 5, "model": 5, "denied": 30, "busy": 30}
HEALTHY_S = 30.0  # after the camera has worked this long, the backoff is reset

BUSY = "Dwellmark in another browser is using the camera. It comes here when reading there stops."


class CameraAccess:
    """`on_change` is called when a timer changes the state, so that the owner can decide again what to do."""

    def __init__(
        self,
        on_frame: Callable[[Frame], None],
        on_fault: Callable[[CameraFault], None],
        on_change: Callable[[], None],
    ) -> None:
        self._on_frame = on_frame
        self._on_fault = on_fault
        self._on_change = on_change
        self._lock = CameraLock()
        self._tracker = TrackerProcess(self._note_frame, self._note_fault, self._lock.release)
        self._waiting = Timer(self._ask_again)
        self._lingering = Timer(self._linger_on)
        self._resting = Timer(on_change)
        self._use: tuple[str, Purpose] | None = None
        self._opened_at = 0.0
        self._linger_until = 0.0
        self._failures: list[Cause] = []
        self.fault: str | None = None  # why the camera failed during reading; cleared by the next frame

    @property
    def is_open(self) -> bool:
        return self._tracker.is_open

    @property
    def is_waiting(self) -> bool:
        return self._waiting.is_running

    def open(self, camera: str, purpose: Purpose) -> None:
        """Opens or reopens the camera now, or as soon as another browser releases it."""
        self._use = camera, purpose
        self._lingering.stop()
        if self._lock.acquire():
            self._waiting.stop()
            self._opened_at = time.monotonic()
            self._tracker.open(camera, purpose)
        else:
            self._waiting.start(TURN_POLL_S)

    def keep_reading(self, camera: str) -> None:
        self._lingering.stop()
        if self._use != (camera, "reading") and not self._resting.is_running:
            self.open(camera, "reading")

    def linger(self) -> None:
        """Release soon, or sooner if another browser wants the camera."""
        if not self.is_open:
            self.release()
        elif not self._lingering.is_running:
            self._linger_until = time.monotonic() + LINGER_S
            self._lingering.start(TURN_POLL_S)

    def release(self) -> None:
        self._use = None
        self._waiting.stop()
        self._lingering.stop()
        self._lock.stop_waiting()
        self._tracker.release()

    def forgive(self) -> None:
        """Clears the fault and the backoff.

        The user has acted on the camera, so it is retried without delay.
        """
        self.fault = None
        self._failures.clear()
        self._resting.stop()

    async def close(self) -> None:
        self.release()
        self._resting.stop()
        await self._tracker.close()
        self._lock.release()

    def _ask_again(self) -> None:
        if self._use:
            self.open(*self._use)
            self._on_change()

    def _linger_on(self) -> None:
        if time.monotonic() < self._linger_until and not self._lock.is_awaited():
            self._lingering.start(TURN_POLL_S)
        else:
            self.release()
            self._on_change()

    def _note_frame(self, frame: Frame) -> None:
        self.fault = None
        if time.monotonic() - self._opened_at > HEALTHY_S:
            self._failures.clear()
        self._on_frame(frame)

    def _note_fault(self, fault: CameraFault) -> None:
        if self._use and self._use[1] == "reading":
            self.fault = str(fault)
            self._failures = [*self._failures[-20:], fault.cause]
            delay_s = FIRST_RETRY_S * 2 ** (self._failures.count(fault.cause) - 1)
            self._resting.start(min(delay_s, LONGEST_CHEAP_RETRY_S.get(fault.cause, LONGEST_RETRY_S)))
        self.release()
        self._on_fault(fault)
