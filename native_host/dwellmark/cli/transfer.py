"""`dwellmark export` and `dwellmark import`."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from dwellmark.cli.signals import tidy_on_signals
from dwellmark.cli.terminal import can_ask, counted, printable
from dwellmark.errors import DwellmarkError

app = typer.Typer()

_MOST_IN_MEMORY = 32_000_000  # bytes


@app.command("export")
def export_(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A name ending in .csv gets the words; or -.")],
    as_csv: Annotated[bool, typer.Option("--csv", help="The words as CSV, whatever the name.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE, whatever it holds.")] = False,
) -> None:
    """Save the whole profile for `import`, or its words for a spreadsheet."""
    from dwellmark.history.transfer import EXPORT_START, export_profile
    from dwellmark.profile.store import Profile
    from dwellmark.profile.word_table import TABLE_START, export_words
    from dwellmark.settings import load_settings

    as_csv = as_csv or file.lower().endswith(".csv")
    start = TABLE_START if as_csv else EXPORT_START
    with _destination(file) as (output, replaced), closing(Profile()) as profile:
        guarded = None if force else replaced
        if guarded and not _begins_with(guarded, start):
            _confirm(f"{printable(file)} is not an earlier export of this kind")
            guarded = None
        if as_csv:
            count = export_words(profile, output, load_settings().half_life_days)
            exported, is_empty = counted(count, "word"), not count
        else:
            readings, articles = export_profile(profile, output)
            exported, is_empty = counted(readings, "reading"), not (readings or articles)
        if guarded and is_empty and _holds_records(guarded, as_csv):
            _confirm(f"the profile is empty, and {printable(file)} holds an earlier export that is not")
    typer.echo(f"Exported {exported}.", err=file == "-")


@app.command("import")
def import_(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Our export, Readwise's or Hypothesis's; or -.")
    ],
) -> None:
    """Merge an export into the profile, or add another program's highlights. Nothing is added twice."""
    from rich.console import Console
    from rich.progress import Progress

    from dwellmark.history.import_file import import_file
    from dwellmark.inputs.files import name_of, open_source
    from dwellmark.profile.store import Profile

    console = Console(stderr=True)
    bar = Progress(console=console, transient=True, disable=not console.is_terminal)
    with closing(Profile()) as profile, open_source(file) as stream, bar:
        task = bar.add_task("Importing", total=None)
        report = import_file(
            profile, stream, name_of(file), lambda done, total: bar.update(task, completed=done, total=total)
        )
    for label, remarks in (("Check", report.doubts), ("Left out", report.left_out)):
        for remark in remarks:
            typer.echo(f"{label} {printable(remark)}", err=True)
    typer.echo(report.summary)
    if report.left_out:
        raise typer.Exit(1)


@contextmanager
def _destination(file: str) -> Iterator[tuple[IO[bytes], Path | None]]:
    """With the file that it will replace unless an error is raised, if that holds anything."""
    from dwellmark.paths import expanded, home_dir, private_file

    path = expanded(file).resolve()
    try:
        if file == "-":
            # Whole first, or a pager would keep the profile locked. A file that this spills into has no name.
            folder = str(home_dir()) if os.access(home_dir(), os.W_OK) else None
            with tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY, dir=folder) as whole:
                yield whole, None
                whole.seek(0)
                shutil.copyfileobj(whole, sys.stdout.buffer)
        elif path.is_relative_to(home_dir().resolve()):
            raise DwellmarkError(f"{file} is in Dwellmark's own folder; export to another")
        elif path.exists() and not path.is_file():
            raise DwellmarkError(f"{file!r} is not a file; give a file's name, or - for standard output")
        else:
            with tidy_on_signals(), private_file(path) as output:
                yield output, path if path.exists() and path.stat().st_size else None
    except OSError as error:
        raise DwellmarkError(f"cannot write {file}: {error.strerror or error}") from error


def _confirm(danger: str) -> None:
    if not can_ask():
        raise DwellmarkError(f"{danger}; give another name, or add --force to replace it")
    typer.confirm(f"Take care: {danger}. Replace it?", abort=True)


def _begins_with(path: Path, start: bytes) -> bool:
    with path.open("rb") as file:
        return file.read(len(start)) == start


def _holds_records(export: Path, as_csv: bool) -> bool:
    with export.open("rb") as lines:
        next(lines)
        return any(as_csv or line.startswith((b'{"type":"reading"', b'{"type":"article"')) for line in lines)
