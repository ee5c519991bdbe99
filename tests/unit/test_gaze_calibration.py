import json
import stat
import sys

import numpy as np
import pytest

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.calibration import Observation, Target, check_on_targets, fit_to_targets
from dwellmark.gaze.layout import DISTANCE, EYES, FEATURE_COUNT, IRIS, IRIS_BY_DISTANCE
from dwellmark.gaze.regression import GazeModel, Ridge, fit_model
from dwellmark.gaze.store import load_calibrations, save_calibration
from dwellmark.host.camera.calibration import CalibrationRun
from dwellmark.wire.camera import FinishCalibration, ShownTarget

FIT = [(x, y) for y in (50, 300, 550) for x in (50, 350, 650, 950)]
CHECK = [(200, 150), (800, 150), (200, 450), (800, 450)]
TARGETS = [Target(i * 1000, (i + 1) * 1000, *point) for i, point in enumerate(FIT + CHECK)]


@pytest.fixture(autouse=True)
def home(fits_remembered, tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("DWELLMARK_CAMERA", raising=False)
    return tmp_path / "home"


def in_still_head(of_eyes):
    features = np.zeros(FEATURE_COUNT)
    features[EYES], features[DISTANCE], features[IRIS_BY_DISTANCE] = of_eyes, 55, 55 * of_eyes[IRIS]
    return features


def eyes(follow=1.0):
    """Ten frames a second of eyes that reach each target 300 ms late."""
    random = np.random.default_rng(1)
    mixing = random.normal(size=(2, EYES.stop)) / 20_000
    return [
        Observation(t, in_still_head(follow * (TARGETS[max(t - 300, 0) // 1000][2:] @ mixing) + noise))
        for t in range(0, 1000 * len(TARGETS), 100)
        for noise in [random.normal(0, 0.002, EYES.stop)]
    ]


def calibrate(seen):
    shown = [ShownTarget(*target) for target in TARGETS]
    request = FinishCalibration(1, "main", 1000, 600, shown[:12], shown[12:])
    return CalibrationRun(None, seen).finish(request)


@pytest.mark.parametrize("seed", range(8))
def test_held_out_residuals_equal_refitting_without_the_group(seed):
    random = np.random.default_rng(seed)
    features, points = random.normal(size=(30, random.integers(2, 60))), random.normal(size=(30, 2))
    groups, penalty = random.integers(0, 5, 30), 10 ** random.uniform(-2, 2)
    residuals = Ridge(features, points).held_out_residuals(penalty, groups)
    for group in set(groups):
        out = groups == group
        model = Ridge(features[~out], points[~out]).model(penalty)
        assert residuals[out] == pytest.approx(points[out] - model.predict(features[out]), abs=1e-6)


def test_features_that_only_identify_a_target_are_not_trusted():
    random = np.random.default_rng(0)
    points = np.repeat(random.uniform(0, 1000, (30, 2)), 10, axis=0)
    features = np.repeat(random.normal(0, 0.05, (30, 29)), 10, axis=0)
    model = fit_model(features, points, np.repeat(np.arange(30), 10), 1e-5 * np.eye(29))
    assert model.predict(features).std(axis=0).max() < 0.5 * points.std(axis=0).min()


@pytest.mark.slow
def test_frames_before_the_eyes_arrive_are_not_learned():
    model = fit_to_targets(eyes(), TARGETS[:12]).model
    assert check_on_targets(model, eyes(), TARGETS[12:], 1000, 600).calibration.error < 10


@pytest.mark.slow
def test_frames_after_the_last_target_teach_nothing():
    random = np.random.default_rng(0)
    later = [Observation(12_000 + 100 * i, random.normal(size=FEATURE_COUNT)) for i in range(50)]
    without, with_later = (fit_to_targets(eyes()[:120] + more, TARGETS[:12]).model for more in ([], later))
    assert (without.weights == with_later.weights).all()


@pytest.mark.parametrize("blind", [0, 1])
def test_one_good_axis_does_not_carry_the_other(blind):
    seen = [Observation(target.end - 1, np.array(target[2:])) for target in TARGETS[12:]]
    is_blind = np.arange(2) == blind
    model = GazeModel(np.diag(1.0 - 0.8 * is_blind), 0.8 * is_blind * (500, 300))
    check = check_on_targets(model, seen, TARGETS[12:], 1000, 600)
    assert check.axis_errors == pytest.approx(is_blind * (0.24, 0.2))
    assert not check.beats_guessing


def test_error_offset_and_scatter_by_hand():
    # Every frame is 30 right of its target, and 40 above or below it.
    seen = [
        Observation(target.start + 500 + i, np.array([target.x + 30, target.y + down]))
        for target in TARGETS[12:]
        for i, down in enumerate((40, -40))
    ]
    found = check_on_targets(GazeModel(np.eye(2), np.zeros(2)), seen, TARGETS[12:], 1000, 600).calibration
    assert (found.error, found.offset_x, found.offset_y, found.scatter) == (50, 30, 0, 40)


def test_too_few_targets_with_eyes_is_an_error():
    with pytest.raises(DwellmarkError, match="only 2 of the targets"):
        calibrate(eyes()[:20])


@pytest.mark.slow
def test_a_calibration_no_better_than_guessing_leaves_the_earlier_one():
    good = calibrate(eyes())
    assert good.accepted
    assert not calibrate(eyes(follow=0)).accepted
    assert load_calibrations()["main"].error == good.error


def test_a_calibration_is_private_and_belongs_to_its_camera(home, monkeypatch):
    calibrate(eyes())
    if sys.platform != "win32":
        assert [stat.S_IMODE(p.stat().st_mode) for p in (home, *home.rglob("*"))] == [0o700] * 2 + [0o600] * 2
    assert load_calibrations()["main"].model.predict(eyes()[9].features) == pytest.approx(FIT[0], abs=15)
    monkeypatch.setenv("DWELLMARK_CAMERA", "1")
    assert load_calibrations() == {}


def test_a_screen_name_is_never_a_path(home):
    calibrate(eyes())
    save_calibration("../../elsewhere", load_calibrations()["main"])
    assert [path.parent for path in home.parent.rglob("*.json")] == [home / "calibrations"] * 2


@pytest.mark.parametrize("change", [{"version": 2}, {"features_version": 0}, {"weights": [[1, 2]]}, None])
def test_a_damaged_or_foreign_calibration_counts_as_missing(home, change):
    calibrate(eyes())
    (path,) = home.rglob("*.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change) if change else path.read_text()[:99])
    assert load_calibrations() == {}
