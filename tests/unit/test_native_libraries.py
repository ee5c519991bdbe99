"""Native libraries may be missing, print, read standard input or report home."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from dwellmark.doctor import storage
from dwellmark.errors import DwellmarkError
from dwellmark.install.downloads import fetch_word_vectors
from dwellmark.semantics import transformer
from dwellmark.semantics.own import adopt_vectors

CLAIM = """import os
from dwellmark.streams import claim_standard_streams
incoming, outgoing = claim_standard_streams()
os.write(1, b"noise")
assert os.read(0, 9) == b""
outgoing.write(incoming.read())
outgoing.flush()"""


def test_a_library_can_neither_read_nor_write_the_protocol():
    done = subprocess.run([sys.executable, "-c", CLAIM], input=b"a\r\n\x1a", capture_output=True)
    assert (done.stdout, done.stderr) == (b"a\r\n\x1a", b"noise")


def test_install_and_doctor_name_the_missing_runtime(new_profile, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.setattr(transformer, "sys", SimpleNamespace(platform="win32"))
    assert not fetch_word_vectors()
    assert "Visual C++ Redistributable" in capsys.readouterr().err
    (result,) = storage.encoder()
    assert result.state == "fault" and "Visual C++ Redistributable" in result.cure


def test_telemetry_is_switched_off_in_both_ways(monkeypatch):
    seen = []
    runtime = SimpleNamespace(
        disable_telemetry_events=lambda: seen.append(os.environ["ORT_DISABLE_TELEMETRY"])
    )
    monkeypatch.setitem(sys.modules, "onnxruntime", runtime)
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    transformer.load_runtime()
    assert seen == ["1"]


def test_without_gensim_a_vector_file_is_refused_with_the_cure(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    (file := tmp_path / "mine.vec").write_text("otter 1 0 1\nheron 0 1 1\n")
    with pytest.raises(DwellmarkError, match=r"needs gensim.*3\.13"):
        adopt_vectors(file, "en")
