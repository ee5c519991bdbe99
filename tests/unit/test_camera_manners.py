"""When the camera is open and what is credited, with a fake tracker process and short delays."""

import asyncio
import json
import sys

import msgspec
import numpy as np
import psutil
import pytest

from dwellmark.gaze.calibration import Calibration
from dwellmark.gaze.layout import FEATURE_COUNT
from dwellmark.gaze.regression import GazeModel
from dwellmark.gaze.store import save_calibration, stored_calibrations
from dwellmark.host.camera import access as camera_access
from dwellmark.host.camera import presence as camera_presence
from dwellmark.host.camera import process as camera_process
from dwellmark.host.camera import service as camera_service
from dwellmark.host.camera import setup as camera_setup
from dwellmark.host.reading import recorder
from dwellmark.host.services import Services
from dwellmark.host.transport.requests import decode_request
from dwellmark.paths import write_private
from dwellmark.settings import load_settings
from support import fake_tracker
from support.host import now_ms, page_message
from support.waiting import POLL_S, TIMEOUT_S, until

TEXT = "Honey bees gather nectar from clover."
VIEWPORT = {"left": 0, "top": 0, "width": 1600, "height": 900, "scale": 1, "screen": "main"}


def calibrate(key=None):
    model = GazeModel(np.eye(FEATURE_COUNT, 2), np.zeros(2))
    save_calibration("main", Calibration(model, 1600, 900, 40, 20, 20, 20), key)


class Browser:
    def __init__(self):
        self.messages = []
        self.services = Services(lambda message: self.messages.append(msgspec.to_builtins(message)))
        self.send(**page_message([TEXT]))
        self.send(type="use_camera", enabled=True, send_gaze=True)

    def send(self, **message):
        self.services.handle(decode_request(json.dumps(message).encode()))

    def read(self, visible=(0, 37), viewport=VIEWPORT):
        shown = {"visible": [visible], "words": [[17, 23, 380, 290, 60, 20]], "painted": []}
        self.send(type="snapshot", tab=1, t=now_ms(), **shown, **({"viewport": viewport} if viewport else {}))

    def leave(self):
        self.send(type="away", tab=1, t=now_ms())

    def all(self, kind):
        return [message for message in self.messages if message["type"] == kind]

    @property
    def status(self):
        return self.all("camera_status")[-1]

    async def reaches(self, state):
        await until(lambda: self.status["state"] == state)

    async def frames(self, count=5):
        wanted = len(self.all("gaze")) + count
        await until(lambda: len(self.all("gaze")) >= wanted)
        return self.all("gaze")[-1]

    async def credited(self):
        """The kinds of evidence so far."""
        self.services._recorder.flush()
        await self.services.jobs.finish()
        visits = [recording._visit for recording in self.services._recorder.saver._recordings.values()]
        return {reading.kind for visit in visits for reading in visit.readings()}

    async def first_credit(self):
        async with asyncio.timeout(TIMEOUT_S):
            while not (kinds := await self.credited()):
                await asyncio.sleep(POLL_S)
        return kinds


class Room:
    def __init__(self, folder):
        self.folder, self.browsers = folder, []
        (folder / "openings").touch()
        self.show(look=[400, 300])

    def show(self, **scene):
        write_private(self.folder / "scene.json", json.dumps(scene).encode())

    def openings(self):
        return (self.folder / "openings").read_text().splitlines()

    def browser(self):
        self.browsers.append(Browser())
        return self.browsers[-1]

    def has_tracker(self):
        return any(child.status() != "zombie" for child in psutil.Process().children() if self._owns(child))

    def _owns(self, child):
        try:
            return str(self.folder) in child.cmdline()
        except psutil.Error:
            return False


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DWELLMARK_CAMERA", str(tmp_path / "camera.avi"))
    command = sys.executable, "-P", fake_tracker.__file__, str(tmp_path), str(FEATURE_COUNT)
    monkeypatch.setattr(camera_process, "COMMAND", command)
    monkeypatch.setattr(camera_access, "TURN_POLL_S", 0.01)
    monkeypatch.setattr(camera_access, "LINGER_S", 1000)
    calibrate()

    async def run(scenario):
        room = Room(tmp_path)
        try:
            await scenario(room, room.browser())
        finally:
            for browser in room.browsers:
                await browser.services.close()
        assert not room.has_tracker()

    return lambda scenario: asyncio.run(run(scenario))


