"""One calibration in progress: the frames seen so far, held in memory only, and what comes of them."""

from dataclasses import dataclass, field

from dwellmark.gaze.calibration import Observation, Target, check_on_targets, fit_to_targets
from dwellmark.gaze.store import save_calibration
from dwellmark.wire import camera as wire


@dataclass
class CalibrationRun:
    unanswered: int | None  # the id of start_calibration, until the first frame
    seen: list[Observation] = field(default_factory=list)

    def finish(self, shown: wire.FinishCalibration) -> wire.CalibrationResult:
        """Fit and check, and save the calibration if it is good enough. Slow: run it off the loop."""
        seen = sorted(self.seen, key=lambda observation: observation.t)
        model = fit_to_targets(seen, _targets(shown.fit))
        check = check_on_targets(model, seen, _targets(shown.check), shown.width, shown.height)
        if check.beats_guessing:
            save_calibration(shown.screen, check.calibration)
        return wire.CalibrationResult(
            id=shown.id,
            accepted=check.beats_guessing,
            error=check.calibration.error,
            estimates=[wire.Estimate(*target, *estimate) for target, estimate in check.estimates.items()],
        )


def _targets(shown: list[wire.ShownTarget]) -> list[Target]:
    return [Target(target.start, target.end, target.x, target.y) for target in shown]
