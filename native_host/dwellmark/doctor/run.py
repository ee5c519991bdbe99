"""The list of checks. Each is a function that yields its results."""

from collections.abc import Callable, Iterable, Iterator

from dwellmark.doctor import camera, registration, serving, storage
from dwellmark.doctor.result import Result, from_error
from dwellmark.errors import DwellmarkError

Check = Callable[[], Iterable[Result]]

CHECKS: list[Check] = [
    registration.browsers,
    registration.versions,
    serving.serve,
    storage.settings,
    storage.folder,
    storage.database,
    storage.vectors,
    storage.encoder,
    storage.reranker,
    camera.libraries,
    camera.model,
    camera.cameras,
    camera.calibrations,
]
LIVE_CHECKS: list[Check] = [camera.tracking]  # these switch the camera on


def run_checks(live: bool = False) -> Iterator[Result]:
    """A check that cannot finish is a fault, and the rest still run."""
    for check in CHECKS + (LIVE_CHECKS if live else []):
        try:
            yield from check()
        except DwellmarkError as error:
            yield from_error(check.__name__.capitalize(), "fault", error)
        except OSError as error:
            finding = f"{error.filename or 'A file'} cannot be read: {error.strerror}."
            yield Result(check.__name__.capitalize(), "fault", finding, "Make it and its folder readable.")
