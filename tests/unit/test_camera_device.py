"""The ways of real cameras, played by stand-ins for the capture device, the clock and macOS's permission."""

import asyncio
import sys
from contextlib import closing
from itertools import chain, islice, repeat
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from dwellmark.gaze import capture, faults, permission
from dwellmark.gaze.faults import CameraFault
from dwellmark.gaze.source import Camera
from dwellmark.host.camera import setup as camera_setup
from dwellmark.host.camera.service import CameraService
from dwellmark.wire import camera as wire
from support.waiting import until

CAMERA = Camera("Cam|1", 0)
UNDECIDED, DENIED, ALLOWED = 0, 2, 3


class Device:
    """Each letter of `script` is a grab: a good frame, a missed one, or an empty one."""

    def __init__(self):
        self.script, self.now, self.asked, self.holders = repeat("g"), 0.0, {}, 0
        self.answer, self.answered_at = ALLOWED, 0.0

    def sleep(self, seconds):
        self.now += seconds

    def status(self, _=None):
        return self.answer if self.now >= self.answered_at else UNDECIDED

    def open(self, number, backend):
        self.holders += 1
        self.is_open = self.status() == ALLOWED
        return self

    def isOpened(self):
        return self.is_open

    def set(self, name, value):
        self.asked[name] = value

    def grab(self):
        self.sleep(1 / 15)
        self.frame = next(self.script)
        return self.is_open and self.frame != "m"

    def retrieve(self):
        return (True, np.full((48, 64, 3), 128, np.uint8)) if self.frame == "g" else (False, None)

    def release(self):
        self.holders -= 1


@pytest.fixture
def device(monkeypatch):
    device = Device()
    clock = SimpleNamespace(time=lambda: device.now, monotonic=lambda: device.now, sleep=device.sleep)
    monkeypatch.setattr(capture, "time", clock)
    monkeypatch.setattr(permission, "time", clock)
    monkeypatch.setattr(capture, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(cv2, "VideoCapture", device.open)
    yield device
    assert device.holders == 0


@pytest.fixture
def mac(device, monkeypatch):
    devices = SimpleNamespace(authorizationStatusForMediaType_=device.status)
    framework = SimpleNamespace(AVCaptureDevice=devices, AVMediaTypeVideo="vide")
    monkeypatch.setitem(sys.modules, "AVFoundation", framework)
    capture.sys.platform = "darwin"
    return device


def pictures(count):
    """The times of the first frames that the tracker would analyse."""
    shutter = capture.Shutter(CAMERA)
    with closing(capture.live_frames(CAMERA)) as frames:
        return list(islice((t for t, decode in frames if not shutter.is_closed(t, decode())), count))


@pytest.mark.parametrize("gap", ["m", "e", "m" * 25, "e" * 50, "me" * 10])
def test_missed_and_empty_frames_are_waited_out_every_time(device, gap):
    device.script = iter((gap + "g") * 5)
    assert len(pictures(5)) == 5
    assert device.asked[cv2.CAP_PROP_FPS] == 15


@pytest.mark.parametrize(
    ("first", "then", "cause"), [("", "m", "busy"), ("gg", "m", "unplugged"), ("gg", "e", "hanging")]
)
def test_a_gap_that_lasts_is_a_fault_within_seconds(device, first, then, cause):
    device.script = chain(first, repeat(then))
    with pytest.raises(CameraFault) as raised:
        pictures(3)
    assert raised.value.cause == cause and 3 < device.now < 5


def test_macos_is_given_time_to_ask(mac):
    mac.answered_at = 40
    assert 40_000 < pictures(1)[0] < 41_000


@pytest.mark.parametrize(
    ("answered_at", "words", "waited"),
    [(0, "no permission", 0), (20, "no permission", 20), (1000, "no answer", permission.PROMPT_S)],
)
def test_a_refusal_on_macos_names_serve(mac, answered_at, words, waited):
    mac.answer, mac.answered_at = DENIED, answered_at
    with pytest.raises(CameraFault, match=f"{words}.*`dwellmark serve`"):
        pictures(1)
    assert mac.now == pytest.approx(waited, abs=1)


def test_a_crash_names_serve_on_macos_only():
    assert "`dwellmark serve`" in str(faults.crashed("It stopped.", "darwin"))
    assert str(faults.crashed("It stopped.", "linux")) == "It stopped."


def test_no_camera_at_all_is_not_called_uncalibrated(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    monkeypatch.delenv("DWELLMARK_CAMERA", raising=False)
    keys, looks, sent = [], [], []
    monkeypatch.setattr(camera_setup, "camera_keys", lambda: (looks.append(1), keys)[1])

    def status():
        return [message for message in sent if isinstance(message, wire.CameraStatus)][-1]

    async def reaches(state):
        await until(lambda: status().state == state)
        return status().message

    async def scenario():
        service = CameraService(sent.append, lambda _: None, lambda _: None)
        for _ in range(3):
            service.handle(wire.UseCamera(True))
        assert "No camera was found" in await reaches("broken")
        assert len(looks) == 1
        keys.append(CAMERA.key)
        service.handle(wire.ListCameras(1))
        await reaches("uncalibrated")
        await service.close()

    asyncio.run(scenario())
