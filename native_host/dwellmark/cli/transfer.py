"""`dwellmark export` and `dwellmark import`."""

import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO, Annotated

import typer

from dwellmark.cli.terminal import can_ask, counted, printable
from dwellmark.errors import DwellmarkError

app = typer.Typer()

_MOST_IN_MEMORY = 32_000_000  # bytes


@app.command("export")
def export_(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A name ending in .csv gets the words; or -.")],
    as_csv: Annotated[bool, typer.Option("--csv", help="The words as CSV, whatever the name.")] = False,
) -> None:
    """Save the whole profile for `import`, or its words for a spreadsheet."""
    from dwellmark.history.transfer import EXPORT_START, export_profile
    from dwellmark.profile.store import Profile
    from dwellmark.profile.word_table import TABLE_START, export_words
    from dwellmark.settings import load_settings

    as_csv = as_csv or file.lower().endswith(".csv")
    with _destination(file, TABLE_START if as_csv else EXPORT_START) as output, closing(Profile()) as profile:
        if as_csv:
            exported = counted(export_words(profile, output, load_settings().half_life_days), "word")
        else:
            exported = counted(export_profile(profile, output), "reading")
    typer.echo(f"Exported {exported}.", err=file == "-")


@app.command("import")
def import_(file: Annotated[str, typer.Argument(metavar="FILE", help="What `export` wrote, or -.")]) -> None:
    """Merge an export into the profile. What is already there is not counted again."""
    from dwellmark.history.transfer import import_profile
    from dwellmark.inputs.files import name_of, open_source
    from dwellmark.profile.store import Profile

    if file.lower().endswith(".csv"):
        raise DwellmarkError(
            f"{file}: a table of words cannot be imported; export under another name for that"
        )
    with closing(Profile()) as profile, open_source(file) as stream:
        merged = import_profile(profile, stream, name_of(file))
    known = f" The profile already held {merged.known:,}." if merged.known else ""
    kept = f" and {counted(merged.passages, 'kept passage')}" if merged.passages else ""
    removed = (
        f" Removed {counted(merged.removed, 'kept passage')}, as the export says." if merged.removed else ""
    )
    typer.echo(f"Imported {counted(merged.added, 'reading')}{kept}.{known}{removed}")


@contextmanager
def _destination(file: str, start: bytes) -> Iterator[IO[bytes]]:
    """`start` is how an earlier export of this kind begins."""
    from dwellmark.paths import expanded, home_dir, private_file

    path = expanded(file).resolve()
    try:
        if file == "-":
            # Whole first, or a pager would keep the profile locked. A file that this spills into has no name.
            folder = str(home_dir()) if os.access(home_dir(), os.W_OK) else None
            with tempfile.SpooledTemporaryFile(_MOST_IN_MEMORY, dir=folder) as whole:
                yield whole
                whole.seek(0)
                shutil.copyfileobj(whole, sys.stdout.buffer)
        elif path.is_relative_to(home_dir().resolve()):
            raise DwellmarkError(f"{file} is in Dwellmark's own folder; export to another")
        elif path.exists() and not path.is_file():
            raise DwellmarkError(f"{file!r} is not a file; give a file's name, or - for standard output")
        else:
            if can_ask() and _holds_something_else(path, start):
                typer.confirm(
                    f"{printable(file)} is not an earlier export of this kind. Replace it?", abort=True
                )
            with _tidy_on_signals(), private_file(path) as output:
                yield output
    except OSError as error:
        raise DwellmarkError(f"cannot write {file}: {error.strerror or error}") from error


def _holds_something_else(path: Path, start: bytes) -> bool:
    if not path.exists():
        return False
    with path.open("rb") as file:
        return file.read(len(start)) not in (start, b"")


@contextmanager
def _tidy_on_signals() -> Iterator[None]:
    """They would end the process at once, and leave the draft behind. One that is ignored stays so."""
    names = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    known = [getattr(signal, name) for name in names if hasattr(signal, name)]
    fatal = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]

    def leave(received: int, _: object) -> None:
        for number in fatal:
            signal.signal(number, signal.SIG_IGN)  # a closing terminal may send two
        sys.exit(128 + received)

    try:
        for number in fatal:
            signal.signal(number, leave)
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
