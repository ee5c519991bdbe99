"""The text of one article's Markdown note, and how a note that the user has worked on is updated.

Each passage and each note on it is a block under a comment that holds its key and a checksum. A block is
replaced or removed only while it still has that checksum, so whatever the user wrote stays.
"""

import hashlib
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

import yaml

from dwellmark.text.formulas import PLACEHOLDER
from dwellmark.wire.library import Entry

_MARKER = re.compile(r"\s*(?:- )?<!-- dwellmark ([0-9a-f]{10}) ([0-9a-f]{10}) -->\s*")  # Logseq adds bullets
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\r?\n(.*?\n)---[ \t]*(?:\r?\n|\Z)", re.DOTALL)
_STAMP = re.compile(r"""^dwellmark: *["']?a([0-9a-f]{10})-([0-9a-f]{10})\b""", re.MULTILINE)
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# CommonMark's signs, and what Obsidian and Logseq add: #tag, $x$, ^id, {{macro}}, ==, %%, :: and ((.
_SIGNS = re.compile(r"[\\`*_\[\]#$|~^{]|&(?=#?\w+;)|([=%:(])(?<=\1\1)|^[-+=>:]")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")


class _Block(NamedTuple):
    key: str
    lines: list[str]
    is_note: bool

    def marked(self) -> list[str]:
        return [f"<!-- dwellmark {self.key} {_checksum(self.lines)} -->", *self.lines]


def article_key(entry: Entry) -> str:
    """The same on every computer, whatever the title."""
    return _checksum([entry.url or min(entry.passages, key=lambda kept: (kept.kept, kept.uuid)).uuid])


def key_in(note: str) -> str | None:
    """The `article_key` of a note of ours."""
    front = _FRONT_MATTER.match(note)
    stamp = front and _STAMP.search(front[1])
    return stamp[1] if stamp else None


def passage_keys(entry: Entry) -> set[str]:
    return {_checksum([kept.uuid]) for kept in entry.passages}


def passage_keys_in(note: str) -> set[str]:
    return {marker[1] for line in note.split("\n") if (marker := _MARKER.fullmatch(line))}


def new_note(entry: Entry) -> str:
    first = datetime.fromtimestamp(min(kept.kept for kept in entry.passages) / 1000, UTC).astimezone()
    title = _title(entry)
    fields = {"title": title, "url": entry.url, "site": entry.site, "date": first.date()}
    fields["dwellmark"] = f"a{article_key(entry)}-{_checksum([title])}"
    front = yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=math.inf)
    return f"---\n{front}---\n" + "".join("\n".join(["", *block.marked(), ""]) for block in _blocks(entry))


def updated_note(note: str, entry: Entry) -> str:
    """Lines that need no change stay exactly as they are."""
    blocks = list(_blocks(entry))
    ending = "\r" if "\r\n" in note else ""
    head, *sections = _sections(_retitled(note, _title(entry)))
    wanted = {block.key: block for block in blocks}
    current = {(block.key, _checksum(block.lines)) for block in blocks}
    present = {key for key, checksum in current.intersection(map(_mark_of, sections))}
    for section in sections:
        key, checksum = _mark_of(section)
        if (key, checksum) not in current and (length := _unedited_length(section, checksum)):
            if key in wanted and key not in present:
                section[:length] = [line + ending for line in wanted[key].marked()]
                present.add(key)
            else:
                del section[: length + (section[length : length + 1] == [ending])]
    for number, block in enumerate(blocks):
        if block.key not in present:
            places = {_mark_of(section)[0]: place for place, section in enumerate(sections)}
            # Before the next passage, so that what the user wrote under one stays under it.
            later = (places[each.key] for each in blocks[number + 1 :] if each.key in places)
            place = places[blocks[number - 1].key] + 1 if block.is_note else next(later, len(sections))
            above = next((section for section in reversed(sections[:place]) if section), head)
            if above[-1].strip():
                above.append(ending)
            sections.insert(place, [line + ending for line in (*block.marked(), "")])
    lines = [line for section in (head, *sections) for line in section]
    return "\n".join(lines).removesuffix("\r")


