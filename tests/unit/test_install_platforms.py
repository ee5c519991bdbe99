"""Registration on each system. macOS and Windows are pretended: a temporary home and a fake registry."""

import json
import os
import sys
import webbrowser
from html import escape
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from dwellmark import paths
from dwellmark.cli import install as command
from dwellmark.cli.install import app
from dwellmark.errors import DwellmarkError
from dwellmark.install import browsers, downloads, extension, login, registration, sandboxes

SOURCE_MANIFEST = Path(__file__).resolve().parents[2] / "extension" / "manifest.json"
STORE_ID = "abcdefghijklmnopabcdefghijklmnop"
MAC = "Library/Application Support/{}/NativeMessagingHosts"
WINDOWS = r"Software\{}\NativeMessagingHosts\org.dwellmark.host"
# Where each browser looks. docs/internals/packaging.md gives the sources.
PLACES = {
    "linux": {
        "chrome": [".config/google-chrome/NativeMessagingHosts"],
        "chromium": [".config/chromium/NativeMessagingHosts"],
        "edge": [".config/microsoft-edge/NativeMessagingHosts"],
        "brave": [".config/BraveSoftware/Brave-Browser/NativeMessagingHosts"],
        "vivaldi": [".config/vivaldi/NativeMessagingHosts"],
        "firefox": [".mozilla/native-messaging-hosts"],
    },
    "darwin": {
        "chrome": [MAC.format("Google/Chrome")],
        "chromium": [MAC.format("Chromium")],
        "edge": [MAC.format("Microsoft Edge")],
        "brave": [MAC.format("BraveSoftware/Brave-Browser"), MAC.format("Google/Chrome")],
        "vivaldi": [MAC.format("Vivaldi")],
        "firefox": [MAC.format("Mozilla")],
    },
    "win32": {
        "chrome": [WINDOWS.format(r"Google\Chrome")],
        "chromium": [WINDOWS.format("Chromium")],
        "edge": [WINDOWS.format(r"Microsoft\Edge")],
        "brave": [WINDOWS.format(r"Google\Chrome")],
        "vivaldi": [WINDOWS.format(r"Google\Chrome")],
        "firefox": [WINDOWS.format("Mozilla")],
    },
}


class Computer:
    """Also stands in for the module winreg."""

    HKEY_CURRENT_USER, REG_SZ = "HKCU", 1

    def __init__(self, home, monkeypatch):
        self.home, self.registry, self._patch = home, {}, monkeypatch

    def pretend(self, platform):
        for module in (browsers, registration, sandboxes):
            self._patch.setattr(module, "sys", SimpleNamespace(platform=platform, executable=sys.executable))

    def SetValue(self, root, key, kind, value):
        assert (root, kind) == (self.HKEY_CURRENT_USER, self.REG_SZ)
        self.registry[key] = value

    def DeleteKey(self, root, key):
        if self.registry.pop(key, None) is None:
            raise FileNotFoundError

    def manifests(self):
        """By the place where a browser would find them."""
        found = self.home.rglob("org.dwellmark.host.json")
        files = {str(f.parent.relative_to(self.home)): f for f in found if paths.data_dir() not in f.parents}
        return {place: json.loads(Path(file).read_bytes()) for place, file in (files | self.registry).items()}

    def files(self):
        return [path for path in self.home.rglob("*") if path.is_file()]


def write_manifest_alone(destination):
    destination.mkdir()
    (destination / "manifest.json").write_bytes(SOURCE_MANIFEST.read_bytes())


@pytest.fixture(autouse=True)
def computer(tmp_path, monkeypatch):
    computer = Computer(tmp_path / "Zoë's home", monkeypatch)
    computer.home.mkdir()
    monkeypatch.setenv("HOME", str(computer.home))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setitem(sys.modules, "winreg", computer)
    monkeypatch.setattr(browsers.Browser, "executable", lambda _: None)
    monkeypatch.setattr(sandboxes, "SYSTEM_ROOT", tmp_path)
    monkeypatch.setattr(extension, "write_extension", write_manifest_alone)
    monkeypatch.setattr(downloads, "fetch_all", lambda: True)
    computer.pretend("linux")
    return computer


