"""Which cameras there are, and which to use. A key names a camera whatever number the system gives it."""

import hashlib
import os
import re
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from dwellmark.gaze.faults import NO_CAMERA, CameraFault, loading_libraries, not_connected
from dwellmark.paths import expanded
from dwellmark.settings import change_settings, load_settings

# OpenCV's CAP_MSMF, CAP_AVFOUNDATION and CAP_V4L2. Each numbers the cameras in its own way.
BACKEND = {"win32": 1400, "darwin": 1200}.get(sys.platform, 200)

_SELDOM_MEANT = re.compile(r"phone|ipad|virtual|desk view|infrared|\b(ir|obs)\b", re.IGNORECASE)


class Camera(NamedTuple):
    key: str
    source: int | Path  # its present number, or a video file that stands in for it


def _key(name: str, identity: str) -> str:
    return f"{name[:100]}|{hashlib.sha256(os.fsencode(identity)).hexdigest()[:12]}"


def camera_name(key: str) -> str:
    return key.rpartition("|")[0] or "The camera"


def forced_camera() -> Camera | None:
    """DWELLMARK_CAMERA: a camera's number, or a video file."""
    value = os.environ.get("DWELLMARK_CAMERA", "").strip()
    if not value:
        return None
    if value.isdecimal():
        return Camera(_key(f"Camera {value}", value), int(value))
    path = expanded(value).absolute()
    return Camera(_key(path.name, str(path)), path)


def chosen_camera() -> str:
    """The key of the camera for reading; empty until one has been calibrated."""
    return forced.key if (forced := forced_camera()) else load_settings().camera


def choose_camera(key: str) -> None:
    if key != chosen_camera():
        change_settings(camera=key)


def list_cameras() -> list[Camera]:
    """The cameras, the likeliest first. It loads OpenCV, so the host calls it through `probe`."""
    if forced := forced_camera():
        return [forced]
    with loading_libraries():
        from cv2_enumerate_cameras import enumerate_cameras

    cameras = []
    alike: Counter[str] = Counter()
    for found in sorted(enumerate_cameras(BACKEND), key=lambda found: found.index):
        model = f"{found.name} {found.vid} {found.pid}"
        alike[model] += 1
        name = f"{found.name or 'Camera'}" + (f" ({alike[model]})" if alike[model] > 1 else "")
        cameras.append(Camera(_key(name, f"{model} {alike[model]}"), found.index))
    return sorted(cameras, key=lambda camera: bool(_SELDOM_MEANT.search(camera_name(camera.key))))


def find_camera(key: str) -> Camera:
    """The listed camera with this key or, for an empty key, the likeliest."""
    for camera in list_cameras():
        if key in ("", camera.key):
            return camera
    if key:
        raise not_connected(camera_name(key))
    raise CameraFault("missing", NO_CAMERA)
