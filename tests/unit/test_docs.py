"""The manual names everything that a user can type or send, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from typer.main import get_command

from dwellmark.cli.main import app

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "native_host" / "dwellmark"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMANDS = get_command(app).commands
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(path):
    return (ROOT / path).read_text(encoding="utf-8")


def found_in(files, pattern):
    found = {match for file in files for match in re.findall(pattern, text_of(file))}
    assert found
    return found


def anchors_of(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.+)", text_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_has_a_synopsis_with_exactly_its_options(name):
    synopsis = re.search(
        rf"(?m)^    dwellmark {name}(?: .*)?\n(?: {{5,}}.*\n)*", text_of("docs/command-line.md")
    )
    assert synopsis
    shown = [option for option in COMMANDS[name].params if not getattr(option, "hidden", False)]
    flags = {
        flag for option in shown for flag in option.opts + option.secondary_opts if flag.startswith("--")
    }
    assert set(re.findall(r"--[\w-]+", synopsis[0])) == flags


def test_exactly_the_variables_in_use_are_documented():
    variable = r"DWELLMARK_[A-Z_]+"
    assert found_in(["docs/command-line.md"], variable) == found_in(PACKAGE.rglob("*.py"), variable)


def test_every_message_is_documented():
    messages = found_in((PACKAGE / "wire").glob("*.py"), r'tag="(\w+)"')
    assert messages - found_in(["docs/reference/protocol.md"], r"`(\w+)`") == set()


@each_page
def test_links_lead_somewhere(page):
    def is_broken(path, anchor):
        target = page.parent / path if path else page
        return not target.exists() or (anchor and anchor not in anchors_of(target))

    links = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text_of(page))
    assert [link for link in links if is_broken(*link)] == []


@each_page
def test_source_files_that_are_named_exist(page):
    folders = ("extension", "native_host", "scripts", "tests")
    files = [file.as_posix() for folder in folders for file in (ROOT / folder).rglob("*")]
    named = re.findall(r"`([\w/.-]+\.(?:py|ts|mjs))`", text_of(page))
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
