"""Face and iris landmarks from MediaPipe. For the tracker process and `dwellmark track` only."""

from collections import deque
from pathlib import Path
from typing import NamedTuple

import cv2
import mediapipe
import numpy as np
from cv2.typing import MatLike
from mediapipe.tasks.python import BaseOptions, vision

from dwellmark.arrays import Floats
from dwellmark.errors import DwellmarkError
from dwellmark.gaze.layout import EYE_CORNERS

# Indexes of MediaPipe's landmarks, for each eye.
LIDS = [[159, 145], [386, 374]]

# The false gap between frames that MediaPipe is given. With true times it smooths landmarks, which then lag.
FRAME_GAP_MS = 100_000
OPENINGS_KEPT = 50  # frames
# After the user's face is lost, a face in another place is taken for a stranger's for ELSEWHERE_MS, and one
# smaller than BEHIND_SIZE times the user's for BEHIND_MS.
ELSEWHERE_MS = 3000
BEHIND_MS = 60_000
BEHIND_SIZE = 0.6


class Face(NamedTuple):
    points: Floats  # 478 x 2, in pixels of the frame
    pose: Floats  # 4 x 4, from a standard face to the camera's space, in cm
    usual_opening: float = 0.0  # the median eye_opening of recent frames


def eye_opening(points: Floats) -> float:
    """The gap between the lids, in eye widths."""
    gap, width = (
        np.linalg.norm(np.diff(points[pairs], axis=1), axis=2).sum() for pairs in (LIDS, EYE_CORNERS)
    )
    return float(gap / max(width, 1))


def _size(face: Face) -> float:
    return float(np.ptp(face.points, axis=0).max())


class FaceFinder:
    """Follows one face through the frames of one video: the nearer at first, and then the same one."""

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
        self._user: Face | None = None
        self._user_seen = 0.0
        self._following = False
        self._openings: deque[float] = deque(maxlen=OPENINGS_KEPT)

    def find(self, image: MatLike, t: float) -> Face | None:
        face = self._detect(image)
        if face and not (self._following and self._may_be_user(face, t)):
            face = self._choose(face, image, t)
        self._following = face is not None
        if face is None:
            return None
        self._user, self._user_seen = face, t
        self._openings.append(eye_opening(face.points))
        return face._replace(usual_opening=float(np.median(self._openings)))

    def _may_be_user(self, face: Face, t: float) -> bool:
        if self._user is None:
            return True
        away, size = abs(t - self._user_seen), _size(self._user)
        if _size(face) < BEHIND_SIZE * size:
            return away > BEHIND_MS
        return away > ELSEWHERE_MS or bool(
            np.linalg.norm((face.points - self._user.points).mean(axis=0)) < size
        )

    def _choose(self, first: Face, image: MatLike, t: float) -> Face | None:
        """Picks the user from `first` and any second face, which is found by covering the first.

        Asking MediaPipe for two faces would run its costly detector on every frame.
        """
        covered = image.copy()
        cv2.rectangle(covered, cv2.boundingRect(first.points.astype(np.float32)), (128, 128, 128), cv2.FILLED)
        second = self._detect_afresh(covered)
        faces = [face for face in (first, second) if face and self._may_be_user(face, t)]
        chosen = max(faces, key=_size, default=None)
        if second and chosen is first:
            self._detect(np.zeros_like(image))  # lets go of the second face
        return chosen

    def _detect_afresh(self, image: MatLike) -> Face | None:
        """Detects twice if need be: MediaPipe searches the whole frame only after losing its face."""
        return self._detect(image) or self._detect(image)

    def _detect(self, image: MatLike) -> Face | None:
        self._last_ms += FRAME_GAP_MS
        rgb = mediapipe.Image(mediapipe.ImageFormat.SRGB, cv2.cvtColor(image, cv2.COLOR_BGR2RGB))
        found = self._landmarker.detect_for_video(rgb, self._last_ms)
        if not found.face_landmarks or not found.facial_transformation_matrixes:
            return None
        height, width = image.shape[:2]
        points = np.array([(mark.x * width, mark.y * height) for mark in found.face_landmarks[0]])
        return Face(points, np.array(found.facial_transformation_matrixes[0]))

    def close(self) -> None:
        self._landmarker.close()
