"""Readwise's and Hypothesis's exports, from the file to the library."""

import base64
import csv
import io
import json
import re
import zipfile
from contextlib import closing
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from dwellmark.cli.main import app
from dwellmark.errors import DwellmarkError
from dwellmark.history.forgetting import forget
from dwellmark.history.import_file import import_file
from dwellmark.history.transfer import export_profile
from dwellmark.inputs.highlights.dates import Dates
from dwellmark.inputs.highlights.readwise import read_readwise
from dwellmark.library.articles import Source
from dwellmark.library.entries import passages_on
from dwellmark.library.keeping import Passage, edit_note, keep
from dwellmark.library.notes.export import kept_articles, notes_zip
from dwellmark.library.removing import remove
from dwellmark.library.retitling import correct_title
from dwellmark.library.search.meaning import backlog, encode_waiting
from dwellmark.library.search.query import search
from dwellmark.profile.store import Profile
from dwellmark.wire.profile import Target
from support.host import Host
from support.waiting import wait_for

HEADER = (
    "Highlight,Book Title,Book Author,Amazon Book ID,Note,Color,Tags,Location Type,Location,Highlighted at,"
    "Document tags"
)
TIDES = 'The café’s tide table says "high at noon";\n\nit is wrong, twice a day.'
OTTERS = "Otters hold hands while they sleep."
WHEN = "2024-03-14 09:30:00+00:00"
ROWS = [
    [TIDES, "Shores", "Ann Lee", "B01", "Ask Bo", "yellow", "sea,time", "page", "12", WHEN, "nature"],
    [OTTERS, "Shores", "Ann Lee", "B01", "", "", "", "location", "7", WHEN, ""],
    [OTTERS, "Shores", "Abe Low", "", "", "", "", "", "", "", ""],
]
URL = "https://example.org/otters"


def table(rows=ROWS, header=HEADER, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header.split(","), *rows])
    return text.getvalue().encode(encoding)


def annotation(name, exact=None, **fields):
    quote = {"type": "TextQuoteSelector", "exact": exact, "prefix": "At sea.\n  ", "suffix": " Kelp \ud83d"}
    selectors = [quote, {"type": "TextPositionSelector", "start": 40}, *fields.pop("selectors", [])]
    target = {"source": fields.get("uri", URL)} | ({"selector": selectors} if exact else {})
    common = {"id": name, "created": "2024-03-14T09:30:00.000000+00:00", "user": "acct:me@hypothes.is"}
    return common | {"uri": URL, "target": [target], "document": {"title": ["Otters"]}, "text": ""} | fields


def take(profile, data):
    return import_file(profile, io.BytesIO(data), "file", lambda done, total: None)


def library(profile):
    return {entry.title: entry.passages for entry in kept_articles(profile)}


def exported(profile):
    export_profile(profile, file := io.BytesIO())
    return file.getvalue()


def ms(*parts):
    return datetime(*parts, tzinfo=UTC).timestamp() * 1000


def test_books_keep_their_notes_tags_dates_and_order_and_stay_apart(new_profile):
    assert take(new_profile, table()).summary == "Imported 3 highlights."
    books = library(new_profile)
    otters, tides = books["Shores — Ann Lee"]
    assert (otters.text, otters.note, otters.link) == (OTTERS, "", "")
    assert (tides.text, tides.page, tides.kept) == (TIDES, 12, ms(2024, 3, 14, 9, 30))
    assert tides.note == "Ask Bo\n\nTags: nature, sea, time"
    assert [entry.title for entry in search(new_profile, "nature", 0)[0]] == ["Shores — Ann Lee"]
    with zipfile.ZipFile(io.BytesIO(notes_zip(new_profile)[1])) as notes:
        assert sorted(notes.namelist()) == ["Shores — Abe Low.md", "Shores — Ann Lee.md"]
    forget(new_profile, Target("page", name="Shores — Abe Low"))
    assert list(library(new_profile)) == ["Shores — Ann Lee"]


