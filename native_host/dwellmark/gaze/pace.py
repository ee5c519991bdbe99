"""Which frames to analyse: as many as the CPU's budget allows, and few while nobody is there."""

from dwellmark.gaze.messages import Purpose

FASTEST: dict[Purpose, float] = {"reading": 10, "preview": 10, "calibration": 15}  # frames a second
SLOWEST = 2.0
CPU_BUDGET = 0.12  # of one core; the host needs a little more, and the promise is 0.15
FACE_LOST_MS = 2000
_SMOOTHING = 0.2  # weight of the newest frame in the moving average of the cost


class Pace:
    """Spaces the frames. Only reading has a CPU budget: calibration and preview are brief."""

    def __init__(self, purpose: Purpose) -> None:
        self._purpose = purpose
        self._due: float | None = None
        self._face_at: float | None = None
        self._cpu_s: float | None = None
        self._cost_ms = 0.0  # CPU time of one analysed frame, including the skipped frames before it

    def is_due(self, t: float) -> bool:
        # A due time more than one slowest interval ahead means that the clock was set back.
        return self._due is None or not 0 < self._due - t <= 1000 / SLOWEST + 1

    def note(self, t: float, has_face: bool, cpu_s: float) -> None:
        """Records an analysed frame and schedules the next. `cpu_s` is the process's total so far."""
        if has_face or self._face_at is None:
            self._face_at = t
        if self._cpu_s is not None:
            cost_ms = (cpu_s - self._cpu_s) * 1000
            self._cost_ms += (cost_ms - self._cost_ms) * (_SMOOTHING if self._cost_ms else 1)
        self._cpu_s = cpu_s
        spacing = 1000 / FASTEST[self._purpose]
        if self._purpose == "reading":
            is_lost = t - self._face_at > FACE_LOST_MS
            spacing = min(1000 / SLOWEST, max(spacing, 1000 if is_lost else self._cost_ms / CPU_BUDGET))
        # Counting from when the frame was due keeps the mean rate, however the camera's frames fall.
        is_in_step = self._due is not None and 0 <= t - self._due < spacing
        self._due = (self._due if is_in_step and self._due is not None else t - 1) + spacing
