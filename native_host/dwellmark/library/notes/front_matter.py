"""A note's YAML front matter. It is found wherever it stands, since the user may type above it.

The `dwellmark` property, the "stamp", marks the file as ours. It holds checksums of the address and the title
as we wrote them, which tell whether the user has changed either. A checksum is renewed with its value, so
that an old value cannot be guessed from it. The title's ignores a suffix such as " (2)".
"""

import math
import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

import yaml

from dwellmark.addresses import parse_address
from dwellmark.library.links import passage_link
from dwellmark.library.notes.text import checksum, title_of
from dwellmark.wire.library import Entry

_LINE_START = r"(?<![^\r\n])"
_STAMP = re.compile(
    _LINE_START + r"""[ \t]*dwellmark:[^\S\r\n]*["']?a(?P<url>[0-9a-f]{10})-(?P<title>[0-9a-f]{10})"""
)
_EDITED = "0" * 10  # in the stamp, for a value that the user has changed
_FENCE = re.compile(r"---[ \t]*(?:[\r\n]|\Z)")

_TITLE_NUMBER = re.compile(r" \(\d+\)$")
_ANY_TITLE = re.compile(_LINE_START + r"""title::?[ \t]+["']?([^\r\n]*)""")
_TITLE_WITHIN = 2000  # characters from the top of a file that are searched for its title


class _Field(NamedTuple):
    value: str
    start: int  # of the value in the note, with its quotation marks
    end: int


def front_matter(entry: Entry) -> str:
    first = datetime.fromtimestamp(min(kept.kept for kept in entry.passages) / 1000, UTC).astimezone()
    title = title_of(entry)
    fields = {"title": title, "url": _address(entry), "site": entry.site, "date": first.date()}
    fields["dwellmark"] = f"a{checksum([_address(entry)])}-{checksum([title])}"
    return f"---\n{yaml.safe_dump(fields, allow_unicode=True, sort_keys=False, width=math.inf)}---\n"


def is_ours(note: str) -> bool:
    return bool(_STAMP.search(note))


def is_about(note: str) -> list[str]:
    """Keys for the note's page, to compare with `names_of` when no passage links a note to its article."""
    stamp = _STAMP.search(note)
    url = stamp and _unedited(note, stamp, "url")
    return _names(url.value, stamp["title"]) if stamp and url else []


def names_of(entry: Entry) -> list[str]:
    return _names(_address(entry), checksum([title_of(entry)]))


def with_fields_of(note: str, entry: Entry) -> str:
    stamp, title = _STAMP.search(note), title_of(entry)
    if stamp and stamp["title"] != checksum([title]):
        note = _with_field(note, "title", lambda _: title)
    return _with_field(note, "url", lambda _: _address(entry))


def page_title(note: str) -> str:
    """The title property of any Markdown file, ours or not. Empty if it has none."""
    if (stamp := _STAMP.search(note)) and (field := _unedited(note, stamp, "title")):
        return field.value
    found = _ANY_TITLE.search(note, 0, _TITLE_WITHIN)
    return found[1].rstrip("\"' \t") if found else ""


def with_title_numbered(note: str, number: Callable[[str, str], str]) -> str:
    """Replaces the title with `number(title, title without its number)`, unless the user has changed it."""
    if not (stamp := _STAMP.search(note)) or not (field := _unedited(note, stamp, "title")):
        return note
    title = number(field.value, _stamped(field.value, stamp, "title") or field.value)
    return note if title == field.value else _with_value(note, field, title)


def with_clean_address(note: str) -> str:
    """The note, with its address stripped of what the library no longer stores, such as an access token."""
    return _with_field(note, "url", lambda url: parse_address(url).link or url)


def _address(entry: Entry) -> str:
    """The address to write. For a chosen file it is only the name, since a link would open nothing."""
    return entry.url if passage_link(entry.url, "") else entry.url.removeprefix("file:///")


def _names(url: str, title_checksum: str) -> list[str]:
    """Keys for a page: address with title, then address alone.

    The title is tried first because pages that differ only by a secret are stored with one address.
    """
    page = parse_address(url).page
    return [f"{page}\n{title_checksum}", page] if page else []


def _with_field(note: str, name: str, change: Callable[[str], str]) -> str:
    """Applies `change` to a field, unless the user has edited it.

    Only the value's text is replaced, since dumping the whole YAML again would lose the user's comments.
    """
    if not (stamp := _STAMP.search(note)):
        return note
    before, after = note[: stamp.start(name)], note[stamp.end(name) :]
    if not (field := _unedited(note, stamp, name)):
        return before + _EDITED + after
    if (value := change(field.value)) == field.value:
        return note
    return _with_value(before + checksum([value]) + after, field, value)


def _with_value(note: str, field: _Field, value: str) -> str:
    quoted = yaml.safe_dump(value, allow_unicode=True, default_style='"', width=math.inf).strip()
    return note[: field.start] + quoted + note[field.end :]


def _stamped(value: str, stamp: re.Match[str], name: str) -> str | None:
    """The form of `value` that matches the stamp's checksum, or None if the user has changed it."""
    forms = (value, _TITLE_NUMBER.sub("", value)) if name == "title" else (value,)
    return next((form for form in forms if checksum([form]) == stamp[name]), None)


def _unedited(note: str, stamp: re.Match[str], name: str) -> _Field | None:
    """Finds a field, or returns None if it is missing or edited.

    Each field is parsed alone, so that a YAML error elsewhere does not hide it.
    """
    fence = _FENCE.search(note, stamp.end())
    with_indented_lines = re.compile(rf"{_LINE_START}{name}:[^\r\n]*(?:(?:\r\n?|\n)[ \t]+\S[^\r\n]*)*")
    for found in with_indented_lines.finditer(note, 0, fence.start() if fence else stamp.start()):
        try:
            mapping = yaml.compose(found[0], yaml.SafeLoader)
        except (yaml.YAMLError, RecursionError):
            continue
        node = mapping.value[0][1] if isinstance(mapping, yaml.MappingNode) else None
        is_inline = isinstance(node, yaml.ScalarNode) and node.style not in ("|", ">")
        if node and is_inline and _stamped(node.value, stamp, name) is not None:
            return _Field(node.value, *(found.start() + at.index for at in (node.start_mark, node.end_mark)))
    return None
