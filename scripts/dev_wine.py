"""Runs tests/windows with Windows' Python under Wine. docs/internals/packaging.md says what that shows."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from dwellmark import paths
from dwellmark.landmark_model import FACE_MODEL_NAME

ROOT = Path(__file__).resolve().parent.parent
# Not in the checkout: a Wine prefix links to the root folder, and linters would walk into it.
KEPT = paths.cache_dir().with_name("dwellmark-wine")
PYTHON = KEPT / "python" / "python.exe"
PACKAGES = PYTHON.parent / "Lib" / "site-packages"
PREFIX = KEPT / "prefix"
VERSION = "3.12"
LINKER = "x86_64-w64-mingw32-ld"
PROGRAMS = {
    "wine": "Debian's wine and wine64",
    LINKER: "Debian's binutils-mingw-w64-x86-64",
    "micromamba": "micromamba",
    "uv": "uv",
}
# What Wine 8 lacks: the source of random numbers in Rust's wheels, and two calls that Python can do without.
RANDOM_NUMBERS = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
SITECUSTOMIZE = "import _winapi, sys\ndel _winapi.CopyFile2\nsys.modules['_wmi'] = None\n"
WINE = {"WINEPREFIX": str(PREFIX), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml="}
WRITE_VIDEO = """import pathlib, sys
from support.face_video import Look, write_video
write_video(pathlib.Path(sys.argv[1]), [Look(3000, (0.5, 0.5))])"""


def run(*command: str | Path, **environment: str) -> None:
    subprocess.run(command, cwd=ROOT, env=os.environ | environment, check=True)


def install_python() -> None:
    if not PYTHON.exists():
        source = ("--platform=win-64", "--override-channels", "--channel=conda-forge")
        run("micromamba", "create", "--yes", "--quiet", "-p", PYTHON.parent, *source, f"python={VERSION}")
    platform = ("--python-platform=x86_64-pc-windows-msvc", f"--python-version={VERSION}")
    wanted = ("--reinstall-package=dwellmark", ROOT, "pytest", "pytest-timeout", "hypothesis")
    run("uv", "pip", "install", "-q", "--python", sys.executable, *platform, "--target", PACKAGES, *wanted)
    (PACKAGES / "sitecustomize.py").write_text(SITECUSTOMIZE)
    (exports := KEPT / "random.def").write_text(RANDOM_NUMBERS)
    run(LINKER, "--shared", "--entry=0", "-o", PYTHON.with_name("bcryptprimitives.dll"), exports)


def gather_inputs(folder: Path) -> None:
    """From what fetch_test_models.py has prepared, so that nothing is fetched under Wine."""
    shutil.copytree(ROOT / "build" / "test-cache" / "dwellmark", folder / "cache")
    models = Path(os.environ.get("DWELLMARK_MODELS", ROOT / "build" / "test-models"))
    shutil.copy(models / FACE_MODEL_NAME, folder / "cache")
    run(sys.executable, "-c", WRITE_VIDEO, folder / "face.avi", PYTHONPATH=str(ROOT / "tests"))


def main() -> None:
    if missing := [package for program, package in PROGRAMS.items() if not shutil.which(program)]:
        sys.exit(f"dev: install these first: {'; '.join(missing)}.")
    install_python()
    with tempfile.TemporaryDirectory() as inputs:
        gather_inputs(Path(inputs))
        pytest = ("-m", "pytest", "-p", "no:cacheprovider", "--verbose", "tests/windows", *sys.argv[1:])
        # Wine hands Python a usable standard stream only if it is a pipe or a terminal.
        with subprocess.Popen(
            ["wine", PYTHON, *pytest],
            cwd=ROOT,
            env=os.environ | WINE | {"DWELLMARK_WINE_INPUTS": f"Z:{inputs}", "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as tests:
            for line in tests.stdout or ():
                print(line.decode(errors="replace").rstrip(), flush=True)
    sys.exit(tests.returncode)


if __name__ == "__main__":
    main()
