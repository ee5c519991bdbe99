"""Checks that each browser can reach the host: its manifest, the launcher, and a real handshake."""

import io
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import msgspec

from dwellmark import __version__
from dwellmark.doctor.result import Result
from dwellmark.host.transport.framing import frame, read_frames
from dwellmark.host.transport.pairing import pairing_path
from dwellmark.install import extension, registration
from dwellmark.install.browsers import BROWSERS, HOSTS_FOLDER, Browser, Engine
from dwellmark.install.sandboxes import installed_sandboxes
from dwellmark.wire.limits import PROTOCOL_VERSION
from dwellmark.wire.session import Failure, Hello, Ready

HANDSHAKE_TIMEOUT_S = 20
INSTALL_AND_RELOAD = "Run `dwellmark install`, then reload the extension."


class _Manifest(msgspec.Struct):
    name: str
    type: str
    path: str
    allowed_origins: list[str] = []
    allowed_extensions: list[str] = []


class _Release(msgspec.Struct):
    version: str


class _Place(msgspec.Struct):
    """Where one browser looks for the host."""

    name: str
    engine: Engine
    manifests: list[Path]
    option: str  # of `dwellmark install`

    def is_registered(self) -> bool:
        return any(path.is_file() for path in self.manifests)


def is_registered_anywhere() -> bool:
    return any(place.is_registered() for place in _places())


def browsers() -> Iterator[Result]:
    """Nobody needs Dwellmark in every browser, so one without it is a fault only if all are."""
    places, launchers = _places(), set()
    has_a_way = is_registered_anywhere() or pairing_path().exists()
    if not places:
        cure = "Name yours: `dwellmark install --browser NAME`."
        yield Result("Browsers", "note" if has_a_way else "fault", "None was found.", cure)
    for place in places:
        cure = f"Run `dwellmark install {place.option}`."
        if not place.is_registered():
            yield Result(place.name, "note" if has_a_way else "fault", "The host is not registered.", cure)
            continue
        try:
            launchers |= {_launcher_in(path, place.engine) for path in place.manifests}
        except ValueError as error:
            yield Result(place.name, "fault", str(error), cure)
        else:
            yield Result(place.name, "ok", "The host is registered.")
    yield from map(_handshake, sorted(launchers))


def versions() -> Iterator[Result]:
    """The installed extension, and its copies for browsers from Snap or Flatpak."""
    copies = [
        each.folder / extension.FOLDER_NAME for browser in BROWSERS for each in installed_sandboxes(browser)
    ]
    folders = [folder for folder in (extension.installed_dir(), *copies) if folder.exists()]
    if not folders:
        finding = f"The host is {__version__}. No extension folder is installed."
        yield Result("Versions", "note", finding, "`dwellmark install` makes one, if you need it.")
    yield from map(_release_in, folders)


def _release_in(folder: Path) -> Result:
    try:
        version = msgspec.json.decode((folder / "manifest.json").read_bytes(), type=_Release).version
    except (OSError, ValueError):
        return Result("Versions", "fault", f"The extension in {folder} is damaged.", INSTALL_AND_RELOAD)
    if version != __version__:
        return _mismatch("Versions", f"The extension in {folder}", version, INSTALL_AND_RELOAD)
    return Result("Versions", "ok", f"The host and the extension in {folder} are both {version}.")


def judge_greeting(name: str, where: str, reply: bytes, cure: str) -> Result:
    """Raises ValueError if `reply` is no answer to hello."""
    answer = msgspec.json.decode(reply, type=Ready | Failure)
    if isinstance(answer, Failure):
        return Result(name, "fault", f"The host {where} is not of this release, {__version__}.", cure)
    if answer.version != __version__:
        return _mismatch(name, f"The host {where}", answer.version, cure)
    return Result(name, "ok", f"The host {where} answers.")


def _mismatch(name: str, part: str, version: str, cure_if_older: str) -> Result:
    """For a part of another release than this program. The cure is for whichever is older."""
    is_older = _release_numbers(version) < _release_numbers(__version__)
    age = "older" if is_older else "newer"
    finding = f"{part} is release {version}, which is {age} than this program, {__version__}."
    upgrade = f"Upgrade this `dwellmark` program to {version}, then run `dwellmark install`."
    return Result(name, "fault", finding, cure_if_older if is_older else upgrade)


def _release_numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]{1,9}", version)]


def greeting() -> bytes:
    return msgspec.json.encode(Hello(1, PROTOCOL_VERSION, __version__))


def _places() -> list[_Place]:
    usual = [
        _Place(browser.name.capitalize(), browser.engine, _manifests(browser), f"--browser {browser.name}")
        for browser in BROWSERS
        if browser.is_present()
    ]
    named = [
        _Place(
            f"Browser in {folder}",
            "chromium",
            [folder / HOSTS_FOLDER / registration.MANIFEST_NAME],
            f'--user-data-dir "{folder}"',
        )
        for folder in registration.user_data_dirs(registration.installed_launcher_dir())
    ]
    return usual + [place for place in named if place.is_registered()]


def _manifests(browser: Browser) -> list[Path]:
    if sys.platform == "win32":
        import winreg

        try:
            return [Path(winreg.QueryValue(winreg.HKEY_CURRENT_USER, registration.registry_key(browser)))]
        except FileNotFoundError:
            return []
    return [folder / registration.MANIFEST_NAME for folder in browser.manifest_folders()]


def _launcher_in(path: Path, engine: Engine) -> Path:
    """Raises ValueError with the reason why the browser would not start it."""
    try:
        manifest = msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=_Manifest)
    except (OSError, ValueError) as error:
        raise ValueError(f"The manifest {path} is missing or damaged.") from error
    if (manifest.name, manifest.type) != (registration.HOST_NAME, "stdio"):
        raise ValueError(f"The manifest {path} describes another host.")
    if not (
        extension.GECKO_ID in manifest.allowed_extensions
        if engine == "gecko"
        else f"chrome-extension://{extension.chromium_id()}/" in manifest.allowed_origins
    ):
        raise ValueError(f"The manifest {path} does not allow this extension.")
    launcher = Path(manifest.path)
    if not (launcher.is_absolute() and launcher.is_file() and os.access(launcher, os.X_OK)):
        raise ValueError(f"The launcher {launcher} is missing or cannot be run.")
    return launcher


def _handshake(launcher: Path) -> Result:
    cure = "Run `dwellmark install`, which writes the launcher afresh."
    said = ""
    try:
        done = subprocess.run(
            [launcher], input=frame(greeting()), capture_output=True, timeout=HANDSHAKE_TIMEOUT_S
        )
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:300]
        if isinstance(reply := next(read_frames(io.BytesIO(done.stdout)), None), bytes):
            return judge_greeting("Handshake", f"that {launcher} starts", reply, cure)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        pass
    finding = f"The host that {launcher} starts does not answer." + (f" It said: {said}" if said else "")
    return Result("Handshake", "fault", finding, cure)
