"""Export, import and how long history is kept."""

import csv
import json
import signal
import stat
import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import pytest
from typer.testing import CliRunner

from dwellmark.cli import transfer
from dwellmark.cli.main import app
from dwellmark.history.retention import expire
from dwellmark.profile.store import Profile
from dwellmark.settings import change_settings
from dwellmark.summary.personal.ratings import rating_reading
from dwellmark.text.document import make_document
from support.articles import FIRST_TEXTS, MIXED_NEWS
from support.host import Host, now_ms, page_message
from support.readings import gaze_along, lay_out, read_without_camera, words_read


class Computer:
    def __init__(self, home, monkeypatch):
        self.home, self._monkeypatch = home, monkeypatch

    def use(self):
        self._monkeypatch.setenv("DWELLMARK_HOME", str(self.home))

    def run(self, *arguments, **options):
        self.use()
        return CliRunner().invoke(app, [str(argument) for argument in arguments], **options)

    def read(self, *readings):
        self.use()
        with closing(Profile()) as profile:
            for reading in readings:
                read_without_camera(profile, *reading)

    def rate(self, text, span, rating, clock_ms=0):
        self.use()
        document = make_document(text, url="https://h.example/?id=1")
        reading = rating_reading(document, span, rating, np.zeros(len(document.sentences)))
        with closing(Profile()) as profile:
            profile.save_rating(document, span, reading, round(now_ms()) + clock_ms)

    def export(self):
        return self.run("export", "-").stdout_bytes

    def counts(self):
        self.use()
        return words_read(), json.loads(self.run("profile", "--json").stdout)["pages"]


@pytest.fixture
def computers(tmp_path, monkeypatch):
    first, second = (Computer(tmp_path / name, monkeypatch) for name in ("first", "second"))
    first.read(
        ("The zebra admires otters.", "https://zebra.example/a?id=1", 400),
        ("Die Bäcker sind nicht müde.", "https://b.example/", 1),
    )
    return first, second


def test_an_export_round_trips_exactly_and_gives_the_same_summaries(computers):
    first, second = computers
    text = "\n\n".join(MIXED_NEWS)
    page = {"text": text, "url": "https://example.org/news"}
    reading = {
        "words": lay_out(text),
        "gaze": gaze_along(lay_out(text)[60:90]),
        "offset": [9, 9],
        "scatter": 9,
    }
    assert first.run("learn", "-", input=json.dumps(page | {"reading": reading})).exit_code == 0
    first.read((" ".join(FIRST_TEXTS["stars"]), "https://c.example/"))
    first.run("profile", "--mute", "comet")

    assert second.run("import", "-", input=first.export()).stdout == "Imported 4 readings.\n"
    assert second.export() == first.export()
    ours, theirs = (
        json.loads(c.run("summarize", "-", "--json", input=json.dumps(page)).stdout) for c in computers
    )
    assert theirs["scores"] == pytest.approx(ours["scores"], abs=1e-4)
    assert "dwelt" in [pick["reason"]["kind"] for pick in theirs["picks"]]


def test_merging_back_and_forth_counts_nothing_twice(computers):
    first, second = computers
    second.read(("The walrus admires otters.", "https://walrus.example/"))
    for _ in range(2):
        second.run("import", "-", input=first.export())
        first.run("import", "-", input=second.export())
    assert first.counts() == second.counts() == ({"zebra": 1, "walrus": 1, "admire": 2, "otter": 2}, 3)
    second.read(("The zebra admires otters.", "https://zebra.example/a?id=1"))
    assert second.counts()[1] == 3


def test_the_later_version_of_a_visit_wins_in_either_order(computers):
    first, second = computers
    first.read(("Herons wade.", "https://h.example/", 0.1, b"v" * 16))
    earlier = first.export()
    first.read(("Herons wade. Herons fish.", "https://h.example/", 0, b"v" * 16))
    for export in (earlier, first.export(), earlier):
        second.run("import", "-", input=export)
    assert second.counts()[0]["heron"] == 2


def test_a_site_that_spelled_a_forgotten_word_can_be_forgotten_after_an_import(computers):
    first, second = computers
    first.run("forget", "--word", "zebra", "--yes")
    assert b"zebra" not in first.export()
    second.run("import", "-", input=first.export())
    second.run("forget", "--site", "….example", "--yes")
    assert second.counts() == ({}, 1)


@pytest.mark.parametrize(
    "save",
    [
        lambda t: t.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda t: t.encode("utf-16"),
        lambda t: (t + t).encode(),
    ],
)
def test_an_export_that_was_saved_another_way_or_joined_is_the_same(computers, save):
    first, second = computers
    second.run("import", "-", input=save(first.export().decode()))
    assert second.export() == first.export()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a file that"),
        (lambda data: b'{"text": "A record."}', "not a file that"),
        (lambda data: data.replace(b'"version":3', b'"version":99'), "newer Dwellmark"),
        (lambda data: b"".join(data.splitlines(True)[:-1]), "cut short"),
        (lambda data: data[:-60], "line 3"),
        (lambda data: data.replace(b'"zebra":[', b'"zebra":[-'), "line 2"),
    ],
)
def test_a_damaged_export_is_refused_whole(computers, damage, cause):
    first, second = computers
    second.read(("The walrus admires otters.", "https://walrus.example/"))
    before = second.export()
    assert cause in str(second.run("import", "-", input=damage(first.export())).exception)
    assert second.export() == before


def test_an_export_is_private_and_never_takes_the_profiles_place(computers, tmp_path):
    first, _ = computers
    first.run("export", tmp_path / "out.jsonl")
    assert stat.S_IMODE((tmp_path / "out.jsonl").stat().st_mode) == 0o600
    assert "own folder" in str(first.run("export", first.home / "profile.sqlite").exception)
    assert "cannot write" in str(first.run("export", tmp_path / "missing" / "out").exception)


