import json
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dwellmark.addresses import parse_address
from dwellmark.attention.reading import AMOUNT
from dwellmark.attention.replay import replay
from dwellmark.errors import DwellmarkError
from dwellmark.profile import database, schema, totals
from dwellmark.profile.lifetime import Lifetime
from dwellmark.profile.packing import Rows, pack, unpack_sentences
from dwellmark.profile.store import Profile
from dwellmark.profile.writing import Stamp
from dwellmark.text.document import make_document
from dwellmark.wire.record import RecordReading
from support.readings import gaze_along, lay_out, read_without_camera, words_read


@pytest.fixture
def profile(tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "home"))
    with closing(Profile()) as opened:
        yield opened


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.integers(0, 2**40), st.tuples(*[st.integers(-(2**60), 2**60)] * 2)))
def test_packing_loses_nothing(table):
    keys = sorted(table)
    values = np.array([table[key] for key in keys], np.int64).reshape(-1, 2)
    unpacked = unpack_sentences(pack(Rows(np.array(keys, np.int64), values)))
    assert (unpacked.keys.tolist(), unpacked.values.tolist()) == (keys, values.tolist())


def test_words_are_summed_by_dictionary_form_over_all_pages(profile):
    read_without_camera(profile, "The otters were swimming.")
    read_without_camera(profile, "An otter sleeps.", "https://example.org/b")
    assert words_read() == {"otter": 2, "swim": 1, "sleep": 1}


def test_rewriting_a_reading_never_counts_it_twice_and_totals_match_their_parts(profile):
    read_without_camera(profile, "The otter.", identity=b"a" * 16)
    for page in range(40):
        read_without_camera(profile, "The beaver.", f"https://example.org/{page}", days_ago=page * 9)
    read_without_camera(profile, "The otter and the heron.", identity=b"a" * 16)
    assert words_read() == {"otter": 1, "heron": 1, "beaver": 40}
    with profile.transaction(write=True) as db:
        totals.settle(db)
        query = "SELECT lang, month, kind, words FROM totals ORDER BY 1, 2, 3"
        kept = db.execute(query).fetchall()
        totals.rebuild(db)
        assert db.execute(query).fetchall() == kept


def test_fading_happens_when_reading_the_profile(profile):
    read_without_camera(profile, "The otter.", days_ago=365)
    read_without_camera(profile, "The heron.")
    assert words_read(half_life_days=365) == pytest.approx({"otter": 0.5, "heron": 1}, abs=0.03)
    assert words_read() == {"otter": 1, "heron": 1}


def test_a_running_host_sees_what_another_wrote(profile):
    lifetime = Lifetime("en")
    for page in range(35):
        with closing(Profile()) as other:
            read_without_camera(other, f"The otter {'abcdefg'[page % 7] * 3}.", days_ago=page * 3)
        with profile.transaction() as db:
            history = lifetime.history(db, 0)
        assert history.faded["visible"][history.rows["otter"], 0] == page + 1


def test_earlier_gaze_applies_only_to_the_same_page_and_sentence(profile):
    text = "Otters float on their backs. Herons stand quite still."
    document = make_document(text, url="https://example.org/p?id=1&utm_source=mail#top")
    boxes = lay_out(text)
    (reading,) = replay(document, RecordReading(words=boxes, gaze=gaze_along(boxes)))
    profile.save(document, reading, Stamp(b"a" * 16, 1, 1))
    edited = "A new opening. Otters float on their fronts. Herons stand quite still."
    (earlier,) = profile.readings_of(make_document(edited, url="https://example.org/p?id=1"))
    assert earlier.sentences == [2]
    assert earlier.sentence_values[0, AMOUNT] == pytest.approx(reading.sentence_values[1, AMOUNT], abs=0.04)
    assert profile.readings_of(make_document(text, url="https://example.org/p?id=2")) == []


def test_the_file_is_private_and_holds_no_running_text_or_query(profile):
    read_without_camera(
        profile, "Zebras quietly admire mangoes.", "https://ann:pw@example.org/a?token=s3cret#frag"
    )
    stored = profile.path.read_bytes()
    assert b"https://example.org/a" in stored
    assert not [text for text in (b"s3cret", b"frag", b"ann:pw", b"quietly admire") if text in stored]
    with profile.transaction() as db:
        by_id = [row[0] for row in db.execute("SELECT text FROM words ORDER BY id")]
    assert by_id == ["admire", "mango", "quietly", "zebra"]
    assert stat.S_IMODE(profile.path.stat().st_mode) == 0o600


def test_an_address_that_cannot_be_parsed_shows_nothing():
    assert parse_address("http://[bad?secret")[:2] == ("", "")


def test_a_newer_profile_is_refused_and_left_alone(profile):
    read_without_camera(profile, "The otter.")
    with closing(sqlite3.connect(profile.path)) as db:
        db.execute("PRAGMA user_version = 999")
    before = profile.path.read_bytes()
    with pytest.raises(DwellmarkError, match="newer Dwellmark"):
        Profile().count_pages()
    assert profile.path.read_bytes() == before


def test_a_migration_runs_after_a_backup_and_keeps_the_data(profile, monkeypatch):
    read_without_camera(profile, "The otter.")
    monkeypatch.setattr(schema.migrations, "_migrations", list(schema.migrations._migrations))
    old, new = database.FORMAT_VERSION, database.FORMAT_VERSION + 1
    monkeypatch.setattr(database, "FORMAT_VERSION", new)
    schema.migrations(name="next")(lambda db: db.execute(f"PRAGMA user_version = {new}"))
    assert words_read() == {"otter": 1}
    for path, version in ((profile.path, new), (database.backup_path(profile.path, old), old)):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute(
                "SELECT * FROM pragma_user_version, (SELECT count(*) FROM readings)"
            ).fetchone() == (version, 1)


def run(*arguments):
    return subprocess.run(
        [sys.executable, "-m", "dwellmark", *map(str, arguments)], capture_output=True, text=True
    )


@pytest.mark.parametrize("bad_line", ['{"text": ', '{"text": "No reading here."}'])
def test_a_failed_learn_names_the_line_and_leaves_the_profile_as_it_was(profile, tmp_path, bad_line):
    good_line = json.dumps({"text": "The otter swims.", "reading": {"visible": [[0, 16, 2000]]}})
    records = tmp_path / "records.jsonl"
    records.write_text(good_line)
    assert run("learn", records).stdout == "Learned from 1 page.\n"
    before = profile.path.read_bytes()
    records.write_text(f"{good_line}\n{bad_line}\n")
    result = run("learn", records)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)
    assert "line 2" in result.stderr
    assert profile.path.read_bytes() == before


def test_a_selection_alone_is_a_reading_and_counts_as_copied(profile, tmp_path):
    record = {"text": "The otter swims. Herons wade.", "reading": {"selected": [[17, 29], [17, 23]]}}
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    assert run("learn", tmp_path / "a.jsonl").stdout == "Learned from 1 page.\n"
    assert words_read("selected") == {"heron": 2, "wade": 2}


def test_summarize_adds_nothing_to_the_profile(profile, tmp_path):
    text = "Otters float on their backs. Herons stand quite still."
    record = {"id": "a", "text": text, "reading": {"words": lay_out(text), "gaze": gaze_along(lay_out(text))}}
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    result = json.loads(run("summarize", tmp_path / "a.jsonl", "--json").stdout)
    assert (result["id"], result["sentences"], len(result["selected"])) == ("a", [[0, 28], [29, 54]], 1)
    assert not profile.path.parent.exists()
