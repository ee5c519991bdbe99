"""Answers the calibration page: the list of cameras, the preview and the calibration itself."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.messages import Frame, Purpose
from dwellmark.gaze.probe import camera_keys
from dwellmark.gaze.source import camera_name, chosen_camera
from dwellmark.host.camera.access import BUSY, CameraAccess
from dwellmark.host.camera.calibration import CalibrationRun, PreviewRun, Send
from dwellmark.host.work.timer import Timer
from dwellmark.wire import camera as wire
from dwellmark.wire.session import Failure

# Time limits that turn the camera off in case the calibration page dies.
LIMIT_S: dict[Purpose, float] = {"preview": 120, "calibration": 150}
TURN_LIMIT_S = 3.0  # wait for another browser's camera; one that only lingers releases it well within this
LOOK_AGAIN_S = 120.0  # least time between looks for a camera, since each starts a process


class CameraSetup:
    """`on_change` is called when a run has ended by itself, or a calibration or a camera may be new."""

    def __init__(self, access: CameraAccess, send: Send, on_change: Callable[[], None]) -> None:
        self._access = access
        self._send = send
        self._on_change = on_change
        self._limit = Timer(lambda: self.fail("The camera was left on too long. Start again."))
        self._turn_limit = Timer(lambda: self.fail(BUSY) if access.is_waiting else None)
        self._previewed = ""
        self._jobs: set[asyncio.Task[None]] = set()
        self._next_look = 0.0
        self.lacks_camera = False  # at the last look
        self.run: PreviewRun | CalibrationRun | None = None
        self.fault: str | None = None  # what ended the last run

    def look_for_camera(self) -> None:
        """Brings `lacks_camera` up to date in the background. No camera is switched on."""

        async def look() -> None:
            lacked = self.lacks_camera
            with suppress(DwellmarkError):  # the calibration page will name the fault
                await asyncio.to_thread(self._camera_keys)
            if self.lacks_camera != lacked:
                self._on_change()

        if time.monotonic() >= self._next_look:
            self._next_look = time.monotonic() + LOOK_AGAIN_S
            self._in_background(look())

    def list_cameras(self, request: wire.ListCameras) -> None:
        def cameras() -> wire.Cameras:
            keys, chosen = self._camera_keys(), chosen_camera()
            listed = [wire.Camera(key, camera_name(key)) for key in keys]
            return wire.Cameras(request.id, listed, chosen if chosen in keys else next(iter(keys), ""))

        self._answer_later(request.id, cameras)

    def preview(self, request: wire.StartPreview) -> None:
        camera = request.camera if isinstance(request.camera, str) else chosen_camera()
        self._start(PreviewRun(request.id), camera, "preview")

    def calibrate(self, request: wire.StartCalibration) -> None:
        self._start(CalibrationRun(request.id), self._previewed or chosen_camera(), "calibration")

    def finish(self, request: wire.FinishCalibration) -> None:
        run = self.run
        if not isinstance(run, CalibrationRun):
            reason = self.fault or "The calibration was interrupted. Start it again."
            raise DwellmarkError(reason, "camera_unavailable")
        self._end("The calibration was finished before the camera had started.")
        self._answer_later(request.id, lambda: run.finish(request))

    def cancel(self) -> None:
        self._previewed, self.fault = "", None
        self._end("The calibration was cancelled.")

    def fail(self, reason: str) -> None:
        if self.run:
            self.fault = reason
            self._end(reason)
        self._on_change()

    def add(self, frame: Frame) -> None:
        if self.run:
            self._previewed, self.lacks_camera = frame.camera, False
            self.run.add(frame, self._send)

    async def close(self) -> None:
        self.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)

    def _camera_keys(self) -> list[str]:
        keys = camera_keys()
        self.lacks_camera = not keys
        return keys

    def _start(self, run: PreviewRun | CalibrationRun, camera: str, purpose: Purpose) -> None:
        self._refuse("Another calibration has started.")
        self.run, self.fault = run, None
        self._limit.start(LIMIT_S[purpose])
        self._turn_limit.start(TURN_LIMIT_S)
        self._access.forgive()
        self._access.open(camera, purpose)

    def _end(self, reason: str) -> None:
        if self.run:
            self._refuse(reason)
            self.run = None
            self._limit.stop()
            self._turn_limit.stop()
            self._access.release()

    def _refuse(self, reason: str) -> None:
        if self.run and self.run.unanswered is not None:
            self._send(Failure("camera_unavailable", reason, id=self.run.unanswered))

    def _answer_later(self, request_id: int, work: Callable[[], msgspec.Struct]) -> None:
        async def answer() -> None:
            try:
                reply = await asyncio.to_thread(work)
            except DwellmarkError as error:
                reply = Failure(error.code, str(error), id=request_id)
            except Exception as error:
                reply = Failure("internal", f"the host failed ({type(error).__name__})", id=request_id)
            self._on_change()
            self._send(reply)

        self._in_background(answer())

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        job = asyncio.create_task(work)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