def test_a_glance_away_keeps_the_camera_and_an_unused_tracker_leaves(play, monkeypatch):
    async def scenario(room, browser):
        for _ in range(2):
            browser.read()
            await browser.frames()
            browser.leave()
        assert len(room.openings()) == 1 and room.has_tracker()
        monkeypatch.setattr(camera_process, "UNUSED_S", 0)
        browser.send(type="use_camera", enabled=False)
        await until(lambda: not room.has_tracker())
        assert browser.status["state"] == "off"

    play(scenario)


@pytest.mark.parametrize(
    ("scene", "credit"),
    [
        ({"look": [400, 300]}, {"gaze", "visible"}),
        ({}, set()),
        ({"look": None}, set()),
        ({"look": [400, 990]}, set()),
    ],
)
def test_only_open_eyes_on_the_screen_give_credit(play, scene, credit):
    async def scenario(room, browser):
        room.show(**scene)
        browser.read()
        assert ("x" in await browser.frames(60)) == bool(credit)
        browser.leave()
        browser.send(type="use_camera", enabled=False)
        assert await browser.credited() == credit

    play(scenario)


@pytest.mark.parametrize(
    ("viewport", "state"), [(None, "unplaced"), (VIEWPORT | {"screen": "second"}, "uncalibrated")]
)
def test_reading_goes_on_without_the_camera_where_gaze_has_no_place(play, viewport, state):
    async def scenario(room, browser):
        browser.read(viewport=viewport)
        assert await browser.first_credit() == {"visible"}
        assert browser.status["state"] == state and not room.has_tracker()

    play(scenario)


@pytest.mark.parametrize(
    ("scene", "delays"),
    [
        ({"fault": "black"}, [2, 4, 8, 16, 32, 64, 128, 256, 300]),
        ({"crash": True}, [2, 4, 8]),
        ({"fault": "missing"}, [2, 4, 5, 5]),
    ],
)
def test_faults_are_retried_ever_more_rarely_and_pass_by_themselves(play, monkeypatch, scene, delays):
    async def scenario(room, browser):
        resting, asked = browser.services._camera._access._resting, []
        hurried = resting.start
        monkeypatch.setattr(resting, "start", lambda delay: (asked.append(delay), hurried(0.01)))
        room.show(**scene)
        browser.read()
        await until(lambda: len(asked) >= len(delays))
        assert asked[: len(delays)] == delays
        assert await browser.first_credit() == {"visible"}
        room.show(look=[400, 300])
        await browser.frames()
        states = [status["state"] for status in browser.all("camera_status")]
        assert states == ["standby", "tracking", "broken", "tracking"]

    play(scenario)


def test_two_browsers_take_turns_whatever_their_profiles(play, monkeypatch, tmp_path):
    async def scenario(room, first):
        first.read()
        await first.frames()
        monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "other"))
        monkeypatch.setattr(camera_setup, "TURN_LIMIT_S", 0.05)
        calibrate()
        second = room.browser()
        second.send(type="start_preview", id=1)
        assert "another browser" in (await until(lambda: second.all("error")))[0]["message"]
        second.read()
        await first.frames()
        assert second.status["state"] == "busy" and len(room.openings()) == 1
        first.leave()
        await second.frames()
        assert (first.status["state"], second.status["state"]) == ("standby", "tracking")

        monkeypatch.setenv("DWELLMARK_CAMERA", str(tmp_path / "another.avi"))
        calibrate()
        room.browser().read()
        assert room.browsers[-1].status["state"] == "tracking"

    play(scenario)


