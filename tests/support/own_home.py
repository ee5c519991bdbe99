"""A throwaway home, so that no test sees or changes the developer's profile, cache or browsers."""

import os
import sys
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
PREPARED_MODELS = BUILD / "test-cache" / "dwellmark"  # by scripts/fetch_test_models.py

# Variables that lead back to the developer's folders, desktop or camera.
_FORGOTTEN = ("XDG_", "HF_", "HUGGINGFACE_", "DBUS_", "DISPLAY", "WAYLAND_DISPLAY", "DWELLMARK_CAMERA")
# Tools keep their way to a package mirror, and Playwright its browser. Paths are within the real home.
_LENT = {
    "PIP_CONFIG_FILE": ".config/pip/pip.conf",
    "UV_CONFIG_FILE": ".config/uv/uv.toml",
    "NPM_CONFIG_USERCONFIG": ".npmrc",
    "PLAYWRIGHT_BROWSERS_PATH": ".cache/ms-playwright",
}


def move_into(home: Path, *, with_models: bool) -> None:
    """For this process and those that it starts."""
    for name, path in _LENT.items():
        if (Path.home() / path).exists():
            os.environ.setdefault(name, str(Path.home() / path))
    for name in [name for name in os.environ if name.startswith(_FORGOTTEN)]:
        del os.environ[name]
    cache = home / ".cache"
    os.environ.update(HOME=str(home), XDG_CACHE_HOME=str(cache), DWELLMARK_HOME=str(home / "profile"))
    os.environ["HF_HUB_OFFLINE"] = "1"
    for name in ("PIP_CACHE_DIR", "UV_CACHE_DIR", "NPM_CONFIG_CACHE"):  # downloads that outlast a run
        os.environ[name] = str(BUILD / "test-cache" / name.partition("_")[0].lower())
    if not with_models:
        os.environ.pop("DWELLMARK_MODELS", None)
    elif sys.platform != "win32":  # tests/windows brings its own
        os.environ.setdefault("DWELLMARK_MODELS", str(BUILD / "test-models"))
        # A link for each, so that what a test adds to the cache goes with the home.
        (cache / "dwellmark").mkdir(parents=True)
        for model in PREPARED_MODELS.glob("*/"):
            (cache / "dwellmark" / model.name).symlink_to(model)
