"""Timed frames from a camera or a video file. For the tracker process and `dwellmark track` only."""

import sys
import time
from collections.abc import Callable, Generator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike

from dwellmark.gaze.faults import CameraFault, check_device, no_picture, unanswered
from dwellmark.gaze.permission import await_answer, is_undecided
from dwellmark.gaze.source import BACKEND, Camera, camera_name

# Yields each frame's time in ms and a function that decodes it, since most frames are skipped. Closing the
# generator releases the camera. A camera frame that cannot be decoded comes back empty.
LazyFrames = Generator[tuple[float, Callable[[], MatLike]]]

CAMERA_SIZE = 1280, 720  # asked for: at 640 x 480 an iris is a dozen pixels wide
CAMERA_FPS = 15  # asked for: macOS and Windows convert every frame, used or not
RETRY_S = 4.0  # cameras miss frames, above all their first; only a gap this long is a fault
RETRY_GAP_S = 0.05
MAX_LAG_MS = 100  # a camera would have dropped a frame that is picked up later than this
REPLAY_GAP_S = 0.05
BLACK = 20  # grey levels
WARM_UP_MS = 3000  # cameras begin with black frames, and a hand may pass in front


def now_ms() -> float:
    return time.time() * 1000


class Shutter:
    """Tells which frames show nothing, and notices a camera that gives only black."""

    def __init__(self, camera: Camera) -> None:
        self._name = camera_name(camera.key)
        self._black_since: float | None = None

    def is_closed(self, t: float, image: MatLike) -> bool:
        if not image.size:
            return True
        if np.mean(image[::16, ::16] > BLACK) > 0.005:
            self._black_since = None
            return False
        if self._black_since is None:
            self._black_since = t
        if t - self._black_since > WARM_UP_MS:
            raise CameraFault(
                "black",
                f"{self._name} shows only black. Open its cover or privacy switch, or turn on a light.",
            )
        return True


def check_source(camera: Camera) -> None:
    if isinstance(camera.source, Path):
        _check_file(camera.source)
    elif sys.platform == "linux":
        check_device(camera_name(camera.key), Path(f"/dev/video{camera.source}"))


def video_frames(path: Path) -> Generator[tuple[float, MatLike]]:
    """Every frame, with its time in the file."""
    with closing(_file_frames(path)) as frames:
        for t, decode in frames:
            yield t, decode()


def live_frames(camera: Camera) -> LazyFrames:
    """An endless stream of frames, timed in ms since 1970."""
    if isinstance(camera.source, Path):
        return _played_frames(camera.source)
    return _camera_frames(camera.source, camera_name(camera.key))


def _check_file(path: Path) -> None:
    if not path.is_file():
        raise CameraFault("missing", f"There is no video file at {path}.")


@contextmanager
def _released(capture: cv2.VideoCapture) -> Generator[cv2.VideoCapture]:
    try:
        yield capture
    finally:
        capture.release()


def _decode(capture: cv2.VideoCapture, fault: CameraFault) -> MatLike:
    found, image = capture.retrieve()
    if not found:
        raise fault
    return image


def _file_frames(path: Path) -> LazyFrames:
    _check_file(path)
    unreadable = CameraFault("busy", f"{path} is not a video that can be read.")
    # An absolute path, which FFmpeg cannot take for an address.
    with _released(cv2.VideoCapture(str(path.absolute()))) as capture:
        if not (found := capture.grab()):
            raise unreadable
        while found:
            yield capture.get(cv2.CAP_PROP_POS_MSEC), partial(_decode, capture, unreadable)
            found = capture.grab()


def _open_camera(number: int, name: str) -> cv2.VideoCapture:
    will_prompt = is_undecided(sys.platform)
    capture = cv2.VideoCapture(number, BACKEND)
    if will_prompt and not capture.isOpened():
        capture.release()
        if not await_answer(sys.platform):
            raise unanswered(name)
        capture = cv2.VideoCapture(number, BACKEND)
    return capture


def _grab(capture: cv2.VideoCapture) -> bool:
    deadline = time.monotonic() + RETRY_S
    while not capture.grab():
        if not capture.isOpened() or time.monotonic() >= deadline:
            return False
        time.sleep(RETRY_GAP_S)
    return True


def _camera_frames(number: int, name: str) -> LazyFrames:
    garbled_since: float | None = None

    def decode() -> MatLike:
        nonlocal garbled_since
        found, image = capture.retrieve()
        if found and image is not None and image.size:
            garbled_since = None
            return image
        if garbled_since is None:
            garbled_since = time.monotonic()
        if time.monotonic() - garbled_since >= RETRY_S:
            raise CameraFault("hanging", f"{name} sends pictures that cannot be read. Plug it in again.")
        return np.empty((0, 0, 3), np.uint8)

    with _released(_open_camera(number, name)) as capture:
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, CAMERA_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, CAMERA_SIZE[1])
        capture.set(cv2.CAP_PROP_FPS, CAMERA_FPS)
        if not (found := _grab(capture)):
            raise no_picture(name, capture.isOpened(), sys.platform)
        while found:  # grabbing every frame keeps the driver's queue fresh
            yield now_ms(), decode
            found = _grab(capture)
    raise CameraFault("unplugged", f"{name} was unplugged or switched off. Plug it in again.")


def _played_frames(path: Path) -> LazyFrames:
    """The file in real time, from its start and then round again."""
    while True:
        start: float | None = None
        with closing(_file_frames(path)) as frames:
            for position, decode in frames:
                start = start or now_ms() - position
                early = start + position - now_ms()
                if early > -MAX_LAG_MS:
                    time.sleep(max(early, 0) / 1000)
                    yield start + position, decode
        time.sleep(REPLAY_GAP_S)
