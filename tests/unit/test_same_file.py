"""A PDF is one page under any address, and is still forgotten by address. Through the host process."""

import hashlib
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from dwellmark.cli.main import app
from dwellmark.profile.store import Profile
from dwellmark.text.document import make_document
from support.articles import MIXED_NEWS, TOWN_NEWS
from support.host import Host, now_ms, page_message, page_of_pdf
from support.pdf_files import make_pdf

FILE, OTHER_FILE = (hashlib.sha256(data).hexdigest() for data in (b"one", b"other"))
FIRST, SECOND = "https://first.example/get?paper=7", "file:///paper.pdf"
TEXT = "\n\n".join(MIXED_NEWS)


@pytest.fixture
def host(tmp_path):
    with Host(tmp_path / "home") as started:
        yield started


def span_of(sentence):
    return [TEXT.index(sentence), TEXT.index(sentence) + len(sentence)]


def visit(host, url, file=FILE, **fields):
    host.send(page_message(MIXED_NEWS, url=url, **fields) | ({"file": file} if file else {}))
    host.document = replace(make_document(TEXT, url=url), file=file or "")


def read(host, index):
    host.show(span_of(TOWN_NEWS[index]), now_ms() - 5000)
    host.send({"type": "away", "tab": 1, "t": now_ms()})
    host.wait_until_saved()


def rate(host, index, rating):
    start, end = span_of(TOWN_NEWS[index])
    assert host.ask("rate", tab=1, revision="r1", start=start, end=end, rating=rating)["type"] == "done"


def known(host):
    """Which sentences of TOWN_NEWS were read, liked and removed."""
    summary = host.summarize()
    with closing(Profile()) as profile:
        profile.path = host.home / "profile.sqlite"
        readings = profile.readings_of(host.document) if profile.exists() else []
    seen = sorted({index for each in readings if each.kind == "visible" for index in each.sentences})
    found = (
        [host.document.sentence_text(index) for index in seen],
        [pick["text"] for pick in summary["picks"] if pick["liked"]],
        [each["text"] for each in summary.get("removed", [])],
    )
    return tuple([TOWN_NEWS.index(text) for text in texts] for texts in found)


def pages(host):
    return host.ask("get_profile", lang="en")["overview"]["pages"]


def stored(home, query):
    with closing(sqlite3.connect(home / "profile.sqlite")) as db:
        return [row[0] for row in db.execute(query)]


def run(home, *arguments):
    words = [str(argument) for argument in arguments]
    result = CliRunner().invoke(app, words, env={"DWELLMARK_HOME": str(home)})
    assert result.exit_code == 0, result.output
    return result.stdout


def read_at_both(host):
    for url, read_index, removed_index in ((FIRST, 1, 0), (SECOND, 2, 3)):
        visit(host, url)
        read(host, read_index)
        rate(host, removed_index, -1)


def test_reading_and_ratings_follow_the_file_which_counts_once(host):
    read_at_both(host)
    rate(host, 4, 1)
    visit(host, "https://third.example/copy.pdf")
    assert known(host) == ([1, 2], [4], [0, 3])
    assert pages(host) == 1


def test_another_file_or_a_web_page_at_the_same_address_is_another_page(host):
    read_at_both(host)
    visit(host, SECOND, OTHER_FILE)
    assert known(host) == ([], [], [])
    read(host, 4)
    visit(host, SECOND, None)
    assert known(host) == ([], [], [])
    assert pages(host) == 2


@pytest.mark.parametrize(("rating", "liked"), [(0, []), (1, [0])])
def test_a_rating_replaces_the_one_given_elsewhere_and_leaves_no_bare_address(host, tmp_path, rating, liked):
    visit(host, FIRST)
    rate(host, 0, -1)
    visit(host, SECOND)
    rate(host, 0, rating)
    visit(host, FIRST)
    assert known(host) == ([], liked, [])
    assert stored(tmp_path / "home", "SELECT address FROM pages") == [SECOND]


