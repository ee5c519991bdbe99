"""Fetching models, from a mock hub on loopback."""

import hashlib
import re
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from dwellmark import landmark_model, paths
from dwellmark.errors import DwellmarkError
from dwellmark.semantics import build, minilm, ms_marco
from dwellmark.semantics.hub import HubFile, HubModel
from dwellmark.semantics.table import WORDS, VectorTable

FILES = {minilm.MODEL: b"weights", minilm.TOKENIZER: b"tokens"}
PINNED = "1" * 40
MODEL = HubModel(
    "zoo/otter",
    PINNED,
    {name: HubFile(f"in/{name}", hashlib.sha256(data).hexdigest()) for name, data in FILES.items()},
)


class Hub(BaseHTTPRequestHandler):
    """Like the real one, it redirects to where the file is stored."""

    def do_GET(self):
        self.server.seen.append((self.path, dict(self.headers)))
        *_, revision, _, name = self.path.split("/")
        data = self.server.revisions.get(revision, {}).get(name, b"")
        is_stored = self.path.startswith("/store")
        self.send_response(404 if not data else 200 if is_stored else 302)
        self.send_header("Location", f"/store{self.path}")
        self.send_header("Content-Length", str(len(data) + self.server.withheld if is_stored else 0))
        self.end_headers()
        self.wfile.write(data if is_stored else b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.seen, server.revisions = [], {PINNED: FILES, "main": FILES}
        server.withheld = 0  # bytes that are promised and never sent
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("DWELLMARK_MODELS", str(tmp_path))
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(paths, "cache_dir", lambda: tmp_path / "cache")
        monkeypatch.setattr(minilm, "ENCODER", MODEL)
        yield server
        server.shutdown()


def asked(hub):
    return [path.removeprefix("/zoo/otter/resolve/") for path, _ in hub.seen if path.startswith("/zoo")]


def test_neither_model_is_fetched_with_credentials(hub, tmp_path, monkeypatch):
    (tmp_path / "token").write_text("hf_saved")
    (tmp_path / "netrc").write_text("default login ann password otter")
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_TOKEN", "hf_given")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setattr(landmark_model, "FACE_MODEL_URL", f"{hub.url}/main/in/{minilm.MODEL}")
    monkeypatch.setattr(landmark_model, "FACE_MODEL_SHA256", MODEL.files[minilm.MODEL].sha256)
    minilm.keep_model(download=True)
    assert landmark_model.face_model(download=True).read_bytes() == b"weights"
    assert minilm.is_intact() and len(hub.seen) == 6
    for _, headers in hub.seen:
        assert headers.keys() == {"Host", "User-Agent", "Accept", "Accept-Encoding", "Connection"}
        assert headers["User-Agent"] == "dwellmark"


def test_the_pinned_revision_is_fetched_although_the_main_branch_has_moved(hub):
    hub.revisions["main"] = dict.fromkeys(FILES, b"newer")
    minilm.keep_model(download=True)
    assert asked(hub) == [f"{PINNED}/in/{name}" for name in FILES]


def test_a_mirror_with_only_the_main_branch_will_do_if_the_files_are_right(hub):
    hub.revisions = {"main": dict.fromkeys(FILES, b"newer")}
    with pytest.raises(DwellmarkError, match="not the expected file"):
        minilm.keep_model(download=True)
    assert not paths.encoder_dir().exists()
    hub.revisions = {"main": FILES}
    minilm.keep_model(download=True)
    assert minilm.is_intact()


def test_a_damaged_file_is_fetched_again_past_damaged_copies(hub, tmp_path):
    minilm.keep_model(download=True)
    cache = tmp_path / "hub" / "models--zoo--otter"
    cached = paths.private_dir(cache / "snapshots" / PINNED / "in") / minilm.MODEL
    (paths.private_dir(cache / "refs") / "main").write_text(PINNED)
    kept = paths.encoder_dir() / minilm.MODEL
    for copy in (cached, tmp_path / minilm.MODEL, kept):
        copy.write_bytes(b"wei")
    hub.seen.clear()
    minilm.keep_model(download=True)
    assert minilm.is_intact() and asked(hub) == [f"{PINNED}/in/{minilm.MODEL}"]

    kept.unlink()
    cached.write_bytes(b"weights")
    minilm.keep_model(download=True)
    assert minilm.is_intact() and len(asked(hub)) == 1


@pytest.mark.slow
def test_the_reranker_is_fetched_once_with_progress_and_again_if_damaged(hub, monkeypatch):
    file = HubFile("in/model.safetensors", hashlib.sha256(b"floats").hexdigest())
    monkeypatch.setattr(ms_marco, "RERANKER", MODEL._replace(files={ms_marco.WEIGHTS: file}))
    monkeypatch.setattr(ms_marco, "cache_dir", paths.cache_dir)
    monkeypatch.setattr("dwellmark.semantics.grafting.grafted", lambda _, weights, *outputs: weights.upper())
    with pytest.raises(DwellmarkError, match="HTTP 404"):
        ms_marco.keep_model()
    assert not ms_marco.is_kept()

    hub.revisions, progress = {PINNED: {"model.safetensors": b"floats"}}, []
    hub.seen.clear()
    for _ in range(2):
        ms_marco.keep_model(lambda done, total: progress.append((done, total)))
    assert asked(hub) == [f"{PINNED}/{file.path}"] and progress == [(6, 6)]

    ms_marco.model_path().write_bytes(b"FLO")
    ms_marco.keep_model()
    assert ms_marco.model_path().read_bytes() == b"FLOATS" and ms_marco.is_intact()


def test_each_kind_of_failure_has_its_cure(hub, monkeypatch):
    def said(**environment):
        with monkeypatch.context() as patch, pytest.raises(DwellmarkError) as failure:
            for name, value in environment.items():
                patch.setenv(name, value)
            minilm.keep_model(download=True)
        assert "run `dwellmark install` again" in str(failure.value) and "secret" not in str(failure.value)
        return str(failure.value)

    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert "Go online" in said(HF_ENDPOINT=f"http://{address}")
        assert "the proxy did not" in said(
            http_proxy=f"http://ann:secret@{address}", no_proxy="", NO_PROXY=""
        )
    assert "setting cannot be used" in said(HF_ENDPOINT="no address")
    hub.withheld = 1
    assert "cut off" in said()
    hub.revisions = {}
    assert "127.0.0.1 refused (HTTP 404)" in said()


def test_a_file_saved_by_hand_where_the_failure_says_is_used(hub):
    hub.revisions = {}
    for name, data in FILES.items():
        with pytest.raises(DwellmarkError, match=f"/zoo/otter/resolve/{PINNED}/in/{name}") as failure:
            minilm.keep_model(download=True)
        place = Path(re.search("save it as (.+)", str(failure.value))[1])
        place.write_bytes(data)
    minilm.keep_model(download=False)
    assert minilm.is_intact()


def test_nothing_is_asked_without_leave(hub, monkeypatch):
    with pytest.raises(DwellmarkError, match="is missing"):
        minilm.keep_model(download=False)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(DwellmarkError, match="HF_HUB_OFFLINE"):
        minilm.keep_model(download=True)
    assert hub.seen == []


def test_a_damaged_default_table_is_built_again(models, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "MAX_LEMMAS", 50)
    monkeypatch.setattr(build, "default_vectors_dir", lambda: tmp_path / "table")
    (paths.private_dir(tmp_path / "table") / WORDS).write_text("cut")
    build.prepare_default_vectors(lambda done, total: None)
    assert len(VectorTable(tmp_path / "table").words) == 50
