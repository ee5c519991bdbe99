import json
from contextlib import closing

import pytest
from typer.testing import CliRunner

from dwellmark.cli import forget
from dwellmark.cli.main import app
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.library.removing import remove
from dwellmark.profile.store import Profile

TEXT = "🦦 Otters hold hands while they sleep.\x1b[2J Kelp keeps them in place. Tides turn twice a day."
URL = "https://example.org/otters?page=2"


def run(*arguments, typed=None):
    return CliRunner().invoke(app, arguments, input=typed)


def lines_of(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]


def learn(*kept_lists):
    records = [{"url": URL, "title": "Otters\x9b", "text": TEXT, "kept": kept} for kept in kept_lists]
    return run("learn", "-", typed="\n".join(map(json.dumps, records)))


@pytest.fixture
def learned(new_profile):
    for _ in range(2):
        result = learn([{"start": 2, "end": 41, "note": "Tell\nAnn"}, {"start": 42, "end": 67}])
        assert result.output == "Learned from 1 page.\n"


def test_learned_passages_are_listed_once_and_teach(learned):
    listed = [(row["url"], row["title"], row["text"], row["note"]) for row in lines_of("highlights")]
    assert listed == [(URL, "Otters\x9b", TEXT[2:41], "Tell\nAnn"), (URL, "Otters\x9b", TEXT[42:67], "")]
    assert lines_of("profile", "--word", "kelp")[0]["interest"]["strength"] > 0


def test_lines_hold_no_control_characters(learned):
    for arguments, count in ((["highlights"], 2), (["highlights", "--json"], 2), (["search", "sleep"], 1)):
        lines = run(*arguments).stdout.split("\n")[:-1]
        assert len(lines) == count and all(line.isprintable() and URL in line for line in lines)


def test_search_finds_by_words_and_meaning_or_prints_nothing(learned):
    assert [(row["url"], row["found_by"]) for row in lines_of("search", "ann", "hand")] == [(URL, "words")]
    assert [row["found_by"] for row in lines_of("search", "sea mammals napping")] == ["meaning"]
    nothing = run("search", "mortgage rates")
    assert (nothing.exit_code, nothing.stdout) == (0, "")


def test_search_says_how_far_meaning_has_caught_up(learned, monkeypatch):
    monkeypatch.setattr("dwellmark.library.search.query.encode_waiting", lambda *_: 0)
    with closing(Profile()) as profile:
        keep(profile, Source("https://new.example/", "", "en"), Passage("Kelp sways.", "", "", 0))
    told = run("search", "mortgage rates").stderr
    assert "Nothing matches so far.\nSearch by meaning covers 1 of 2 articles" in told


def test_notes_are_written_once(learned, tmp_path):
    assert (
        run("highlights", "--markdown", str(tmp_path / "a/b")).output
        == "Notes: 1 new, 0 updated, 0 unchanged.\n"
    )
    assert lines_of("highlights", "--markdown", str(tmp_path / "a/b")) == [
        {"new": 0, "updated": 0, "unchanged": 1}
    ]


def test_a_quote_leaves_a_note_by_its_own_removal_alone(learned, new_profile, tmp_path):
    def quoted():
        assert run("highlights", "--markdown", str(tmp_path / "notes")).exit_code == 0
        (note,) = (path.read_text(encoding="utf-8") for path in (tmp_path / "notes").iterdir())
        return [words for words in ("> Otters", "Note: Tell", "> Kelp", "> Tides") if words in note]

    assert quoted() == ["> Otters", "Note: Tell", "> Kelp"]
    remove(new_profile, lines_of("highlights")[1]["uuid"])
    assert quoted() == ["> Otters", "Note: Tell"]
    assert run("forget", "--all", "--yes").exit_code == 0
    learn([{"start": 68, "end": 91}])
    assert quoted() == ["> Otters", "Note: Tell", "> Tides"]


@pytest.mark.parametrize("span", [(5, 900), (9, 3), (4, 4), (1, 2)])
def test_a_bad_passage_names_its_line_and_nothing_is_kept(new_profile, span):
    result = learn([{"start": 2, "end": 8}], [{"start": span[0], "end": span[1]}])
    assert "line 2" in str(result.exception)
    assert lines_of("highlights") == []


def test_forgetting_says_how_many_kept_passages_it_takes(learned, monkeypatch):
    monkeypatch.setattr(forget, "can_ask", lambda: True)
    assert "'kelp', with 1 kept passage? " in run("forget", "--word", "kelp", typed="n\n").output
    assert len(lines_of("highlights")) == 2
    assert ", 2 kept passages" in run("forget", "--site", "example.org", "--yes").output
    assert lines_of("highlights") == lines_of("search", "otters") == []
