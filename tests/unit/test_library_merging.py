"""Exporting the library, and merging it between computers."""

import io
import json
import random
import sqlite3
import time
from contextlib import closing, suppress
from itertools import count

import pytest

from dwellmark.errors import DwellmarkError
from dwellmark.history import importing
from dwellmark.history.forgetting import forget
from dwellmark.history.importing import import_profile
from dwellmark.history.retention import expire
from dwellmark.history.transfer import export_profile
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Lesson, Passage, edit_note, keep
from dwellmark.library.key_points import store_key_points
from dwellmark.library.removing import remove, restore
from dwellmark.library.retitling import correct_title
from dwellmark.library.search.query import search
from dwellmark.profile.store import Profile
from dwellmark.summary.article import Article
from dwellmark.summary.personal.lesson import lesson_of
from dwellmark.wire.profile import Target
from support.readings import read_without_camera
from support.summaries import document_of

ANIMALS = ["zebra", "otter", "heron", "walrus"]


def removed_by_user(db):
    return {row[0].hex() for row in db.execute("SELECT uuid FROM removals WHERE cause != 'twin'")}


def merged_away(db):
    return {row[0].hex() for row in db.execute("SELECT uuid FROM removals WHERE cause = 'twin'")}


@pytest.fixture
def computers(tmp_path, monkeypatch):
    def opened(name):
        monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / name))
        return closing(Profile())

    with opened("a") as first, opened("b") as second, opened("c") as third:
        yield first, second, third


def export(profile):
    export_profile(profile, file := io.BytesIO())
    return file.getvalue()


def merge(profile, data):
    return import_profile(profile, io.BytesIO(data), "export")


def exchange(first, second):
    ours, theirs = export(first), export(second)
    merge(first, theirs)
    merge(second, ours)


def notes(profile):
    with profile.transaction() as db:
        return {uuid.hex(): note for uuid, note in db.execute("SELECT uuid, note FROM kept")}


def put(profile, animal, number=0, file=""):
    document = document_of([f"The {animal} slept {number} hours."], f"https://example.org/{animal}")
    lesson = Lesson(document, lesson_of(Article(document), (0, len(document.text)), None), number % 4)
    source = Source(document.url, f"On the {animal}", "en", file)
    return keep(profile, source, Passage(document.text, "A heron. ", "", number), lesson).uuid


def test_a_corrected_title_outlasts_keeping_and_merging_but_not_a_forgotten_word(computers):
    first, second, _ = computers

    def agreed_title():
        exchange(first, second)
        ours, theirs = ([entry.title for entry in search(each, "slept")[0]] for each in (first, second))
        assert ours == theirs
        return ours

    passage = put(first, "otter")
    correct_title(first, passage, " Sleep of\nthe otter ")
    put(first, "otter", 1)
    put(second, "otter", 2)  # later, and under the page's own title
    assert agreed_title() == ["Sleep of the otter"]
    correct_title(second, passage, "")
    assert agreed_title() == ["On the otter"]
    source = Source("https://example.org/b", "Quokka and wombat", "en")
    passage = keep(first, source, Passage("They dug.", "", "", 0)).uuid
    exchange(first, second)
    correct_title(first, passage, "The wombat digs")
    forget(second, Target("word", "wombat"))
    exchange(first, second)
    forget(first, Target("word", "quokka"))
    exchange(first, second)
    for profile in (first, second):
        assert [entry.title for entry in search(profile, "dug")[0]][:1] == ["The … digs"]
        assert not any(word in profile.path.read_bytes() for word in (b"uokka", b"wombat"))


def test_a_removal_and_a_later_note_survive_in_both_directions(computers):
    first, second, _ = computers
    removed, forgotten, edited = (put(first, animal) for animal in ANIMALS[:3])
    assert merge(second, old := export(first)).passages == 3
    assert export(second) == old
    remove(first, removed)
    forget(second, Target("page", "example.org/otter"))
    edit_note(second, edited, "lately")
    edit_note(second, edited, "later still")
    exchange(first, second)
    forget(first, Target("page", "example.org/walrus"))  # ends the undoing
    for profile in (first, second):
        assert merge(profile, old).passages == 0
        assert notes(profile) == {edited: "later still"}
        assert not any(word in profile.path.read_bytes() for word in (b"zebra", b"otter"))
        assert [entry.title for entry in search(profile, "later still")[0]] == ["On the heron"]
    assert forgotten not in notes(first)
    assert export(first) == export(second)


