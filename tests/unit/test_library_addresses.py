"""One entry for a PDF under several addresses, and no link that would open something else."""

from dataclasses import replace

import pytest

from dwellmark.history.forgetting import forget
from dwellmark.history.learning import learn
from dwellmark.inputs.entry import Entry
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.library.notes.export import kept_articles, write_notes
from dwellmark.library.search.query import search
from dwellmark.settings import change_settings
from dwellmark.text.document import make_document
from dwellmark.wire.profile import Target
from dwellmark.wire.record import RecordReading

CHOSEN, WEB = "file:///paper.pdf", "https://papers.example/otters.pdf"


@pytest.fixture
def profile(new_profile):
    change_settings(use_vectors=False)
    return new_profile


def put(profile, url, text, page, file="a"):
    return keep(profile, Source(url, "Paper", "en", file * 64), Passage(text, "", "", page * 100, page))


def shown(entries):
    return [(entry.url, [(kept.text, kept.link) for kept in entry.passages]) for entry in entries]


@pytest.mark.parametrize(
    ("forgotten", "left"),
    [(CHOSEN, (WEB, [("Otters float.", f"{WEB}#page=1")])), (WEB, (CHOSEN, [("Otters dive.", "")]))],
)
def test_a_pdf_is_one_entry_and_one_note_and_is_forgotten_by_address(profile, tmp_path, forgotten, left):
    assert put(profile, CHOSEN, "Otters dive.", 2).link == ""
    write_notes(profile, tmp_path / "notes")
    assert "url: paper.pdf" in (tmp_path / "notes/Paper.md").read_text("utf-8")
    put(profile, WEB, "Otters float.", 1)
    whole = [(WEB, [("Otters float.", f"{WEB}#page=1"), ("Otters dive.", f"{WEB}#page=2")])]
    assert shown(kept_articles(profile)) == shown(search(profile, "otters")[0]) == whole
    write_notes(profile, tmp_path / "notes")
    (note,) = (path.read_text("utf-8") for path in (tmp_path / "notes").iterdir())
    assert (note.count("> Otters"), note.count("file:")) == (2, 0)
    forget(profile, Target("page", forgotten))
    assert shown(kept_articles(profile)) == [left]


def test_other_files_at_one_address_stay_apart(profile):
    put(profile, WEB, "Otters dive.", 1)
    put(profile, WEB, "Otters float.", 1, file="b")
    assert [len(entry.passages) for entry in kept_articles(profile)] == [1, 1]


@pytest.mark.parametrize("file", ["", "a" * 64])
@pytest.mark.parametrize(
    ("read", "listed"),
    [("get.php?f=2", "get.php?…"), ("#/inbox", "?…"), ("stars?utm_source=mail", "stars")],
)
def test_a_page_that_was_only_read_has_a_gap_where_its_address_is_not_whole(profile, read, listed, file):
    text, site = "The telescope gathered faint light from galaxies.", "https://example.org/"
    document = replace(make_document(text, url=site + read), file=file)
    learn([Entry(1, document, reading=RecordReading(visible=[[0, len(text), 5000]]))])
    assert [entry.url for entry in search(profile, "telescope")[0]] == [site + listed]
    keep(profile, Source.of(document), Passage(text, "", "", 0))
    assert [entry.found_by for entry in search(profile, "telescope")[0]] == ["words"]
