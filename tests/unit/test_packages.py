"""The stores' zips, and the reasons given for the manifest's permissions."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from dwellmark.install.extension import write_package

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = ROOT / "scripts" / "package_extension.py"
CHROMIUM_ONLY = {"minimum_chrome_version", "side_panel", "service_worker", "sidePanel", "system.display"}
FIREFOX_ONLY = {"browser_specific_settings", "sidebar_action", "scripts", "default_area"}


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    """The script fails if web-ext's lint finds an error. test_demo.py builds the wheel."""
    out = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, SCRIPT, "--no-wheel", "--out", out], check=True)
    return out


def contents(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(("name", "own"), [("chromium", CHROMIUM_ONLY), ("firefox", FIREFOX_ONLY)])
def test_a_package_has_only_its_own_keys_and_every_file_that_it_names(packages, name, own):
    files = contents(packages / f"dwellmark-{name}.zip")
    manifest = json.loads(files["manifest.json"])
    keys = {*manifest, *manifest["background"], *manifest["action"], *manifest["permissions"]}
    assert keys & {*CHROMIUM_ONLY, *FIREFOX_ONLY, "key"} == own
    named = set(re.findall(r'"([\w/-]+\.(?:js|css|html|png|svg))"', files["manifest.json"].decode()))
    assert "settings.html" in named and named <= set(files)


def test_the_source_zip_builds_the_firefox_package(packages, tmp_path):
    with ZipFile(packages / "dwellmark-source.zip") as source:
        source.extractall(tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    subprocess.run(["node", "scripts/build-extension.mjs", "out"], cwd=tmp_path, check=True)
    write_package(tmp_path / "out", "gecko", tmp_path / "again.zip")
    assert (tmp_path / "again.zip").read_bytes() == (packages / "dwellmark-firefox.zip").read_bytes()


def test_the_reviewer_is_given_the_source_of_each_bundled_library(packages):
    notices = contents(packages / "dwellmark-firefox.zip")["NOTICES.txt"].decode()
    notes = (packages / "reviewer-notes.txt").read_text(encoding="utf-8")
    linked = re.findall(r"(?m)^- (.+): https://[\w.-]+/[\w.-]+/[\w.-]+$", notes)
    assert linked == re.findall(r"(?m)^===== (.+) =====$", notices) != []


def test_signing_asks_for_credentials_before_it_does_anything(tmp_path):
    env = {name: value for name, value in os.environ.items() if not name.startswith("WEB_EXT_")}
    signing = subprocess.run(
        [sys.executable, SCRIPT, "--sign", "--out", tmp_path], env=env, capture_output=True
    )
    assert signing.returncode == 1 and b"WEB_EXT_API_KEY" in signing.stderr
    assert list(tmp_path.iterdir()) == []


def test_each_permission_has_a_reason_and_no_reason_is_left_over():
    manifest = json.loads((ROOT / "extension" / "manifest.json").read_bytes())
    asked = {each for key, listed in manifest.items() if key.endswith("permissions") for each in listed}
    asked |= set(manifest["browser_specific_settings"]["gecko"]["data_collection_permissions"]["required"])
    section = (ROOT / "docs/internals/packaging.md").read_text(encoding="utf-8").split("## Permissions")[1]
    rows = re.findall(r"^\| (`.+?`) +\| \w.{20,}\|$", section.split("\n## ")[0], re.MULTILINE)
    assert set(re.findall(r"`(.+?)`", " ".join(rows))) == asked
