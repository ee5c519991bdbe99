"""Previews and calibrations: the frames seen so far, held in memory only, and what comes of them."""

from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec
import numpy as np

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.calibration import Check, Observation, Target, check_on_targets, fit_to_targets
from dwellmark.gaze.cost import CostMeter
from dwellmark.gaze.drift import touch_up
from dwellmark.gaze.messages import Frame
from dwellmark.gaze.source import choose_camera, chosen_camera
from dwellmark.gaze.store import load_calibrations, save_calibration
from dwellmark.wire import camera as wire
from dwellmark.wire.session import Done

Send = Callable[[msgspec.Struct], None]


def observation(frame: Frame) -> Observation | None:
    return None if frame.features is None else Observation(frame.t, np.frombuffer(frame.features, np.float32))


@dataclass
class PreviewRun:
    unanswered: int | None  # the id of start_preview, until the first frame

    def add(self, frame: Frame, send: Send) -> None:
        if self.unanswered is not None:
            send(Done(self.unanswered))
            self.unanswered = None
        if frame.preview:
            send(frame.preview)


@dataclass
class CalibrationRun:
    unanswered: int | None  # the id of start_calibration, until the first frame
    seen: list[Observation] = field(default_factory=list)
    camera: str = ""
    meter: CostMeter = field(default_factory=CostMeter)

    def add(self, frame: Frame, send: Send) -> None:
        if self.unanswered is not None:
            send(wire.CalibrationStarted(self.unanswered, frame.t))
            self.unanswered = None
        self.camera = frame.camera
        self.meter.add(frame)
        if seen := observation(frame):
            self.seen.append(seen)

    def finish(self, shown: wire.FinishCalibration) -> wire.CalibrationResult:
        """Fit and check, and save the calibration if it is good enough. Slow: run it off the loop."""
        camera = self.camera or chosen_camera()
        check = self._check(camera, shown)
        if check.beats_guessing:
            save_calibration(shown.screen, check.calibration, camera, self.meter.cost("calibration"))
            choose_camera(camera)
        return wire.CalibrationResult(
            id=shown.id,
            accepted=check.beats_guessing,
            error=check.calibration.error,
            estimates=[wire.Estimate(*target, *estimate) for target, estimate in check.estimates.items()],
        )

    def _check(self, camera: str, shown: wire.FinishCalibration) -> Check:
        seen = sorted(self.seen, key=lambda observation: observation.t)
        if shown.touch_up is not True:
            model = fit_to_targets(seen, _targets(shown.fit))
            return check_on_targets(model, seen, _targets(shown.check), shown.width, shown.height)
        if not (earlier := load_calibrations(camera).get(shown.screen)):
            raise DwellmarkError("This camera has no calibration to touch up on this screen. Calibrate it.")
        return touch_up(earlier, seen, _targets(shown.fit + shown.check))


def _targets(shown: list[wire.ShownTarget]) -> list[Target]:
    return [Target(target.start, target.end, target.x, target.y) for target in shown]
