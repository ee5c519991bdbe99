"""Kills, two browsers, sleep, and a profile that cannot be used."""

import asyncio
import os
import random
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
import pytest

from dwellmark.history.summarizer import Summarizer
from dwellmark.host.reading import recorder
from dwellmark.host.services import Services
from dwellmark.host.transport.requests import decode_request
from dwellmark.host.work.workers import Workers
from dwellmark.profile import database
from dwellmark.profile.store import Profile
from support.articles import TOWN_NEWS
from support.host import Host, now_ms, page_message
from support.kills import check_profile, kill_hosts
from support.readings import read_without_camera, words_read


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "home"))
    with closing(Profile()) as profile:
        read_without_camera(profile, "Otters float.")
    return tmp_path / "home"


def select(host, word, tab):
    host.send(page_message([f"{word} and more", *TOWN_NEWS], tab))
    host.send({"type": "selected", "tab": tab, "span": [0, len(word)], "copied": False})


def test_a_killed_host_leaves_a_whole_profile_and_loses_five_seconds_at_most(tmp_path):
    assert kill_hosts(tmp_path, kills=6, at_once=2) > 0


def test_two_browsers_that_start_and_write_together_lose_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    with Host(tmp_path) as first, Host(tmp_path) as second:
        for tab in range(40):
            for host in (first, second):
                select(host, "heron", tab)
                host.send({"type": "get_retention", "id": 0})
        for host in (first, second):
            host.ask("ping")
        assert [first.finish(), second.finish()] == [0, 0]
    assert words_read("selected") == {"heron": 80}
    assert check_profile(tmp_path) == {"heron"}


def test_seven_hours_of_sleep_do_not_count(home, monkeypatch):
    async def read_then_sleep():
        clock = [now_ms()]
        monkeypatch.setattr(recorder, "now_ms", lambda: clock[0])
        services = Services(lambda message: None)
        shown = {"visible": [[0, 280]], "words": [], "painted": []}
        for message in (
            page_message(["Herons stand. " * 20]),
            {"type": "snapshot", "tab": 1, "t": clock[0], **shown},
        ):
            services.handle(decode_request(msgspec.json.encode(message)))
        clock[0] += 7 * 3_600_000
        await services.close()

    asyncio.run(read_then_sleep())
    assert "heron" not in words_read()


