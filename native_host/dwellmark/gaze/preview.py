"""A small picture for the calibration page, with advice on framing and light. For the tracker only."""

import base64
from collections import deque
from statistics import mode

import cv2
import numpy as np
from cv2.typing import MatLike

from dwellmark.arrays import Floats
from dwellmark.gaze.layout import EYE_CORNERS
from dwellmark.wire.camera import Advice, Preview

WIDTH = 400
JPEG_QUALITY = 70
STEADY_FRAMES = 5  # the advice shown is the commonest over this many frames

CHEEKS = 50, 280  # indexes of MediaPipe's landmarks

# Shares of the frame. In a usual webcam the outer corners of the eyes span 0.07 at 90 cm.
LEAST_EYE_SPAN = 0.07
MOST_FACE_HEIGHT = 0.85
MOST_OFF_CENTRE = 0.25

# Light is judged by the brightest twentieth of the face, which depends less on skin than its mean does.
DARK = 60  # grey levels
BRIGHT_BACKGROUND = 200
BACKLIT_SHARE = 0.5
SIDE_LIT_RATIO = 1.8
WHITE = 248
GLARE_SHARE = 0.12


class Previewer:
    def __init__(self) -> None:
        self._recent: deque[Advice] = deque(maxlen=STEADY_FRAMES)

    def preview(self, image: MatLike, points: Floats | None) -> Preview:
        self._recent.append(advise(image, points))
        scale = WIDTH / max(WIDTH, *image.shape[:2])
        small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
        return Preview(base64.b64encode(jpeg.tobytes()).decode(), mode(self._recent))


def advise(image: MatLike, points: Floats | None) -> Advice:
    """`points` are the face's landmarks, in pixels."""
    gray = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    if points is None:
        return "too_dark" if np.percentile(gray[::4, ::4], 95) < DARK else "no_face"
    return _framing(gray, points[:, :2]) or _light(gray, points[:, :2]) or "good"


def _framing(gray: MatLike, points: Floats) -> Advice | None:
    height, width = gray.shape
    low, high = points.min(axis=0) / (width, height), points.max(axis=0) / (width, height)
    if high[1] - low[1] > MOST_FACE_HEIGHT:
        return "too_close"
    if np.abs((low + high) / 2 - 0.5).max() > MOST_OFF_CENTRE or low.min() < -0.02 or high.max() > 1.02:
        return "off_centre"
    if np.linalg.norm(points[EYE_CORNERS[0][0]] - points[EYE_CORNERS[1][1]]) < LEAST_EYE_SPAN * width:
        return "too_far"
    return None


def _light(gray: MatLike, points: Floats) -> Advice | None:
    outline = np.zeros(gray.shape, np.uint8)
    cv2.fillConvexPoly(outline, cv2.convexHull(points.astype(np.int32)), 1)
    sparse, on_face = gray[::4, ::4], outline[::4, ::4] > 0
    face, background = np.percentile(sparse[on_face], 95), np.percentile(sparse[~on_face], 75)
    if background > BRIGHT_BACKGROUND and face < BACKLIT_SHARE * background:
        return "backlit"
    if face < DARK:
        return "too_dark"

    eyes = [points[corners] for corners in EYE_CORNERS]
    size = max(2, round(float(np.linalg.norm(eyes[0][1] - eyes[0][0]))))

    def around(centre: Floats) -> MatLike:
        return cv2.getRectSubPix(gray, (size, size), centre.tolist())

    dim, bright = sorted(float(np.median(around(points[cheek]))) for cheek in CHEEKS)
    if bright > SIDE_LIT_RATIO * dim:
        return "side_lit"
    if any(np.mean(around(eye.mean(axis=0)) >= WHITE) > GLARE_SHARE for eye in eyes):
        return "glare"
    return None
