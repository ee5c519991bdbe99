"""Readings that wait in the append-only file: recovered, exported and forgotten like the rest."""

import io
import random
import stat
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

import numpy as np
import pytest

from dwellmark.attention.history import KINDS
from dwellmark.attention.reading import SENTENCE_COLUMNS, WORD_COLUMNS, Contrast, Reading
from dwellmark.attention.replay import replay
from dwellmark.doctor import storage
from dwellmark.errors import DwellmarkError
from dwellmark.history.forgetting import forget
from dwellmark.history.transfer import export_profile
from dwellmark.paths import profile_path
from dwellmark.profile import contrasts, totals
from dwellmark.profile.lifetime import Lifetime
from dwellmark.profile.page_readings import pending_on
from dwellmark.profile.pending import Pending
from dwellmark.profile.store import Profile
from dwellmark.profile.writing import Stamp
from dwellmark.semantics.encoder import DIMENSIONS
from dwellmark.text.document import make_document
from dwellmark.wire.profile import Target
from dwellmark.wire.record import RecordReading
from support.readings import words_read

BIRDS = ["crane", "egret", "heron", "ibis", "stork"]
TEXT = "Cranes dance. Egrets wade. Herons stand. Storks nest."


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def hosts():
    with (
        closing(Profile(pending=Pending(profile_path()))) as first,
        closing(Profile(pending=Pending(profile_path()))) as second,
    ):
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
        with profile.transaction(folds=False) as db:
            db.execute("PRAGMA query_only = ON")
        assert b"egret" in exported(profile)
    assert pending(home)


def read_visit(host, site, text, updated):
    document = make_document(text, lang="en", url=f"https://{site}")
    (seen,) = replay(document, RecordReading(visible=[[0, len(text), updated]]))
    contrast = Contrast(np.full(DIMENSIONS, 1 / updated), 2)
    chosen = replace(seen, kind="selected", trail=None, contrast=contrast)
    stamps = [Stamp(uuid5(NAMESPACE_URL, site + kind).bytes, 1000, updated) for kind in "ab"]
    host.append(document, list(zip((seen, chosen), stamps, strict=True)))
    return document


def evidence(profile, lifetime, document):
    """All that a summary and the page's memory take from the profile."""
    with profile.transaction() as db:
        pages, drafts = [page for page, _ in profile.pages_of(document)], profile.pending()
        unfolded = {"pending": drafts, "pending_here": pending_on(db, document, drafts)}
        history = lifetime.history_elsewhere(db, 0, pages, KINDS, **unfolded)
        favoured = contrasts.faded(db, 0, pages, KINDS, **unfolded)
    past = {
        uuid: (each.updated, each.marks, each.progress, each.reading.sentence_values.tolist())
        for uuid, each in profile.past_readings(document).items()
    }
    words = {kind: values.tolist() for kind, values in history.faded.items()}
    return history.words, words, sorted(each.vector[0] for _, each in favoured), past


@pytest.mark.parametrize("totalled", [False, True])
@pytest.mark.parametrize("here", ["b.example/", "b.example/?q=birds"])
def test_a_host_sees_pending_readings_as_if_they_were_folded(home, hosts, totalled, here):
    read_visit(hosts[0], "a.example/", TEXT, 2000)
    read_visit(hosts[0], here, TEXT, 2001)
    with hosts[0].transaction(write=True) as db:
        if totalled:
            totals.settle(db)
    read_visit(hosts[0], "a.example/", TEXT + " Ibises probe.", 3000)
    read_visit(hosts[1], "c.example/", "Zebras graze. Antelopes leap.", 3001)
    document, lifetime = read_visit(hosts[0], here, TEXT, 3002), Lifetime("en")
    before = [evidence(host, lifetime, document) for host in hosts]
    assert pending(home)
    hosts[0].fold()
    assert before == [evidence(hosts[0], lifetime, document)] * 2
    words, _, favoured, past = before[0]
    assert ("zebra" in words, len(favoured), len(past)) == (True, 2, 2)


def test_a_pending_page_is_known_by_its_sentences_where_its_address_is_not_stored(hosts):
    read_visit(hosts[0], "a.example/?q=birds", TEXT, 2000)
    for text, readings in ((TEXT + " Ibises probe.", 2), ("Zebras graze.", 0)):
        assert len(hosts[0].readings_of(make_document(text, url="https://a.example/?q=birds"))) == readings


def test_the_place_and_marks_outlive_a_killed_host_and_are_recovered_once(home, hosts):
    read_visit(hosts[0], "a.example/", TEXT, 2000)
    document = read_visit(
        hosts[0], "a.example/", TEXT + " Ibises probe the soft mud of the marsh for worms all day long.", 9000
    )
    held = [each[-2:] for each in hosts[0].past_readings(document).values()]
    assert all(held[0])
    for _ in range(2):
        with closing(Profile()) as later:
            assert [each[-2:] for each in later.past_readings(document).values()] == held
        assert not pending(home)


@pytest.mark.parametrize(
    "target",
    [
        Target("page", "https://a.example/"),
        Target("word", "egret"),
        Target("period", since=0, until=5000),
        Target("all"),
    ],
)
def test_no_host_sees_or_brings_back_what_another_program_forgot(home, hosts, target):
    append(hosts[0], ["egret"])
    with closing(Profile()) as other:
        forget(other, target)
    assert hosts[0].pending() == []
    append(hosts[0], ["stork"], "b")
    assert not any(b"egret" in each.read_bytes() for each in home.iterdir() if each.is_file())
    assert set(words_read()) == {"stork"}


def test_the_doctor_counts_pending_readings_once_and_leaves_them(home, hosts):
    append(hosts[0], ["egret"])
    hosts[0].fold()
    append(hosts[0], ["egret", "heron"])
    append(hosts[0], ["stork"], "b")
    assert "readings (2)" in next(storage.database()).finding
    assert pending(home)