def _sections(note: str) -> list[list[str]]:
    """The lines before the first marker, and then those from each marker to the next."""
    sections: list[list[str]] = [[]]
    for line in (note + "\r" if "\r\n" in note else note).split("\n"):
        if _MARKER.fullmatch(line):
            sections.append([])
        sections[-1].append(line)
    return sections


def _mark_of(section: Sequence[str]) -> tuple[str, str]:
    marker = _MARKER.fullmatch(section[0]) if section else None
    return (marker[1], marker[2]) if marker else ("", "")


def _unedited_length(section: Sequence[str], checksum: str) -> int:
    """How many lines at its top are still as we wrote them: the marker and the whole block, or none."""
    return next((end for end in range(2, len(section) + 1) if _checksum(section[1:end]) == checksum), 0)


def _retitled(note: str, title: str) -> str:
    """Only the value is replaced, and only if it is still ours: dumping it all would lose comments."""
    front = _FRONT_MATTER.match(note)
    stamp = front and _STAMP.search(front[1])
    if not front or not stamp or stamp[2] == _checksum([title]):
        return note
    try:
        fields = yaml.compose(front[1], yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError):
        return note
    for name, value in fields.value if isinstance(fields, yaml.MappingNode) else []:
        is_title = name.value == "title" and isinstance(value, yaml.ScalarNode)
        if is_title and value.style not in ("|", ">") and _checksum([value.value]) == stamp[2]:
            text = front[1][: stamp.start(2)] + _checksum([title]) + front[1][stamp.end(2) :]
            quoted = yaml.safe_dump(title, allow_unicode=True, default_style='"', width=math.inf).strip()
            text = text[: value.start_mark.index] + quoted + text[value.end_mark.index :]
            return note[: front.start(1)] + text + note[front.end(1) :]
    return note


def _blocks(entry: Entry) -> Iterator[_Block]:
    for kept in entry.passages:
        lines = _as_text(kept.text)
        if kept.link:
            label = f"Open at page {kept.page}" if kept.page else "Open at the passage"
            lines += ["", f"[{label}]({_destination(kept.link)})"]
        yield _Block(_checksum([kept.uuid]), [f"> {line}".rstrip() for line in lines], is_note=False)
        if lines := _as_text(kept.note):
            yield _Block(_checksum([kept.uuid, "note"]), [f"Note: {lines[0]}", *lines[1:]], is_note=True)


def _title(entry: Entry) -> str:
    return " ".join(_CONTROLS.sub(" ", entry.title).split()) or entry.site or "Untitled"


def _as_text(text: str) -> list[str]:
    """Lines of Markdown that show just this text."""
    lines = (" ".join(_CONTROLS.sub(" ", line).split()) for line in text.splitlines())
    escaped = (
        _LIST_NUMBER.sub(r"\g<0>\\", _SIGNS.sub(r"\\\g<0>", line.replace(PLACEHOLDER, "[formula]")))
        for line in lines
    )
    # An entity, because template plug-ins and our own markers pay no heed to a backslash.
    return "\n".join(escaped).replace("<", "&lt;").strip().splitlines()


def _destination(link: str) -> str:
    """Brackets would end it or start a wikilink, and `&copy;` would be read as an entity."""
    link = re.sub(r"[()$]|\[\[+|\]\]+", lambda signs: "".join(f"%{ord(c):02X}" for c in signs[0]), link)
    return re.sub(r"&(?=#?\w+;)", "&amp;", link)


def _checksum(lines: Sequence[str]) -> str:
    """Blind to what editors change on their own: white space and the form of accents."""
    words = unicodedata.normalize("NFC", " ".join(lines)).split()
    return hashlib.blake2b(" ".join(words).encode(errors="replace"), digest_size=5).hexdigest()
