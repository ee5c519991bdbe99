import json
import subprocess
import sys

import numpy as np
import pytest

from support.face_video import Look, write_video

SCREEN = np.array([1920, 1080])
GRID = [(x, y) for y in (0.1, 0.5, 0.9) for x in (0.1, 0.5, 0.9)]
UNSEEN = [(0.3, 0.25), (0.75, 0.3), (0.25, 0.7), (0.65, 0.8)]
LOOK_MS = 1500
FRAMES_A_LOOK = 15


@pytest.fixture(scope="module")
def folder(models, tmp_path_factory):
    folder = tmp_path_factory.mktemp("vidéo d'essai")
    write_video(folder / "face.avi", [Look(LOOK_MS, point) for point in [*GRID, *UNSEEN, None]])
    rows = [f"{i * LOOK_MS},{(i + 1) * LOOK_MS},{x:g},{y:g}\n" for i, (x, y) in enumerate(GRID * SCREEN)]
    (folder / "targets.csv").write_text("start_ms,end_ms,x,y\n" + "".join(rows))
    return folder


def track(folder, video="face.avi", screen="1920x1080", more=()):
    command = ["track", video, "--targets", "targets.csv", "--screen", screen, *more]
    return subprocess.run(
        [sys.executable, "-m", "dwellmark", *command], cwd=folder, capture_output=True, text=True
    )


def test_follows_the_eyes_to_points_it_was_not_given(folder):
    result = track(folder)
    assert (result.returncode, result.stderr) == (0, "")
    frames = [json.loads(line) for line in result.stdout.splitlines()]
    assert [frame["t"] for frame in frames] == list(range(0, 14 * LOOK_MS, 100))
    gaze = np.array([(frame["x"], frame["y"]) for frame in frames[9 * FRAMES_A_LOOK : -FRAMES_A_LOOK]])
    misses = np.linalg.norm(gaze - np.repeat(UNSEEN * SCREEN, FRAMES_A_LOOK, axis=0), axis=1)
    assert np.median(misses) < 0.03 * np.linalg.norm(SCREEN)
    assert {(frame["x"], frame["y"]) for frame in frames[-FRAMES_A_LOOK:]} == {(None, None)}


def test_a_click_informs_later_frames_only(folder):
    t, (x, y) = 10 * LOOK_MS - 500, UNSEEN[0] * SCREEN
    (folder / "clicks.csv").write_text(f"ms,x,y\n{t},{x + 100},{y}\n")
    plain, clicked = (
        [json.loads(line) for line in track(folder, more=more).stdout.splitlines()]
        for more in ([], ["--clicks", "clicks.csv"])
    )
    after = t // 100 + 1
    assert plain[:after] == clicked[:after]
    assert clicked[after]["x"] > plain[after]["x"] + 30


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"video": "gone.avi"}, "no video file"),
        ({"video": "targets.csv"}, "not a video"),
        ({"more": ["--clicks", "gone.csv"]}, "Cannot read gone.csv"),
        ({"more": ["--clicks", "targets.csv"]}, "columns ms,x,y"),
        ({"screen": "wide"}, "such as 1920x1080"),
        ({"screen": "800x600"}, "off a screen of 800x600"),
    ],
)
def test_bad_input_gets_one_line(folder, options, message):
    result = track(folder, **options)
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert message in line