def test_a_file_that_went_through_a_spreadsheet_is_the_same_file(new_profile):
    take(new_profile, table())
    before = exported(new_profile)
    redated = [[*row[:9], row[9] and "14.03.2024 09:30", row[10]] for row in ROWS]
    for data in (
        table(encoding="utf-8-sig"),
        table(encoding="utf-16", delimiter="\t"),
        table(redated, encoding="cp1252", delimiter=";"),
        b"Table 1\r\n" + table([*ROWS[::-1], [""] * 11]),
        table() + table(),
    ):
        report = take(new_profile, data)
        assert (report.left_out, report.doubts, exported(new_profile)) == ([], [], before)


@pytest.fixture
def other(new_profile, tmp_path, monkeypatch):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path / "other"))
    with closing(Profile()) as profile:
        yield profile


def exchange(one, other):
    ours, theirs = exported(one), exported(other)
    take(one, theirs)
    take(other, ours)
    assert library(one) == library(other)


def notes_in(profile):
    return sorted(
        (entry.title, each.text, each.note) for entry in kept_articles(profile) for each in entry.passages
    )


ANNOTATIONS = json.dumps(
    [
        annotation("a", "Kelp holds them.", text="Really?", tags=["sea life"]),
        annotation("b", "Pups float."),
        annotation("n", text="Read again"),
        annotation("m", text="And again", created="2024-03-15T09:30:00+00:00"),
    ]
).encode()


def test_two_computers_that_import_the_same_files_hold_them_once_with_every_edit(new_profile, other):
    for profile in (new_profile, other):
        take(profile, table())
        take(profile, ANNOTATIONS)
    edit_note(new_profile, library(new_profile)["Shores — Ann Lee"][1].uuid, "Bo agrees")
    edit_note(other, next(each.uuid for each in library(other)["Otters"] if "Kelp" in each.text), "")
    take(other, table([["Kelp grows fast.", *ROWS[1][1:]], [*ROWS[1][:4], "New", *ROWS[1][5:]]]))
    exchange(new_profile, other)
    assert notes_in(other) == [
        ("Otters", "Kelp holds them.", ""),
        ("Otters", "Otters", "And again"),
        ("Otters", "Otters", "Read again"),
        ("Otters", "Pups float.", ""),
        ("Shores — Abe Low", OTTERS, ""),
        ("Shores — Ann Lee", "Kelp grows fast.", ""),
        ("Shores — Ann Lee", OTTERS, "New"),
        ("Shores — Ann Lee", TIDES, "Bo agrees"),
    ]
    for data in (table(), ANNOTATIONS):
        assert take(new_profile, data).summary.startswith("Imported 0 ")
    remove(new_profile, library(new_profile)["Shores — Abe Low"][0].uuid)
    forget(other, Target("page", name=URL))
    exchange(new_profile, other)
    assert list(library(other)) == ["Shores — Ann Lee"]
    assert take(other, table()).summary.startswith("Imported 1 highlight.")


def test_a_title_or_address_that_lost_a_word_still_names_its_passages(new_profile, other):
    page = table([["Gulls steal.", "Gulls", "https://example.org/shores/gulls"]], "Highlight,Title,URL")
    for profile in (new_profile, other):
        take(profile, table())
        take(profile, page)
    forget(new_profile, Target("word", name="shores"))
    before = notes_in(new_profile)
    take(new_profile, table())
    take(new_profile, page)
    exchange(new_profile, other)
    assert notes_in(other) == before
    assert b"shores" not in exported(other).lower()


@pytest.mark.parametrize(
    "target",
    [
        Target("page", name="Shores — Ann Lee"),
        Target("page", name=URL),
        Target("site", name="example.org"),
        Target("word", name="table"),
        Target("word", name="kelp"),
    ],
)
def test_nothing_made_from_a_highlight_outlasts_forgetting_it(new_profile, other, target):
    """Whoever has the files can import them elsewhere, and search our bytes for what that made of them."""
    for profile in (new_profile, other):
        take(profile, table())
        take(profile, ANNOTATIONS)
    before = notes_in(new_profile)
    forget(new_profile, target)
    left = notes_in(new_profile)
    gone = {text for _, text, _ in before} - {text for _, text, _ in left}
    assert gone
    with other.transaction() as db:
        rows = db.execute(
            "SELECT uuid, versions, place FROM kept JOIN articles ON articles.id = article"
        ).fetchall()
    made = [text[-15:].encode() for text in gone if text != "Otters"]
    for uuid, versions, place in rows:
        made += [uuid, base64.b64encode(uuid)]
        made += [each.encode() for each in re.findall(r"[\da-f]{6,}", versions + place)]
    assert any(each in exported(other) for each in made)
    for held in (new_profile.path.read_bytes(), exported(new_profile)):
        assert [each for each in made if each in held] == []


