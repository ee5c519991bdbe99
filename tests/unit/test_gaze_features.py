from contextlib import closing

import cv2
import numpy as np
import pytest

from dwellmark.gaze import layout
from dwellmark.gaze.calibration import Observation, Target, fit_to_targets
from dwellmark.gaze.features import gaze_features
from dwellmark.gaze.landmarks import ELSEWHERE_MS, FaceFinder
from dwellmark.landmark_model import face_model
from support.head_video import Head, Pose

SCREEN = np.array([1920, 1080])


@pytest.fixture(scope="module")
def head():
    return Head(5, (800, 450))


@pytest.fixture
def finder(models):
    with closing(FaceFinder(face_model())) as finder:
        yield finder


def features(finder, image):
    return gaze_features(image, finder.find(image, 0))


def test_a_blink_gives_nothing_but_a_look_down_does(head, finder):
    assert features(finder, head.frame((0.5, 0), Pose())) is not None
    assert features(finder, head.frame((0.5, 1), Pose())) is not None
    assert features(finder, head.frame((0.5, 1), Pose(), blink=True)) is None


def test_a_head_that_moves_is_measured_in_cm(head, finder):
    before, after = (
        features(finder, head.frame((0.5, 0.5), Pose(shift=s))) for s in ((0, 0, 0), (4, -2, -8))
    )
    assert (after - before)[layout.POSITION] == pytest.approx((4, -2), abs=0.7)
    assert (after - before)[layout.DISTANCE] == pytest.approx(-8, abs=2)


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_still_calibration_survives_a_turn_of_the_head(head, finder, mirrored):
    def look(point, pose):
        image = head.frame(point, pose)
        return features(finder, cv2.flip(image, 1) if mirrored else image)

    grid = [(x, y) for y in (0.05, 0.5, 0.95) for x in (0.05, 0.35, 0.65, 0.95)]
    seen = [Observation(i * 1000 + 900, look(point, Pose())) for i, point in enumerate(grid)]
    model, _ = fit_to_targets(
        seen, [Target(i * 1000, (i + 1) * 1000, *p) for i, p in enumerate(grid * SCREEN)]
    )
    # To eyes alone, this turn looks like a quarter of the diagonal.
    miss = model.predict(look((0.5, 0.5), Pose(turn=(0, 9, 0)))) - SCREEN / 2
    assert np.linalg.norm(miss) < 0.1 * np.linalg.norm(SCREEN)


def test_a_second_face_does_not_take_over(head, finder):
    user, other = (head.frame((0.5, 0.5), Pose(shift=s)) for s in ((-11, 0, -10), (14, 0, -2)))
    both = np.hstack([user[:, :400], other[:, 400:]])

    def side(image, t):
        face = finder.find(image, t)
        return face and ("user" if face.points[:, 0].mean() < 400 else "other")

    assert [side(both, t) for t in (0, 100, 200)] == ["user"] * 3
    assert [side(other, t) for t in (300, 400, 500)] == [None] * 3
    assert [side(both, t) for t in (600, 700, 800)] == ["user"] * 3
    assert [side(other, t + ELSEWHERE_MS) for t in (900, 1000)][-1] == "other"
