"""`dwellmark track`."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from dwellmark.errors import DwellmarkError

app = typer.Typer()


@app.command()
def track(
    video: Annotated[Path, typer.Argument(help="A video of a face that looks at the screen.")],
    targets: Annotated[
        Path, typer.Option(metavar="FILE.csv", help="Where the eyes looked, as start_ms,end_ms,x,y rows.")
    ],
    screen: Annotated[str, typer.Option(metavar="WIDTHxHEIGHT", help="The screen's size in pixels.")],
) -> None:
    """Calibrate on parts of a video, then print the gaze in every frame.

    Each line is {"t", "x", "y"}: ms into the video, and pixels from the screen's top left corner.
    x and y are null when no open eyes are seen. Nothing is stored.
    """
    from dwellmark.gaze.calibration import Observation, fit_to_targets
    from dwellmark.gaze.pipeline import watch
    from dwellmark.gaze.targets_file import read_targets

    width, height = _screen_size(screen)
    shown = read_targets(targets)
    for target in shown:
        if not (0 <= target.x <= width and 0 <= target.y <= height):
            raise DwellmarkError(
                f"{targets}: the target at {target.x:g},{target.y:g} is off a screen of {width}x{height}."
            )
    with _native_logs_hidden():
        frames = list(watch(video))
    if shown[-1].start > frames[-1][0]:
        raise DwellmarkError(
            f"{targets}: a target starts at {shown[-1].start:.0f} ms, after the video has ended."
        )
    model = fit_to_targets(
        [Observation(t, features) for t, features in frames if features is not None], shown
    )
    for t, features in frames:
        x, y = (None, None) if features is None else model.predict(features).round(1).tolist()
        print(json.dumps({"t": round(t, 1), "x": x, "y": y}))


def _screen_size(text: str) -> tuple[int, int]:
    size = re.fullmatch(r"\s*([1-9]\d{0,4})\s*[xX×]\s*([1-9]\d{0,4})\s*", text)
    if not size:
        raise DwellmarkError(f"--screen must be a size in pixels, such as 1920x1080, not {text!r}.")
    return int(size[1]), int(size[2])


@contextmanager
def _native_logs_hidden() -> Iterator[None]:
    """MediaPipe logs its start-up straight to standard error, and has no setting against it."""
    sys.stderr.flush()
    with os.fdopen(os.dup(2), "wb") as original, Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(original.fileno(), 2)
