"""The face landmark model: where it is on disk, and the one download that puts it there."""

import hashlib
import os
from pathlib import Path

from dwellmark import paths
from dwellmark.errors import DwellmarkError
from dwellmark.fetching import FetchError, OnProgress, fetch

# Google's MediaPipe Face Landmarker bundle: 478 points with irises, Apache-2.0.
FACE_MODEL_NAME = "face_landmarker.task"
FACE_MODEL_URL = (
    "https://storage.googleapis.com/mediapipe-models/face_landmarker/face_landmarker/float16/1/"
    + FACE_MODEL_NAME
)
FACE_MODEL_SHA256 = "64184e229b263107bc2b804c6625db1341ff2bb731874b0bcc2fe6544e0bc9ff"


def model_folders() -> list[Path]:
    """The folders that may hold model files, in the order they are tried."""
    chosen = os.environ.get("DWELLMARK_MODELS")
    return ([paths.expanded(chosen).absolute()] if chosen else []) + [paths.cache_dir()]


def face_model(download: bool = False, progress: OnProgress | None = None) -> Path:
    """The first copy of the model whose hash is right. The network is used only when `download` is set."""
    copies = [path for folder in model_folders() if (path := folder / FACE_MODEL_NAME).is_file()]
    for path in copies:
        if _is_intact(path):
            return path
    if download:
        return _download_face_model(progress)
    cause = (
        f"The face model at {copies[0]} is damaged or unreadable" if copies else "The face model is missing"
    )
    raise DwellmarkError(f"{cause}. Run `dwellmark install` to fetch it.", "model_unavailable")


def _is_intact(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() == FACE_MODEL_SHA256
    except OSError:
        return False


def _download_face_model(progress: OnProgress | None) -> Path:
    path = paths.private_dir(paths.cache_dir()) / FACE_MODEL_NAME
    try:
        paths.write_private(path, fetch(FACE_MODEL_URL, FACE_MODEL_SHA256, progress))
    except FetchError as error:
        raise error.for_user("The face model", FACE_MODEL_URL, path) from error
    return path
