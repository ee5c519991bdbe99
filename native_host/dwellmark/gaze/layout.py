"""The shape of a feature vector, apart from features.py so that the host need not load OpenCV."""

# Raise it whenever a feature changes meaning: stored calibrations then ask to be made again.
FEATURES_VERSION = 3

EYE_CORNERS = [[33, 133], [362, 263]]  # indexes of MediaPipe's landmarks, for each eye

PATCH_SPAN = 1.5  # eye widths
PATCH_WIDTH = 28
PATCH_HEIGHT = 14
PATCH_SIZE = PATCH_WIDTH * PATCH_HEIGHT
PATCHES = slice(0, PATCH_SIZE), slice(PATCH_SIZE, 2 * PATCH_SIZE)

# Pairs are x, y as in the image. Iris offsets and the opening are in eye widths, and means of both eyes.
IRIS = slice(2 * PATCH_SIZE, 2 * PATCH_SIZE + 2)
OPENING = IRIS.stop
EYES = slice(0, OPENING + 1)

POSITION = slice(EYES.stop, EYES.stop + 2)  # cm from the camera's axis
AIM = slice(POSITION.stop, POSITION.stop + 2)  # cm from there to where the face points, in the camera's plane
DISTANCE = AIM.stop  # cm
ROLL = DISTANCE + 1  # radians, clockwise in the image
HEAD = slice(EYES.stop, ROLL + 1)

# Products that scale and turn the eyes' direction with the head. Only older calibrations give them weight.
IRIS_BY_DISTANCE = slice(HEAD.stop, HEAD.stop + 2)
IRIS_BY_ROLL = slice(HEAD.stop + 2, HEAD.stop + 4)
FEATURE_COUNT = IRIS_BY_ROLL.stop
