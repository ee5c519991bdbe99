"""Calibrations on disk, for each camera and screen: weights, errors and sums, but no frames.

NAME.json is the calibration, NAME.doubt a square root of its weights' covariance (see refit.py), and
NAME.learned the model as clicks have since refined it.
"""

import hashlib
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import numpy as np

from dwellmark import paths
from dwellmark.arrays import Floats
from dwellmark.errors import DwellmarkError
from dwellmark.gaze.calibration import Calibration
from dwellmark.gaze.cost import Cost
from dwellmark.gaze.layout import FEATURE_COUNT, FEATURES_VERSION
from dwellmark.gaze.learned_files import LEARNED_SUFFIX, calibrations_dir
from dwellmark.gaze.learner import Learned
from dwellmark.gaze.refit import DOUBT_SIZE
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
            doubt=_load_doubt(self),
        )


class _StoredLearned(msgspec.Struct):
    checked: float  # the `checked` time of the calibration that it refines
    offset: tuple[float, float]
    intercept: tuple[float, float]
    weights: Annotated[
        list[tuple[float, float]], msgspec.Meta(min_length=FEATURE_COUNT, max_length=FEATURE_COUNT)
    ]


def save_calibration(
    screen: str, calibration: Calibration, camera: str | None = None, cost: Cost | None = None
) -> None:
    """Saves it for the chosen camera, unless another is named, and erases what clicks taught before."""
    stored = StoredCalibration(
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
    if calibration.doubt is not None:
        _write(stored, ".doubt", calibration.doubt[np.tril_indices(DOUBT_SIZE)].astype("<f4").tobytes())
    _write(stored, ".json", msgspec.json.encode(stored))
    with suppress(OSError):  # a leftover file is harmless: its `checked` will not match
        _path(stored, LEARNED_SUFFIX).unlink()


def save_learned(stored: StoredCalibration, learned: Learned) -> None:
    model, offset = learned
    kept = _StoredLearned(stored.checked, offset.tolist(), model.intercept.tolist(), model.weights.tolist())
    _write(stored, LEARNED_SUFFIX, msgspec.json.encode(kept))


def load_learned(stored: StoredCalibration) -> Learned | None:
    """What clicks taught this calibration. None if the file is missing, damaged or of another one."""
    try:
        kept = msgspec.json.decode(_path(stored, LEARNED_SUFFIX).read_bytes(), type=_StoredLearned)
    except (OSError, ValueError):
        return None
    model = GazeModel(np.array(kept.weights), np.array(kept.intercept))
    return Learned(model, np.array(kept.offset)) if kept.checked == stored.checked else None


def learned_stamp(stored: StoredCalibration) -> tuple[int, int] | None:
    """The learned file's inode and time, which change whenever it is written. None if it is missing."""
    try:
        status = _path(stored, LEARNED_SUFFIX).stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


def save_cost(camera: str, cost: Cost) -> None:
    for stored in stored_calibrations():
        if stored.camera == camera:
            _write(stored, ".json", msgspec.json.encode(msgspec.structs.replace(stored, cost=cost)))


def stored_calibrations() -> list[StoredCalibration]:
    """The calibrations of every camera. A damaged one, or one of another version, is skipped."""
    found = []
    for path in sorted(calibrations_dir().glob("*.json")):
        try:
            stored = msgspec.json.decode(path.read_bytes(), type=StoredCalibration)
        except (OSError, ValueError):
            continue
        if stored.features_version == FEATURES_VERSION and len(stored.weights) == FEATURE_COUNT:
            found.append(stored)
    return found


def load_calibrations(camera: str | None = None) -> dict[str, Calibration]:
    """The calibrations by screen, for the chosen camera unless another is named."""
    camera = camera or chosen_camera()
    return {
        stored.screen: stored.calibration() for stored in stored_calibrations() if stored.camera == camera
    }


def _load_doubt(stored: StoredCalibration) -> Floats | None:
    doubt = np.zeros((DOUBT_SIZE, DOUBT_SIZE))
    try:
        values = np.frombuffer(_path(stored, ".doubt").read_bytes(), "<f4")
        doubt[np.tril_indices(DOUBT_SIZE)] = values.reshape(DOUBT_SIZE * (DOUBT_SIZE + 1) // 2)
    except (OSError, ValueError):
        return None
    return doubt if np.isfinite(doubt).all() else None


def _path(stored: StoredCalibration, suffix: str) -> Path:
    name = hashlib.sha256(msgspec.json.encode([stored.camera, stored.screen])).hexdigest()[:16]
    return calibrations_dir() / f"{name}{suffix}"


def _write(stored: StoredCalibration, suffix: str, data: bytes) -> None:
    try:
        paths.private_dir(paths.home_dir())
        paths.private_dir(calibrations_dir())
        paths.write_private(_path(stored, suffix), data)
    except OSError as error:
        raise DwellmarkError(
            f"The calibration could not be saved in {calibrations_dir()}: {error.strerror}.",
            "profile_unavailable",
        ) from error
