"""Learning from clicks and from the calibration's reading, on synthetic features."""

import itertools
import json
import shutil
from pathlib import Path

import msgspec
import numpy as np
import pytest
from typer.testing import CliRunner

from dwellmark.attention.dwell import TrackerError
from dwellmark.cli.forget import app
from dwellmark.gaze.calibration import Observation
from dwellmark.gaze.learner import CLICKS_A_SAVE, CLICKS_KEPT, Learner
from dwellmark.gaze.store import load_calibrations, load_learned, stored_calibrations
from dwellmark.host.camera.calibration import CalibrationRun
from dwellmark.host.camera.screens import load_screens
from dwellmark.wire.camera import CameraStatus, Click, ShownParagraph
from support.linear_eyes import SCREEN, calibration, features

# Written by the code of release eaa10cd, from the frames of linear_eyes.calibration.
RELEASED = Path(__file__).parent / "released/calibration-1.json"
UNSEEN = np.array([(0.3, 0.15), (0.7, 0.35), (0.35, 0.55), (0.6, 0.7)]) * SCREEN
CLOCK = itertools.count(100_000, 1000)

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def folder(fits_remembered, tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    monkeypatch.delenv("DWELLMARK_CAMERA", raising=False)
    return tmp_path / "calibrations"


def calibrate():
    seen, request = calibration()
    assert CalibrationRun(None, seen).finish(request).accepted


def start():
    """As a new host does."""
    return load_screens("", {})["main"]


def click(screen, count, slumped=True, seed=0, wrong_every=5):
    random = np.random.default_rng(seed)
    for number in range(1, count + 1):
        t, (looked, elsewhere) = next(CLOCK), random.uniform(0.1, 0.9, (2, 2)) * SCREEN
        screen.locate(Observation(t, features(looked, slumped)))
        point = looked + random.normal(0, 20, 2) if number % wrong_every else elsewhere
        screen.add_click(Click(t + 100, *point.tolist(), "main"))


def error(screen, slumped=True):
    gaze = [screen.locate(Observation(next(CLOCK), features(point, slumped)))[1:3] for point in UNSEEN]
    return np.linalg.norm(gaze - UNSEEN, axis=1).mean()


def status(screen):
    screen.describe(found := CameraStatus("tracking", "Following."))
    return found


@pytest.mark.parametrize("seed", range(4))
def test_clicks_mend_a_new_posture_though_one_in_five_is_wrong(seed):
    calibrate()
    before = error(screen := start())
    click(screen, 15, seed=seed)
    assert error(screen) < 0.4 * before
    assert not screen.is_lost


def test_many_clicks_do_no_harm_and_take_bounded_room(folder):
    calibrate()
    click(screen := start(), 3 * CLICKS_KEPT, slumped=False)
    assert error(screen, slumped=False) < 35
    assert len(screen._learner._clicks) == CLICKS_KEPT
    assert sum(path.stat().st_size for path in folder.iterdir()) < 1_400_000


def test_the_next_day_starts_from_what_was_learned():
    calibrate()
    click(screen := start(), 2 * CLICKS_A_SAVE)
    assert error(start()) == pytest.approx(error(screen))


def test_a_few_clicks_leave_only_a_shift_on_disk():
    calibrate()
    click(start(), CLICKS_A_SAVE - 1)
    (stored,) = stored_calibrations()
    assert (load_learned(stored).model.weights == stored.weights).all()
    assert error(start()) < 110


@pytest.mark.parametrize("erase", [calibrate, lambda: CliRunner().invoke(app, ["--all", "--yes"])])
def test_forgetting_everything_or_calibrating_erases_it_from_a_running_host_too(folder, erase):
    calibrate()
    before = error(screen := start())
    click(screen, CLICKS_A_SAVE)
    erase()
    assert {path.suffix for path in folder.iterdir()} == {".json", ".doubt"}
    assert error(screen) == pytest.approx(before)


@pytest.mark.parametrize("suffix", [".doubt", ".learned"])
def test_a_damaged_file_leaves_the_calibration_working(folder, suffix):
    calibrate()
    click(start(), 3)
    (path,) = folder.glob(f"*{suffix}")
    path.write_bytes(path.read_bytes()[:4])
    click(screen := start(), 15)
    assert error(screen) < 60


def test_a_calibration_saved_by_the_first_release_works_and_learns(folder):
    folder.mkdir()
    copy = shutil.copy(RELEASED, folder / "49e73a880d65c22c.json")
    screen = start()
    assert error(screen, slumped=False) < 15 and error(screen) > 120
    click(screen, 2 * CLICKS_A_SAVE)
    assert error(start()) < 60
    assert json.loads(Path(copy).read_text()) == json.loads(RELEASED.read_text())


def test_gaze_that_went_wrong_stays_so_overnight_until_clicks_bear_it_out():
    calibrate()
    click(screen := start(), 20, slumped=False, wrong_every=1)
    assert screen.is_lost and status(screen).needs_touch_up
    screen = start()
    assert screen.is_lost
    click(screen, 15, slumped=False)
    assert not screen.is_lost


def test_a_click_needs_eyes_at_rest_just_before_it_and_counts_once():
    calibrate()
    learner = Learner(load_calibrations()["main"])
    for t, point in [(0, (100, 100)), (100, (1500, 800)), (1000, (800, 400))]:
        learner.locate(Observation(t, features(point)))
    assert [learner.add_click(t, 800, 400) for t in (150, 900, 1100, 1200)] == [False, False, True, False]


def test_an_error_across_costs_half_at_most_and_one_up_and_down_costs_all():
    qualities = [
        TrackerError(x, y, 0).quality(30) for x, y in [(0, 0), (360, 0), (9000, 0), (0, 90), (0, 9000)]
    ]
    assert qualities == pytest.approx([1, 0.75, 0.5, 0.5, 0], abs=0.001)


def read(tops, looked_tops):
    seen, request = calibration()
    reading = []
    for number, (top, looked) in enumerate(zip(tops, looked_tops, strict=True)):
        t = 20_000 + 3000 * number
        reading.append(ShownParagraph(t, t + 3000, 400, top, 1200, top + 140))
        for step in range(30 * (looked is not None)):
            seen.append(Observation(t + 100 * step, features((440 + 80 * (step % 10), looked + 70), True)))
    return CalibrationRun(None, seen).finish(msgspec.structs.replace(request, reading=reading))


def test_the_reading_teaches_a_second_posture():
    tops = [60, 460, 260, 660, 60, 460]
    result = read(tops, tops)
    assert result.accepted and result.paragraphs.right >= 5
    assert error(start()) < 60 and error(start(), slumped=False) < 40


def test_a_paragraph_is_judged_by_a_fit_that_left_it_out():
    assert read([60], [60]).paragraphs.right == 0
    score = read([260, 460, 260, 660, 60, 460], [260, 460, 260, None, 660, 460]).paragraphs
    assert (score.right, score.of) == (4, 6)
