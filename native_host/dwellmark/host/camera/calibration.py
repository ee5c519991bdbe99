"""Previews and calibrations: the frames seen so far, held in memory only, and what comes of them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import msgspec
import numpy as np

from dwellmark.arrays import Floats
from dwellmark.errors import DwellmarkError
from dwellmark.gaze.calibration import Check, Observation, Target, check_on_targets, fit_to_targets
from dwellmark.gaze.cost import CostMeter
from dwellmark.gaze.messages import Frame
from dwellmark.gaze.paragraphs import Paragraph, fit_to_reading
from dwellmark.gaze.source import choose_camera, chosen_camera
from dwellmark.gaze.store import load_calibrations, save_calibration
from dwellmark.gaze.touch_up import touch_up
from dwellmark.wire import camera as wire
from dwellmark.wire.session import Done

Send = Callable[[msgspec.Struct], None]
# The array is `Calibration.doubt`.
_Outcome = tuple[Check, Floats | None, wire.ParagraphScore | msgspec.UnsetType]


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
        seen = sorted(self.seen, key=lambda observation: observation.t)
        check, doubt, score = (
            _touched_up(camera, seen, shown) if shown.touch_up is True else _fitted(seen, shown)
        )
        if check.beats_guessing:
            calibration = replace(check.calibration, doubt=doubt)
            save_calibration(shown.screen, calibration, camera, self.meter.cost("calibration"))
            choose_camera(camera)
        return wire.CalibrationResult(
            id=shown.id,
            accepted=check.beats_guessing,
            error=check.calibration.error,
            error_x=check.axis_errors[0],
            error_y=check.axis_errors[1],
            paragraphs=score,
            estimates=[wire.Estimate(*target, *estimate) for target, estimate in check.estimates.items()],
        )


def _fitted(seen: list[Observation], shown: wire.FinishCalibration) -> _Outcome:
    paragraphs = [Paragraph(p.start, p.end, p.left, p.top, p.right, p.bottom) for p in shown.reading or []]
    if any(p.right <= p.left or p.bottom <= p.top for p in paragraphs):
        raise DwellmarkError("A paragraph of the reading has no area. Calibrate again.")
    fit = fit_to_targets(seen, _targets(shown.fit))
    model, right = fit_to_reading(fit, seen, paragraphs, np.array([shown.width, shown.height], float))
    check = check_on_targets(model, seen, _targets(shown.check), shown.width, shown.height)
    return check, fit.doubt, wire.ParagraphScore(right, len(paragraphs)) if paragraphs else msgspec.UNSET


def _touched_up(camera: str, seen: list[Observation], shown: wire.FinishCalibration) -> _Outcome:
    if not (earlier := load_calibrations(camera).get(shown.screen)):
        raise DwellmarkError("This camera has no calibration to touch up on this screen. Calibrate it.")
    return touch_up(earlier, seen, _targets(shown.fit + shown.check)), earlier.doubt, msgspec.UNSET


def _targets(shown: list[wire.ShownTarget]) -> list[Target]:
    return [Target(target.start, target.end, target.x, target.y) for target in shown]
