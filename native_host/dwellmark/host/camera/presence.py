"""Whether anybody is there, from what the camera sees and what the browser reports. Times are seconds."""

from typing import NamedTuple

ABSENT_S = 60.0  # with neither a face nor input for this long, the user is absent
UNSEEN_S = 15.0  # with input but no face for this long, the camera is failing to see the user
FEWEST_INPUTS = 3


class Place(NamedTuple):
    """Where a recorded page is being read."""

    screen: str | None  # None when the window's position is not known


class Presence:
    def __init__(self) -> None:
        self.is_absent = False
        self.is_unseen = False  # somebody is plainly there, yet the camera finds no face
        self._last_sign = 0.0
        self._first_unseen_input = 0.0
        self._unseen_inputs = 0

    def arrive(self, now: float) -> None:
        """Reading has begun. Input from before says nothing about what the camera sees now."""
        self.is_absent, self._last_sign, self._unseen_inputs = False, now, 0

    def note_input(self, now: float, is_watched: bool) -> None:
        if not is_watched:
            self.arrive(now)
            return
        if not self._unseen_inputs:
            self._first_unseen_input = now
        self._last_sign = now
        self._unseen_inputs += 1
        if self._unseen_inputs >= FEWEST_INPUTS and now - self._first_unseen_input >= UNSEEN_S:
            self.is_unseen = True

    def note_frame(self, now: float, has_face: bool) -> None:
        if has_face:
            self.is_unseen = False
            self.arrive(now)
        elif now - self._last_sign > ABSENT_S:
            self.is_absent = True
