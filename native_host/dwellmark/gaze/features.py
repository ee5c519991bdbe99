"""What a frame says about gaze: aligned eye patches, iris offsets, eyelid opening and head pose."""

import cv2
import numpy as np
from cv2.typing import MatLike

from dwellmark.arrays import Floats
from dwellmark.gaze.iris import gray_view, iris_centre
from dwellmark.gaze.landmarks import Face, eye_opening
from dwellmark.gaze.layout import PATCH_HEIGHT, PATCH_SPAN, PATCH_WIDTH

# Indexes of MediaPipe's landmarks, for the eye on the left of the image and the one on the right.
# An eye is placed by its corners and its socket, because the lids move with the gaze.
ANCHORS = [[33, 133, 130, 243, 226, 244, 25, 112], [263, 362, 359, 463, 446, 464, 255, 341]]
IRISES = [list(range(468, 473)), list(range(473, 478))]

EYES_APART_CM = 6.3
EYE_WIDTH = 0.45  # of the distance between the eyes
FOCAL_LENGTH = 0.85  # of the frame's width, as in most webcams
MIN_EYE_PIXELS = 8
BLINK_OPENING = 0.08  # eye widths; an open eye has about 0.3, and a narrow one that looks down 0.1
BLINK_SHARE = 0.4  # of this face's usual opening; a look at the foot of the screen can halve it
MIN_FACING = 0.7  # cosine; a head that is turned further does not look at the screen

OVERSAMPLING = 4  # warping cannot average, so warp large and then shrink
DETAIL_SIGMA = 0.6  # pixels of the patch; finer detail comes and goes with focus and distance
LIGHT_SIGMA = 1.6  # anything coarser is taken for lighting
CONTRAST_SIGMA = 3.0
CONTRAST_FLOOR = 0.5  # of the mean energy, so that noise on smooth skin is not magnified


def gaze_features(image: MatLike, face: Face) -> Floats | None:
    """A frame's feature vector (see layout.py). None in a blink, or for eyes too small or turned away."""
    centres = face.points[ANCHORS].mean(axis=1)
    between = centres[1] - centres[0]
    apart = float(np.linalg.norm(between))
    opening = eye_opening(face.points)
    if apart * EYE_WIDTH < MIN_EYE_PIXELS or opening < max(BLINK_OPENING, BLINK_SHARE * face.usual_opening):
        return None
    rotation, place = face.pose[:3, :3], face.pose[:3, 3]
    # The camera's direction as the head sees it. Unlike the rotation, it does not depend on the lens.
    to_camera = -place @ rotation / np.linalg.norm(place)
    if to_camera[2] < MIN_FACING:
        return None
    narrowed, flattened = np.sqrt(1 - to_camera[:2] ** 2)
    down = np.array([-between[1], between[0]]) * flattened / narrowed
    axes = EYE_WIDTH * np.column_stack([between, down])  # along and across an eye, each one eye wide
    irises = np.array([iris_centre(image, guess, axes) for guess in face.points[IRISES].mean(axis=1)])
    iris = np.linalg.solve(axes, (irises - centres).mean(axis=0))

    height, width = image.shape[:2]
    cm_a_pixel = EYES_APART_CM * narrowed / apart
    position = (centres.mean(axis=0) - (width / 2, height / 2)) * cm_a_pixel
    distance = FOCAL_LENGTH * width * cm_a_pixel
    forward = rotation[:2, 2] / rotation[2, 2] - place[:2] / place[2]
    aim = forward * (1, -1) * distance - position
    roll = np.arctan2(between[1], between[0])
    patches = [_patch(image, centre, axes) for centre in centres]
    head = [position, aim, [distance, roll]]
    return np.concatenate([*patches, iris, [opening], *head, iris * distance, iris * roll]).astype(np.float32)


def _patch(image: MatLike, centre: Floats, axes: Floats) -> Floats:
    """The eye as if seen from the front, divided by the local brightness and scaled to length one."""
    size = PATCH_WIDTH * OVERSAMPLING, PATCH_HEIGHT * OVERSAMPLING
    gray = gray_view(image, centre, axes * PATCH_SPAN / size[0], size)
    small = cv2.resize(gray, (PATCH_WIDTH, PATCH_HEIGHT), interpolation=cv2.INTER_AREA)
    detail, light = (cv2.GaussianBlur(small, (0, 0), sigma) for sigma in (DETAIL_SIGMA, LIGHT_SIGMA))
    edges = (detail - light) / (light + 1.0)
    energy = cv2.GaussianBlur(edges**2, (0, 0), CONTRAST_SIGMA)
    patch = (edges / np.sqrt(energy + CONTRAST_FLOOR * energy.mean() + 1e-6)).astype(np.float64).ravel()
    patch -= patch.mean()
    return np.asarray(patch / max(float(np.linalg.norm(patch)), 0.01))
