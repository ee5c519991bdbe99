"""The camera service with its real tracker process, on generated video."""

import asyncio
import base64
import json
import shutil
import subprocess
import sys
import time
from contextlib import asynccontextmanager

import numpy as np
import psutil
import pytest
from typer.testing import CliRunner

from dwellmark.cli.main import app
from dwellmark.doctor import camera_trial
from dwellmark.doctor import run as checks
from dwellmark.errors import DwellmarkError
from dwellmark.gaze.refit import DOUBT_SIZE
from dwellmark.host.camera import access as camera_access
from dwellmark.host.camera import process as camera_process
from dwellmark.host.camera import service as camera_service
from dwellmark.host.camera import setup as camera_setup
from dwellmark.host.camera.presence import Place
from dwellmark.wire import camera as wire
from dwellmark.wire.session import Failure
from support.face_video import Look, write_video
from support.waiting import until

FIT = [(x, y) for y in (0.1, 0.5, 0.9) for x in (0.1, 0.5, 0.9)]
CHECK = [(0.2, 0.3), (0.8, 0.3), (0.3, 0.7), (0.7, 0.8)]
LOOK_MS = 700
ON, OFF = wire.UseCamera(True), wire.UseCamera(False)


class Browser:
    def __init__(self, video):
        self.video, self.messages, self.samples = video, [], []
        self.service = camera_service.CameraService(self.messages.append, self.samples.append, lambda _: None)

    def last(self, kind):
        return next((message for message in reversed(self.messages) if isinstance(message, kind)), None)

    def state(self):
        return self.last(wire.CameraStatus).state

    def trackers(self):
        children = psutil.Process().children()
        return [c for c in children if c.status() != "zombie" and "dwellmark.gaze.tracker" in c.cmdline()]

    def camera_is_open(self):
        return any(file.path == str(self.video) for child in self.trackers() for file in child.open_files())

    async def read(self):
        self.service.handle(ON)
        self.service.set_reading(Place("main"))
        await self.fresh_samples()

    async def fresh_samples(self):
        self.samples.clear()
        await until(lambda: len(self.samples) >= 3)


@asynccontextmanager
async def connected(video):
    browser = Browser(video)
    try:
        yield browser
    finally:
        await browser.service.close()
    assert browser.trackers() == []


async def calibrate(video):
    async with connected(video) as browser:
        browser.service.handle(wire.StartCalibration(1))
        start = (await until(lambda: browser.last(wire.CalibrationStarted))).t
        shown = [
            wire.ShownTarget(start + i * LOOK_MS, start + (i + 1) * LOOK_MS, x * 1600, y * 900)
            for i, (x, y) in enumerate(FIT + CHECK)
        ]
        await until(lambda: time.time() * 1000 > shown[-1].end)
        request = wire.FinishCalibration(2, "main", 1600, 900, shown[:9], shown[9:])
        browser.service.handle(request)
        result = await until(lambda: browser.last(wire.CalibrationResult) or browser.last(Failure))
        assert isinstance(result, wire.CalibrationResult) and result.accepted, result
        await until(lambda: not browser.camera_is_open())
        assert browser.samples == []


@pytest.fixture(scope="module")
def video(models, tmp_path_factory):
    """The camera, calibrated by an earlier connection; it now looks at (400, 630)."""
    folder = tmp_path_factory.mktemp("camera")
    path = write_video(folder / "camera.avi", [Look(LOOK_MS, point) for point in FIT + CHECK])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DWELLMARK_HOME", str(folder / "home"))
        patch.setenv("DWELLMARK_CAMERA", str(path))
        asyncio.run(calibrate(path))
        yield write_video(path, [Look(5000, (0.25, 0.7))], seed=1)


@pytest.fixture
def run(video, monkeypatch):
    monkeypatch.setattr(camera_access, "LINGER_S", 0.2)
    monkeypatch.setenv("DWELLMARK_HOME", str(video.parent / "home"))

    async def play(scenario):
        async with connected(video) as browser:
            await scenario(browser)

    return lambda scenario: asyncio.run(play(scenario))


def test_the_camera_is_open_only_while_reading_on_a_calibrated_screen(run):
    async def scenario(browser):
        browser.service.set_reading(Place("main"))
        browser.service.set_reading(Place("second"))
        assert browser.messages == []
        browser.service.handle(ON)
        assert browser.state() == "uncalibrated"
        browser.service.set_reading(None)
        assert browser.state() == "standby"
        assert not browser.service._access.is_open

        await browser.read()
        assert browser.state() == "tracking"
        await until(browser.camera_is_open)
        assert np.median([(s.x, s.y) for s in browser.samples], axis=0) == pytest.approx((400, 630), abs=70)
        assert browser.samples[-1].t == pytest.approx(time.time() * 1000, abs=5000)

        browser.service.set_reading(None)
        browser.samples.clear()
        await until(lambda: browser.state() == "standby" and not browser.camera_is_open())
        assert browser.samples == []

        await browser.read()
        browser.service.handle(OFF)
        assert browser.state() == "off"
        await until(lambda: not browser.camera_is_open())

    run(scenario)


