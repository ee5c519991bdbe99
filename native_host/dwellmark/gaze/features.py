"""What a frame says about gaze: aligned eye patches, iris offsets, eyelid opening and head pose.

The scales are fixed, so that a look across the screen moves each group by a similar amount. Scaling by the
spread seen in calibration would instead magnify whatever happened to keep still, such as the head.
"""

from typing import NamedTuple

import cv2
import numpy as np
from cv2.typing import MatLike

from dwellmark.arrays import Floats
from dwellmark.gaze.landmarks import Face
from dwellmark.gaze.layout import PATCH_HEIGHT, PATCH_WIDTH


class EyeMarks(NamedTuple):
    """Indexes of MediaPipe's landmarks; left and right are as in the image."""

    left: int
    right: int
    upper_lid: int
    lower_lid: int
    iris: int


EYES = (EyeMarks(33, 133, 159, 145, 468), EyeMarks(362, 263, 386, 374, 473))

PATCH_SPAN = 1.2  # eye widths
OVERSAMPLING = 4  # warping cannot average, so warp large and then shrink
MIN_EYE_PIXELS = 8
BLINK_OPENING = 0.12  # eye widths; an open eye has about 0.3, and one that looks down 0.2
IRIS_SCALE = 2.0
ROTATION_SCALE = 0.5  # a radian
POSITION_SCALE = 0.01  # a cm


def gaze_features(image: MatLike, face: Face) -> Floats | None:
    """None during a blink, or when the eyes are too small to read."""
    gray = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    parts = []
    for marks in EYES:
        eye = _eye_features(gray, face.points[list(marks)])
        if eye is None:
            return None
        parts.append(eye)
    rotation = cv2.Rodrigues(face.pose[:3, :3])[0].ravel()
    head = [rotation * ROTATION_SCALE, face.pose[:3, 3] * POSITION_SCALE]
    return np.concatenate([*parts, *head]).astype(np.float32)


def _eye_features(gray: MatLike, points: Floats) -> Floats | None:
    left, right, upper_lid, lower_lid, iris = points
    centre, along = (left + right) / 2, right - left
    width = float(np.linalg.norm(along))
    if width < MIN_EYE_PIXELS:
        return None
    axes = np.array([along, (-along[1], along[0])])  # along and across the eye, each one eye wide
    opening = axes[1] @ (lower_lid - upper_lid) / width**2
    if opening < BLINK_OPENING:
        return None
    iris_offset = axes @ (iris - centre) / width**2
    return np.concatenate([_patch(gray, centre, axes), iris_offset * IRIS_SCALE, [opening]])


def _patch(gray: MatLike, centre: Floats, axes: Floats) -> Floats:
    """The eye with its corners level, at mean zero and length one so that exposure does not matter."""
    size = PATCH_WIDTH * OVERSAMPLING, PATCH_HEIGHT * OVERSAMPLING
    step = axes.T * PATCH_SPAN / size[0]
    to_image = np.column_stack([step, centre - step @ (np.array(size) - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    large = cv2.warpAffine(gray, to_image, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    small = cv2.resize(large.astype(np.float32), (PATCH_WIDTH, PATCH_HEIGHT), interpolation=cv2.INTER_AREA)
    patch = small.astype(np.float64).ravel()
    patch -= patch.mean()
    return patch / max(float(np.linalg.norm(patch)), 1.0)
