"""Frames to features. The one door to OpenCV and MediaPipe, which load only when it is used."""

import os
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from dwellmark.arrays import Floats
from dwellmark.errors import DwellmarkError
from dwellmark.models import face_model

ENVIRONMENT = {
    "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS": "0",  # or a camera may take minutes to open on Windows
    "OPENCV_LOG_LEVEL": "OFF",
    "OPENCV_FFMPEG_LOGLEVEL": "-8",
}


def watch(source: int | Path, rate: float | None) -> Generator[tuple[float, Floats | None]]:
    """Each frame's time in ms, and its features if open eyes are seen. Closing it releases the camera.

    With a rate, the source is live. Without one, it is a file whose every frame is read at full speed.
    """
    model = face_model()
    for name, value in ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    try:
        import cv2

        from dwellmark.gaze import capture, features, landmarks

        finder = landmarks.FaceFinder(model)
    except ModuleNotFoundError as error:
        raise DwellmarkError(
            f"Eye tracking needs {error.name}, which is missing. It exists for Linux and Windows on x86-64 "
            "and for Apple silicon; everything else works without it.",
            "camera_unavailable",
        ) from error
    except (ImportError, OSError) as error:
        raise DwellmarkError(
            f"Eye tracking lacks a system library ({error}). On Debian or Ubuntu, run: "
            "sudo apt install libegl1 libgles2 libgl1 libglib2.0-0 libsm6 libxext6",
            "camera_unavailable",
        ) from error

    cv2.setNumThreads(1)  # on images this small, more threads only spin
    frames = capture.video_frames(Path(str(source))) if rate is None else capture.live_frames(source, rate)
    with closing(finder), closing(frames):
        for t, image in frames:
            face = finder.find(image, t)
            yield t, None if face is None else features.gaze_features(image, face)