def test_an_undone_removal_outlives_its_tombstone(computers):
    first, second, _ = computers
    passage = put(first, "zebra")
    remove(first, passage)
    merge(second, export(first))
    restore(first, passage)
    exchange(first, second)
    assert notes(first) == notes(second) == {passage: ""}
    assert export(first) == export(second)
    assert second.count_pages() == 1


def test_a_passage_kept_on_both_stays_once_unless_a_note_would_be_lost(computers):
    first, second, _ = computers
    for profile, note in ((first, "mine"), (second, "yours")):
        put(profile, "zebra")
        edit_note(profile, put(profile, "otter"), note)
    exchange(first, second)
    assert sorted(notes(first).values()) == ["", "mine", "yours"]
    with first.transaction() as db:
        assert (len(merged_away(db)), removed_by_user(db)) == (1, set())
    assert export(first) == export(second)


@pytest.mark.parametrize(
    ("later", "left"), [("second", ["first", "second"]), ("draft", ["first"]), ("", ["first"])]
)
def test_a_note_that_two_windows_edit_loses_neither_text(computers, later, left):
    profile = computers[0]
    edit_note(profile, passage := put(profile, "zebra"), "draft")
    edit_note(profile, passage, "first", seen="draft")
    edit_note(profile, passage, later, seen="draft")
    both = notes(profile)[passage]
    assert sorted(both.split("\n\n")) == left
    edit_note(profile, passage, "agreed", seen=both)
    assert notes(profile) == {passage: "agreed"}


def test_an_edit_replaces_what_its_window_showed_and_not_what_a_merge_has_brought_since(computers):
    first, second, _ = computers
    passage = put(first, "zebra")
    merge(second, export(first))
    edit_note(first, passage, "draft")
    edit_note(second, passage, "theirs")
    exchange(first, second)
    edit_note(first, passage, "ours", seen="draft")
    assert sorted(notes(first)[passage].split("\n\n")) == ["ours", "theirs"]


def test_a_note_that_was_joined_past_the_limit_can_be_edited_and_merged(computers):
    first, second, _ = computers
    passage = put(first, "zebra")
    merge(second, export(first))
    with pytest.raises(DwellmarkError, match="10,000 characters"):
        edit_note(first, passage, "a" * 10_001)
    edit_note(first, passage, "a" * 9_000)
    edit_note(second, passage, "b" * 9_000)
    exchange(first, second)
    edit_note(first, passage, longer := notes(first)[passage] + " And more.")
    exchange(first, second)
    assert notes(second) == {passage: longer}


def test_a_merge_takes_the_hash_of_a_heading_that_was_the_forgotten_word(computers):
    first, second, _ = computers
    read_without_camera(first, "Zebras\n\nThe otter swims all day.")
    merge(second, old := export(first))
    forget(first, Target("word", "zebra"))
    merge(first, old)
    merge(second, export(first))
    counts = [
        [len(line["sentences"]) for line in map(json.loads, data.splitlines()) if line["type"] == "reading"]
        for data in (old, export(first), export(second))
    ]
    assert counts == [[2], [1], [1]]


@pytest.fixture
def clock(monkeypatch):
    """Its `days` are added to the time."""
    real = time.time

    def skewed():
        return real() + skewed.days * 86_400

    skewed.days = 0
    monkeypatch.setattr(time, "time", skewed)
    return skewed


@pytest.mark.parametrize("skew", [-400, 400])
@pytest.mark.parametrize(
    ("steps", "left"),
    [
        ("remove restore", ["theirs"]),
        ("remove", ["theirs"]),
        ("forget", ["theirs"]),
        ("edit", ["ours", "theirs"]),
    ],
)
def test_a_note_outlives_whatever_was_done_without_seeing_it(computers, clock, skew, steps, left):
    first, second, _ = computers
    edit_note(first, passage := put(first, "zebra"), "draft")
    merge(second, old := export(first))
    edit_note(second, passage, "theirs")
    clock.days = skew
    for step in steps.split():
        {
            "remove": lambda: remove(first, passage),
            "restore": lambda: restore(first, passage),
            "forget": lambda: forget(first, Target("site", "example.org")),
            "edit": lambda: edit_note(first, passage, "ours"),
        }[step]()
    removal = export(first)
    exchange(first, second)
    assert notes(first) == notes(second)
    assert sorted(notes(first)[passage].split("\n\n")) == left
    edit_note(second, passage, "")
    for earlier in (old, removal):
        merge(second, earlier)
    exchange(first, second)
    assert notes(first) == notes(second) == {passage: ""}


def test_an_undoing_elsewhere_does_not_bring_back_what_was_forgotten(computers):
    first, second, _ = computers
    undone, waiting = put(first, "zebra"), put(first, "otter")
    merge(second, export(first))
    forget(first, Target("site", "example.org"))
    remove(second, undone)
    restore(second, undone)
    remove(second, waiting)
    exchange(first, second)
    assert notes(first) == notes(second) == {}
    assert b"otter" not in second.path.read_bytes()


