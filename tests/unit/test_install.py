import errno
import json
import os
import sqlite3
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from typer.testing import CliRunner

from dwellmark import landmark_model, paths
from dwellmark.cli.main import app
from dwellmark.errors import DwellmarkError
from dwellmark.install import browsers, extension, registration, sandboxes
from dwellmark.profile import database
from dwellmark.semantics import build, minilm, ms_marco

# SHA-256 of b"abc", from FIPS 180-2.
ABC_SHA256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty home, with no browser, whose models come from a local server that has none yet."""
    home = tmp_path / "Zoë's home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "DWELLMARK_MODELS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(browsers.Browser, "executable", lambda _: None)
    monkeypatch.setattr(sandboxes, "SYSTEM_ROOT", tmp_path)
    monkeypatch.setattr(build, "prepare_default_vectors", lambda progress: progress(1, 1))
    monkeypatch.setattr(minilm, "keep_model", lambda download, progress: progress(1, 1))
    monkeypatch.setattr(ms_marco, "keep_model", lambda progress: progress(1, 1))
    monkeypatch.setattr(landmark_model, "FACE_MODEL_SHA256", ABC_SHA256)
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(landmark_model, "FACE_MODEL_URL", f"http://127.0.0.1:{server.server_port}/served")
        yield home
        server.shutdown()


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def read_manifests(folder):
    return [json.loads(path.read_bytes()) for path in folder.rglob(registration.MANIFEST_NAME)]


def test_install_registers_the_browsers_present_and_uninstall_keeps_the_history(home):
    for name in ("vivaldi", "firefox"):
        browsers.browser_named(name).manifest_folders()[0].parent.mkdir(parents=True)
    history = paths.private_dir(paths.data_dir() / "profile") / "kept"
    history.touch()

    result = run("install")

    assert result.exit_code == 0
    assert "Warning: The face model could not be fetched" in result.stderr
    manifests = read_manifests(home)
    assert sorted(m.get("allowed_origins") or m["allowed_extensions"] for m in manifests) == [
        [f"chrome-extension://{extension.chromium_id()}/"],
        [extension.GECKO_ID],
    ]
    assert all(os.access(manifest["path"], os.X_OK) for manifest in manifests)
    folder = Path(run("extension-path").stdout.strip())
    built = json.loads((folder / "manifest.json").read_bytes())
    assert built["browser_specific_settings"]["gecko"]["id"] == extension.GECKO_ID

    (folder / "from-an-older-version.js").touch()
    assert run("install").exit_code == 0
    assert (folder / "manifest.json").exists() and not (folder / "from-an-older-version.js").exists()

    assert run("uninstall").exit_code == run("uninstall").exit_code == 0
    assert [path for path in home.rglob("*") if path.is_file()] == [history]


def test_user_data_dir_touches_no_other_browser(home, tmp_path):
    run("install", "--browser", "chromium", "--user-data-dir", str(tmp_path / "profile"))
    assert (len(read_manifests(tmp_path / "profile")), read_manifests(home)) == (1, [])
    run("uninstall", "--user-data-dir", str(tmp_path / "profile"))
    assert read_manifests(tmp_path) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["install"], "No supported browser"),
        (["install", "--browser", "netscape"], "Choose from: chromium"),
        (["install", "--browser", "firefox", "--user-data-dir", "x"], "Leave it out"),
        (["demo", "--history", "nobody"], "baker, stargazer"),
        (["demo", "file:///post.html"], "not an http"),
        (["demo", "--screenshot", "no/such/folder.png"], "Cannot save"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_written(home, arguments, message):
    with pytest.raises(DwellmarkError, match=message):
        run(*arguments)
    assert list(home.iterdir()) == []


def test_launcher_needs_no_path_and_ignores_its_working_folder(home, monkeypatch):
    environment = home / "my énv $HOME"
    environment.symlink_to(sys.prefix)
    monkeypatch.setattr(sys, "executable", str(environment / Path(sys.executable).relative_to(sys.prefix)))
    (home / "dwellmark.py").write_text("raise SystemExit('imported from the working folder')")
    launcher = registration.write_launcher(home / "a b")

    bare = {"PATH": "/usr/bin:/bin", "HOME": str(home)}
    host = subprocess.run([launcher], cwd=home, env=bare, input=b"", capture_output=True, timeout=60)

    assert host.returncode == 0, host.stderr


def test_face_model_is_fetched_only_when_asked_and_only_once(tmp_path):
    (tmp_path / "served").write_bytes(b"abc")
    with pytest.raises(DwellmarkError, match="dwellmark install") as failure:
        landmark_model.face_model()
    assert failure.value.code == "model_unavailable"

    progress = []
    fetched = landmark_model.face_model(download=True, progress=lambda *step: progress.append(step))
    (tmp_path / "served").unlink()

    assert progress[-1] == (3, 3)
    assert landmark_model.face_model(download=True).samefile(fetched)


def test_a_model_that_cannot_be_fetched_is_a_warning_that_says_what_works(monkeypatch):
    def fail(progress):
        raise DwellmarkError("no network")

    assert "Reranker for questions: ready" in run("install", "--browser", "chromium").stderr
    monkeypatch.setattr(ms_marco, "keep_model", fail)
    result = run("install", "--browser", "chromium")
    assert result.exit_code == 0 and "no network\n  Until then, questions are answered" in result.stderr
    monkeypatch.setattr(build, "prepare_default_vectors", fail)  # the reranker is made from the encoder
    assert run("install", "--browser", "chromium").stderr.count("no network") == 1


def test_a_full_disk_is_a_warning_that_says_where(monkeypatch):
    def fail(progress):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(build, "prepare_default_vectors", fail)
    said = run("install", "--browser", "chromium").stderr
    assert (
        f"Word vectors could not be saved (No space left on device). Make sure that {paths.cache_dir()}"
        in said
    )


def test_an_old_sqlite_is_named_before_a_profile_is_made(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 26, 0))
    with pytest.raises(DwellmarkError, match="too old"):
        database.connect(paths.data_dir() / "profile.sqlite", 1)
    assert not paths.data_dir().exists()


def test_a_download_with_the_wrong_hash_is_not_kept(tmp_path):
    (tmp_path / "served").write_bytes(b"<html>Sign in to use this network</html>")
    with pytest.raises(DwellmarkError, match="could not be fetched"):
        landmark_model.face_model(download=True)
    assert list(paths.cache_dir().iterdir()) == []


def test_a_chosen_model_is_checked_and_install_keeps_a_copy(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_MODELS", str(tmp_path))
    chosen = tmp_path / landmark_model.FACE_MODEL_NAME
    chosen.write_bytes(b"ab")
    with pytest.raises(DwellmarkError, match="damaged"):
        landmark_model.face_model()

    chosen.write_bytes(b"abc")
    run("install", "--browser", "chromium")
    assert landmark_model.face_model() == chosen
    monkeypatch.delenv("DWELLMARK_MODELS")
    assert landmark_model.face_model().read_bytes() == b"abc"
