"""Importing a file, whether it is our own export or another program's highlights."""

from collections.abc import Callable
from io import BufferedReader, RawIOBase
from typing import BinaryIO, cast

from dwellmark.errors import DwellmarkError
from dwellmark.history.importing import import_profile
from dwellmark.inputs.files import located
from dwellmark.inputs.highlights.files import read_highlights
from dwellmark.library.imported.storing import store_works
from dwellmark.library.imported.works import works_of
from dwellmark.profile.store import Profile
from dwellmark.wire.library import ImportReport

OnProgress = Callable[[int, int], None]  # how much is done, and of how much

_OUR_MARK = b'"dwellmark-profile"'
_HEAD_BYTES = 256


def import_file(profile: Profile, stream: BinaryIO, name: str, on_progress: OnProgress) -> ImportReport:
    buffered = BufferedReader(cast(RawIOBase, stream))
    # Drop zero bytes, so that UTF-16 matches too.
    head = buffered.peek(_HEAD_BYTES)[:_HEAD_BYTES].replace(b"\0", b"")
    if _OUR_MARK in head or not head:
        return _import_export(profile, buffered, name, on_progress)
    with located(name):
        read = read_highlights(buffered)
    works = works_of(read)
    total = sum(len(work.arrivals) for work in works)
    try:
        changed = store_works(profile, works, lambda done: on_progress(done, total))
    except DwellmarkError as error:
        raise DwellmarkError(f"{error}. Import the file again to finish", error.code) from error
    summary = f"Imported {_counted(changed, 'highlight')}."
    if known := total - changed:
        summary += f" The library already held {known:,}."
    if read.left_out:
        summary += f" Left out {_counted(len(read.left_out), 'row')}, which you can mend and import again."
    return ImportReport(summary, read.left_out, read.doubts)


def _import_export(profile: Profile, stream: BinaryIO, name: str, on_progress: OnProgress) -> ImportReport:
    merged = import_profile(profile, stream, name, on_progress)
    kept = f" and {_counted(merged.passages, 'kept passage')}" if merged.passages else ""
    summary = f"Imported {_counted(merged.added, 'reading')}{kept}."
    if merged.known:
        summary += f" The profile already held, or had forgotten, {merged.known:,}."
    gone = ((merged.forgotten, "reading"), (merged.removed, "kept passage"))
    if removed := " and ".join(_counted(count, noun) for count, noun in gone if count):
        summary += f" Removed {removed}, as the export says."
    return ImportReport(summary, [], [])


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
