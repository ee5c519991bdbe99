"""With the models on disk, the host attempts no connection.

Each program runs in a network namespace of its own with no way out. strace sees every attempt that it, its
native libraries and its child processes make, although none could succeed.
"""

import base64
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.articles import FIRST_TEXTS, MIXED_NEWS, TOWN_NEWS
from support.face_video import Look, write_video
from support.host import Host, now_ms, page_message, page_of_pdf
from support.pdf_files import make_pdf
from support.waiting import wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="network namespaces are Linux's")

# A name is looked up over the network, or through a local service that would do so.
ATTEMPT = re.compile(r'sa_family=AF_(INET|PACKET)|sun_path="[^"]*(resolve|avahi)|nscd/socket".* = 0$')
# The product must switch these off by itself.
QUIETING = ["ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "HF_HUB_OFFLINE", "DO_NOT_TRACK", "CI"]
DOTS = [(x, y) for y in (0.1, 0.9) for x in (0.1, 0.5, 0.9)] + [
    (0.2, 0.3),
    (0.8, 0.3),
    (0.3, 0.7),
    (0.7, 0.8),
]
LOOK_MS = 700
PICTURE = re.compile(rb"JFIF\0|/9j/4AAQ|\x89PNG")  # the start of a JPEG, plain or in Base64, or of a PNG
WIDTH, HEIGHT = 1600, 900


def watched_python(log, *arguments):
    unset = [f"--unset={name}" for name in QUIETING]
    calls = "--trace=connect,sendto,sendmsg,sendmmsg,execve"
    trace = ["strace", "--follow-forks", "--seccomp-bpf", "-s", "200", calls, f"--output={log}"]
    return ["env", *unset, "unshare", "--map-root-user", "--net", *trace, sys.executable, *arguments]


def attempts(log):
    return [line for line in log.read_text(errors="replace").splitlines() if ATTEMPT.search(line)]


# Through the C library, from a thread of a child process. Port 9 is closed in the new namespace.
CONTROL = """
import ctypes, os, socket, struct, threading
address = struct.pack("=H", socket.AF_INET) + struct.pack("!H4B8x", 9, 127, 0, 0, 1)
def attempt():
    libc = ctypes.CDLL(None)
    libc.connect(libc.socket(socket.AF_INET, socket.SOCK_STREAM, 0), address, 16)
    libc.sendto(libc.socket(socket.AF_INET, socket.SOCK_DGRAM, 0), b"?", 1, 0, address, 16)
if os.fork():
    os.wait()
else:
    threading.Thread(target=attempt).start()
"""


def test_the_detector_sees_a_connection_and_a_datagram(tmp_path):
    subprocess.run(watched_python(tmp_path / "log", "-c", CONTROL), check=True)
    connection, datagram = attempts(tmp_path / "log")
    assert "connect(" in connection and "sendto(" in datagram


def calibrate(host):
    assert host.ask("start_preview")["type"] == "done"  # the only code that makes pictures
    while "jpeg" not in (message := host.receive()):
        pass
    picture = base64.b64decode(message["jpeg"])
    assert PICTURE.search(picture) and PICTURE.search(message["jpeg"].encode())
    start = host.ask("start_calibration")["t"]
    shown = [
        {"start": start + n * LOOK_MS, "end": start + (n + 1) * LOOK_MS, "x": x * WIDTH, "y": y * HEIGHT}
        for n, (x, y) in enumerate(DOTS)
    ]
    wait_for(lambda: now_ms() > shown[-1]["end"])  # the video plays in real time
    screen = {"screen": "main", "width": WIDTH, "height": HEIGHT}
    result = host.ask("finish_calibration", **screen, fit=shown[:6], check=shown[6:])
    assert result["type"] == "calibration_result", result


def test_a_whole_journey_attempts_no_connection_and_stores_no_frame(models, tmp_path):
    video = write_video(tmp_path / "camera.avi", [Look(LOOK_MS, dot) for dot in DOTS])
    log, home = tmp_path / "log", tmp_path / "home"
    with Host(home, watched_python(log, "-m", "dwellmark.host"), DWELLMARK_CAMERA=str(video)) as host:
        process = Path(f"/proc/{host.process.pid}")
        assert (process / "ns/net").readlink() != Path("/proc/self/ns/net").readlink()
        assert (process / "net/route").read_text().splitlines()[1:] == []
        calibrate(host)

        read = page_message(FIRST_TEXTS["baking"])
        host.send(read)
        host.send({"type": "selected", "tab": 1, "span": [0, len(FIRST_TEXTS["baking"][0])], "copied": True})
        host.send({"type": "close", "tab": 1})
        report = host.ask("find_word", word="dough")["report"]
        assert report["known"] and report["vectors"]

        comments = [{"id": "c1", "author": "ada", "text": f"> {TOWN_NEWS[3]}\nAnd to bicycles?"}]
        host.send(page_message(MIXED_NEWS, tab=2, comments=comments))
        thread = {"url": "https://lobste.rs/s/1", "site": "Lobsters", "about": "https://example.org/2"}
        host.send({"type": "thread", **thread, "comments": comments})
        assert host.summarize(tab=2)["evidence"]
        assert host.ask("find_passages", tab=2, method="default")["passages"][0]["text"] == TOWN_NEWS[3]
        answered = host.ask("ask", tab=2, text="When will the bridge open?")
        assert answered["candidates"] and "warning" not in answered

        pdf = make_pdf([[(40, 700 - 40 * row, 10, text) for row, text in enumerate(TOWN_NEWS)]])
        host.upload(pdf)
        host.send(page_of_pdf(host.ask("read_pdf", tab=-1), tab=-1, record=False))
        assert host.summarize(tab=-1)["picks"]
        assert host.finish() == 0

    assert "dwellmark.gaze.tracker" in log.read_text(errors="replace")
    assert attempts(log) == []
    assert not [path for path in home.rglob("*") if path.is_file() and PICTURE.search(path.read_bytes())]


SMALL_BUILD = """
import pathlib, sys
from dwellmark.semantics import build
build.MAX_LEMMAS, build.default_vectors_dir = 200, lambda: pathlib.Path(sys.argv[1])
build.prepare_default_vectors(lambda done, total: None)
"""


def test_building_the_vectors_from_cached_files_attempts_no_connection(models, tmp_path):
    subprocess.run(watched_python(tmp_path / "log", "-c", SMALL_BUILD, tmp_path / "table"), check=True)
    assert len((tmp_path / "table" / "words.txt").read_text(encoding="utf-8").split()) == 200
    assert attempts(tmp_path / "log") == []


def test_paths_sql_and_commands_from_the_browser_are_only_text(tmp_path):
    log, home, named = tmp_path / "log", tmp_path / "home", tmp_path / "named"
    os.mkfifo(pipe := tmp_path / "pipe")  # whoever opened it to read would never answer
    with Host(home, watched_python(log, "-m", "dwellmark.host")) as host:
        host.send(page_message(FIRST_TEXTS["baking"]))
        host.send({"type": "selected", "tab": 1, "span": [0, 60], "copied": True})
        texts = [
            str(pipe),
            pipe.as_uri(),
            "x' OR '1'='1",
            "'; DROP TABLE words; --",
            "%",
            f"$(touch {named})",
        ]
        for text in texts:
            host.send(page_message(TOWN_NEWS, tab=2, url=text, title=text, lang=text[:64]))
            assert host.summarize(tab=2)["picks"]
            assert host.ask("find_passages", tab=2, method="default", feedback=text)["type"] == "passages"
            host.upload(text.encode())
            assert host.ask("read_pdf", tab=-1, password=text)["type"] == "error"
            assert not host.ask("find_word", word=text).get("report", {}).get("known")
            for scope in ("page", "listed_page", "site", "word", "listed_word"):
                reply = host.ask("forget", target={"scope": scope, "name": text})
                assert reply.get("code") != "internal" and not reply.get("readings")
        assert host.ask("find_word", word="dough")["report"]["known"]
        assert host.finish() == 0
    assert not named.exists()
    assert not re.search(r"execve\(.*touch", log.read_text(errors="replace"))
    assert attempts(log) == []