def test_a_removal_can_be_undone_for_a_day_and_is_not_exported(computers, clock):
    first, _, _ = computers
    soon, late = put(first, "zebra"), put(first, "otter")
    for passage in (soon, late):
        remove(first, passage)
    assert b"otter" not in export(first)
    clock.days = 0.9
    restore(first, soon)
    with first.transaction() as db:
        assert removed_by_user(db) == {late}
    clock.days = 1.1
    with pytest.raises(DwellmarkError, match="no longer"):
        restore(first, late)
    expire(first, 0)
    assert b"otter" not in first.path.read_bytes()
    assert notes(first) == {soon: ""}


def fill(profile, animal, days_ago=0):
    url = f"https://{animal}.example/story"
    read_without_camera(profile, f"The {animal} admires the river.", url, days_ago)
    read = round(time.time() * 1000) - days_ago * 86_400_000
    store_key_points(
        profile, Source(url, f"On the {animal}", "en"), [f"The {animal} swims.", "It rains."], read
    )


@pytest.mark.parametrize("target", [Target("site", "zebra.example"), Target("word", "zebra")])
def test_what_was_forgotten_stays_so_after_any_import(computers, target):
    first, second, third = computers
    fill(first, "zebra", 1)
    oldest = export(first)
    for animal in ("zebra", "otter"):
        fill(first, animal)
    merge(second, old := export(first))
    forget(first, target)
    after = export(first)
    assert b"zebra" not in after
    for profile, exports in ((first, [old, oldest]), (second, [after, old]), (third, [oldest, after, old])):
        for data in exports:
            merge(profile, data)
        assert export(profile) == after
        assert b"zebra" not in profile.path.read_bytes()
    forget(first, Target("all"))
    merge(first, old)
    assert export(first) == old


def test_expiry_leaves_no_record(computers):
    first, _, _ = computers
    fill(first, "zebra", 40)
    assert expire(first, 30, trust_clock=True)
    assert [json.loads(line)["type"] for line in export(first).splitlines()] == ["dwellmark-profile", "end"]


def test_an_import_lets_others_write_and_can_be_finished_after_a_failure(computers, monkeypatch):
    first, second, _ = computers
    for animal in ANIMALS:
        put(first, animal)
    pauses = count(1)

    def write_elsewhere(_):
        with closing(sqlite3.connect(second.path, timeout=0)) as other:
            other.execute("BEGIN EXCLUSIVE")
        if next(pauses) == 6:
            raise DwellmarkError("the disk is full")

    monkeypatch.setattr(importing, "_TURN_S", 0)
    monkeypatch.setattr(importing.time, "sleep", write_elsewhere)
    with pytest.raises(DwellmarkError, match="import it again to finish"):
        merge(second, export(first))
    assert second.count_pages() == 1
    merge(second, export(first))
    assert export(second) == export(first)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"".join(line for line in data.splitlines(True) if b'"type":"article"' not in line),
        lambda data: data.replace(b'"start":0', b'"start":-1'),
        lambda data: data.replace(b'"read":null', b'"read":5'),
        lambda data: data.replace(b'"note":""', b'"note":"typed into the file"'),
    ],
)
def test_a_damaged_library_is_refused_whole(computers, damage):
    first, second, _ = computers
    put(first, "zebra")
    empty = export(second)
    with pytest.raises(DwellmarkError, match="export"):
        merge(second, damage(export(first)))
    assert export(second) == empty


def library_of(profile):
    return [
        line for line in export(profile).splitlines() if json.loads(line)["type"] in ("article", "removal")
    ]


def lines_of(note):
    return set(filter(None, note.split("\n\n")))


