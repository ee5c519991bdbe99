"""Which camera to use."""

import os
from pathlib import Path


def camera_source() -> int | Path:
    """DWELLMARK_CAMERA: a camera's number, or a video file that stands in for one."""
    name = os.environ.get("DWELLMARK_CAMERA", "").strip() or "0"
    return int(name) if name.isdecimal() else Path(name).expanduser().absolute()