@contextmanager
def locked(home):
    with closing(sqlite3.connect(home / "profile.sqlite", isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield []


@contextmanager
def read_only(home, mode=0o500):
    home.chmod(mode)
    try:
        # Root may write anywhere unless it gives that up.
        yield ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    finally:
        home.chmod(0o700)


@contextmanager
def full(home):
    """No file may grow past one block, which SQLite meets as it would a full disk."""
    yield ["sh", "-c", 'ulimit -f 1; exec "$@"', "sh"]


@contextmanager
def newer(home):
    with closing(sqlite3.connect(home / "profile.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    yield []


@contextmanager
def corrupt(home):
    path = home / "profile.sqlite"
    path.write_bytes(path.read_bytes()[:16384].ljust(path.stat().st_size, b"\x07"))
    yield []


def make_older(home):
    (home / "profile.sqlite").unlink()
    with closing(sqlite3.connect(home / "profile.sqlite")) as db:
        db.executescript(Path(__file__).with_name("released").joinpath("profile-1.sql").read_text("utf-8"))


def test_of_two_hosts_that_upgrade_at_once_only_one_backs_up(home, monkeypatch):
    make_older(home)
    both_saw_it_old, locking = threading.Barrier(2), database.transaction

    def lock_together(connection, *, write):
        both_saw_it_old.wait(30)
        return locking(connection, write=write)

    monkeypatch.setattr(database, "transaction", lock_together)
    path = home / "profile.sqlite"
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda _: database.connect(path, 30).close(), range(2)))
    with closing(sqlite3.connect(database.backup_path(path, 1))) as backup:
        assert backup.execute("PRAGMA user_version").fetchone() == (1,)


@pytest.mark.parametrize("file_mode", [0o400, 0o600])
def test_a_read_only_older_profile_gives_a_summary_with_a_warning(home, file_mode):
    make_older(home)
    (home / "profile.sqlite").chmod(file_mode)
    with read_only(home) as wrapper, Host(home, [*wrapper, sys.executable, "-Bm", "dwellmark.host"]) as host:
        host.send(page_message(TOWN_NEWS))
        reply = host.summarize()
    assert reply["picks"]
    assert "writable" in reply["warning"]


def test_a_passage_that_meets_a_lock_is_kept_once_that_is_gone(home, monkeypatch):
    write, sent = Workers.write, []

    async def keep_while_locked():
        refused = asyncio.Event()

        def watched(workers, work):
            result = write(workers, work)
            result.add_done_callback(lambda done: done.exception() and refused.set())
            return result

        monkeypatch.setattr(Workers, "write", watched)
        services = Services(sent.append)
        place = {
            "url": "https://a.example/",
            "title": "",
            "lang": "en",
            "before": "",
            "after": "",
            "start": 0,
        }
        with locked(home):
            services.handle(
                decode_request(msgspec.json.encode({"type": "keep", "id": 1, "text": "Egrets."} | place))
            )
            await refused.wait()
        await services.jobs.finish()
        await services.close()

    asyncio.run(keep_while_locked())
    assert [passage.text for passage in sent[0].passages] == ["Egrets."]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (locked, "locked"),
        (read_only, "writable"),
        (lambda home: read_only(home, 0), "Permission denied"),
        (full, "space"),
        (newer, "newer"),
        (corrupt, "damaged"),
    ],
)
def test_an_unusable_profile_is_explained_and_left_alone_and_summaries_work(home, fault, words):
    path = home / "profile.sqlite"
    with path.open("rb", buffering=0) as file, fault(home) as wrapper:
        before = file.read()
        command = [*wrapper, sys.executable, "-B", "-m"]
        with Host(home, [*command, "dwellmark.host"]) as host:
            select(host, "heron", 1)
            reply = host.summarize()
        assert reply["picks"]
        assert words in reply["warning"]
        if fault is not locked:  # the command line would wait for its turn
            record = b'{"text": "Herons stand.", "reading": {"visible": [[0, 13, 900]]}}'
            learned = subprocess.run([*command, "dwellmark", "learn", "-"], input=record, capture_output=True)
            (line,) = learned.stderr.decode().splitlines()
            assert (learned.returncode, words in line) == (1, True)
    assert path.read_bytes() == before


def test_what_was_read_while_the_profile_was_locked_is_saved_afterwards(home):
    with Host(home) as host:
        with locked(home):
            select(host, "heron", 1)
            select(host, "egret", 2)
            assert "locked" in host.summarize(2)["warning"]
        assert "warning" not in host.summarize(2)
    assert words_read("selected") == {"heron": 1, "egret": 1}


@pytest.mark.slow
def test_flipped_bytes_never_stop_a_summary(home):
    with closing(Profile()) as profile, profile.transaction(write=True):
        for number in range(35):
            document = read_without_camera(
                profile, TOWN_NEWS[number % 7], f"https://a.example/{number}", number
            )
    path, chance, warnings = home / "profile.sqlite", random.Random(0), 0
    whole = path.read_bytes()
    used = [index for index, byte in enumerate(whole) if byte]
    for _ in range(100):
        damaged = bytearray(whole)
        for index in chance.sample(used, 3):
            damaged[index] = chance.randrange(256)
        path.write_bytes(damaged)
        with closing(Profile()) as profile:
            summarizer = Summarizer(profile)
            assert summarizer.analyse(document).summarize(1, None, "sentence", "default").picks
            warnings += summarizer.warning is not None
    assert warnings > 15
