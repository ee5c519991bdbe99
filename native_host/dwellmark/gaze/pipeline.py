"""Turns frames into features. OpenCV and MediaPipe are loaded through here, and only on first use."""

import os
import time
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from dwellmark.arrays import Floats
from dwellmark.gaze.faults import loading_libraries
from dwellmark.gaze.messages import Frame, Open
from dwellmark.gaze.pace import Pace
from dwellmark.gaze.source import find_camera
from dwellmark.landmark_model import face_model

if TYPE_CHECKING:
    from dwellmark.gaze.landmarks import FaceFinder

ENVIRONMENT = {
    "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS": "0",  # or a camera may take minutes to open on Windows
    "OPENCV_LOG_LEVEL": "OFF",
    "OPENCV_FFMPEG_LOGLEVEL": "-8",
}


def _load_opencv() -> None:
    for name, value in ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    with loading_libraries():
        import cv2

    cv2.setNumThreads(1)  # on images this small, more threads only spin


def face_finder() -> "FaceFinder":
    _load_opencv()
    with loading_libraries():
        from dwellmark.gaze.landmarks import FaceFinder

        return FaceFinder(face_model())


def watch(video: Path) -> Generator[tuple[float, Floats | None]]:
    """Each frame's time in ms, and its features if open eyes are seen, at full speed."""
    with closing(face_finder()) as finder:
        from dwellmark.gaze import capture, features

        for t, image in capture.video_frames(video):
            face = finder.find(image, t)
            yield t, None if face is None else features.gaze_features(image, face)


def watch_live(order: Open, is_wanted: Callable[[], bool]) -> Generator[Frame]:
    """Yields frames while `is_wanted()`. The camera is released at the end, or when this is closed."""
    _load_opencv()
    from dwellmark.gaze import capture, preview

    camera = find_camera(order.camera)
    capture.check_source(camera)  # before the costly part, since a missing camera is asked for often
    pace, previewer, shutter = Pace(order.purpose), preview.Previewer(), capture.Shutter(camera)
    with closing(face_finder()) as finder, closing(capture.live_frames(camera)) as frames:
        from dwellmark.gaze.features import gaze_features

        while is_wanted():
            t, decode = next(frames)
            if not pace.is_due(t) or shutter.is_closed(t, image := decode()):
                continue
            face = finder.find(image, t)
            features, picture = None, None
            if order.purpose == "preview":
                picture = previewer.preview(image, None if face is None else face.points)
            elif face is not None and (seen := gaze_features(image, face)) is not None:
                features = seen.astype("float32").tobytes()
            cpu_s = time.process_time()
            pace.note(t, face is not None, cpu_s)
            yield Frame(order.opening, camera.key, t, cpu_s, face is not None, features, picture)
