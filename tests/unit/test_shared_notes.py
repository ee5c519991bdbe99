"""A folder of notes that the user, other computers and an earlier release have written in."""

import random
import shutil
import sys
from pathlib import Path

import pytest

from dwellmark.library.notes.text import checksum, note_key, passage_key
from support.notes import URL, new_note, page, updated_note, write_folder

REPORT = "https://example.org/report?id=7"
SECRET = "&accessToken=hunter2hunter2"


def texts(folder):
    return {path.name: path.read_bytes().decode() for path in sorted(folder.glob("*.md"))}


def shown(note):
    """The quotes, notes and user's lines below the front matter."""
    lines = note.split("\n---\n")[-1].splitlines()
    return [line for line in lines if line.strip("> ") and not line.startswith(("<!--", "> [Open"))]


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_two_computers_share_a_file_and_a_quote(tmp_path):
    home, work = page(("A", "at home"), "B"), page(("C", "at work"), "B@other", title="Sea otters")
    write_folder(tmp_path, [home])
    write_folder(tmp_path, [work], by="work")
    assert shown(texts(tmp_path)["Otters.md"]) == ["> A", "Note: at home", "> C", "Note: at work", "> B"]
    assert (
        write_folder(tmp_path, [home]).unchanged == write_folder(tmp_path, [work], by="work").unchanged == 1
    )
    write_folder(tmp_path, [page("A")], removed=["B"])
    assert shown(texts(tmp_path)["Otters.md"]) == ["> A", "> C", "Note: at work", "> B"]
    write_folder(tmp_path, [page("C")], removed=["other"], by="work")
    assert shown(texts(tmp_path)["Otters.md"]) == ["> A", "> C"]


def test_two_notes_on_one_passage_both_stay_until_the_libraries_agree(tmp_path):
    write_folder(tmp_path, [page(("A", "first"))])
    assert write_folder(tmp_path, [page("A")], by="work").unchanged == 1
    write_folder(tmp_path, [page(("A", "second"))], by="work")
    assert shown(texts(tmp_path)["Otters.md"]) == ["> A", "Note: first", "Note: second"]
    write_folder(tmp_path, [page(("A", "second"))])
    assert shown(texts(tmp_path)["Otters.md"]) == ["> A", "Note: second"]


@pytest.mark.parametrize("typed", ["Read this\n", "# Mine\n\n---\n", "---\ntags: [zoo]\n---\n", "slip"])
def test_typing_above_the_front_matter_keeps_the_file(tmp_path, typed):
    (tmp_path / "Otters.md").write_text(typed + new_note(page("A")))
    write_folder(tmp_path, [page("A", "B")])
    assert texts(tmp_path) == {"Otters.md": typed + new_note(page("A", "B"))}


def test_a_comment_does_not_slip_under_another_quote_and_gets_its_own_back():
    note = new_note(page("A", "B", "C")).replace("text=B)\n", "text=B)\n\nI doubt it.\n")
    without = updated_note(note, page("A", "C"), removed="B")
    assert shown(without) == ["> A", "> (A removed passage)", "I doubt it.", "> C"]
    assert updated_note(without, page("A", "B", "C")) == note
    uncommented = without.replace("I doubt it.\n\n", "")
    assert updated_note(uncommented, page("A", "C"), removed="B") == new_note(page("A", "C"))


def test_a_passage_that_is_kept_again_takes_over_its_quote():
    note = new_note(page("A")) + "\nI doubt it.\n"
    assert updated_note(note, page("A@again"), removed="A") == new_note(page("A@again")) + "\nI doubt it.\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes")
def test_only_its_owner_can_list_a_new_folder(tmp_path):
    tmp_path.chmod(0o755)
    for folder, mode in ((tmp_path / "a" / "b", 0o700), (tmp_path, 0o755)):
        write_folder(folder, [page("A")])
        assert folder.stat().st_mode & 0o777 == mode


