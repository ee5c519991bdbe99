"""Readings that wait in the append-only file: recovered, exported and forgotten like the rest."""

import io
import random
import stat
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from dwellmark.attention.reading import SENTENCE_COLUMNS, WORD_COLUMNS, Reading
from dwellmark.errors import DwellmarkError
from dwellmark.history.forgetting import forget
from dwellmark.history.transfer import export_profile
from dwellmark.profile.store import Profile, Stamp
from dwellmark.text.document import make_document
from dwellmark.wire.profile import Target
from support.readings import words_read

BIRDS = ["crane", "egret", "heron", "ibis", "stork"]
TEXT = "Cranes dance. Egrets wade. Herons stand. Storks nest."


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def hosts():
    with closing(Profile(folds_to_read=False)) as first, closing(Profile(folds_to_read=False)) as second:
        yield first, second


def page(site="a"):
    return make_document(TEXT, lang="en", url=f"https://{site}.example/")


def append(host, words, site="a"):
    values = np.ones((len(words), WORD_COLUMNS)), np.ones((1, SENTENCE_COLUMNS))
    reading = Reading("visible", "en", 1, words, values[0], [0], values[1])
    host.append(page(site), [(reading, Stamp(site.encode() * 16, 1000, 2000))])


def pending(home):
    return list(home.glob("*pending*"))


def exported(profile):
    export_profile(profile, file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("seed", range(8))
def test_appending_leaves_what_saving_would_whoever_folds_it(home, hosts, seed):
    chance, numbers = random.Random(seed), np.random.default_rng(seed)
    hosts[0].generation()
    (home / "copy").write_bytes(hosts[0].path.read_bytes())
    with closing(Profile(path=home / "copy")) as direct, closing(Profile()) as other:
        for step in range(30):
            number = chance.randrange(2)
            words = sorted(chance.sample(BIRDS, chance.randint(1, 5)))
            sentences = sorted(chance.sample(range(4), chance.choice([2, 4, 4, 4])))
            values = numbers.integers(-2, 3, (len(words), WORD_COLUMNS)) * 8.0
            seconds = numbers.integers(0, 2, (len(sentences), SENTENCE_COLUMNS)) * 1.0
            reading = Reading("gaze", "en", chance.random(), words, values, sentences, seconds)
            stamp = Stamp(bytes([number]) * 16, 1000, 2000 + step)
            hosts[number].append(page(number), [(reading, stamp)])
            direct.save(page(number), reading, stamp)
            if chance.random() < 0.1:
                chance.choice([*hosts, other]).fold()
        assert exported(other) == exported(direct)
    assert not pending(home)


def test_an_append_leaves_the_database_alone_and_is_small_private_and_without_text(home, hosts):
    many = [f"word{number:04}" for number in range(1000)]
    append(hosts[0], many)
    (file,), database = pending(home), hosts[0].path.read_bytes()
    size = file.stat().st_size
    append(hosts[0], [*many, "zebra"])
    assert file.stat().st_size - size < 150
    assert hosts[0].count_pages() == 0
    assert hosts[0].path.read_bytes() == database
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert b"dance" not in file.read_bytes()


@pytest.mark.parametrize("end", [b"", b"\0" * 40])
@pytest.mark.parametrize("cut", [1, 9, 30])
def test_a_write_that_was_cut_short_loses_only_itself(home, hosts, cut, end):
    append(hosts[0], ["egret"])
    append(hosts[0], ["egret", "heron"])
    (file,) = pending(home)
    file.write_bytes(file.read_bytes()[:-cut] + b"\xff" * bool(end) + end)
    append(hosts[1], ["stork"], "b")
    assert set(words_read()) == {"egret", "stork"}


def test_forgetting_takes_pending_reading_and_a_file_that_was_left_brings_nothing_back(home, hosts):
    append(hosts[0], ["egret"])
    append(hosts[0], ["stork"], "b")
    (file,) = pending(home)
    left = file.read_bytes()
    assert forget(hosts[1], Target("site", "a.example")).readings == 1
    assert not any(b"egret" in each.read_bytes() for each in home.iterdir() if each.is_file())
    file.write_bytes(left)  # as after a crash just before its deletion
    hosts[0].fold()
    assert set(words_read()) == {"stork"}
    assert not pending(home)


def test_forgetting_says_so_if_the_file_cannot_be_deleted(hosts, monkeypatch):
    def refuse(path, missing_ok):
        raise PermissionError(13, "Permission denied")

    append(hosts[0], ["egret"])
    monkeypatch.setattr(Path, "unlink", refuse)
    with pytest.raises(DwellmarkError, match=r"it was forgotten, but .* delete .*pending"):
        forget(hosts[1], Target("all"))


def test_a_write_that_fails_leaves_the_readings_pending(hosts):
    append(hosts[0], ["egret"])
    with pytest.raises(ZeroDivisionError), hosts[0].transaction(write=True):
        raise ZeroDivisionError
    append(hosts[0], ["egret", "heron"])
    assert words_read() == {"egret": 1, "heron": 1}


def test_an_export_is_whole_though_the_profile_cannot_be_written(home, hosts):
    append(hosts[0], ["egret"])
    with closing(Profile()) as profile:
        with profile.without_folding(write=False) as db:
            db.execute("PRAGMA query_only = ON")
        assert b"egret" in exported(profile)
    assert pending(home)


def test_only_a_page_with_a_pending_visit_is_worth_a_folding(home, hosts):
    append(hosts[0], ["egret"])
    hosts[1].fold_if_read(page("b"), 3000)
    hosts[1].fold_if_read(page("a"), 500)
    assert pending(home)
    hosts[1].fold_if_read(page("a"), 3000)
    assert hosts[1].readings_of(page("a"))
