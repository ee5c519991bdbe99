"""The shape of a feature vector, apart from features.py so that the host need not load OpenCV."""

# Raise it whenever a feature changes meaning: stored calibrations then ask to be made again.
FEATURES_VERSION = 1

PATCH_WIDTH = 20
PATCH_HEIGHT = 10
EYE_MEASURES = 3  # iris offset along and across the eye, eyelid opening
HEAD_MEASURES = 6  # rotation and position
FEATURE_COUNT = 2 * (PATCH_WIDTH * PATCH_HEIGHT + EYE_MEASURES) + HEAD_MEASURES
