"""Drift correction on simulated clicks: a 1920 x 1080 screen, and a tracker with 50 px of error."""

import numpy as np
import pytest

from dwellmark.gaze.calibration import Calibration, Observation, Target
from dwellmark.gaze.drift import Drift, touch_up
from dwellmark.gaze.regression import GazeModel
from dwellmark.gaze.sample import GazeSample

SCREEN = np.array([1920, 1080])
CALIBRATION = Calibration(GazeModel(np.eye(2), np.zeros(2)), *SCREEN, 50, 30, 30, 30)


def click(drift, random, offset, wild=False, gain=1):
    point = random.uniform(0, SCREEN)
    looked = random.uniform(0, SCREEN) if wild else point + random.normal(0, 35, 2)
    drift.add_click((looked - SCREEN / 2) * gain + SCREEN / 2 + offset + random.normal(0, 20, (3, 2)), *point)


def error_left(drift, offset):
    sample = drift.correct(GazeSample(0, *offset, 0, 0, 0))
    return np.hypot(sample.x, sample.y)


@pytest.mark.parametrize("size", [120, 300])
@pytest.mark.parametrize("earlier_clicks", [0, 20])
def test_ten_clicks_of_which_two_are_wild_at_least_halve_a_drift(size, earlier_clicks):
    for seed in range(50):
        random, drift = np.random.default_rng(seed), Drift(CALIBRATION)
        offset = size * np.array([np.cos(seed), np.sin(seed)])
        for _ in range(earlier_clicks):
            click(drift, random, np.zeros(2))
        for wild in random.permutation([True] * 2 + [False] * 8):
            click(drift, random, offset, wild)
        assert error_left(drift, offset) <= size / 2, seed


def test_clicks_do_no_harm_to_a_tracker_that_is_right():
    errors = []
    for seed in range(50):
        random, drift = np.random.default_rng(seed), Drift(CALIBRATION)
        for number in range(15):
            click(drift, random, np.zeros(2), wild=number % 5 == 0)
        errors.append(error_left(drift, (0, 0)))
        assert not drift.needs_touch_up
    assert np.mean(errors) < 10


def test_an_error_that_no_shift_mends_is_passed_on_and_a_touch_up_mends_it():
    random, drift = np.random.default_rng(0), Drift(CALIBRATION)
    for _ in range(12):
        click(drift, random, np.zeros(2), gain=0.6)
    assert drift.needs_touch_up
    assert drift.correct(GazeSample(0, 0, 0, 30, 30, 30)).offset_x > 100

    points = np.array([(0.5, 0.5), (0.15, 0.15), (0.85, 0.15), (0.85, 0.85), (0.15, 0.85)]) * SCREEN
    targets = [Target(1000 * i, 1000 * i + 1000, *point) for i, point in enumerate(points)]
    seen = [
        Observation(t, points[t // 1000] * 0.6 + 500 + random.normal(0, 10, 2)) for t in range(0, 5000, 100)
    ]
    check = touch_up(CALIBRATION, seen, targets)
    unseen = np.array([400, 800])
    assert check.beats_guessing
    assert np.linalg.norm(check.calibration.model.predict(unseen * 0.6 + 500) - unseen) < 80


def test_a_touch_up_that_was_not_followed_is_refused():
    points = np.array([(0.15, 0.15), (0.85, 0.15), (0.85, 0.85), (0.15, 0.85)]) * SCREEN
    targets = [Target(1000 * i, 1000 * i + 1000, *point) for i, point in enumerate(points)]
    seen = [Observation(t, SCREEN / 2) for t in range(0, 4000, 100)]
    assert not touch_up(CALIBRATION, seen, targets).beats_guessing