def test_recovers_from_a_missing_camera_a_crash_and_a_hang(run, video, monkeypatch):
    monkeypatch.setattr(camera_access, "FIRST_RETRY_S", 0.2)
    monkeypatch.setattr(camera_process, "NEXT_FRAME_TIMEOUT_S", 2)

    async def scenario(browser):
        async def breaks_then_recovers(cause, mend=lambda: None):
            await until(lambda: browser.state() == "broken")
            assert cause in browser.last(wire.CameraStatus).message
            mend()
            await browser.fresh_samples()
            assert browser.state() == "tracking"

        aside = shutil.move(video, video.with_name("aside"))
        browser.service.handle(ON)
        browser.service.set_reading(Place("main"))
        await breaks_then_recovers("no video file", lambda: shutil.move(aside, video))
        browser.trackers()[0].kill()
        await breaks_then_recovers("stopped unexpectedly")
        browser.trackers()[0].suspend()
        await breaks_then_recovers("does not answer")

    run(scenario)


def test_a_calibration_that_cannot_start_or_is_abandoned_ends(run, monkeypatch):
    monkeypatch.setenv("DWELLMARK_CAMERA", "no such video.avi")

    async def scenario(browser):
        browser.service.handle(wire.StartCalibration(7))
        failure = await until(lambda: browser.last(Failure))
        assert (failure.id, failure.code, browser.state()) == (7, "camera_unavailable", "off")
        with pytest.raises(DwellmarkError, match="no video file"):
            browser.service.handle(wire.FinishCalibration(8, "main", 9, 9, [], []))

        monkeypatch.setitem(camera_setup.LIMIT_S, "calibration", 0)
        browser.service.handle(wire.StartCalibration(9))
        await until(lambda: browser.last(Failure).id == 9)
        assert browser.state() == "off"

    run(scenario)


def test_the_preview_shows_a_listed_camera_and_no_frame_reaches_the_disk(run, video, tmp_path, monkeypatch):
    for name in ("TMPDIR", "TEMP", "XDG_CACHE_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)

    async def scenario(browser):
        browser.service.handle(wire.StartPreview(1, str(video)))
        assert "not connected" in (await until(lambda: browser.last(Failure))).message
        browser.service.handle(wire.ListCameras(2))
        (listed,) = (await until(lambda: browser.last(wire.Cameras))).cameras
        assert listed.name == "camera.avi"
        browser.service.handle(wire.StartPreview(3, listed.key))
        preview = await until(lambda: browser.last(wire.Preview))
        assert base64.b64decode(preview.jpeg).startswith(b"\xff\xd8") and preview.advice != "no_face"
        browser.service.handle(wire.CancelCalibration())
        await browser.read()
        if sys.platform == "linux":  # it may write to its pipes and its log, and to nothing else
            assert [f.path for f in browser.trackers()[0].open_files() if f.mode != "r" and f.fd > 2] == []

    run(scenario)
    written = [path for folder in (tmp_path, video.parent) for path in folder.rglob("*") if path.is_file()]
    others = [(p.suffix, p.stat().st_size) for p in written if p != video and p.suffix != ".json"]
    triangle = 4 * DOUBT_SIZE * (DOUBT_SIZE + 1) // 2  # bytes, however many frames there were
    assert [other for other in others if other[1]] == [(".doubt", triangle)]
    (calibration,) = (video.parent / "home").rglob("*.json")
    assert (
        max(len(value) for value in json.loads(calibration.read_text()).values() if type(value) is str) < 99
    )


def test_doctor_reports_the_last_check_and_measures_live(video, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(video.parent / "home"))
    monkeypatch.setattr(camera_trial, "TRIAL_MS", 2000)
    done = CliRunner().invoke(app, ["doctor", "--camera", "--json"])
    findings = {check["name"]: check["finding"] for check in map(json.loads, done.stdout.splitlines())}
    assert "% of the diagonal" in findings["Calibration"] and "of one CPU core" in findings["Calibration"]
    assert "sees your face" in findings["Tracking"]

    monkeypatch.setenv("DWELLMARK_CAMERA", "no such video.avi")
    monkeypatch.setattr(checks, "CHECKS", [])
    done = CliRunner().invoke(app, ["doctor", "--camera"])
    assert done.exit_code == 1 and done.stdout.startswith("fault  Tracking: There is no video file")


def test_the_tracker_leaves_when_its_host_is_gone(video):
    command = [sys.executable, "-m", "dwellmark.gaze.tracker"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tracker:
        tracker.stdin.write(b'{"type": "Open", "opening": 1, "camera": "", "purpose": "reading"}\n')
        tracker.stdin.flush()
        assert tracker.stdout.readline().startswith(b'{"type":"Frame"')
        tracker.communicate(timeout=20)
    assert tracker.returncode == 0


def test_the_host_loads_neither_opencv_nor_mediapipe():
    code = "import sys, dwellmark.host.camera; sys.exit(bool({'cv2', 'mediapipe'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
