"""The built extension: where it comes from, its ids, and copies of it for a browser to load."""

import base64
import hashlib
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from dwellmark import paths
from dwellmark.errors import DwellmarkError

GECKO_ID = "dwellmark@dwellmark.example"

_PACKAGE = Path(__file__).resolve().parents[1]
_BUNDLED = _PACKAGE / "_extension"
_CHECKOUT = _PACKAGE.parents[1]
_BUNDLER = _CHECKOUT / "scripts" / "build-extension.mjs"


def installed_dir() -> Path:
    """The folder that the user loads. It stays the same across upgrades."""
    return paths.data_dir() / "extension"


def chromium_id() -> str:
    """Chromium's name for the extension: the start of its key's hash, written in the letters a to p."""
    folder = _CHECKOUT / "extension" if _BUNDLER.is_file() else _BUNDLED
    key = json.loads((folder / "manifest.json").read_bytes())["key"]
    digest = hashlib.sha256(base64.b64decode(key)).hexdigest()
    return "".join(chr(ord("a") + int(digit, 16)) for digit in digest[:32])


def install_extension() -> Path:
    """Replace the installed copy whole. If the new one cannot be made, the old one stays."""
    folder = installed_dir()
    with tempfile.TemporaryDirectory(dir=paths.private_dir(folder.parent)) as scratch:
        write_extension(Path(scratch, "new"))
        if folder.exists():
            folder.rename(Path(scratch, "old"))
        Path(scratch, "new").rename(folder)
    return folder


def write_extension(destination: Path) -> None:
    """Put the extension in a new folder. In a checkout it is bundled afresh, so it is never stale."""
    node = shutil.which("node")
    if _BUNDLER.is_file() and node and (_CHECKOUT / "node_modules").is_dir():
        built = subprocess.run([node, _BUNDLER, destination], cwd=_CHECKOUT, capture_output=True, text=True)
        if built.returncode:
            raise DwellmarkError(f"The extension did not build:\n{built.stderr.strip()}")
    elif _is_bundle_current():
        shutil.copytree(_BUNDLED, destination)
    else:
        raise DwellmarkError(
            "The built extension is missing or older than its source. "
            "Install Dwellmark again or, in a checkout, use `./dev demo` or `./dev dwellmark ...`."
        )


def _is_bundle_current() -> bool:
    manifest = _BUNDLED / "manifest.json"
    if not manifest.is_file():
        return False
    sources = (
        [path for folder in ("extension", "shared") for path in (_CHECKOUT / folder).rglob("*")]
        if _BUNDLER.is_file()
        else []
    )
    return all(source.stat().st_mtime <= manifest.stat().st_mtime for source in sources)
