import configparser
import json
import plistlib
import socket
import stat
import sys
from contextlib import contextmanager, nullcontext
from types import SimpleNamespace

import psutil
import pytest
from typer.testing import CliRunner
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from dwellmark.cli.main import app
from dwellmark.host.transport.pairing import Pairing, load_pairing, pairing_path
from dwellmark.install import login
from dwellmark.wire.limits import MAX_MESSAGE_BYTES
from support.host import HELLO, now_ms, page_message
from support.readings import words_read
from support.serving import Server

CHROMIUM = "chrome-extension://" + "a" * 32
FIREFOX = "moz-extension://0d3e11a2-4b5c-4d6e-8f70-81920a3b4c5d"
NONCE = "1" * 64
OTTERS = "Otters float on their backs all day and crack shells on their chests."
WAIT_S = 60


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("user")) as started:
        yield started


@pytest.fixture
def user(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "my $5 100% home"))
    return tmp_path


def opened(server, origin=CHROMIUM, name="127.0.0.1"):
    port = server.pairing.port
    return connect(f"ws://{name}:{port}", sock=socket.create_connection(("127.0.0.1", port)), origin=origin)


def ask(client, message):
    client.send(json.dumps(message))
    return json.loads(client.recv(WAIT_S))


@contextmanager
def paired(server, origin=CHROMIUM, pairing=None):
    with opened(server, origin) as client:
        theirs = ask(client, {"type": "challenge", "nonce": NONCE})
        assert theirs["proof"] == server.pairing.proof("server", NONCE, theirs["nonce"])
        proof = (pairing or server.pairing).proof("browser", NONCE, theirs["nonce"])
        client.send(json.dumps({"type": "browser_proof", "proof": proof}))
        assert ask(client, HELLO)["type"] == "ready"
        yield client


def test_it_listens_on_loopback_alone_and_keeps_the_token_private(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]
    assert stat.S_IMODE((server.home / "pairing.json").stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "origin", [None, "null", "https://example.org", "http://127.0.0.1", f"{CHROMIUM}.example.org"]
)
def test_only_extensions_get_a_socket(server, origin):
    with pytest.raises(InvalidStatus, match="403"), opened(server, origin):
        pass


def test_another_name_for_loopback_is_refused(server):
    with pytest.raises(InvalidStatus, match="403"), opened(server, name="example.org"):
        pass


@pytest.mark.parametrize(
    "first",
    [json.dumps(HELLO), "[", json.dumps({"type": "challenge", "nonce": NONCE, "more": "x" * 2000}), None],
    ids=["hello", "broken", "long", "silence"],
)
def test_an_unpaired_socket_is_dropped_unanswered(server, first):
    with opened(server) as client, pytest.raises(ConnectionClosed):
        if first:
            client.send(first)
        client.recv(WAIT_S)


def test_a_proof_for_another_token_or_port_or_the_servers_own_is_refused(server):
    port, token = server.pairing.port, server.pairing.token
    for wrong in (Pairing(port, "0" * 32), Pairing(port - 1, token)):
        with pytest.raises(ConnectionClosed), paired(server, pairing=wrong):
            pass
    with opened(server) as client, pytest.raises(ConnectionClosed):
        proof = ask(client, {"type": "challenge", "nonce": NONCE})["proof"]
        client.send(json.dumps({"type": "browser_proof", "proof": proof}))
        ask(client, HELLO)


def test_each_browser_has_its_own_tabs(server):
    summarize = {
        "type": "summarize",
        "id": 2,
        "tab": 1,
        "ratio": 0.2,
        "unit": "sentence",
        "method": "default",
    }
    with paired(server) as one, paired(server, FIREFOX) as other:
        one.send(json.dumps(page_message([OTTERS] * 50)))
        assert ask(one, summarize)["type"] == "summary"
        assert ask(other, summarize)["code"] == "unknown_tab"


def test_an_oversized_or_broken_message_is_answered_and_the_socket_goes_on(server):
    with paired(server) as client:
        assert ask(client, "x" * MAX_MESSAGE_BYTES)["code"] == "too_large"
        assert ask(client, [])["code"] == "bad_message"
        assert ask(client, {"type": "ping", "id": 2}) == {"type": "done", "id": 2}