@pytest.fixture
def old(tmp_path):
    """As release 0.2 wrote them. A passage's uuid is one digit, repeated."""
    return Path(shutil.copytree(Path(__file__).with_name("old_notes"), tmp_path / "notes"))


def old_passage(text, digit):
    return f"{text}@{str(digit) * 32}"


def test_an_old_note_follows_the_library(old):
    entry = page((old_passage("They float.", 1), "Very cute"), old_passage("They eat urchins.", 3), "New")
    write_folder(old, [entry], removed=["2" * 32])
    assert texts(old)["Otters.md"] == new_note(entry) and len(texts(old)) == 3


@pytest.mark.parametrize("library", ["the same", "kept again", "empty"])
def test_an_old_note_loses_its_secret_and_every_checksum_of_it(old, library):
    before = texts(old)["Report.md"]
    passages = {"the same": [(old_passage("Sales rose.", 4), "Check")], "kept again": ["Sales rose."]}
    entries = [page(*passages[library], title="Report", url=REPORT)] if library in passages else []
    write_folder(old, entries)
    after = texts(old)["Report.md"]
    assert shown(after) == shown(before) and len(texts(old)) == 3
    assert f"({REPORT}#:~:text=Costs%20fell.)" in after
    assert not any(trace in after for trace in ("hunter2", checksum([REPORT + SECRET]), "f3cb40a4e6"))
    assert write_folder(old, entries).updated == 0


def test_a_secret_leaves_an_edited_quote_but_not_an_edited_link(old):
    edit(old / "Report.md", "> Sales rose.", "> Sales **rose**.")
    edit(old / "Report.md", "Costs%20fell.)", "Costs)")
    entry = page(old_passage("Sales rose.", 4), old_passage("Costs fell.", 5), title="Report", url=REPORT)
    write_folder(old, [entry])
    after = texts(old)["Report.md"]
    assert shown(after) == ["> Sales **rose**.", "Note: Check", "> Costs fell."]
    assert [line for line in after.splitlines() if "hunter2" in line] == [
        f"> [Open at the passage]({REPORT}{SECRET}#:~:text=Costs)"
    ]


@pytest.mark.parametrize("secret", ["", SECRET])
@pytest.mark.parametrize(("uuid", "is_edited"), [("same", False), ("same", True), ("again", False)])
def test_escaped_brackets_of_an_old_note_become_plain_and_nothing_is_doubled(is_edited, uuid, secret):
    text, remark = "Up [1](a) [[b]] $x^2$", "See [2]: c"
    link = page(text, url=REPORT + secret).passages[0].link.replace("(", "%28").replace(")", "%29")
    quote, note = (
        [r"> Up \[1\](a) \[\[b\]\] \$x\^2\$", ">", f"> [Open at the passage]({link})"],
        [r"Note: See \[2\]: c"],
    )
    before = new_note(page("A", url=REPORT)).split("<!--")[0] + "\n".join(
        "\n".join([f"<!-- dwellmark {key} {checksum(lines)} -->", *lines, ""])
        for key, lines in ((passage_key("same"), quote), (note_key("same"), note))
    )
    entry = page((f"{text}@{uuid}", remark), url=REPORT)
    if is_edited:
        before = before.replace("> Up", "> Far up").replace("See", "Do see")
        after = updated_note(before, entry)
        assert shown(after) == shown(before) and "hunter2" not in after
    else:
        assert updated_note(before, entry, removed=["same"]) == new_note(entry)


def test_a_forgotten_word_leaves_the_address_and_the_stamp():
    struck = page("A", url="https://example.org/…")
    note = updated_note(new_note(page("A")), struck)
    assert "/otters" not in note and checksum([URL]) not in note
    assert checksum([URL]) not in updated_note(new_note(page("A")).replace(f"url: {URL}", "url: x"), struck)