@pytest.mark.parametrize("seed", range(12))
def test_computers_agree_after_any_history_and_lose_no_note(computers, clock, seed):
    """Every note is unique. One may go only on a computer that shows it while it is edited or removed."""
    rng = random.Random(seed)
    computers = computers[: 2 + seed % 2]
    skews = {profile: rng.choice([-300, 0, 300]) for profile in computers}
    written, given_up, forgotten, annotated = set(), set(), set(), set()
    removed, exports = {profile: [] for profile in computers}, []
    for step in range(50):
        profile, other = rng.sample(computers, 2)
        clock.days = skews[profile] + rng.uniform(-0.1, 0.1)
        animal, held, action = rng.choice(ANIMALS), notes(profile), rng.random()
        passage = rng.choice(list(held) or [None])
        if action < 0.18 or not held:
            put(profile, animal, rng.randrange(3), rng.choice(["", "", "a" * 64]))
        elif action < 0.4:
            edit_note(profile, passage, note := f"note {step}.")
            written.add(note)
            annotated.add(passage)
            given_up |= lines_of(held[passage])
        elif action < 0.5:
            remove(profile, passage)
            removed[profile].append((passage, held[passage]))
            given_up |= lines_of(held[passage])
        elif action < 0.58 and removed[profile]:
            passage, note = removed[profile].pop()
            with suppress(DwellmarkError):  # something was forgotten since
                restore(profile, passage)
                if passage not in held:
                    assert lines_of(note) <= set().union(*map(lines_of, notes(profile).values()))
        elif action < 0.66:
            source = Source(f"http://www.example.org/{animal}/", animal, "en")
            store_key_points(profile, source, rng.sample(ANIMALS, 2), round(time.time() * 1000))
        elif action < 0.73:
            forget(profile, rng.choice([Target("page", f"example.org/{animal}"), Target("word", animal)]))
            gone = held.keys() - notes(profile).keys()
            forgotten |= gone
            given_up.update(*(lines_of(held[each]) for each in gone))
        else:
            exports.append(export(other))
            merge(profile, rng.choice([exports[-1], exports[-1], rng.choice(exports)]))
    for _ in range(2):
        for other in computers[1:]:
            exchange(computers[0], other)
    exchange(*computers[:2])
    assert len({export(profile) for profile in computers}) == 1
    left = notes(computers[0])
    assert written - given_up <= set().union(*map(lines_of, left.values()))
    assert not (forgotten - annotated) & left.keys()
    settled = export(computers[0])
    for data in (settled, *exports[::4]):
        merge(computers[0], data)
        assert written - given_up <= set().union(*map(lines_of, notes(computers[0]).values()))
        assert notes(computers[0]).keys() == left.keys()


@pytest.mark.parametrize("word", ["example", "heron"])
def test_a_word_struck_from_an_article_stays_out_after_a_merge(computers, word):
    first, second, _ = computers
    put(first, "zebra")
    merge(second, export(first))
    forget(first, Target("word", word))
    exchange(first, second)
    assert library_of(first) == library_of(second)
    assert len(library_of(first)) == 1
    assert word.encode() not in library_of(first)[0]


@pytest.mark.parametrize("beside", [" a heron waded. ", "Zoos feed a heron. "])
def test_a_word_cut_from_beside_a_passage_stays_out_however_the_rest_sorts(computers, beside):
    first, second, _ = computers
    keep(first, Source("https://example.org/zebra", "Zebras", "en"), Passage("It slept.", beside, beside, 0))
    merge(second, export(first))
    forget(first, Target("word", "heron"))
    exchange(first, second)
    assert b"heron" not in export(first) + export(second)


def test_words_struck_from_one_title_on_two_computers_both_stay_out(computers, clock):
    first, second, _ = computers
    source = Source("https://example.org/zebra/otter/story", "A zebra meets an otter", "en")
    keep(first, source, Passage("It rained.", "", "", 0))
    merge(second, export(first))
    for profile, word, clock.days in ((first, "zebra", -400), (second, "otter", 400)):
        forget(profile, Target("word", word))
    exchange(first, second)
    assert export(first) == export(second)
    article = json.loads(library_of(first)[0])
    assert (article["title"], article["address"]) == ("A … meets an …", "https://example.org/…/…/story")


def as_version_2(data, note, edited_ms):
    """The library alone, as the second release wrote it, with the note edited so long after the keeping."""
    (article,) = (line for line in map(json.loads, data.splitlines()) if line["type"] == "article")
    for passage in article["passages"]:
        del passage["versions"]
        passage |= {"note": note, "updated": passage["kept"] + edited_ms}
    lines = (
        {"type": "dwellmark-profile", "version": 2},
        article,
        {"type": "end", "readings": 0, "library": 1},
    )
    return "\n".join(map(json.dumps, lines)).encode()


def test_exports_from_before_versions_lose_no_note_and_bring_back_nothing_forgotten(computers):
    first, second, _ = computers
    passage = put(first, "zebra")
    steps = (("as kept", 0), ("early", 5), ("early and more", 7), ("late", 9))
    olds = [as_version_2(export(first), *step) for step in steps]
    for old in reversed(olds):
        merge(second, old)
    assert notes(second) == {passage: "early and more\n\nlate"}
    forget(second, Target("site", "example.org"))
    for old in (*olds, as_version_2(export(first), "never seen, but older", 8)):
        merge(second, old)
    assert notes(second) == {}
