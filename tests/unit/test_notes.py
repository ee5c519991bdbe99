import io
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import yaml
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from dwellmark.errors import DwellmarkError
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.library.notes.blocks import NoteFile
from dwellmark.library.notes.export import notes_zip
from dwellmark.library.notes.verbatim import code_and_prose
from support.notes import new_note, page, updated_note, write_folder

SEEDED = settings(derandomize=True, max_examples=300, deadline=None)
SIGNS = [*"\\`*_[]<>#$|~^{}&=%:()-+!1. \na\"'", "&amp;", "<!-- dwellmark 0123456789 0123456789 -->", "---"]
awkward = st.lists(st.sampled_from(SIGNS), max_size=20).map("".join)


def front_matter(note):
    return yaml.safe_load(note.split("\n---\n")[0])


def test_a_note_has_front_matter_passages_notes_and_links():
    note = new_note(page(("They float.", "Cute")))
    assert (front_matter(note)["title"], front_matter(note)["url"]) == (
        "Otters",
        "https://example.org/otters",
    )
    link = "[Open at the passage](https://example.org/otters#:~:text=They%20float.)"
    assert f"\n> They float.\n>\n> {link}\n" in note and note.endswith("\nNote: Cute\n")


@pytest.mark.slow
@SEEDED
@given(awkward, awkward, awkward)
def test_text_stays_text(title, text, remark):
    # Code and TeX are not escaped: see test_exact_passages.py.
    passage = f"{text}x"
    assume(passage.count("$") < 2 and not any(code for code, _ in code_and_prose(passage)))
    entry = page((passage, f"{remark}y"), title=f"{title}z", url="https://example.org/a_(b)?c[[d]]&copy;")
    note = new_note(entry)
    assert front_matter(note)["title"] == " ".join(entry.title.split())
    assert updated_note(note, entry) == note
    assert len(NoteFile(note).blocks) == 2
    body = note.split("\n---\n", 1)[1]
    assert not any(sign in body for sign in ("[[", "::", "((", "{{", "==", "%%", " #", "[!", "[:"))
    assert "\\]" not in body.replace("\\\\", "")  # which would end a formula in Logseq
    inline = [child for token in MarkdownIt().parse(body) for child in token.children or []]
    assert [child.type for child in inline if child.type not in ("text", "softbreak")] == [
        "link_open",
        "link_close",
    ]
    shown = " ".join(child.content for child in inline)
    assert shown.split() == f"{text}x Open at the passage Note: {remark}y".split()


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("As shown [1], [2, 3] [sic].", "As shown [1], [2, 3] [sic]."),
        ("[a](b) [[c]]", r"[a]\(b) [\[c]]"),
        ("[a]: b", r"[a]\: b"),
        ("[!note] a", r"[\!note] a"),
    ],
)
def test_brackets_are_written_plain(text, written):
    assert f"\n> {written}\n" in new_note(page(text))


def test_equal_titles_are_numbered_once(tmp_path):
    def titles():
        return {path.stem: front_matter(path.read_text())["title"] for path in tmp_path.glob("N*.md")}

    (tmp_path / "mine.md").write_text("title:: news (3)\n")
    first, second, third = (page(name, title="News", url=f"https://a.org/{name}") for name in "ABC")
    (tmp_path / "News.md").write_text(new_note(first))
    (tmp_path / "News (2).md").write_text(new_note(second))
    write_folder(tmp_path, [first, second, third])
    assert titles() == {"News": "News", "News (2)": "News (2)", "News (3)": "News (4)"}
    (tmp_path / "News.md").unlink()
    assert write_folder(tmp_path, [third, second]).unchanged == 2
    for title in ("Tides (2024)", "Tides"):
        write_folder(tmp_path, [page("B", title=title, url=second.url)])
        assert titles()["News (2)"] == title


def test_an_untouched_note_follows_the_library():
    before, after = (
        page("A", ("B", "old"), ("C", "gone"), "D"),
        page("Z", ("A", "new"), ("B", "newer"), "C", "E"),
    )
    assert updated_note(new_note(before), after, removed="D") == new_note(after)
    assert updated_note(new_note(after), before, removed="ZE") == new_note(before)


@pytest.mark.slow
@SEEDED
@given(st.lists(st.tuples(st.integers(7, 40), st.booleans()), max_size=6), st.sampled_from(["\n", "\r\n"]))
def test_what_the_user_wrote_stays_wherever_it_is(edits, ending):
    lines = new_note(page("A", ("B", "old"), ("C", "gone"), "D")).split("\n")
    for number, (place, own_line) in enumerate(edits):
        if own_line:
            lines.insert(place, f"mine{number}")
        else:
            lines[min(place, len(lines) - 1)] += f" mine{number}"
    after = page("Z", ("A", "new"), ("B", "newer"), "C", "E")
    note = updated_note(ending.join(lines), after, removed="D")
    mine = [line for line in lines if "mine" in line]
    assert [line for line in note.split(ending) if "mine" in line] == mine
    assert all(text in note for text in ("> Z", "> A", "Note: new", "Note: newer", "> E"))
    assert "\n" not in note.replace(ending, "")
    assert updated_note(note, after, removed="D") == note