def test_articles_that_were_one_keep_their_quotes_and_part_for_new_ones(old):
    url = "https://example.org/article.pl?sid="
    first = page(old_passage("First story.", 6), "More", title="News", url=f"{url}1")
    second = page(old_passage("Second story.", 7), "Other", title="News", url=f"{url}2")
    write_folder(old, [second, first])
    notes = texts(old)
    assert shown(notes["News.md"]) == ["> First story.", "> Second story.", "> More"]
    assert shown(notes["News (2).md"]) == ["> Other"]
    assert f"{url}2#:~:text=Second" in notes["News.md"]
    assert write_folder(old, [first, second]).unchanged == 2


def type_somewhere(folder, chance, mine):
    """Within a line, or as a line of its own."""
    path = chance.choice(sorted(folder.glob("*.md")))
    note = path.read_bytes().decode()
    if chance.random() < 0.5:
        place, typed = chance.randint(0, len(note)), f" {mine} "
    else:
        place = chance.choice([0, *(at + 1 for at, sign in enumerate(note) if sign == "\n")])
        typed = chance.choice(["{}\n", "\n{}\n\n", "> {}\n", "Note: {}\n", "---\n{}\n", "{}\r\n"]).format(
            mine
        )
    path.write_bytes((note[:place] + typed + note[place:]).encode())


@pytest.mark.parametrize("seed", range(60))
def test_whoever_types_or_writes_nothing_is_lost_and_writing_twice_changes_nothing(tmp_path, seed):
    chance, typed = random.Random(seed), []
    kept = {"home": {}, "work": {}}  # each computer's notes, by the passage's page, text and uuid
    removed = {"home": set(), "work": set()}
    profiles = {"home": "home", "work": "work"}
    replaced = set()  # notes that the user has changed in a library
    safe = {}  # a word in the files that must stay, and the uuid whose removal alone may take it
    for step in range(60):
        here, there = chance.sample(sorted(kept), 2)
        action = chance.choice(["keep", "keep", "note", "remove", "merge", "type", "type", "write", "write"])
        passage = chance.choice(sorted(kept[here])) if kept[here] else None
        if chance.random() < 0.03:  # forget everything
            kept[here], removed[here], profiles[here] = {}, set(), f"new{step}"
        elif action == "keep":
            kept[here][chance.randrange(2), chance.choice("字文本句段落"), f"u{step}"] = ""
        elif action == "note" and passage:
            replaced.add(kept[here][passage])
            kept[here][passage] = chr(0x5000 + step)  # one sign, so that typing cannot split it
        elif action == "remove" and passage:
            del kept[here][passage]
            removed[here].add(passage[2])
        elif action == "merge":
            removed[here] |= removed[there]
            replaced |= {note for each, note in kept[here].items() if kept[there].get(each, note) != note}
            kept[here] = {k: v for k, v in (kept[here] | kept[there]).items() if k[2] not in removed[here]}
        elif action == "type" and texts(tmp_path):
            typed.append(chr(0x6000 + step))
            type_somewhere(tmp_path, chance, typed[-1])
        elif action == "write":
            pages = {}
            for (number, text, uuid), note in kept[here].items():
                pages.setdefault(number, []).append((f"{text}@{uuid}", note))
            entries = [page(*passages, url=f"{URL}{number}") for number, passages in pages.items()]
            assert not write_folder(tmp_path, entries, removed[here], profiles[here]).faults
            written = texts(tmp_path)
            write_folder(tmp_path, entries, removed[here], profiles[here])
            assert texts(tmp_path) == written
            everything = "".join(written.values())
            assert all(text in everything and note in everything for (_, text, _), note in kept[here].items())
            for (_, text, uuid), note in kept[here].items():
                safe[text, uuid] = uuid
                safe |= {note: uuid} if note else {}
            safe = {word: uuid for word, uuid in safe.items() if uuid not in removed[here]}
            assert all(word[0] in everything for word in [*typed, *safe] if word not in replaced)
