"""Where calibrations are kept, and erasing what clicks taught them. It has no heavy imports."""

from pathlib import Path

from dwellmark import paths
from dwellmark.errors import DwellmarkError

LEARNED_SUFFIX = ".learned"


def calibrations_dir() -> Path:
    return paths.home_dir() / "calibrations"


def forget_learned() -> None:
    """Deletes what clicks taught. A running host notices, and drops the clicks that it holds in memory."""
    for path in calibrations_dir().glob(f"*{LEARNED_SUFFIX}*"):  # drafts left by a crash too
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise DwellmarkError(
                f"what clicks taught cannot be erased ({error.strerror}); delete {path} yourself",
                "profile_unavailable",
            ) from error