def test_a_title_is_updated_unless_the_user_changed_it():
    note = new_note(page("A")).replace("site:", "tags: [zoo]  # mine\nsite:")
    retitled = updated_note(note, page("A", title="Sea: otters"))
    assert front_matter(retitled)["title"] == "Sea: otters" and "tags: [zoo]  # mine" in retitled
    assert front_matter(updated_note(retitled, page("A")))["title"] == "Otters"
    mine = note.replace("title: Otters", "title: Mine")
    assert front_matter(updated_note(mine, page("A", title="Sea otters")))["title"] == "Mine"


def test_a_renamed_note_is_updated_and_other_files_are_not_touched(tmp_path):
    (tmp_path / "otters.md").write_text(mine := "Pasted:\n" + new_note(page("A")).split("\n---\n")[1])
    assert write_folder(tmp_path, [page("A")]).new == 1
    (tmp_path / "zoo").mkdir()
    moved = (tmp_path / "Otters (2).md").rename(tmp_path / "zoo" / "Mine.md")
    assert write_folder(tmp_path, [page("A", "B", title="New")]).updated == 1
    assert write_folder(tmp_path, [page("A", "B", title="New")]).unchanged == 1
    assert "> B" in moved.read_text() and (tmp_path / "otters.md").read_text() == mine
    assert len(list(tmp_path.rglob("*"))) == 3


def test_a_new_page_does_not_take_the_note_of_another_at_its_address(tmp_path):
    write_folder(tmp_path, [page("A")])
    outcome = write_folder(tmp_path, [page("B"), page("A")])
    assert (outcome.new, outcome.unchanged) == (1, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_note_keeps_its_encoding_or_is_left_alone(tmp_path, encoding):
    (path := tmp_path / "a.md").write_text(new_note(page("Café")), encoding)
    outcome = write_folder(tmp_path, [page("Café", "字")])
    assert path.read_text(encoding) == new_note(page("Café") if outcome.faults else page("Café", "字"))
    assert len(outcome.faults) == (encoding == "cp1252")


def test_names_suit_every_system(tmp_path):
    titles = ["CON", "nul.txt", "../../up", "a: b?", "A B", "é", "e\u0301", "字" * 300, "...", "[[x]] #y\x1b"]
    write_folder(
        tmp_path, [page(f"A{n}", title=title, url=f"https://a.org/{n}") for n, title in enumerate(titles)]
    )
    stems = {"CON_", "nul_.txt", "up", "a b", "A B (2)", "é", "é (2)", "字" * 40, "example.org", "x y"}
    assert {path.name for path in tmp_path.iterdir()} == {f"{stem}.md" for stem in stems}


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DwellmarkError, match="as a folder for notes"):
        write_folder(tmp_path / "file", [])


def test_the_archive_has_a_note_for_each_article(new_profile):
    assert notes_zip(new_profile)[0] == 0
    for name in "ab":
        keep(new_profile, Source(f"https://example.org/{name}", "Same", "en"), Passage(name, "", "", 0))
    files, data = notes_zip(new_profile)
    archive = zipfile.ZipFile(io.BytesIO(data))
    assert files == 2 and archive.namelist() == ["Same.md", "Same (2).md"]
    assert b"\n> b\n" in archive.read("Same (2).md")
    assert front_matter(archive.read("Same (2).md").decode())["title"] == "Same (2)"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
@pytest.mark.parametrize(("step", "name"), [("fsync", "SIGTERM"), ("replace", "SIGHUP")])
def test_a_command_that_is_ended_leaves_no_draft_and_the_same_permissions(tmp_path, step, name):
    write_folder(folder := tmp_path / "notes", [page("A")])
    (folder / "Otters.md").chmod(0o664)
    code = f"""import os, signal; from dwellmark.cli.main import main
from dwellmark.library.notes import export; from support.notes import page
export.kept_articles = lambda _: [page("A", "B")]
signal.signal(signal.{name}, signal.SIG_DFL)
os.{step} = lambda *given, step=os.{step}: (step(*given), signal.raise_signal(signal.{name}))
main()"""
    command = [sys.executable, "-c", code, "highlights", "--markdown", folder]
    ended = subprocess.run(command, cwd=Path(__file__).parents[1], check=False)
    assert ended.returncode == 128 + getattr(signal, name)
    assert {path.name: path.stat().st_mode & 0o777 for path in folder.iterdir()} == {"Otters.md": 0o664}
