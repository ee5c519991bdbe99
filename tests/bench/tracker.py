"""Scores `dwellmark track` beside EyeTrax on the same SYNTHETIC frames. See docs/internals/tracker.md."""

import argparse
import json
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import numpy as np
from tracker_video import SCREEN, UNSEEN_TARGETS, Scene, write_scene

from dwellmark.landmark_model import face_model

HERE = Path(__file__).parent
EYETRAX = HERE.parents[1] / "build/eyetrax"


def eyetrax_python():
    """With our release of MediaPipe, so that both see the same landmarks and neither sends usage logs."""
    python = EYETRAX / "bin/python"
    if not python.exists():
        subprocess.run(["uv", "venv", "-q", "--python", sys.executable, EYETRAX], check=True)
    packages = ["eyetrax==0.4.0", f"mediapipe=={version('mediapipe')}"]
    subprocess.run(["uv", "pip", "install", "-q", "--python", python, *packages], check=True)
    return python


def printed_gaze(command):
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr)
    return np.array([(row["x"], row["y"]) for row in map(json.loads, result.stdout.splitlines())], float)


def score(gaze, parts, truth):
    errors = 100 * np.linalg.norm(gaze - truth, axis=1) / np.linalg.norm(SCREEN)
    given = np.isfinite(errors)
    medians = [f"{part} {np.nanmedian(errors[parts == part]):5.2f}%" for part in UNSEEN_TARGETS]
    answered, blinks = given[np.isin(parts, list(UNSEEN_TARGETS))], given[parts == "blink"]
    return f"{'  '.join(medians)}  answered {answered.mean():4.0%}  in blinks {blinks.sum()}/{len(blinks)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[13, 14], help="1 to 12 are not held out")
    parser.add_argument("--sway", type=float, default=0.1, help="head movement in calibration; 0 is none")
    options, rival = parser.parse_args(), eyetrax_python()
    print("SYNTHETIC video. Median error on unseen targets, as a share of the screen's diagonal.")
    for seed in options.seeds:
        with tempfile.TemporaryDirectory() as folder:
            video, csv = Path(folder, "face.avi"), Path(folder, "targets.csv")
            targets, parts, truth = write_scene(video, Scene(seed, options.sway))
            np.savetxt(csv, targets, "%d", ",", header="start_ms,end_ms,x,y", comments="")
            track = ["track", video, "--targets", csv, "--screen", "{}x{}".format(*SCREEN)]
            for name, gaze in {
                "track": printed_gaze([sys.executable, "-m", "dwellmark", *track]),
                "EyeTrax": printed_gaze([rival, HERE / "tracker_eyetrax.py", video, csv, face_model()]),
            }.items():
                print(f"seed {seed}  {name:9}  {score(gaze, parts, truth)}", flush=True)


if __name__ == "__main__":
    main()