def run(*arguments):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("name", [browser.name for browser in browsers.BROWSERS])
@pytest.mark.parametrize("platform", PLACES)
def test_install_and_uninstall_can_each_be_repeated(computer, platform, name):
    computer.pretend(platform)
    for _ in range(2):
        run("install", "--browser", name)
        assert sorted(computer.manifests()) == PLACES[platform][name]
    for manifest in computer.manifests().values():
        assert ("allowed_extensions" in manifest) != ("allowed_origins" in manifest)
        assert ("allowed_extensions" in manifest) == (name == "firefox")
        launcher = Path(manifest["path"])
        assert launcher.is_absolute() and sys.executable in launcher.read_text(encoding="utf-8")
        assert (launcher.suffix == ".bat") == (platform == "win32")

    assert name in run("uninstall", "--browser", name)
    assert computer.manifests() == {}
    assert "not registered" in run("uninstall")
    assert computer.files() == []


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_uninstalling_from_brave_leaves_chrome_working(computer, platform, monkeypatch):
    computer.pretend(platform)
    monkeypatch.setattr(browsers.Browser, "executable", lambda b: b.name in ("chrome", "brave") or None)
    run("install")
    assert "shared with chrome" in run("uninstall", "--browser", "brave")
    assert list(computer.manifests()) == PLACES[platform]["chrome"]
    run("uninstall", "--browser", "brave", "--browser", "chrome")
    assert computer.manifests() == {}


def test_a_firefox_with_its_settings_in_the_config_folder_is_found(computer):
    (computer.home / ".config/mozilla/firefox").mkdir(parents=True)
    run("install")
    assert list(computer.manifests()) == PLACES["linux"]["firefox"]


def test_a_stores_id_is_allowed_and_outlasts_an_upgrade(computer):
    both = ("install", "--browser", "chrome", "--browser", "firefox")
    run(*both, "--extension-id", f"{STORE_ID} ", "--extension-id", "mine@example.org")
    run(*both)
    chrome, firefox = (computer.manifests()[PLACES["linux"][name][0]] for name in ("chrome", "firefox"))
    assert chrome["allowed_origins"] == [
        f"chrome-extension://{i}/" for i in (extension.chromium_id(), STORE_ID)
    ]
    assert firefox["allowed_extensions"] == [extension.GECKO_ID, "mine@example.org"]
    run("uninstall")
    assert computer.files() == []


@pytest.mark.parametrize("wrong", ["*", "", STORE_ID[1:], "z" * 32, f"chrome-extension://{STORE_ID}/"])
def test_what_is_no_id_is_refused_before_anything_is_written(computer, wrong):
    with pytest.raises(DwellmarkError, match="not an extension's id"):
        run("install", "--browser", "chrome", "--extension-id", wrong)
    assert computer.files() == []


@pytest.mark.parametrize("failing", ["write_extension", "rename"])
def test_an_upgrade_that_fails_leaves_the_old_extension(monkeypatch, failing):
    old = extension.install_extension() / "old.js"
    old.touch()
    rename = Path.rename

    def fail_on_the_new_copy(path, *target):
        if path.name == "new":
            raise OSError(28, "No space left on device")
        return rename(path, *target)

    monkeypatch.setattr(Path if failing == "rename" else extension, failing, fail_on_the_new_copy)
    with pytest.raises(DwellmarkError, match="No space"):
        run("install", "--browser", "chrome")
    assert old.exists()


@pytest.mark.parametrize(
    ("installed", "copy"),
    [
        ("snap/chromium", "snap/chromium/common/dwellmark/extension"),
        (
            "var/lib/flatpak/app/org.mozilla.firefox",
            ".var/app/org.mozilla.firefox/data/dwellmark/dwellmark-firefox.zip",
        ),
    ],
)
def test_a_sandboxed_browser_gets_its_own_copy_and_is_pointed_to_serve(computer, tmp_path, installed, copy):
    assert "dwellmark serve" not in run("install", "--browser", "edge")
    (tmp_path / installed).mkdir(parents=True)
    said = run("install")
    assert "dwellmark serve" in said and str(computer.home / copy) in said
    assert (computer.home / copy).exists()
    run("uninstall")
    assert computer.files() == []


@pytest.fixture
def opened(monkeypatch):
    """The addresses that `install` opens, on a computer with a display."""
    addresses = []
    monkeypatch.setattr(webbrowser, "open", addresses.append)
    monkeypatch.setenv("DISPLAY", ":99")
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    return addresses