def test_an_empty_chair_releases_the_camera_until_there_is_input(play, monkeypatch):
    monkeypatch.setattr(camera_presence, "ABSENT_S", 0.05)

    async def scenario(room, browser):
        room.show()
        browser.read()
        await browser.reaches("standby")
        browser.read()  # a heartbeat
        with monkeypatch.context() as later:
            later.setattr(recorder, "now_ms", lambda: now_ms() + 2000)
            assert await browser.credited() == set()
        assert "nobody" in browser.status["message"]
        room.show(look=[400, 300])
        browser.read(visible=(6, 37))
        assert "x" in await browser.frames()

    play(scenario)


def test_scrolling_with_no_face_is_reported(play, monkeypatch):
    monkeypatch.setattr(camera_presence, "UNSEEN_S", 0)

    async def scenario(room, browser):
        room.show()
        for start in range(4):
            browser.read(visible=(start, 37))
            await browser.frames(2)
        assert "not seen your face" in browser.status["message"]
        assert await browser.first_credit() == {"visible"}
        room.show(look=[400, 300])
        await browser.reaches("tracking")

    play(scenario)


def test_what_clicks_taught_outlasts_a_release_but_not_a_calibration(play, monkeypatch):
    monkeypatch.setattr(camera_service, "LEAST_MEASURED_S", 0.05)

    async def scenario(room, browser):
        browser.read()
        for _ in range(8):
            await browser.frames()
            browser.send(type="click", t=now_ms(), x=700, y=300, screen="main")
        browser.send(type="use_camera", enabled=False)
        assert stored_calibrations()[0].cost.cpu == pytest.approx(0.1, rel=0.2)
        browser.send(type="use_camera", enabled=True, send_gaze=True)
        assert (await browser.frames())["x"] == pytest.approx(700, abs=20)
        assert not browser.status["needs_touch_up"] and browser.status["error_y"] == 0.0222
        browser.leave()
        calibrate()
        browser.read()
        assert (await browser.frames())["x"] == 400 and not browser.status["needs_touch_up"]

    play(scenario)


def test_gaze_that_clicks_show_to_be_wrong_stops_counting(play):
    async def scenario(room, browser):
        browser.read()
        for y in [10, 890, 450] * 4:
            await browser.frames()
            browser.send(type="click", t=now_ms(), x=400, y=y, screen="main")
        assert browser.status["needs_touch_up"] and browser.status["error_x"] == 0.0125
        assert "far off up and down, so it is not counted" in browser.status["message"]
        camera, samples, watching = browser.services._camera, [], []
        camera._on_sample, camera._on_watching = samples.append, watching.append
        await browser.frames()
        assert (samples, set(watching)) == ([], {False})

    play(scenario)


def test_a_touch_up_of_the_previewed_camera_makes_it_the_chosen_one(play, monkeypatch):
    async def scenario(room, browser):
        monkeypatch.delenv("DWELLMARK_CAMERA")
        calibrate("Side|1")
        browser.send(type="start_preview", id=1, camera="Side|1")
        await until(lambda: browser.all("done"))
        browser.send(type="start_calibration", id=2)
        await until(lambda: browser.all("calibration_started"))
        seen, fit = browser.services._camera._setup.run.seen, []
        for x, y in [(200, 200), (1400, 200), (200, 700), (1400, 700)]:
            room.show(look=[x - 100, y])
            start, wanted = now_ms(), len(seen) + 10
            await until(lambda wanted=wanted: len(seen) >= wanted)
            fit.append({"start": start, "end": now_ms(), "x": x, "y": y})
        screen = {"screen": "main", "width": 1600, "height": 900}
        browser.send(type="finish_calibration", id=3, **screen, fit=fit, check=[], touch_up=True)
        assert (await until(lambda: browser.all("calibration_result")))[0]["accepted"]
        browser.read()
        assert (await browser.frames())["x"] == pytest.approx(1400, abs=5)
        assert load_settings().camera == "Side|1" and set(room.openings()) == {"Side|1"}

    play(scenario)
