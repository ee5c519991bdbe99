"""The installed package on Windows' Python. `./dev wine` runs these, in a registry of their own."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from dwellmark import paths
from dwellmark.install import browsers, registration
from support.host import Host, now_ms, page_message

if "DWELLMARK_WINE_INPUTS" not in os.environ:
    pytest.skip("they change the registry, so only `./dev wine` runs them", allow_module_level=True)

import winreg

INPUTS = Path(os.environ["DWELLMARK_WINE_INPUTS"])
KEY = registration.registry_key(browsers.browser_named("chrome"))
OTTERS = "Otters float on their backs in the kelp."
ARTICLE = [OTTERS, "Herons stand in the shallows and wait for fish.", "Bakers in Zürich rise before dawn."]


def dwellmark(*arguments):
    command = [sys.executable, "-P", "-m", "dwellmark", *map(str, arguments)]
    # Not a pipe: services that Wine starts on the way inherit it, and would keep it open.
    with tempfile.TemporaryFile() as output:
        done = subprocess.run(command, input=b"", stdout=output, stderr=output)
        output.seek(0)
        said = output.read().decode(errors="replace")
    assert done.returncode == 0 and "Traceback" not in said, said
    return said


@pytest.fixture(scope="module", autouse=True)
def installed():
    shutil.rmtree(paths.data_dir(), ignore_errors=True)
    shutil.copytree(INPUTS / "cache", paths.cache_dir())
    return dwellmark("install", "--browser", "chrome")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "Zoë's profile"))
    return paths.home_dir()


@pytest.fixture
def host(home, monkeypatch):
    """Started as Chrome starts it: found in the registry, and run by cmd in the launcher's folder."""
    manifest = json.loads(Path(winreg.QueryValue(winreg.HKEY_CURRENT_USER, KEY)).read_bytes())
    launcher = Path(manifest["path"])
    with monkeypatch.context() as patch:
        patch.chdir(launcher.parent)
        started = Host(home, ["cmd", "/d", "/c", str(launcher), manifest["allowed_origins"][0]])
    with started:
        yield started
        started.finish()


def test_install_finds_both_models_usable(installed):
    assert "Face model: ready" in installed and "Word vectors: ready" in installed
    assert (Path(dwellmark("extension-path").strip()) / "manifest.json").is_file()


def test_the_tracker_finds_a_face_while_it_waits_for_commands(monkeypatch):
    monkeypatch.setenv("DWELLMARK_CAMERA", str(INPUTS / "face.avi"))
    command = [sys.executable, "-P", "-m", "dwellmark.gaze.tracker"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tracker:
        tracker.stdin.write(b'{"type": "Open", "opening": 1, "camera": "", "purpose": "calibration"}\n')
        tracker.stdin.flush()
        for _ in range(5):
            report = json.loads(tracker.stdout.readline())
            assert report["type"] == "Frame", report
        assert report["has_face"] and report["features"]
        tracker.communicate()
    assert tracker.returncode == 0


def test_a_reading_is_summarised_exported_and_forgotten_while_the_host_runs(host, home, tmp_path):
    host.send(page_message(ARTICLE))
    start = now_ms() - 6000
    host.show([0, len(OTTERS)], start)
    host.send({"type": "away", "tab": 1, "t": start + 5000})
    summary = host.summarize()
    assert summary["picks"][0]["text"] in ARTICLE and not summary.get("warning")
    host.wait_until_saved()

    export = tmp_path / "backup.jsonl"
    dwellmark("export", export)
    assert b"otter" in export.read_bytes()
    dwellmark("forget", "--all", "--yes")
    assert not any(b"otter" in file.read_bytes().lower() for file in home.glob("profile.sqlite*"))


def test_vectors_that_the_host_has_used_can_be_replaced_and_removed(host, tmp_path):
    file = tmp_path / "mine.vec"
    file.write_text("otter 1 0 1\nheron 0 1 1\nbaker 1 1 0\n")
    dwellmark("vectors", file, "--lang", "en")
    host.send(page_message(ARTICLE))
    assert not host.summarize().get("warning")
    assert "mine.vec, 3 words" in dwellmark("vectors", file, "--lang", "en")
    assert not host.summarize().get("warning")
    assert "en: the default" in dwellmark("vectors", "default")
    assert list(paths.own_vectors_dir().iterdir()) == []
    assert not host.summarize().get("warning")


def test_uninstall_finishes_while_the_host_runs(host):
    """The last test, as it undoes the installation."""
    said = dwellmark("uninstall")
    assert "Removed the host from chrome" in said and "reading history" in said
    with pytest.raises(FileNotFoundError):
        winreg.QueryValue(winreg.HKEY_CURRENT_USER, KEY)
    assert not (paths.data_dir() / "extension").exists()
    assert registration.installed_launcher_dir().exists() == ("in use" in said)
    host.finish()
    dwellmark("uninstall")
    assert not registration.installed_launcher_dir().exists()
