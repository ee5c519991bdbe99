"""Calibrations on disk: a file for each camera and screen, with weights and errors but no frames."""

import hashlib
import tempfile
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from dwellmark import paths
from dwellmark.errors import DwellmarkError
from dwellmark.gaze.calibration import Calibration
from dwellmark.gaze.layout import FEATURE_COUNT, FEATURES_VERSION
from dwellmark.gaze.regression import GazeModel
from dwellmark.gaze.source import camera_source


class StoredCalibration(msgspec.Struct):
    version: Literal[1]
    features_version: int
    camera: str
    screen: str
    width: float
    height: float
    error: float
    offset_x: float
    offset_y: float
    scatter: float
    intercept: tuple[float, float]
    weights: list[tuple[float, float]]


def _folder() -> Path:
    return paths.home_dir() / "calibrations"


def save_calibration(screen: str, calibration: Calibration) -> None:
    camera = str(camera_source())
    stored = StoredCalibration(
        version=1,
        features_version=FEATURES_VERSION,
        camera=camera,
        screen=screen,
        width=calibration.width,
        height=calibration.height,
        error=calibration.error,
        offset_x=calibration.offset_x,
        offset_y=calibration.offset_y,
        scatter=calibration.scatter,
        intercept=calibration.model.intercept.tolist(),
        weights=calibration.model.weights.tolist(),
    )
    name = hashlib.sha256(msgspec.json.encode([camera, screen])).hexdigest()[:16]
    try:
        paths.private_dir(paths.home_dir())
        # Written aside and renamed, so that a failure leaves the earlier calibration whole.
        with tempfile.TemporaryDirectory(dir=paths.private_dir(_folder())) as scratch:
            draft = Path(scratch, name)
            draft.touch(mode=0o600)
            draft.write_bytes(msgspec.json.encode(stored))
            draft.replace(_folder() / f"{name}.json")
    except OSError as error:
        raise DwellmarkError(
            f"The calibration could not be saved in {_folder()}: {error.strerror}.", "profile_unavailable"
        ) from error


def load_calibrations() -> dict[str, Calibration]:
    """This camera's calibrations by screen. A damaged one, or one of another version, counts as missing."""
    calibrations = {}
    for path in _folder().glob("*.json"):
        try:
            stored = msgspec.json.decode(path.read_bytes(), type=StoredCalibration)
        except (OSError, ValueError):
            continue
        same_features = stored.features_version == FEATURES_VERSION and len(stored.weights) == FEATURE_COUNT
        if same_features and stored.camera == str(camera_source()):
            calibrations[stored.screen] = Calibration(
                GazeModel(np.array(stored.weights), np.array(stored.intercept)),
                width=stored.width,
                height=stored.height,
                error=stored.error,
                offset_x=stored.offset_x,
                offset_y=stored.offset_y,
                scatter=stored.scatter,
            )
    return calibrations