def test_addresses_are_cleaned_and_a_passage_kept_here_is_not_doubled(new_profile):
    keep(new_profile, Source(URL, "Otters"), Passage(OTTERS, "At sea. ", "", 8))
    rows = [
        [OTTERS, "Otters", "", URL],
        ["Kelp holds them.", "Otters", "", "www.example.org/otters/?utm_source=x"],
        ["Gulls steal.", "Gulls", "", "https://example.org/gulls?access_token=abc123&utm_source=x#top"],
        ["Click me.", "Trap", "", "javascript:alert(1)"],
    ]
    data = table(rows, "Highlight,Title,Author,URL,Note,Location,Date")
    assert take(new_profile, data).doubts == ["row 5, “Click me.”: its address is not a page's: no link"]
    urls = {entry.title: entry.url for entry in kept_articles(new_profile)}
    assert urls == {"Otters": URL, "Gulls": "https://example.org/gulls", "Trap": ""}
    with new_profile.transaction() as db:
        assert [each.text for each in passages_on(db, Source(URL, "Otters"))] == ["Kelp holds them.", OTTERS]


def test_bad_rows_are_named_and_the_others_go_in(new_profile, tmp_path):
    lines = [
        "Highlight,Title,Date",
        '"Two\nlines",A,soon',
        '"Open,A,',
        "Good,A,",
        "x,y,z,w",
        ",A,",
        "y" * 10_001,
    ]
    (path := tmp_path / "rows.csv").write_text("\n".join(lines) + ",A,")
    result = CliRunner().invoke(app, ["import", str(path)])
    assert result.exit_code == 1
    assert result.stdout.startswith("Imported 2 highlights. Left out 4 rows")
    named = [line.partition(" (")[0].partition(",")[0] for line in result.stderr.splitlines()]
    assert sorted(named) == ["Check row 2", *(f"Left out row {row}" for row in (3, 5, 6, 7))]
    assert {each.text for each in library(new_profile)["A"]} == {"Two\nlines", "Good"}
    for data, cause in (
        (b"word,language\n", "Highlight column"),
        (b'{"rows": [', "cut short"),
        (b"PK\3\4", "CSV"),
    ):
        with pytest.raises(DwellmarkError, match=cause):
            take(new_profile, data)


def test_a_spreadsheet_s_exponents_are_read_and_its_totals_are_named():
    rows = [[OTTERS, "A", each] for each in ("1.234E+03", "1,2E+01", "7e0", "1,234", "12.0")]
    read = read_readwise(table([*rows, ["Summe", "", "2499"]], "Highlight,Title,Location").decode())
    assert [each.start for each in read.found] == [1234, 12, 7, 1234, 12]
    assert [each.partition(":")[0] for each in read.left_out] == ["row 7, “Summe”"]
    assert len(read_readwise("Highlight,Title\nOne,A\nTwo,\nThree,").found) == 3


@pytest.mark.parametrize(
    ("column", "expected", "is_doubted"),
    [
        (["2024-03-04 10:30:00+01:00"], ms(2024, 3, 4, 9, 30), False),
        (["3/4/24 9:30 PM", "3/14/24"], ms(2024, 3, 4, 21, 30), False),
        (["03/04/2024 09:30", "14/03/2024"], ms(2024, 4, 3, 9, 30), False),
        (["2024/03/04", "14/03/2024"], ms(2024, 3, 4, 12), False),
        (["45365,25"], ms(2024, 3, 14, 6), False),
        (["03/04/2024"], ms(2024, 3, 4, 12), True),
        (["30:00.0"], None, True),
    ],
)
def test_dates_are_read_as_their_column_shows(column, expected, is_doubted):
    moment, doubt = Dates(column).read(column[0])
    assert (moment, bool(doubt)) == (expected, is_doubted)


