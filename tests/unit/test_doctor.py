import asyncio
import json
import sqlite3
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from dwellmark import __version__, paths
from dwellmark.cli.main import app
from dwellmark.doctor import camera, run, storage
from dwellmark.host.handlers import setup_check
from dwellmark.host.transport.framing import frame
from dwellmark.host.transport.pairing import renew_pairing
from dwellmark.install import browsers, extension, login, registration
from dwellmark.paths import profile_path
from dwellmark.profile import totals
from dwellmark.profile.store import Profile
from dwellmark.semantics import in_use, minilm, ms_marco
from dwellmark.settings import Settings, change_settings
from support.readings import read_without_camera
from support.serving import stranger

CHROMIUM, FIREFOX = browsers.browser_named("chromium"), browsers.browser_named("firefox")


@pytest.fixture(autouse=True)
def installed(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(run, "CHECKS", [each for each in run.CHECKS if each.__module__ != camera.__name__])
    registration.register(CHROMIUM)
    registration.register(FIREFOX)
    extension.installed_dir().mkdir()
    (extension.installed_dir() / "manifest.json").write_text(json.dumps({"version": __version__}))
    with closing(Profile()) as profile:
        read_without_camera(profile, "The otters were swimming.")
        read_without_camera(profile, "A heron waits.", "https://example.org/b", days_ago=70)
        with profile.transaction(write=True) as db:
            totals.settle(db)
        read_without_camera(profile, "The beaver builds.", "https://example.org/c")


def doctor(*options):
    """What it says of each fault."""
    done = CliRunner().invoke(app, ["doctor", "--json", *options], catch_exceptions=False)
    faults = [check for check in map(json.loads, done.stdout.splitlines()) if check["state"] == "fault"]
    assert done.exit_code == bool(faults) and all(fault["cure"] for fault in faults)
    return {fault["name"]: f"{fault['finding']} {fault['cure']}" for fault in faults}


def launcher():
    return registration.installed_launcher_dir() / "dwellmark-host"


def manifest(browser):
    return browser.manifest_folders()[0] / registration.MANIFEST_NAME


def edit(path, /, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def sql(statement):
    with closing(sqlite3.connect(profile_path())) as db, db:
        db.execute(statement)


def overwrite(offset):
    with profile_path().open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 64)


def spoil_encoder():
    for name in (minilm.MODEL, minilm.TOKENIZER):
        (paths.private_dir(paths.encoder_dir()) / name).write_text("cut short")


def spoil_reranker():
    (paths.private_dir(ms_marco.model_path().parent) / ms_marco.model_path().name).write_text("cut short")


def test_a_sound_set_up_passes_and_is_left_as_it_was():
    before = profile_path().read_bytes()
    assert doctor() == {}
    assert profile_path().read_bytes() == before


@pytest.fixture(scope="module")
def downloaded(models, tmp_path_factory):
    """The encoder's files as the hub gives them."""
    folder = tmp_path_factory.mktemp("hub")
    for name, added in minilm._APPENDED.items():
        (folder / name).write_bytes((paths.encoder_dir() / name).read_bytes().removesuffix(added))
    return folder


def test_the_encoder_comes_from_an_earlier_download_and_goes_off_with_the_vectors(downloaded, monkeypatch):
    def said():
        (check,) = storage.encoder()
        return f"{check.state}: {check.finding}"

    assert said().startswith("note: There is no sentence encoder")
    monkeypatch.setattr("dwellmark.semantics.hub.fetch", lambda *_, **__: pytest.fail("a download"))
    monkeypatch.setattr(
        "huggingface_hub.try_to_load_from_cache", lambda _, name: str(downloaded / name.removeprefix("onnx/"))
    )
    paths.default_vectors_dir().mkdir(parents=True)  # all that release eaa10cd kept
    assert "next summary" in said() and not paths.encoder_dir().exists()
    assert in_use.encoder_in_use(Settings(), "en")
    assert said() == "ok: The sentence encoder is intact."
    change_settings(use_vectors=False)
    assert said().startswith("note: It is switched off")


def answer_as_release(version):
    reply = launcher().with_name("reply")
    ready = {"type": "ready", "id": 1, "protocol": 1, "version": version, "vectors": True}
    reply.write_bytes(frame(json.dumps(ready).encode()))
    launcher().write_text(f'#!/bin/sh\ncat "{reply}"')


@pytest.mark.parametrize(
    ("harm", "name", "words"),
    [
        (lambda: manifest(CHROMIUM).write_text("{"), "Chromium", "install --browser chromium"),
        (lambda: edit(manifest(CHROMIUM), allowed_origins=[]), "Chromium", "does not allow"),
        (lambda: edit(manifest(FIREFOX), allowed_extensions=["a@b"]), "Firefox", "does not allow"),
        (lambda: edit(manifest(FIREFOX), path="/gone"), "Firefox", "launcher /gone is missing"),
        (lambda: launcher().write_text("#!/bin/sh\necho No module >&2"), "Handshake", "said: No module"),
        (
            lambda: launcher().write_text(launcher().read_text().replace("exec", "echo hi; exec")),
            "Handshake",
            "not answer",
        ),
        (
            lambda: edit(extension.installed_dir() / "manifest.json", version="0.0.1"),
            "Versions",
            "is older",
        ),
        (
            lambda: edit(extension.installed_dir() / "manifest.json", version="0.10.0"),
            "Versions",
            "Upgrade this",
        ),
        (lambda: answer_as_release("0.1.0"), "Handshake", "0.1.0, which is older"),
        (lambda: answer_as_release("10.0.0"), "Handshake", "10.0.0, which is newer"),
        (lambda: paths.write_private(paths.home_dir() / "settings.json", b"{"), "Settings", "Mend or delete"),
        (lambda: paths.default_vectors_dir().mkdir(parents=True), "Vectors", "damaged"),
        (spoil_encoder, "Encoder", "damaged"),
        (spoil_reranker, "Reranker", "damaged"),
        (lambda: profile_path().chmod(0o644), "Folder", "chmod"),
        (lambda: overwrite(0), "Database", "damaged"),
        (lambda: overwrite(16384 * 3), "Database", "damaged"),
        (lambda: sql("PRAGMA user_version = 99"), "Database", "Upgrade"),
    ],
)
def test_each_fault_is_found_alone_with_its_cure(harm, name, words):
    harm()
    faults = doctor()
    assert list(faults) == [name] and words in faults[name]


def test_a_flatpaks_copy_of_another_release_is_named(tmp_path):
    (tmp_path / "flatpak/app/org.chromium.Chromium").mkdir(parents=True)
    copy = tmp_path / ".var/app/org.chromium.Chromium/data/dwellmark/extension"
    copy.mkdir(parents=True)
    (copy / "manifest.json").write_text(json.dumps({"version": "0.1.0"}))
    assert f"{copy} is release 0.1.0, which is older" in doctor()["Versions"]


@pytest.mark.parametrize(
    "harm", ["DELETE FROM totals", "DELETE FROM readings WHERE id = 1", "UPDATE totals SET words = x'00'"]
)
def test_wrong_totals_are_found_and_their_cure_works(harm):
    sql(harm)
    assert "--rebuild-totals" in doctor()["Database"]
    assert doctor("--rebuild-totals") == {}


def test_an_unregistered_browser_is_a_fault_only_if_none_is_registered(tmp_path):
    registration.unregister(FIREFOX)
    assert doctor() == {}
    registration.unregister(CHROMIUM)
    assert "not registered" in doctor()["Chromium"]
    registration.register_in_profile(tmp_path / "own", registration.installed_launcher_dir())
    assert doctor() == {}


def test_a_stranger_on_the_port_is_a_fault_and_so_is_no_server_after_login():
    with stranger() as (port, heard):
        renew_pairing(port)
        assert "--port 0" in doctor()["Serve"]
    assert [message["type"] for message in heard] == ["challenge"]
    assert doctor() == {}
    login.start_at_login()
    assert "not running" in doctor()["Serve"]


@pytest.mark.parametrize("code", ["1 / 0", "import time; time.sleep(60)"])
def test_the_panel_is_told_when_doctor_crashes_or_hangs(monkeypatch, code):
    monkeypatch.setattr(setup_check, "DOCTOR", (sys.executable, "-c", code))
    monkeypatch.setattr(setup_check, "TIMEOUT_S", 0.5)

    async def ask():
        replies = asyncio.Queue()
        setup_check.SetupCheck(replies.put_nowait).ask(1)
        return await replies.get()

    assert [check.state for check in asyncio.run(ask()).checks] == ["fault"]
