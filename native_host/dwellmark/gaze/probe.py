"""Runs checks that need OpenCV or MediaPipe in a short-lived process, so the caller never loads them."""

import subprocess
import sys
from typing import Literal

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.gaze.faults import CameraFault, crashed
from dwellmark.gaze.source import forced_camera, list_cameras

TIMEOUT_S = 30


class _Answer(msgspec.Struct):
    keys: list[str] = []
    fault: str | None = None


def camera_keys() -> list[str]:
    return [forced.key] if (forced := forced_camera()) else _ask("cameras").keys


def check_libraries() -> None:
    _ask("libraries")


def _ask(question: Literal["cameras", "libraries"]) -> _Answer:
    command = [sys.executable, "-P", "-m", "dwellmark.gaze.probe", question]
    try:
        done = subprocess.run(command, input=b"", capture_output=True, timeout=TIMEOUT_S, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        raise crashed(
            f"The search for {question} did not finish. Plug the camera in again, or reinstall."
        ) from error
    answer = msgspec.json.decode(done.stdout.splitlines()[-1], type=_Answer)
    if answer.fault:
        raise CameraFault("library", answer.fault)
    return answer


def _answer(question: str) -> _Answer:
    from dwellmark.gaze.pipeline import face_finder

    try:
        if question == "cameras":
            return _Answer([camera.key for camera in list_cameras()])
        face_finder().close()
    except CameraFault as fault:
        return _Answer(fault=str(fault))
    except DwellmarkError:
        pass  # the libraries loaded; the model is another question
    return _Answer()


if __name__ == "__main__":
    sys.stdout.buffer.write(b"\n" + msgspec.json.encode(_answer(sys.argv[1])))