@pytest.mark.parametrize(
    ("option", "name", "left", "trace"),
    [
        ("--site", "first.example", ([2], [], [3]), b"first.example"),
        ("--page", FIRST + "#page=3", ([2], [], [3]), b"first.example"),
        ("--page", "first.example/get", ([2], [], [3]), b"first.example"),
        ("--page", SECOND, ([1], [], [0]), b"paper.pdf"),
        ("--page", "https://first.example/get?paper=8", ([1, 2], [], [0, 3]), b"paper="),
    ],
)
def test_forgetting_an_address_removes_only_what_was_read_there(host, tmp_path, option, name, left, trace):
    read_at_both(host)
    run(tmp_path / "home", "forget", option, name, "--yes")
    visit(host, FIRST)
    assert known(host) == left
    assert trace not in (tmp_path / "home/profile.sqlite").read_bytes()


def test_forgetting_a_word_takes_the_files_contrasts_at_every_address(models, host, tmp_path):
    visit(host, FIRST)
    rate(host, 0, 1)
    visit(host, SECOND)
    host.show(
        span_of(MIXED_NEWS[next(i for i, text in enumerate(MIXED_NEWS) if "lorries" in text)]),
        now_ms() - 5000,
    )
    host.wait_until_saved()
    assert stored(tmp_path / "home", "SELECT count(*) FROM contrasts") == [1]
    run(tmp_path / "home", "forget", "--word", "lorries", "--yes")
    assert stored(tmp_path / "home", "SELECT count(*) FROM contrasts") == [0]


def test_nothing_is_stored_under_an_address_that_is_not_recorded(host, tmp_path):
    read_at_both(host)
    before = run(tmp_path / "home", "export", "-")
    visit(host, "https://bank.example/paper.pdf", record=False)
    read(host, 4)
    rate(host, 0, 0)
    rate(host, 4, 1)
    assert known(host) == ([1, 2], [4], [3])
    assert run(tmp_path / "home", "export", "-") == before


def test_the_hash_is_stored_only_keyed(host, tmp_path):
    read_at_both(host)
    with Host(tmp_path / "other") as other:
        read_at_both(other)
    ours, theirs = (set(stored(tmp_path / name, "SELECT file FROM pages")) for name in ("home", "other"))
    assert (len(ours), len(ours | theirs)) == (1, 2)
    held = (tmp_path / "home/profile.sqlite").read_bytes()
    assert FILE[:16].encode() not in held
    assert bytes.fromhex(FILE[:16]) not in held


def test_an_export_carries_the_file_there_and_back(host, tmp_path):
    home, other_home, export = tmp_path / "home", tmp_path / "other", tmp_path / "export.jsonl"
    read_at_both(host)
    export.write_text(run(home, "export", "-"))
    run(other_home, "import", export)
    assert run(other_home, "export", "-") == export.read_text()
    with Host(other_home) as other:
        visit(other, "https://third.example/copy.pdf")
        read(other, 4)
        rate(other, 3, 0)
        assert (known(other), pages(other)) == (([1, 2, 4], [], [0]), 1)
    export.write_text(run(other_home, "export", "-"))
    run(home, "import", export)
    run(home, "forget", "--page", FIRST, "--yes")
    assert (known(host), pages(host)) == (([2, 4], [], []), 1)


def test_the_command_line_knows_a_file_that_was_rated_in_the_reader(host, tmp_path):
    path = tmp_path / "renamed.pdf"
    path.write_bytes(make_pdf([[(40, 700 - 40 * row, 10, text) for row, text in enumerate(TOWN_NEWS)]]))
    host.upload(path.read_bytes())
    host.send(page_of_pdf(host.ask("read_pdf", tab=-1), url=FIRST))
    pick = host.summarize(count=1)["picks"][0]
    assert pick["text"] in run(tmp_path / "home", "summarize", path, "--count", 1)
    host.ask("rate", tab=1, revision="r1", start=pick["start"], end=pick["end"], rating=-1)
    assert pick["text"] not in run(tmp_path / "home", "summarize", path, "--count", 1)
