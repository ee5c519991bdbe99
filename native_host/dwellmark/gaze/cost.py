"""What tracking costs on this computer."""

import msgspec

from dwellmark.gaze.messages import Frame, Purpose


class Cost(msgspec.Struct):
    purpose: Purpose
    rate: float  # frames a second
    cpu: float  # the tracker process's share of one core


class CostMeter:
    """Measures CPU use only while a face is seen, since frames without one cost much less."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._cpu_s = 0.0
        self._frames = 0
        self._last: Frame | None = None

    def add(self, frame: Frame) -> None:
        last, self._last = self._last, frame
        if last and last.opening == frame.opening and last.has_face and frame.has_face:
            gap_s = (frame.t - last.t) / 1000
            if 0 < gap_s < 10:  # a longer gap means that the computer slept
                self.seconds += gap_s
                self._cpu_s += frame.cpu_s - last.cpu_s
                self._frames += 1

    def cost(self, purpose: Purpose) -> Cost | None:
        return (
            Cost(purpose, self._frames / self.seconds, self._cpu_s / self.seconds) if self._frames else None
        )
