"""Timed frames from a camera or a video file. For the tracker process and `dwellmark track` only."""

import time
from collections.abc import Generator
from contextlib import closing, contextmanager
from pathlib import Path

import cv2
from cv2.typing import MatLike

from dwellmark.errors import DwellmarkError

Frames = Generator[tuple[float, MatLike]]  # (ms, BGR image); closing it releases the camera

CAMERA_SIZE = 1280, 720  # asked for: at 640 x 480 an iris is a dozen pixels wide
# Frames arrive unevenly; without some slack, a third of 30 a second would come out as a quarter.
SPACING_SLACK = 0.9
MAX_LAG_MS = 100  # a camera would have dropped a frame that is picked up later than this


def now_ms() -> float:
    return time.time() * 1000


@contextmanager
def _capture(source: int | Path) -> Generator[cv2.VideoCapture]:
    if isinstance(source, Path) and not source.is_file():
        raise DwellmarkError(f"There is no video file at {source}.")
    # An absolute path, which FFmpeg cannot take for an address.
    capture = cv2.VideoCapture(source if isinstance(source, int) else str(source.absolute()))
    try:
        yield capture
    finally:
        capture.release()


def video_frames(path: Path) -> Frames:
    """Every frame, with its time in the file."""
    with _capture(path) as capture:
        found, image = capture.read()
        if not found:
            raise DwellmarkError(f"{path} is not a video that can be read.")
        while found:
            yield capture.get(cv2.CAP_PROP_POS_MSEC), image
            found, image = capture.read()


def live_frames(source: int | Path, rate: float) -> Frames:
    """At most about `rate` frames a second, without end, timed in ms since 1970."""
    spacing = SPACING_SLACK * 1000 / rate
    return _camera_frames(source, spacing) if isinstance(source, int) else _played_frames(source, spacing)


def _camera_frames(number: int, spacing: float) -> Frames:
    with _capture(number) as capture:
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, CAMERA_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, CAMERA_SIZE[1])
        last = 0.0
        # Grabbing every frame keeps the driver's queue fresh; only those that are wanted are decoded.
        while capture.grab():
            t = now_ms()
            if abs(t - last) >= spacing:
                found, image = capture.retrieve()
                if not found:
                    break
                last = t
                yield t, image
    raise DwellmarkError(
        f"Camera {number} gives no picture. Check that it is plugged in and not in use by another program."
    )


def _played_frames(path: Path, spacing: float) -> Frames:
    """The file in real time, from its start and then round again."""
    while True:
        start: float | None = None
        last = -spacing
        with closing(video_frames(path)) as frames:
            for position, image in frames:
                start = start or now_ms() - position
                early = start + position - now_ms()
                if position - last >= spacing and early > -MAX_LAG_MS:
                    time.sleep(max(early, 0) / 1000)
                    last = position
                    yield start + position, image
        time.sleep(spacing / 1000)
