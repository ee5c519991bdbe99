"""Decides when the camera is open, and turns what the tracker sees into gaze samples."""

import asyncio
from collections.abc import Callable

import msgspec
import numpy as np

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.calibration import Calibration, Observation
from dwellmark.gaze.messages import Frame
from dwellmark.gaze.sample import GazeSample
from dwellmark.gaze.store import load_calibrations
from dwellmark.host.camera_calibration import CalibrationRun
from dwellmark.host.camera_process import TrackerProcess
from dwellmark.wire import camera as wire
from dwellmark.wire.session import Failure

READING_RATE = 10.0  # frames a second
CALIBRATION_RATE = 15.0
LINGER_S = 1.5  # following a link should not cycle the camera
RETRY_S = 5.0
CALIBRATION_LIMIT_S = 90.0  # in case the page dies without cancelling


class CameraService:
    """Create it inside the running loop; both callbacks are called on that loop."""

    def __init__(
        self, send: Callable[[msgspec.Struct], None], on_sample: Callable[[GazeSample], None]
    ) -> None:
        self._send = send
        self._on_sample = on_sample
        self._loop = asyncio.get_running_loop()
        self._tracker = TrackerProcess(self._on_frame, self._on_fault)
        self._enabled = False
        self._screen: str | None = None
        self._calibrations: dict[str, Calibration] = {}
        self._run: CalibrationRun | None = None
        self._fault: str | None = None
        self._reported = self._status()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._fitting: set[asyncio.Task[None]] = set()

    def handle(self, request: wire.Request) -> None:
        match request:
            case wire.UseCamera(enabled=enabled):
                self._enabled, self._fault = enabled, None
                self._calibrations = load_calibrations() if enabled else {}
                self._stop_timer("linger")
                self._stop_timer("retry")
            case wire.StartCalibration():
                self._end_calibration("Another calibration has started.")
                self._run = CalibrationRun(request.id)
                self._start_timer("calibration", CALIBRATION_LIMIT_S, self._end_calibration)
                self._tracker.open(CALIBRATION_RATE)
            case wire.FinishCalibration():
                self._finish_calibration(request)
            case wire.CancelCalibration():
                self._end_calibration()
        self._update()

    def set_reading(self, screen: str | None) -> None:
        """Name the screen on which a recorded page is being read, or None when none is."""
        if screen == self._screen:
            return
        self._screen = screen
        if screen is None:
            self._start_timer("linger", LINGER_S)
        elif self._enabled:
            self._calibrations = load_calibrations()  # another browser may have made one
        self._update()

    async def close(self) -> None:
        self._enabled, self._run = False, None
        for name in list(self._timers):
            self._stop_timer(name)
        await self._tracker.close()
        await asyncio.gather(*self._fitting, return_exceptions=True)

    def _calibration_in_use(self) -> Calibration | None:
        return self._calibrations.get(self._screen) if self._enabled and self._screen is not None else None

    def _update(self) -> None:
        """Bring the camera, and the status that the browser knows, in line with the state."""
        if self._run:
            pass
        elif self._calibration_in_use():
            if not self._tracker.is_open and "retry" not in self._timers:
                self._tracker.open(READING_RATE)
        elif "linger" not in self._timers:
            self._tracker.release()
        if (status := self._status()) != self._reported:
            self._reported = status
            self._send(wire.CameraStatus(*status))

    def _status(self) -> tuple[wire.CameraState, str]:
        if self._run:
            return "tracking", "The camera is on for calibration."
        if not self._enabled:
            return "off", "The camera is off."
        if self._fault:
            return "broken", self._fault
        if not self._calibrations:
            return "uncalibrated", "Calibrate the camera to follow your reading."
        if self._screen is not None and self._screen not in self._calibrations:
            return "uncalibrated", "The camera is not calibrated for this screen. Calibrate it here."
        if self._tracker.is_open:
            return "tracking", "The camera is following your reading."
        return "standby", "The camera is off until you read a page."

    def _on_frame(self, frame: Frame) -> None:
        if self._fault:
            self._fault = None
            self._update()
        if self._run and self._run.unanswered is not None:
            self._send(wire.CalibrationStarted(self._run.unanswered, frame.t))
            self._run.unanswered = None
        if frame.features is None:
            return
        seen = Observation(frame.t, np.frombuffer(frame.features, np.float32))
        if self._run:
            self._run.seen.append(seen)
        elif calibration := self._calibration_in_use():
            self._on_sample(calibration.locate(seen))

    def _on_fault(self, message: str) -> None:
        self._fault = message
        self._end_calibration(message)
        self._start_timer("retry", RETRY_S)
        self._update()

    def _end_calibration(self, reason: str = "The calibration was cancelled.") -> None:
        run, self._run = self._run, None
        if run is None:
            return
        self._stop_timer("calibration")
        self._tracker.release()
        if run.unanswered is not None:
            self._send(Failure("camera_unavailable", reason, id=run.unanswered))

    def _finish_calibration(self, request: wire.FinishCalibration) -> None:
        run = self._run
        if run is None:
            reason = self._fault or "The calibration was interrupted. Start it again."
            raise DwellmarkError(reason, "camera_unavailable")
        self._end_calibration()
        task = self._loop.create_task(self._fit(run, request))
        self._fitting.add(task)
        task.add_done_callback(self._fitting.discard)

    async def _fit(self, run: CalibrationRun, request: wire.FinishCalibration) -> None:
        try:
            result = await asyncio.to_thread(run.finish, request)
        except DwellmarkError as error:
            self._send(Failure(error.code, str(error), id=request.id))
            return
        self._calibrations = load_calibrations()
        self._update()
        self._send(result)

    def _start_timer(self, name: str, delay_s: float, action: Callable[[], None] | None = None) -> None:
        def ring() -> None:
            del self._timers[name]
            if action:
                action()
            self._update()

        self._stop_timer(name)
        self._timers[name] = self._loop.call_later(delay_s, ring)

    def _stop_timer(self, name: str) -> None:
        if timer := self._timers.pop(name, None):
            timer.cancel()
