"""The host's settings, in settings.json beside the profile. The extension keeps its own."""

import os
from pathlib import Path
from typing import Annotated

import msgspec

from dwellmark.errors import DwellmarkError
from dwellmark.paths import default_vectors_dir, home_dir, own_vectors_dir, private_dir, write_private
from dwellmark.wire.limits import MAX_DAYS


class Settings(msgspec.Struct, frozen=True):
    # Interests fade by half in this time; 0 never fades.
    half_life_days: Annotated[int, msgspec.Meta(ge=0, le=MAX_DAYS)] = 180
    keep_days: Annotated[int, msgspec.Meta(ge=0, le=MAX_DAYS)] = 0  # of history; 0 keeps everything
    store_key_points: bool = False  # store the title and key points of each recorded article that is read
    use_vectors: bool = True
    camera: str = ""  # the key of the camera that was calibrated last


def load_settings() -> Settings:
    path = home_dir() / "settings.json"
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=Settings)
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except (OSError, ValueError) as error:
        raise DwellmarkError(
            f"cannot read {path} ({error}); mend or delete it", "profile_unavailable"
        ) from error


def change_settings(**changes: object) -> None:
    changed = msgspec.structs.replace(load_settings(), **changes)
    try:
        write_private(
            private_dir(home_dir()) / "settings.json", msgspec.json.format(msgspec.json.encode(changed))
        )
    except OSError as error:
        raise DwellmarkError(f"cannot save the settings: {error}", "profile_unavailable") from error


def vectors_dir(settings: Settings, lang: str) -> Path | None:
    """The vector table in use for a language, if there is one."""
    folders = [own_vectors_dir() / lang, *([default_vectors_dir()] if lang == "en" else [])]
    # Unlike Path.is_dir, os.path.isdir does not raise when permission is denied.
    return next(filter(os.path.isdir, folders), None) if settings.use_vectors else None
