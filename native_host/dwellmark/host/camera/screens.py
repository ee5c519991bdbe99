"""Each calibrated screen of the chosen camera, with what clicks have taught on it."""

import math
from contextlib import suppress

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.calibration import Observation
from dwellmark.gaze.learner import Learner
from dwellmark.gaze.sample import GazeSample
from dwellmark.gaze.store import (
    StoredCalibration,
    learned_stamp,
    load_learned,
    save_learned,
    stored_calibrations,
)
from dwellmark.wire.camera import CameraStatus, Click

DIRECTIONS = {(True, False): "from side to side", (False, True): "up and down", (True, True): "both ways"}


class Screen:
    def __init__(self, stored: StoredCalibration) -> None:
        self.identity = stored.camera, stored.checked
        self._stored = stored
        self._calibration = stored.calibration()
        self._stamp = learned_stamp(stored)
        self._learner = Learner(self._calibration, load_learned(stored))

    @property
    def is_lost(self) -> bool:
        """Gaze is little better than guessing on an axis, and must not count as reading."""
        return bool(self._learner.lost.any())

    def describe(self, status: CameraStatus) -> None:
        """Adds this screen's gaze errors to `status`.

        Its message is replaced only in the "tracking" state.
        """
        learner = self._learner
        status.error = round(learner.error / math.hypot(*learner.screen), 4)
        status.error_x, status.error_y = (learner.learned.offset / learner.screen).round(4).tolist()
        across, down = (learner.lost if self.is_lost else learner.drifted).tolist()
        status.needs_touch_up = across or down
        if status.needs_touch_up and status.state == "tracking":
            way = DIRECTIONS[across, down]
            status.message = (
                f"Your clicks show that gaze is far off {way}, so it is not counted."
                if self.is_lost
                else f"Your clicks show that gaze has drifted {way}, so it counts for less."
            )

    def locate(self, seen: Observation) -> GazeSample | None:
        """The gaze position for an observation, or None for a look off the screen."""
        self.refresh()
        sample = self._learner.locate(seen)
        return sample if self._learner.holds(sample.x, sample.y) else None

    def add_click(self, click: Click) -> None:
        self.refresh()
        if self._learner.add_click(click.t, click.x, click.y):
            # On a full disk, the correction still applies until the host exits.
            with suppress(DwellmarkError):
                save_learned(self._stored, self._learner.learned)
            self._stamp = learned_stamp(self._stored)

    def refresh(self) -> None:
        """Start from the disk again if the clicks were forgotten, or another browser has added some."""
        if (stamp := learned_stamp(self._stored)) != self._stamp:
            self._stamp, self._learner = stamp, Learner(self._calibration, load_learned(self._stored))


def load_screens(camera: str, known: dict[str, Screen]) -> dict[str, Screen]:
    """The camera's screens by name. A `known` one is reused, with its recent clicks, unless recalibrated."""
    screens = {}
    for stored in stored_calibrations():
        if stored.camera == camera:
            old = known.get(stored.screen)
            screen = old if old and old.identity == (camera, stored.checked) else Screen(stored)
            screen.refresh()
            screens[stored.screen] = screen
    return screens
