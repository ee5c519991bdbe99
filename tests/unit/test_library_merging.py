"""Exporting the library, and merging it between computers."""

import io
import json
import random
from contextlib import closing, suppress

import pytest

from dwellmark.errors import DwellmarkError
from dwellmark.history import striking
from dwellmark.history.forgetting import forget
from dwellmark.history.importing import import_profile
from dwellmark.history.transfer import export_profile
from dwellmark.library import keeping, removing
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Lesson, Passage, edit_note, keep
from dwellmark.library.key_points import store_key_points
from dwellmark.library.removing import remove, restore
from dwellmark.library.search.query import search
from dwellmark.profile.store import Profile
from dwellmark.summary.article import Article
from dwellmark.summary.lesson import lesson_of
from dwellmark.wire.profile import Target
from support.summaries import document_of

ANIMALS = ["zebra", "otter", "heron", "walrus"]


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


def test_a_removal_and_a_later_note_survive_in_both_directions(computers):
    first, second, _ = computers
    removed, forgotten, edited = (put(first, animal) for animal in ANIMALS[:3])
    assert merge(second, old := export(first)).passages == 3
    assert export(second) == old
    remove(first, removed)
    forget(second, Target("page", "example.org/otter"))
    edit_note(first, edited, "earlier")
    edit_note(second, edited, "lately")
    edit_note(second, edited, "later still")
    exchange(first, second)
    for profile in (first, second):
        assert merge(profile, old)[2:] == (0, 0)
        assert notes(profile) == {edited: "later still"}
        assert not any(word in profile.path.read_bytes() for word in (b"zebra", b"otter"))
        assert [entry.title for entry in search(profile, "later still")[0]] == ["On the heron"]
    assert forgotten not in notes(first)
    assert export(first) == export(second)


def test_an_undone_removal_outlives_its_tombstone(computers):
    first, second, _ = computers
    passage = put(first, "zebra")
    removed = remove(first, passage)
    merge(second, export(first))
    restore(first, removed)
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
    assert export(first) == export(second)


def test_only_an_export_with_a_library_has_the_new_version(computers):
    first, _, _ = computers
    first.generation()
    assert json.loads(export(first).splitlines()[0])["version"] == 1
    put(first, "zebra")
    assert json.loads(export(first).splitlines()[0])["version"] == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"".join(line for line in data.splitlines(True) if b'"type":"article"' not in line),
        lambda data: data.replace(b'"start":0', b'"start":-1'),
        lambda data: data.replace(b'"read":null', b'"read":5'),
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


@pytest.mark.parametrize("seed", range(12))
def test_computers_agree_after_any_history(computers, monkeypatch, seed):
    rng = random.Random(seed)
    for module in (keeping, removing, striking):  # clocks that disagree, and often tie
        monkeypatch.setattr(module, "now_ms", lambda: rng.randrange(1, 20))
    for _ in range(30):
        profile, other = rng.sample(computers, 2)
        animal, held, action = rng.choice(ANIMALS), sorted(notes(profile)), rng.random()
        if action < 0.3 or not held:
            put(profile, animal, rng.randrange(4), rng.choice(["", "", "a" * 64]))
        elif action < 0.45:
            edit_note(profile, rng.choice(held), rng.choice(["", "one", "two"]))
        elif action < 0.6:
            removed = remove(profile, rng.choice(held))
            with suppress(DwellmarkError):
                restore(profile, rng.choice([removed, None]))
        elif action < 0.7:
            source = Source(f"http://www.example.org/{animal}/", animal, "en")
            store_key_points(profile, source, rng.sample(ANIMALS, 2), rng.randrange(20))
        elif action < 0.75:
            forget(profile, Target("page", f"example.org/{animal}"))
        else:
            merge(profile, export(other))
    first, second, third = computers
    for one, another in ((first, second), (second, third), (first, third), (first, second)):
        exchange(one, another)
    assert export(first) == export(second) == export(third)
    merged = merge(first, settled := export(first))
    assert (merged.added, merged.passages, merged.removed, export(first)) == (0, 0, 0, settled)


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
