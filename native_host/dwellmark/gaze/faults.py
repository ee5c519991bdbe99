"""Why the camera cannot be used: each cause, with its cure."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from dwellmark.errors import DwellmarkError

Cause = Literal["missing", "unplugged", "denied", "busy", "black", "hanging", "crashed", "library", "model"]

NO_CAMERA = "No camera was found. Plug one in, or switch the built-in one on."
# macOS may refuse or end a program that a browser started, without ever asking the user.
_SERVE = "run `dwellmark serve` in Terminal, pair the browser, and let Terminal use the camera."


class CameraFault(DwellmarkError):
    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message, "camera_unavailable")
        self.cause: Cause = cause


@contextmanager
def loading_libraries() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise CameraFault(
            "library",
            f"Eye tracking needs {error.name}, which is missing. Install Dwellmark again. It exists for "
            "Linux and Windows on x86-64 and for Apple silicon; everything else works without it.",
        ) from error
    except (ImportError, OSError) as error:
        cure = {
            "linux": "On Debian or Ubuntu, run: "
            "sudo apt install libegl1 libgles2 libgl1 libglib2.0-0 libsm6 libxext6",
            "win32": "Install the Visual C++ Redistributable and, on Windows N, the Media Feature Pack.",
        }.get(sys.platform, "Install Dwellmark again.")
        raise CameraFault("library", f"Eye tracking lacks a system library ({error}). {cure}") from error


def not_connected(name: str) -> CameraFault:
    return CameraFault("missing", f"{name} is not connected. Plug it in, or calibrate another camera.")


def check_device(name: str, device: Path) -> None:
    """Raises if the Linux device file is missing or not accessible. The camera is not switched on."""
    if not device.exists():
        raise not_connected(name)
    if not os.access(device, os.R_OK | os.W_OK):
        raise CameraFault(
            "denied",
            f"You have no permission to use {name}. Run `sudo usermod -aG video $USER`, then log in again.",
        )


def crashed(message: str, platform: str = sys.platform) -> CameraFault:
    return CameraFault("crashed", message + (f" On macOS, {_SERVE}" if platform == "darwin" else ""))


def unanswered(name: str) -> CameraFault:
    return CameraFault(
        "denied",
        f"macOS asked whether {name} may be used, and got no answer. Try again and allow it. "
        f"If no question appears, {_SERVE}",
    )


def no_picture(name: str, opened: bool, platform: str = sys.platform) -> CameraFault:
    """The fault for a camera that gave no first frame. The cause is guessed: OpenCV does not report it."""
    if platform == "darwin" and not opened:  # programs share cameras there
        return CameraFault(
            "denied",
            f"macOS gave no permission to use {name}. "
            "Allow it under System Settings > Privacy & Security > Camera. "
            f"If it is not listed there, {_SERVE}",
        )
    if platform == "win32" and not opened:
        return CameraFault(
            "busy",
            f"Windows did not open {name}. Let desktop apps use it under Settings > Privacy & security > "
            "Camera, and close other programs that use it.",
        )
    return CameraFault("busy", f"{name} is in use by another program. Close that program or end its call.")