def test_checking_the_set_up_holds_nothing_else_up(server):
    with paired(server) as client:
        client.send(json.dumps({"type": "check_setup", "id": 2}))
        assert ask(client, {"type": "ping", "id": 3})["id"] == 3
        states = {check["name"]: check["state"] for check in json.loads(client.recv(WAIT_S))["checks"]}
    assert states["Serve"] == states["Database"] == "ok" and "Checks" not in states


def test_renewing_unpairs_a_connected_browser(server):
    old = server.pairing
    with paired(server) as client:
        assert server.run("--renew").stdout.strip() == server.pairing.code() != old.code()
        with pytest.raises(ConnectionClosed):
            ask(client, {"type": "ping", "id": 2})
    with paired(server):
        assert server.pairing.port == old.port


def test_a_second_server_says_that_the_port_is_taken(server):
    before, done = server.pairing, server.run()
    assert done.returncode == 1 and "is taken" in done.stderr and server.pairing == before


def test_stopping_saves_the_reading_and_the_log_never_has_the_token(tmp_path, monkeypatch):
    with Server(tmp_path) as server, paired(server) as client:
        client.send(json.dumps(page_message([OTTERS])))
        view = {"visible": [[0, len(OTTERS)]], "words": [], "painted": []}
        client.send(json.dumps({"type": "snapshot", "tab": 1, "t": now_ms() - 4000, **view}))
        ask(client, {"type": "ping", "id": 2})
        assert server.pairing.token not in server.stop()
    monkeypatch.setenv("DWELLMARK_HOME", str(server.home))
    assert "otter" in words_read()


def serve(*options):
    return CliRunner().invoke(app, ["serve", *options])


def test_the_code_stays_the_same_and_a_damaged_file_is_cured_by_renewing(user):
    assert load_pairing() is None
    assert serve("--code").stdout == serve("--code").stdout == load_pairing().code() + "\n"
    pairing_path().write_text("{")
    assert "--renew" in str(serve("--code").exception)
    assert serve("--renew").stdout.strip() == load_pairing().code()


def test_login_on_linux(user):
    path = user / "autostart" / "org.dwellmark.serve.desktop"
    assert serve("--at-login").exit_code == serve("--at-login").exit_code == 0
    entry = configparser.RawConfigParser()
    entry.read(path)
    command = rf'"{sys.executable}" "-P" "-m" "dwellmark" "serve" "--home" "{user}/my \\$5 100%% home"'
    assert entry["Desktop Entry"]["Exec"] == command
    assert serve("--not-at-login").exit_code == serve("--not-at-login").exit_code == 0
    assert not path.exists()


def test_uninstalling_stops_the_start_at_login(user):
    serve("--at-login")
    assert login.starts_at_login()
    CliRunner().invoke(app, ["uninstall"])
    assert not login.starts_at_login()


def test_login_on_macos(user, monkeypatch):
    monkeypatch.setattr(login, "sys", SimpleNamespace(platform="darwin", executable="/python"))
    path = user / "Library" / "LaunchAgents" / "org.dwellmark.serve.plist"
    serve("--at-login")
    agent = plistlib.loads(path.read_bytes())
    assert agent["RunAtLoad"] and agent["Label"] == path.stem
    assert agent["ProgramArguments"][-3:] == ["serve", "--home", str(pairing_path().parent)]
    serve("--not-at-login")
    assert not path.exists()


def test_login_on_windows(user, monkeypatch):
    values = {}

    def query(key, name):
        if (key, name) not in values:
            raise FileNotFoundError
        return values[key, name], 1

    registry = SimpleNamespace(HKEY_CURRENT_USER=0, REG_SZ=1, QueryValueEx=query)
    registry.CreateKey = registry.OpenKey = lambda root, key: nullcontext(key)
    registry.SetValueEx = lambda key, name, reserved, kind, value: values.update({(key, name): value})
    registry.DeleteValue = lambda key, name: values.pop((key, name))
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(login, "sys", SimpleNamespace(platform="win32", executable="/My Python/python.exe"))
    monkeypatch.setattr("dwellmark.paths.sys", login.sys)
    serve("--at-login")
    (((key, _), command),) = values.items()
    assert key.endswith(r"\CurrentVersion\Run") and command.startswith('"/My Python/pythonw.exe" -P -m')
    assert serve("--not-at-login").exit_code == serve("--not-at-login").exit_code == 0
    assert not values