def test_words_in_csv_stay_text(computers, tmp_path):
    first, second = computers
    export = first.export().replace(b'"zebra"', b'"=1+1"').replace(b'"otter"', b'"true"')
    second.run("import", "-", input=export)
    second.run("export", tmp_path / "words.csv")
    with (tmp_path / "words.csv").open(encoding="utf-8-sig", newline="") as file:
        read = {row["word"]: float(row["times_read"]) for row in csv.DictReader(file)}
    assert read == {"'=1+1": 1, "'true": 1, "admire": 1, "bäcker": 1, "müde": 1}


def test_history_past_the_limit_goes_when_it_is_set_and_as_it_ages(computers):
    first, _ = computers
    first.read(("Herons wade.", "https://h.example/", 40))
    with Host(first.home) as host:
        assert host.ask("set_retention", keep_days=365)["type"] == "done"
        assert host.ask("get_retention")["keep_days"] == 365
        assert first.counts()[0].keys() == {"heron", "wade"}
        change_settings(keep_days=30)
        host.send(page_message(MIXED_NEWS))
        host.ask("get_retention")  # answered after the expiry
        assert first.counts() == ({}, 1)


def test_a_leap_of_the_clock_expires_nothing_until_it_has_lasted(computers, monkeypatch):
    computers[0].use()
    today = time.time()
    with closing(Profile()) as profile:
        for days, pages in ((0, 1), (730, 1), (730, 1), (1, 1), (740, 1), (742, 0)):
            monkeypatch.setattr(time, "time", lambda days=days: today + days * 86_400)
            expire(profile, 365)
            assert profile.count_pages() == pages


def merge(one, other):
    other.run("import", "-", input=one.export())
    one.run("import", "-", input=other.export())
    assert one.export() == other.export()
    assert one.run("export", "-", "--csv").stdout == other.run("export", "-", "--csv").stdout


@pytest.mark.parametrize("order", [1, -1])
def test_words_forgotten_on_either_computer_leave_both(computers, order):
    first, second = computers
    first.rate("The zebra wades.", (4, 9), 1)  # a reading with no other word
    merge(first, second)
    first.run("forget", "--word", "zebra", "--yes")
    second.run("forget", "--word", "otter", "--yes")
    merge(*computers[::order])
    for computer in computers:
        assert computer.counts() == ({"admire": 1}, 2)
        assert b"zebra" not in (computer.home / "profile.sqlite").read_bytes()
    second.rate("The zebra wades.", (4, 9), 1)
    merge(*computers[::order])
    assert words_read("feedback") == {"zebra": 1}


@pytest.mark.parametrize("order", [1, -1])
def test_a_page_read_on_both_counts_once_and_its_rating_can_be_taken_back_on_either(computers, order):
    text = "Herons wade in the shallow river."
    for number, computer in enumerate(computers):
        computer.read(*((text, f"https://h.example/{end}") for end in ("", "?id=1", f"?own={number}")))
    one, other = computers[::order]
    one.rate(text, (0, len(text)), 1, clock_ms=60_000)
    merge(*computers)
    assert one.counts()[1] == other.counts()[1] == 6
    other.rate(text, (0, len(text)), 0)
    merge(*computers)
    assert words_read("feedback") == {}


def test_an_export_asks_before_it_replaces_anything_but_an_export(computers, tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "can_ask", lambda: True)
    for path in (tmp_path / "notes.txt", tmp_path / "notes.csv"):
        path.write_text("Mine")
        assert computers[0].run("export", path, input="n\n").exit_code == 1
        assert path.read_text() == "Mine"
        assert computers[0].run("export", path, input="y\n").exit_code == 0
        assert computers[0].run("export", path).stdout.startswith("Exported")


@pytest.mark.parametrize("name", ["thesis.md", "words.csv"])
def test_without_a_terminal_only_force_replaces_other_work_or_a_backup_by_nothing(computers, tmp_path, name):
    (full, empty), path = computers, tmp_path / name
    path.write_text("Mine")
    assert "--force" in str(full.run("export", path).exception)
    assert path.read_text() == "Mine"
    assert full.run("export", path, "--force").exit_code == 0
    assert full.run("export", path).exit_code == 0
    backup = path.read_bytes()
    assert "the profile is empty" in str(empty.run("export", path).exception)
    assert path.read_bytes() == backup
    assert empty.run("export", path, "--force").exit_code == 0
    assert empty.run("export", path).exit_code == 0
    assert path.read_bytes() != backup


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGQUIT"])
def test_an_export_that_is_ended_leaves_no_draft(computers, tmp_path, name):
    (folder := tmp_path / "out").mkdir()
    code = f"""import os, signal; from dwellmark.cli.main import main
signal.signal(signal.{name}, signal.SIG_DFL)
os.fsync = lambda _: signal.raise_signal(signal.{name})
main()"""
    ended = subprocess.run([sys.executable, "-c", code, "export", folder / "profile.jsonl"], check=False)
    assert (ended.returncode, list(folder.iterdir())) == (128 + getattr(signal, name), [])


def test_an_export_into_a_pipe_that_nobody_reads_holds_no_lock(computers):
    computers[0].read(*(("Herons wade.", f"https://h.example/{n}{'x' * 50_000}") for n in range(8)))
    command = [sys.executable, "-c", "from dwellmark.cli.main import main; main()", "export", "-"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as export, closing(Profile(0)) as profile:
        export.stdout.read(1)
        read_without_camera(profile, "Puffins dive.")
        assert export.stdout.read().endswith(b'"readings":10}\n')
