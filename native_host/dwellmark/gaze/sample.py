"""What the tracker hands to the rest of the host."""

from typing import NamedTuple


class GazeSample(NamedTuple):
    """Where the user looked, in device pixels from the corner of the calibrated screen."""

    t: float  # ms since 1970, when the frame was captured
    x: float
    y: float
    offset_x: float  # the tracker's current mean absolute error
    offset_y: float
    scatter: float  # the spread of samples around their own mean while the eyes rest
