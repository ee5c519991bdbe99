"""macOS's permission to use the camera. OpenCV asks for it, but does not wait for the answer."""

import importlib
import sys
import time

PROMPT_S = 60.0  # for the user to answer
_POLL_S = 0.25
_UNDECIDED = 0  # AVAuthorizationStatusNotDetermined


def is_undecided(platform: str = sys.platform) -> bool:
    if platform != "darwin":
        return False
    try:
        framework = importlib.import_module("AVFoundation")  # cv2-enumerate-cameras brings it
    except ImportError:
        return False
    status = framework.AVCaptureDevice.authorizationStatusForMediaType_(framework.AVMediaTypeVideo)
    return bool(status == _UNDECIDED)


def await_answer(platform: str = sys.platform) -> bool:
    """Waits for the user to answer macOS's prompt. False if it was left unanswered."""
    deadline = time.monotonic() + PROMPT_S
    while is_undecided(platform):
        if time.monotonic() >= deadline:
            return False
        time.sleep(_POLL_S)
    return True
