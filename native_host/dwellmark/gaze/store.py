"""Calibrations on disk: a file for each camera and screen, with weights and errors but no frames."""

import hashlib
import time
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import numpy as np

from dwellmark import paths
from dwellmark.errors import DwellmarkError
from dwellmark.gaze.calibration import Calibration
from dwellmark.gaze.cost import Cost
from dwellmark.gaze.layout import FEATURE_COUNT, FEATURES_VERSION
from dwellmark.gaze.regression import GazeModel
from dwellmark.gaze.source import chosen_camera


class StoredCalibration(msgspec.Struct):
    version: Literal[1]
    features_version: int
    camera: str
    screen: str
    checked: Annotated[float, msgspec.Meta(ge=0, le=1e11)]  # seconds since 1970
    cost: Cost | None  # as last measured
    width: Annotated[float, msgspec.Meta(ge=1)]
    height: Annotated[float, msgspec.Meta(ge=1)]
    error: float
    offset_x: float
    offset_y: float
    scatter: float
    intercept: tuple[float, float]
    weights: list[tuple[float, float]]

    def calibration(self) -> Calibration:
        return Calibration(
            GazeModel(np.array(self.weights), np.array(self.intercept)),
            width=self.width,
            height=self.height,
            error=self.error,
            offset_x=self.offset_x,
            offset_y=self.offset_y,
            scatter=self.scatter,
        )


def _folder() -> Path:
    return paths.home_dir() / "calibrations"


def save_calibration(
    screen: str, calibration: Calibration, camera: str | None = None, cost: Cost | None = None
) -> None:
    """For the chosen camera, unless another is named."""
    _write(
        StoredCalibration(
            version=1,
            features_version=FEATURES_VERSION,
            camera=camera or chosen_camera(),
            screen=screen,
            checked=time.time(),
            cost=cost,
            width=calibration.width,
            height=calibration.height,
            error=calibration.error,
            offset_x=calibration.offset_x,
            offset_y=calibration.offset_y,
            scatter=calibration.scatter,
            intercept=calibration.model.intercept.tolist(),
            weights=calibration.model.weights.tolist(),
        )
    )


def save_cost(camera: str, cost: Cost) -> None:
    for stored in stored_calibrations():
        if stored.camera == camera:
            _write(msgspec.structs.replace(stored, cost=cost))


def stored_calibrations() -> list[StoredCalibration]:
    """Of every camera. A damaged one, or one of another version, counts as missing."""
    found = []
    for path in sorted(_folder().glob("*.json")):
        try:
            stored = msgspec.json.decode(path.read_bytes(), type=StoredCalibration)
        except (OSError, ValueError):
            continue
        if stored.features_version == FEATURES_VERSION and len(stored.weights) == FEATURE_COUNT:
            found.append(stored)
    return found


def load_calibrations(camera: str | None = None) -> dict[str, Calibration]:
    """By screen. The chosen camera's, unless another is named."""
    camera = camera or chosen_camera()
    return {
        stored.screen: stored.calibration() for stored in stored_calibrations() if stored.camera == camera
    }


def _write(stored: StoredCalibration) -> None:
    name = hashlib.sha256(msgspec.json.encode([stored.camera, stored.screen])).hexdigest()[:16]
    try:
        paths.private_dir(paths.home_dir())
        paths.write_private(paths.private_dir(_folder()) / f"{name}.json", msgspec.json.encode(stored))
    except OSError as error:
        raise DwellmarkError(
            f"The calibration could not be saved in {_folder()}: {error.strerror}.", "profile_unavailable"
        ) from error
