"""The built extension: where it comes from, its ids, and copies of it for a browser to load."""

import base64
import hashlib
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from dwellmark import paths
from dwellmark.errors import DwellmarkError
from dwellmark.install.browsers import Engine

GECKO_ID = "dwellmark@dwellmark.example"
FOLDER_NAME = "extension"
FIREFOX_PACKAGE_NAME = "dwellmark-firefox.zip"  # Firefox keeps only what it installs from a file
STEPS_PAGE_NAME = "load-the-extension.html"

_ID_FORMS = {"chromium": r"[a-p]{32}", "gecko": r"[\w.-]*@[\w.-]+|\{[0-9a-fA-F-]{36}\}"}

# What each engine's package leaves out of the shared manifest. The Chrome Web Store assigns its own key.
_FOREIGN_KEYS = {
    "chromium": "key browser_specific_settings sidebar_action background.scripts action.default_area",
    "gecko": "key minimum_chrome_version side_panel background.service_worker",
}
_FOREIGN_PERMISSIONS = {"chromium": (), "gecko": ("sidePanel", "system.display")}

_PACKAGE = Path(__file__).resolve().parents[1]
_BUNDLED = _PACKAGE / "_extension"
_CHECKOUT = _PACKAGE.parents[1]
_BUNDLER = _CHECKOUT / "scripts" / "build-extension.mjs"


def installed_dir() -> Path:
    """The folder that the user loads. It stays the same across upgrades."""
    return paths.seen_from_outside(paths.data_dir() / FOLDER_NAME)


def chromium_id() -> str:
    """Chromium's name for the extension: the start of its key's hash, written in the letters a to p."""
    folder = _CHECKOUT / "extension" if _BUNDLER.is_file() else _BUNDLED
    key = json.loads((folder / "manifest.json").read_bytes())["key"]
    digest = hashlib.sha256(base64.b64decode(key)).hexdigest()
    return "".join(chr(ord("a") + int(digit, 16)) for digit in digest[:32])


def allowed_ids(engine: Engine) -> list[str]:
    """The ids that may use the host: this build's, and any that a store gave to its own."""
    own = GECKO_ID if engine == "gecko" else chromium_id()
    return list(dict.fromkeys([own, *(each for each in _added_ids() if _is_id(each, engine))]))


def allow_ids(ids: Sequence[str]) -> None:
    """They are remembered, so that an upgrade does not lock a store's build out."""
    for each in ids:
        if not (_is_id(each, "chromium") or _is_id(each, "gecko")):
            raise DwellmarkError(
                f"{each!r} is not an extension's id. Copy it from the browser's extensions page: "
                "32 letters from a to p or, for Firefox, name@domain."
            )
    if ids:
        paths.private_dir(paths.data_dir())
        paths.write_private(_ids_file(), "\n".join(sorted({*_added_ids(), *ids})).encode())


def _is_id(text: str, engine: Engine) -> bool:
    return re.fullmatch(_ID_FORMS[engine], text, re.ASCII) is not None


def _ids_file() -> Path:
    return paths.data_dir() / "extension-ids"


def _added_ids() -> list[str]:
    return _ids_file().read_text(encoding="ascii", errors="replace").split() if _ids_file().exists() else []


def install_extension(parent: Path | None = None) -> Path:
    """Replace the installed copy whole. If the new one cannot be made, the old one stays."""
    parent = paths.private_dir(parent or paths.data_dir())
    folder = parent / FOLDER_NAME
    with tempfile.TemporaryDirectory(dir=parent) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        write_extension(new)
        write_package(new, "gecko", parent / FIREFOX_PACKAGE_NAME)
        try:
            if folder.exists():
                folder.rename(old)
            new.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
    return paths.seen_from_outside(folder)


def installed_files() -> list[Path]:
    names = (FOLDER_NAME, FIREFOX_PACKAGE_NAME, STEPS_PAGE_NAME)
    return [*(paths.data_dir() / name for name in names), _ids_file()]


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


def write_package(built: Path, engine: Engine, destination: Path) -> None:
    """Zip the built extension for one engine's store."""
    manifest = json.loads((built / "manifest.json").read_bytes())
    for key in _FOREIGN_KEYS[engine].split():
        parent, _, name = key.rpartition(".")
        del (manifest[parent] if parent else manifest)[name]
    for permission in _FOREIGN_PERMISSIONS[engine]:
        manifest["permissions"].remove(permission)
    files = {
        path.relative_to(built).as_posix(): path.read_bytes() for path in built.rglob("*") if path.is_file()
    }
    write_zip(destination, files | {"manifest.json": f"{json.dumps(manifest, indent=2)}\n".encode()})


def write_zip(destination: Path, files: Mapping[str, bytes]) -> None:
    """The same files always give the same zip: no time or permission comes from this computer."""
    with paths.private_file(destination) as file, ZipFile(file, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.external_attr = 0o100644 << 16  # a plain file that all may read
            archive.writestr(entry, files[name], ZIP_DEFLATED)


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
