"""A calibration's last step, reading paragraphs: refits on that posture and counts those located."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dwellmark.arrays import Floats
from dwellmark.gaze.calibration import Fit, Observation, settled_frames
from dwellmark.gaze.refit import refit
from dwellmark.gaze.regression import GazeModel

FEWEST_FRAMES = 3
MARGIN = 0.25  # of a paragraph's size; gaze further outside it counts as a miss


class Paragraph(NamedTuple):
    start: float  # ms, on the clock of the frames
    end: float
    left: float
    top: float
    right: float
    bottom: float


def fit_to_reading(
    fit: Fit, seen: Sequence[Observation], paragraphs: Sequence[Paragraph], screen: Floats
) -> tuple[GazeModel, int]:
    """The refitted model, and how many paragraphs it locates under leave-one-out validation.

    A paragraph with too few frames counts as missed.
    """
    boxes = np.array([paragraph[2:] for paragraph in paragraphs], float).reshape(-1, 2, 2)
    frames = [settled_frames(seen, paragraph.start, paragraph.end) for paragraph in paragraphs]
    read = [index for index, rows in enumerate(frames) if len(rows) >= FEWEST_FRAMES]
    looks = {index: np.mean([seen[row].features for row in frames[index]], axis=0) for index in read}

    def fitted_to(indexes: list[int]) -> GazeModel:
        if not indexes:
            return fit.model
        means, centres = np.array([looks[index] for index in indexes], float), boxes[indexes].mean(axis=1)
        # Lines are skimmed or end early, so the mean look is only known to lie in the middle half of x.
        slack = np.ptp(boxes[indexes], axis=1) * (0.25, 0)
        points = fit.model.predict(means).clip(centres - slack, centres + slack)
        return refit(fit.model, fit.doubt, means, points, screen).model

    def is_found(index: int) -> bool:
        gaze = fitted_to([other for other in read if other != index]).predict(looks[index])
        outside = np.abs(gaze - gaze.clip(boxes[:, 0], boxes[:, 1]))
        distances = np.linalg.norm(outside, axis=1)
        is_near = (outside[index] <= MARGIN * np.ptp(boxes[index], axis=0)).all()
        return bool(is_near and distances[index] == distances.min())

    return fitted_to(read), sum(map(is_found, read))