@settings(max_examples=50)
@given(st.lists(st.text('ab ,;"\t\né', min_size=1).map(str.strip).filter(bool)), st.sampled_from(",;\t"))
def test_any_cell_comes_back_as_it_was_written(texts, separator):
    data = table([[text, text] for text in texts], "Highlight,Note", delimiter=separator, lineterminator="\n")
    assert [(each.text, *each.notes) for each in read_readwise(data.decode()).found] == list(
        zip(texts, texts, strict=True)
    )


def test_hypothesis_threads_page_notes_and_pdfs(new_profile):
    page = {"type": "PageSelector", "index": 2, "label": "iii"}
    rows = [
        annotation("r", text="They do", references=["a"], user="acct:bo@hypothes.is"),
        annotation("a", "Otters hold\n    hands.", text="Really?", tags=["sea life"]),
        annotation("n", text="Read again"),
        annotation("p", "One.", uri="urn:x-pdf:01", document={}, selectors=[page]),
        annotation("q", "One.", uri="urn:x-pdf:02", document={}),
        annotation("bad", "Two.", tags=7),
    ]
    report = take(new_profile, json.dumps({"export_userid": rows[1]["user"], "annotations": rows}).encode())
    assert [each.partition(":")[0] for each in report.left_out] == ["annotation 6"]
    on_page, quoted = library(new_profile)["Otters"]
    assert (on_page.text, on_page.note) == ("Otters", "Read again")
    assert (quoted.text, quoted.before, quoted.after) == ("Otters hold hands.", "At sea. ", " Kelp ")
    assert quoted.note == "Really?\n\nbo: They do\n\nTags: sea life"
    assert [bool(each.passages[0].page == 3) for each in kept_articles(new_profile) if not each.url] == [
        True,
        False,
    ]
    for same in ({"total": 4, "rows": rows[1:5]}, rows[1:5]):
        assert take(new_profile, json.dumps(same).encode("utf-16")).summary.startswith("Imported 0 ")


def test_the_host_imports_a_file_in_parts_and_encodes_a_book_unasked(new_profile):
    data = table([[f"Otter number {number} sleeps on its back.", *ROWS[1][1:]] for number in range(30)])
    with Host(new_profile.path.parent) as host:
        for offset in (0, 1000):
            part = base64.b64encode(data[offset : 1000 if offset == 0 else None]).decode()
            assert host.ask("import_file", upload=1, name="a.csv", size=len(data))["type"] == "error"
            assert host.ask("import_part", upload=1, offset=offset, data=part)["type"] == "done"
        reply = host.ask("import_file", upload=1, name="a.csv", size=len(data))
        assert reply["report"]["summary"] == "Imported 30 highlights."
        assert {"type": "import_progress", "upload": 1, "done": 30, "total": 30} in host.passed_over
        wait_for(lambda: not waiting(new_profile))
        assert host.ask("search_library", query="a sea mammal resting")["entries"][0]["found_by"] == "meaning"
        assert host.finish() == 0


def test_a_search_does_not_wait_for_a_book_to_be_encoded(new_profile):
    take(new_profile, table([*([f"It is otter {number}.", *ROWS[1][1:]] for number in range(600)), ROWS[2]]))
    encode_waiting(new_profile, 5)
    assert waiting(new_profile) == [("Shores — Ann Lee",)]
    assert (backlog(new_profile).done, backlog(new_profile).total) == (1, 2)


def test_a_book_with_a_corrected_title_is_not_imported_twice(new_profile):
    take(new_profile, table())
    correct_title(new_profile, library(new_profile)["Shores — Ann Lee"][0].uuid, "Coasts")
    take(new_profile, table())
    assert set(library(new_profile)) == {"Coasts", "Shores — Abe Low"}


def waiting(profile):
    with profile.transaction() as db:
        return db.execute("SELECT title FROM search_waiting JOIN articles ON id = article").fetchall()
