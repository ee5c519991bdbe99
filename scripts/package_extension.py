"""Builds the wheel and the stores' zips, and lints Firefox's. With --sign, has Mozilla sign that one."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from dwellmark.install.extension import write_extension, write_package, write_zip

ROOT = Path(__file__).resolve().parent.parent
CREDENTIALS = ("WEB_EXT_API_KEY", "WEB_EXT_API_SECRET")
# All that the bundler reads. Mozilla's reviewers build from these and compare.
SOURCES = (
    "extension/**/*",
    "shared/**/*",
    "scripts/build-extension.mjs",
    "scripts/extension-libraries.mjs",
    ".npmrc",
    "package*.json",
    "pyproject.toml",
    "tsconfig.json",
)


def reviewer_notes(built: Path) -> bytes:
    """They end with the bundled libraries, which the build lists in its notices."""
    notices = (built / "NOTICES.txt").read_text(encoding="utf-8")
    libraries = re.findall(r"(?m)^===== (.+) =====\nSource: (.+)$", notices)
    listed = "".join(f"- {library}: {source}\n" for library, source in libraries)
    return (ROOT / "scripts" / "reviewer-notes.txt").read_bytes() + listed.encode()


def write_store_files(out: Path) -> tuple[Path, Path]:
    """Returns Firefox's package and the source."""
    out.mkdir(parents=True, exist_ok=True)
    chromium, firefox, source = (out / f"dwellmark-{name}.zip" for name in ("chromium", "firefox", "source"))
    with tempfile.TemporaryDirectory() as scratch:
        built = Path(scratch, "extension")
        write_extension(built)
        write_package(built, "chromium", chromium)
        write_package(built, "gecko", firefox)
        notes = reviewer_notes(built)
    (out / "reviewer-notes.txt").write_bytes(notes)
    files = (file for pattern in SOURCES for file in ROOT.glob(pattern) if file.is_file())
    write_zip(source, {"README.txt": notes} | {f.relative_to(ROOT).as_posix(): f.read_bytes() for f in files})
    return firefox, source


def write_wheel(out: Path) -> None:
    command = [
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--quiet",
        "--no-deps",
        "--wheel-dir",
        str(out),
        str(ROOT),
    ]
    if subprocess.run(command).returncode:
        sys.exit("The wheel did not build.")


def set_gecko_id(manifest_file: Path, gecko_id: str) -> None:
    manifest = json.loads(manifest_file.read_bytes())
    manifest["browser_specific_settings"]["gecko"]["id"] = gecko_id
    manifest_file.write_text(json.dumps(manifest, indent=2) + "\n", encoding="utf-8")


def web_ext(command: str, folder: str, *options: str | Path) -> None:
    program = ROOT / "node_modules" / "web-ext" / "bin" / "web-ext.js"
    env = {**os.environ, "NO_UPDATE_NOTIFIER": "1"}
    if subprocess.run(["node", program, command, "--source-dir", folder, *options], env=env).returncode:
        sys.exit(f"web-ext {command} failed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", metavar="FOLDER")
    parser.add_argument("--no-wheel", action="store_true", help="build only what the stores take")
    parser.add_argument("--sign", action="store_true", help=f"needs {' and '.join(CREDENTIALS)}")
    parser.add_argument("--id", help="sign under this add-on id: each belongs to one Mozilla account")
    options = parser.parse_args()
    if options.id and not options.sign:
        parser.error("--id is for signing")
    if options.sign and not all(map(os.environ.get, CREDENTIALS)):
        sys.exit(f"Set {' and '.join(CREDENTIALS)} first. See docs/internals/packaging.md.")

    firefox, source = write_store_files(options.out)
    with tempfile.TemporaryDirectory() as unpacked, ZipFile(firefox) as package:
        package.extractall(unpacked)
        if options.id:
            set_gecko_id(Path(unpacked, "manifest.json"), options.id)
        web_ext("lint", unpacked)
        if options.sign:
            uploads = ("--channel", "unlisted", "--upload-source-code", source)
            web_ext("sign", unpacked, *uploads, "--artifacts-dir", options.out)
    if not (options.sign or options.no_wheel):
        write_wheel(options.out)
    print(*sorted(options.out.iterdir()), sep="\n")


if __name__ == "__main__":
    main()
