"""Decides when the camera is open, and turns what the tracker sees into gaze samples."""

import time
from collections.abc import Callable
from contextlib import suppress

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.cost import CostMeter
from dwellmark.gaze.faults import NO_CAMERA
from dwellmark.gaze.messages import Frame
from dwellmark.gaze.sample import GazeSample
from dwellmark.gaze.source import chosen_camera
from dwellmark.gaze.store import save_cost
from dwellmark.host.camera.access import BUSY, CameraAccess
from dwellmark.host.camera.calibration import Send, observation
from dwellmark.host.camera.presence import Place, Presence
from dwellmark.host.camera.screens import Screen, load_screens
from dwellmark.host.camera.setup import CameraSetup
from dwellmark.wire import camera as wire

LEAST_MEASURED_S = 10.0  # the camera's cost is saved only after being measured this long

UNPLACED = (
    "The camera is off, since this window's place on the screen is not known. "
    "Move the pointer over the page, or maximise the window."
)
UNSEEN = (
    "The camera is on but has not seen your face while you scrolled. "
    "Turn it towards you and light your face, or calibrate another camera."
)


class CameraService:
    """Create it inside the running loop.

    `on_watching` is told whether the camera can tell if anybody reads.
    """

    def __init__(
        self, send: Send, on_sample: Callable[[GazeSample], None], on_watching: Callable[[bool], None]
    ) -> None:
        self._send = send
        self._on_sample = on_sample
        self._on_watching = on_watching
        self._access = CameraAccess(self._on_frame, lambda fault: self._setup.fail(str(fault)), self._update)
        self._setup: CameraSetup = CameraSetup(self._access, send, self._reload)
        self._presence = Presence()
        self._meter = CostMeter()
        self._enabled = False
        self._sends_gaze = False
        self._place: Place | None = None
        self._camera = ""
        self._screens: dict[str, Screen] = {}
        self._last_screen = ""
        self._settings_fault: str | None = None
        self._reported = self._status()

    def handle(self, request: wire.Request) -> None:
        match request:
            case wire.UseCamera():
                self._use_camera(request)
            case wire.ListCameras():
                self._setup.list_cameras(request)
            case wire.StartPreview():
                self._setup.preview(request)
            case wire.StartCalibration():
                self._setup.calibrate(request)
            case wire.FinishCalibration():
                self._setup.finish(request)
            case wire.CancelCalibration():
                self._setup.cancel()
            case wire.Click():
                if screen := self._screens.get(request.screen):
                    screen.add_click(request)
                self.note_input()
        self._update()

    def set_reading(self, place: Place | None) -> None:
        """Sets where a recorded page is being read, or None when none is."""
        if place == self._place:
            return
        self._place = place
        self._presence.arrive(time.monotonic())
        if place is None:
            self._update()
            return
        self._setup.fault = None
        self._last_screen = place.screen or self._last_screen
        self._reload()  # another browser may have calibrated

    def note_input(self) -> None:
        is_watched = self._access.is_open and self._screen_in_use() is not None and not self._access.fault
        self._presence.note_input(time.monotonic(), is_watched)
        self._update()

    async def close(self) -> None:
        self._enabled = False
        self._setup.cancel()
        await self._access.close()
        self._save_cost()
        await self._setup.close()

    def _use_camera(self, request: wire.UseCamera) -> None:
        if self._enabled and not request.enabled:
            self._setup.cancel()  # a pause or a locked screen ends a preview too
        self._enabled, self._sends_gaze = request.enabled, request.send_gaze is True
        self._setup.fault = None
        self._presence.arrive(time.monotonic())
        self._access.forgive()
        self._reload()

    def _reload(self) -> None:
        if self._enabled:
            try:
                self._camera, self._settings_fault = chosen_camera(), None
            except DwellmarkError as error:
                self._camera, self._settings_fault = "", str(error)
            self._screens = load_screens(self._camera, self._screens)
            if not self._screens:
                self._setup.look_for_camera()
        self._update()

    def _screen_in_use(self) -> Screen | None:
        if self._enabled and self._place and self._place.screen is not None:
            return self._screens.get(self._place.screen)
        return None

    def _update(self) -> None:
        """Bring the camera, and the status that the browser knows, in line with the state."""
        if self._setup.run:
            pass
        elif not self._enabled or self._presence.is_absent:
            self._access.release()
        elif self._screen_in_use():
            self._access.keep_reading(self._camera)
        else:
            self._access.linger()
        if not self._access.is_open:
            self._save_cost()
        status = self._status()
        is_chair_empty = self._enabled and self._presence.is_absent and not self._presence.is_unseen
        is_lost = (screen := self._screen_in_use()) is not None and screen.is_lost
        self._on_watching((status.state == "tracking" and not is_lost) or is_chair_empty)
        if status != self._reported:
            self._reported = status
            self._send(status)

    def _status(self) -> wire.CameraStatus:
        status = wire.CameraStatus(*self._state())
        if self._enabled and (screen := self._screens.get(self._last_screen)):
            screen.describe(status)
        return status

    def _state(self) -> tuple[wire.CameraState, str]:
        if self._setup.run:
            return "tracking", "The camera is on for calibration."
        if not self._enabled:
            return "off", self._setup.fault or "The camera is off."
        if fault := self._setup.fault or self._settings_fault:
            return "broken", fault
        if not self._screens and self._setup.lacks_camera:
            return "broken", NO_CAMERA
        if not self._screens:
            return "uncalibrated", "Calibrate the camera to follow your reading."
        if self._place and self._place.screen is None:
            return "unplaced", UNPLACED
        if self._place and not self._screen_in_use():
            return "uncalibrated", "The camera is not calibrated for this screen. Calibrate it here."
        if self._access.is_waiting:
            return "busy", BUSY
        if self._access.fault:
            return "broken", self._access.fault
        if self._presence.is_absent:
            return "standby", "The camera saw nobody, and is off until you scroll."
        if not self._access.is_open:
            return "standby", "The camera is off until you read a page."
        if self._presence.is_unseen:
            return "broken", UNSEEN
        return "tracking", "The camera is following your reading."

    def _on_frame(self, frame: Frame) -> None:
        if self._setup.run:
            self._setup.add(frame)
            return
        self._meter.add(frame)
        self._presence.note_frame(time.monotonic(), frame.has_face)
        self._update()
        if not (screen := self._screen_in_use()):
            return
        seen = observation(frame)
        sample = screen.locate(seen) if seen else None
        if sample and not screen.is_lost:
            self._on_sample(sample)
        if self._sends_gaze:
            self._send(wire.Gaze(round(sample.x), round(sample.y)) if sample else wire.Gaze())

    def _save_cost(self) -> None:
        if self._meter.seconds >= LEAST_MEASURED_S and (cost := self._meter.cost("reading")):
            self._meter = CostMeter()
            with suppress(DwellmarkError):  # only `dwellmark doctor` uses the saved cost
                save_cost(self._camera, cost)
