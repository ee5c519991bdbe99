"""A note's file as a list of blocks that can be edited without touching the user's own lines.

A block is a quote or a note under a marker: `<!-- dwellmark KEYS CHECKSUM WRITER -->`. A quote has several
keys, joined by `+`, if it was kept more than once, as on two computers. Only a note has a writer.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from dwellmark.library.notes.text import NOTE_LABEL, checksum, running_checksums

_HEX = "[0-9a-f]{10}"
_MARKER = re.compile(  # Logseq adds bullets
    rf"(?P<lead>\s*(?:- )?)<!--\s+dwellmark\s+(?P<keys>{_HEX}(?:\+{_HEX})*)\s+(?P<checksum>{_HEX})"
    rf"(?:\s+(?P<writer>{_HEX}))?\s+-->(?P<end>\s*)"
)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(eq=False)
class Block:
    keys: list[str]
    checksum: str  # of the lines as we wrote them
    writer: str
    lines: list[str]  # with their ends, and with whatever the user wrote before the next marker
    lead: str = ""  # `lead` and `end` stand before and after the marker on its line
    end: str = "\n"

    def unedited_length(self) -> int:
        """The number of lines that we wrote at the block's top, or 0 if the user has edited them."""
        sums = enumerate(running_checksums(self.lines), 1)
        return next((length for length, found in sums if found == self.checksum), 0)

    def is_note(self) -> bool:
        first = next((line for line in self.lines if line.strip()), "")
        return bool(self.writer) or first.lstrip("- \t").startswith(NOTE_LABEL)

    def text(self) -> str:
        fields = " ".join(filter(None, ("+".join(self.keys), self.checksum, self.writer)))
        return f"{self.lead}<!-- dwellmark {fields} -->{self.end}{''.join(self.lines)}"


class NoteFile:
    def __init__(self, note: str) -> None:
        first_end = _LINE_END.search(note)
        self._end = first_end[0] if first_end else "\n"
        self._head: list[str] = []
        self.blocks: list[Block] = []
        for line in _LINE.findall(note):
            if marker := _MARKER.fullmatch(line):
                keys, writer = marker["keys"].split("+"), marker["writer"] or ""
                self.blocks.append(Block(keys, marker["checksum"], writer, [], marker["lead"], marker["end"]))
            else:
                self._lines_above(len(self.blocks)).append(line)

    def text(self) -> str:
        return "".join(self._head) + "".join(block.text() for block in self.blocks)

    def insert(self, place: int, key: str, lines: Sequence[str], writer: str = "") -> Block:
        above = self._lines_above(place)
        if not above or not above[-1].endswith(("\r", "\n")):  # the file ended without a line break
            above.append(self._end)
        if "".join(above[-2:]).splitlines()[-1].strip():
            above.append(self._end)
        spaced = [*lines, ""] if place < len(self.blocks) else lines
        block = Block([key], checksum(lines), writer, [line + self._end for line in spaced], end=self._end)
        self.blocks.insert(place, block)
        return block

    def rewrite(self, block: Block, lines: Sequence[str]) -> None:
        """Replaces our lines of an unedited block."""
        block.lines[: block.unedited_length()] = [line + self._end for line in lines]
        block.checksum = checksum(lines)

    def delete(self, block: Block) -> None:
        """Deletes our lines of an unedited block, with one empty line beside them."""
        place = self.blocks.index(block)
        above, rest = self._lines_above(place), block.lines[block.unedited_length() :]
        if rest and not rest[0].strip():
            del rest[0]
        elif not rest and block is self.blocks[-1] and above and not above[-1].strip():
            del above[-1]
        above += rest
        del self.blocks[place]

    def _lines_above(self, place: int) -> list[str]:
        return self.blocks[place - 1].lines if place else self._head
