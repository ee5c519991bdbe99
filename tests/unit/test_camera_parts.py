"""The frame rate, the list of cameras, the causes of faults and the preview's advice."""

from types import SimpleNamespace

import cv2_enumerate_cameras
import numpy as np
import pytest

from dwellmark.gaze import faults, source
from dwellmark.gaze.capture import Shutter
from dwellmark.gaze.faults import CameraFault
from dwellmark.gaze.pace import CPU_BUDGET, SLOWEST, Pace
from dwellmark.gaze.preview import advise


@pytest.mark.parametrize("fps", [15, 24, 30])
@pytest.mark.parametrize(
    ("cost_s", "has_face", "rate"),
    [(0.005, True, 10), (0.02, True, CPU_BUDGET / 0.02), (0.5, True, SLOWEST), (0.005, False, SLOWEST)],
)
def test_the_rate_follows_the_cost_and_the_face(fps, cost_s, has_face, rate):
    pace, taken = Pace("reading"), []
    for t in np.arange(0, 40_000, 1000 / fps):
        if pace.is_due(t):
            taken.append(t)
            pace.note(t, has_face, cost_s * len(taken))
    assert sum(t >= 10_000 for t in taken) / 30 == pytest.approx(rate, rel=0.03)
    assert pace.is_due(0), "a clock that is set back must not stop the frames"


def test_keys_survive_renumbering_and_only_they_name_a_camera(monkeypatch):
    def plug_in(*names):
        found = [SimpleNamespace(index=i, name=name, vid=1, pid=2) for i, name in enumerate(names)]
        monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", lambda backend: found)
        return source.list_cameras()

    monkeypatch.delenv("DWELLMARK_CAMERA", raising=False)
    (built_in,) = plug_in("Built-in")
    cameras = plug_in("Ann's iPhone", "Webcam", "Webcam", "Built-in")
    assert [source.camera_name(c.key) for c in cameras] == [
        "Webcam",
        "Webcam (2)",
        "Built-in",
        "Ann's iPhone",
    ]
    assert source.find_camera(built_in.key).source == 3
    for key in ("0", __file__):
        with pytest.raises(CameraFault, match="not connected"):
            source.find_camera(key)
    plug_in()
    with pytest.raises(CameraFault, match="No camera was found"):
        source.find_camera("")


def test_faults_are_told_apart(tmp_path, monkeypatch):
    assert faults.no_picture("Cam", opened=False, platform="darwin").cause == "denied"
    assert faults.no_picture("Cam", opened=False, platform="linux").cause == "busy"
    with pytest.raises(CameraFault, match="not connected"):
        faults.check_device("Cam", tmp_path / "video0")
    with pytest.raises(CameraFault, match=r"system library \(libEGL"), faults.loading_libraries():
        raise OSError("libEGL.so.1")
    with monkeypatch.context() as patch, pytest.raises(CameraFault, match="no permission"):
        patch.setattr(faults.os, "access", lambda *_: False)
        faults.check_device("Cam", tmp_path)


def test_black_is_a_fault_only_when_it_lasts():
    shutter, black = Shutter(source.Camera("Cam|1", 0)), np.full((480, 640, 3), 8, np.uint8)
    assert shutter.is_closed(0, black) and not shutter.is_closed(2000, black + 30)
    assert shutter.is_closed(4000, black)
    with pytest.raises(CameraFault, match="Cam shows only black"):
        shutter.is_closed(8000, black)


def scene(size=100, x=320, skin=140, left=None, wall=120, eyes=None):
    """A square face, `size` pixels from its centre to its edge."""
    points = np.zeros((478, 2))
    points[:4] = (-1, -1), (1, -1), (1, 1), (-1, 1)
    points[[33, 133, 362, 263]] = [(across, -0.4) for across in (-0.6, -0.2, 0.2, 0.6)]
    points[[50, 280]] = (-0.5, 0.3), (0.5, 0.3)
    image = np.full((480, 640, 3), wall, np.uint8)
    image[240 - size : 240 + size, x - size : x + size] = skin
    image[240 - size : 240 + size, x - size : x] = left or skin
    image[190:210, x + 30 : x + 50] = eyes or skin
    return image, points * size + (x, 240)


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({}, "good"),
        ({"skin": 70}, "good"),
        ({"size": 30}, "too_far"),
        ({"size": 220}, "too_close"),
        ({"x": 120}, "off_centre"),
        ({"skin": 40, "wall": 40}, "too_dark"),
        ({"skin": 70, "wall": 250}, "backlit"),
        ({"left": 60}, "side_lit"),
        ({"eyes": 255}, "glare"),
    ],
)
def test_advice(change, advice):
    image, points = scene(**change)
    assert advise(image, points) == advice
    assert advise(image, None) == ("too_dark" if advice == "too_dark" else "no_face")
