"""Face and iris landmarks from MediaPipe. For the tracker process and `dwellmark track` only."""

from pathlib import Path
from typing import NamedTuple

import cv2
import mediapipe
import numpy as np
from cv2.typing import MatLike
from mediapipe.tasks.python import BaseOptions, vision

from dwellmark.arrays import Floats
from dwellmark.errors import DwellmarkError


class Face(NamedTuple):
    points: Floats  # 478 x 2, in pixels of the frame
    pose: Floats  # 4 x 4, from a standard face to the camera's space, in cm


class FaceFinder:
    """Follows one face through the frames of one video."""

    def __init__(self, model: Path) -> None:
        try:
            self._landmarker = vision.FaceLandmarker.create_from_options(
                vision.FaceLandmarkerOptions(
                    base_options=BaseOptions(model_asset_buffer=model.read_bytes()),
                    running_mode=vision.RunningMode.VIDEO,
                    output_facial_transformation_matrixes=True,
                )
            )
        except (RuntimeError, ValueError) as error:
            raise DwellmarkError(
                f"The face model {model} is damaged. Delete it and run `dwellmark install`.",
                "model_unavailable",
            ) from error
        self._last_ms = -1

    def find(self, image: MatLike, t: float) -> Face | None:
        self._last_ms = max(self._last_ms + 1, round(t))  # MediaPipe refuses a clock that steps back
        rgb = mediapipe.Image(mediapipe.ImageFormat.SRGB, cv2.cvtColor(image, cv2.COLOR_BGR2RGB))
        found = self._landmarker.detect_for_video(rgb, self._last_ms)
        if not found.face_landmarks or not found.facial_transformation_matrixes:
            return None
        height, width = image.shape[:2]
        points = np.array([(mark.x * width, mark.y * height) for mark in found.face_landmarks[0]])
        return Face(points, np.array(found.facial_transformation_matrixes[0]))

    def close(self) -> None:
        self._landmarker.close()
