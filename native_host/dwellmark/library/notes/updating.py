"""Bringing the text of one note up to date.

A file may hold what this library has never seen: another computer's passages and notes, or those from before
everything was forgotten. So a quote goes only if the library recorded its removal, a note is changed only by
the profile that wrote it, and neither is touched once the user has edited it.
"""

from collections.abc import Iterable, Sequence

from dwellmark.library.notes import front_matter
from dwellmark.library.notes.blocks import Block, NoteFile
from dwellmark.library.notes.text import (
    LINK,
    checksum,
    note_key,
    note_lines,
    passage_key,
    quote_lines,
    released_quote_lines,
    with_escaped_brackets,
    without_secrets,
)
from dwellmark.wire.library import Entry, Kept

# Replaces a removed quote that has text under it, which would otherwise seem to belong to the quote above.
_REMOVED = ["> (A removed passage)"]


class Writer:
    """The profile that writes, and the uuids of the passages that it knows to be removed."""

    def __init__(self, secret: bytes, removed: Iterable[str] = ()) -> None:
        self.name = checksum(["notes", secret.hex()])
        self.removed = {passage_key(uuid): note_key(uuid) for uuid in removed}
        self.removed_notes = set(self.removed.values())


def new_note(entry: Entry, writer: Writer) -> str:
    return updated_note(front_matter.front_matter(entry), [entry], writer)


def updated_note(note: str, entries: Sequence[Entry], writer: Writer) -> str:
    """The note's new text. `entries` hold the passages that belong in this file.

    With no entries, it only removes secrets from addresses.
    """
    file = NoteFile(note)
    passages = {passage_key(kept.uuid): kept for entry in entries for kept in entry.passages}
    for block in file.blocks:
        _clean_link(block, passages)
    if passages:
        _respell(file, passages.values())
        _share_quotes(file, passages)
        _drop_removed(file, passages, writer)
    for block in file.blocks:
        if kept := passages.get(block.keys[0]):
            _update_quote(file, block, kept)
    for entry in entries:
        quotes = _add_quotes(file, entry.passages)
        for kept, quote in zip(entry.passages, quotes, strict=True):
            _update_note(file, quote, kept, writer)
    # Take the front matter from the first quote's article, so that two computers agree on the title.
    keys = (block.keys[0] for block in file.blocks if not block.is_note())
    first = passages.get(next((key for key in keys if key in passages or key not in writer.removed), ""))
    for entry in entries:
        if first in entry.passages:
            return front_matter.with_fields_of(file.text(), entry)
    return front_matter.with_clean_address(file.text())


def _respell(file: NoteFile, passages: Iterable[Kept]) -> None:
    """Updates blocks in an earlier release's escaping, which would otherwise be written a second time."""
    by_old_checksum: dict[str, list[str]] = {}
    for kept in passages:
        note = note_lines(kept)
        pairs = ((released_quote_lines(kept), quote_lines(kept)), (with_escaped_brackets(note), note))
        by_old_checksum |= {checksum(old): new for old, new in pairs if old != new}
    for block in file.blocks:
        if lines := by_old_checksum.get(block.checksum):
            if block.unedited_length():
                file.rewrite(block, lines)
            else:
                block.checksum = checksum(lines)


def _share_quotes(file: NoteFile, passages: dict[str, Kept]) -> None:
    """Adds a passage's key to an identical quote that has another key, so that it is not quoted twice."""
    present = {key for block in file.blocks for key in block.keys}
    others = {block.checksum: block for block in file.blocks if passages.keys().isdisjoint(block.keys)}
    for key, kept in passages.items():
        if key not in present and (same := others.pop(checksum(quote_lines(kept)), None)):
            same.keys.append(key)


def _drop_removed(file: NoteFile, passages: dict[str, Kept], writer: Writer) -> None:
    removed_notes = writer.removed_notes.intersection(block.keys[0] for block in file.blocks)
    removed_notes -= {note_key(kept.uuid) for kept in passages.values()}
    for block in file.blocks[::-1]:  # from the end, so that a quote's notes have gone before it is judged
        if block.keys[0] in removed_notes:
            if block.writer in ("", writer.name) and block.unedited_length():
                file.delete(block)
        elif left := [key for key in block.keys if key in passages or key not in writer.removed]:
            block.keys = left
        elif block.unedited_length():
            if _has_comment(file, block, writer):
                file.rewrite(block, _REMOVED)
            else:
                file.delete(block)


def _has_comment(file: NoteFile, quote: Block, writer: Writer) -> bool:
    following = file.blocks[file.blocks.index(quote) + 1 :][:1]
    return any(line.strip() for line in quote.lines[quote.unedited_length() :]) or any(
        block.is_note() or block.keys[0] in writer.removed_notes for block in following
    )


def _update_quote(file: NoteFile, block: Block, kept: Kept) -> None:
    """A passage's text never changes, but its link may."""
    lines = quote_lines(kept)
    if block.checksum == checksum(lines):
        return
    if block.unedited_length():
        file.rewrite(block, lines)
    elif block.checksum != checksum(_REMOVED):
        spellings = (lines[:-1], released_quote_lines(kept)[:-1])
        for number, line in enumerate(block.lines):
            link = LINK.search(line) if kept.link else None
            if link and any(checksum([*text, f"> {link[0]}"]) == block.checksum for text in spellings):
                block.lines[number] = line.replace(link[0], lines[-1].removeprefix("> "))
        block.checksum = checksum(lines)  # the old checksum could reveal a secret in the old link


def _clean_link(block: Block, passages: dict[str, Kept]) -> None:
    """Removes secrets from the link of an unedited quote whose passage is not in `passages`."""
    if block.keys[0] not in passages and not block.is_note() and (length := block.unedited_length()):
        block.lines[length - 1] = without_secrets(block.lines[length - 1])
        block.checksum = checksum(block.lines[:length])


def _add_quotes(file: NoteFile, wanted: Sequence[Kept]) -> list[Block]:
    """Inserts the quotes that the file lacks. Returns the block of each passage."""
    stand_in = checksum(_REMOVED)
    quotes = {key: block for block in file.blocks[::-1] if block.checksum != stand_in for key in block.keys}
    keys = [passage_key(kept.uuid) for kept in wanted]
    place = len(file.blocks)
    for key, kept in zip(keys[::-1], wanted[::-1], strict=True):
        if key in quotes:
            place = file.blocks.index(quotes[key])
        else:  # before the next passage, so that what the user wrote under one stays under it
            quotes[key] = file.insert(place, key, quote_lines(kept))
    return [quotes[key] for key in keys]


def _update_note(file: NoteFile, quote: Block, kept: Kept, writer: Writer) -> None:
    key, lines = note_key(kept.uuid), note_lines(kept)
    wanted, notes = checksum(lines), [block for block in file.blocks if block.keys[0] == key]
    is_written = not lines or any(block.checksum == wanted for block in notes)
    for block in notes:
        if lines and not block.writer:  # release 0.2 named no writer
            block.writer = writer.name
        if block.writer == writer.name and block.checksum != wanted and block.unedited_length():
            if is_written:
                file.delete(block)
            else:
                file.rewrite(block, lines)
                is_written = True
    if not is_written:
        place = file.blocks.index(quote) + 1
        while place < len(file.blocks) and file.blocks[place].is_note():
            place += 1
        file.insert(place, key, lines, writer.name)