def test_no_browser_opens_on_a_script_or_without_a_display(opened, tmp_path, monkeypatch):
    assert str(paths.data_dir() / "extension") in run("install", "--browser", "chrome")
    monkeypatch.setattr(command, "_is_at_terminal", lambda: True)
    run("install", "--browser", "chrome", "--no-open")
    run("install", "--user-data-dir", str(tmp_path / "profile"))
    monkeypatch.delenv("DISPLAY")
    run("install", "--browser", "chrome")
    assert opened == []


def test_at_a_terminal_the_steps_open_where_the_browser_can_read_them(
    computer, opened, tmp_path, monkeypatch
):
    monkeypatch.setattr(command, "_is_at_terminal", lambda: True)
    monkeypatch.setenv("XDG_DATA_HOME", str(computer.home / "<b>&"))
    run("install", "--browser", "chrome", "--browser", "edge")
    page = paths.data_dir() / extension.STEPS_PAGE_NAME
    html = page.read_text(encoding="utf-8")
    assert f"<code>{escape(str(paths.data_dir() / 'extension'))}</code>" in html and "<b>" not in html
    assert "<h2>Chrome, Edge</h2>" in html and "Firefox" not in html and "still missing" not in html

    (tmp_path / "snap/firefox").mkdir(parents=True)
    monkeypatch.setattr(downloads, "fetch_all", lambda: False)
    run("install", "--browser", "firefox")
    in_snap = computer.home / "snap/firefox/common/dwellmark" / page.name
    assert opened == [page.as_uri(), in_snap.as_uri()]
    assert "still missing" in in_snap.read_text(encoding="utf-8")
    run("uninstall")
    assert computer.files() == []


def test_ctrl_c_during_a_download_says_how_to_finish(computer, monkeypatch):
    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(downloads, "fetch_all", interrupt)
    result = CliRunner().invoke(app, ["install", "--browser", "chrome"])
    assert result.exit_code == 130 and "`dwellmark install` again" in result.stderr
    assert computer.manifests() != {}


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_the_login_entry_follows_a_moved_python_and_keeps_its_profile(platform, monkeypatch):
    def move_to(python):
        for module in (login, paths):
            monkeypatch.setattr(module, "sys", SimpleNamespace(platform=platform, executable=python))

    entries = [""]
    monkeypatch.setattr(login, "_read_entry", lambda: entries[-1])
    monkeypatch.setattr(login, "_write_entry", entries.append)
    move_to("/my pipx/python")
    run("install", "--browser", "chrome")
    assert entries == [""]
    monkeypatch.setenv("DWELLMARK_HOME", "/chosen -P then")
    login.start_at_login()
    monkeypatch.delenv("DWELLMARK_HOME")
    move_to("/my uv/python")
    run("install", "--browser", "chrome")
    assert entries[2] == entries[1].replace("/my pipx/", "/my uv/") != entries[1]


def test_the_windows_launcher_leaves_the_browsers_pipe_and_its_own_folder_alone(computer):
    computer.pretend("win32")
    _, code_page, folder, host = registration.write_launcher(computer.home).read_text().splitlines()
    assert code_page.startswith("chcp") and "<nul" in code_page
    assert folder.startswith("cd /d") and "dwellmark.host" in host


def test_chrome_is_told_where_the_stores_python_really_put_the_files(computer, tmp_path, monkeypatch):
    """A link stands in for the Store's redirection."""
    computer.pretend("win32")
    monkeypatch.setattr(paths, "sys", registration.sys)
    (real := tmp_path / "LocalCache").mkdir()
    (computer.home / ".local").symlink_to(real)
    said = run("install", "--browser", "chrome")
    (manifest,) = map(Path, computer.registry.values())
    launcher, folder = Path(json.loads(manifest.read_bytes())["path"]), Path(run("extension-path").strip())
    assert all(path.is_relative_to(real.resolve()) for path in (manifest, launcher, folder))
    assert str(folder) in said


def test_uninstall_removes_the_rest_and_names_a_folder_that_is_in_use(computer, monkeypatch):
    computer.pretend("win32")
    run("install", "--browser", "chrome")
    busy, rmdir = paths.data_dir() / "extension", os.rmdir

    def refuse(path, **options):
        if Path(path) == busy:
            raise PermissionError
        rmdir(path, **options)

    with monkeypatch.context() as patch:
        patch.setattr(os, "rmdir", refuse)
        assert f"delete them:\n  {busy}\nRemove" in run("uninstall")
    assert computer.manifests() == {} and computer.files() == []
    assert "in use" not in run("uninstall") and not busy.exists()
