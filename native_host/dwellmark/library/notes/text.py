"""Kept passages and their notes as lines of Markdown, and the keys and checksums that mark them."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator

from dwellmark.addresses import parse_address
from dwellmark.library.links import passage_link
from dwellmark.library.notes.verbatim import code_and_prose, fenced, harmless_tex
from dwellmark.text.formulas import PLACEHOLDER, TEX
from dwellmark.wire.library import Entry, Kept

NOTE_LABEL = "Note:"
LINK = re.compile(r"\[Open at (?:the passage|page \d+)\]\((\S+)\)")

_CHECKSUM_BYTES = 5
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# CommonMark's signs, and what Obsidian and Logseq add: #tag, $x$, ^id, {{macro}}, ==, %%, :: and ((.
# Logseq reads \[1\] as a formula, so brackets stay bare, and the sign that would give them a meaning is
# escaped instead: [[page]], [text](link), [label]: link, [!callout] and [:hiccup].
_AFTER_BRACKET = r"(?<=\[)[\[!:]|(?<=\])[(:]"
_SIGNS = re.compile(rf"[\\`*_#$|~^{{]|&(?=#?\w+;)|([=%:(])(?<=\1\1)|^[-+=>:]|{_AFTER_BRACKET}")
_LIST_NUMBER = re.compile(r"^\d+(?=[.)](?: |$))")
_PLACE_IN_PAGE = re.compile(r"#?:~:.*|#page=\d+$")


def passage_key(uuid: str) -> str:
    return checksum([uuid])


def note_key(uuid: str) -> str:
    return checksum([uuid, "note"])


def quote_lines(kept: Kept) -> list[str]:
    """A passage as a Markdown quote. The link, if there is one, is the last line."""
    return _quoted(_as_passage(kept.text), kept)


def released_quote_lines(kept: Kept) -> list[str]:
    """`quote_lines` as earlier releases wrote them, with code and TeX escaped like any other text."""
    return _quoted(with_escaped_brackets(_as_text(kept.text)), kept)


def _quoted(lines: list[str], kept: Kept) -> list[str]:
    if kept.link:
        label = f"Open at page {kept.page}" if kept.page else "Open at the passage"
        lines += ["", f"[{label}]({_destination(kept.link)})"]
    return [f"> {line}".rstrip() for line in lines]


def note_lines(kept: Kept) -> list[str]:
    lines = _as_text(kept.note)
    return [f"{NOTE_LABEL} {lines[0]}", *lines[1:]] if lines else []


def with_escaped_brackets(lines: Iterable[str]) -> list[str]:
    """Our lines as earlier releases spelled them, to recognise those by their checksum."""

    def respelled(line: str) -> str:
        line = re.sub(r"(?<=\[)\\(?=[\[!:])|(?<=\])\\(?=[(:])", "", line)
        return re.sub(r"[\[\]]", r"\\\g<0>", line)

    return [respelled(line) for line in lines]


def title_of(entry: Entry) -> str:
    return " ".join(_CONTROLS.sub(" ", entry.title).split()) or entry.site or "Untitled"


def without_secrets(line: str) -> str:
    """The line, with the address in its link as the library would store it today."""
    if not (link := LINK.search(line)):
        return line
    written = link[1].replace("&amp;", "&")
    url = _PLACE_IN_PAGE.sub("", written)
    address, within = passage_link(parse_address(url).link, ""), written[len(url) :]
    if not address or address == url:
        return line
    if within:
        within = ("" if "#" in address else "#") + within.removeprefix("#")
    return line[: link.start(1)] + _destination(address + within) + line[link.end(1) :]


def checksum(lines: Iterable[str]) -> str:
    """A short hash that ignores what editors change on their own: white space and Unicode normalization."""
    return next(running_checksums([" ".join(lines)]))


def running_checksums(lines: Iterable[str]) -> Iterator[str]:
    """The checksum of the first line, of the first two, and so on."""
    digest, gap = hashlib.blake2b(digest_size=_CHECKSUM_BYTES), ""
    for line in lines:
        if words := unicodedata.normalize("NFC", line).split():
            digest.update((gap + " ".join(words)).encode(errors="replace"))
            gap = " "
        yield digest.hexdigest()


def _as_passage(text: str) -> list[str]:
    lines: list[str] = []
    for is_code, part in code_and_prose(text):
        if is_code:
            rows = part.strip("\n").splitlines()
            own = fenced(["\t".join(_CONTROLS.sub(" ", cell) for cell in row.split("\t")) for row in rows])
        else:
            own = _as_text(part, _escaped_around_tex)
        lines += ["", *own] if lines and own else own
    return lines


def _escaped(text: str) -> str:
    escaped = _SIGNS.sub(r"\\\g<0>", text.replace(PLACEHOLDER, "[formula]"))
    # Use an entity for "<", because template plug-ins and our own markers ignore a backslash.
    return escaped.replace("<", "&lt;")


def _escaped_around_tex(line: str) -> str:
    parts, read = [], 0
    for formula in TEX.finditer(line):
        if tex := harmless_tex(formula[0]):
            parts += [_escaped(line[read : formula.start()]), tex]
            read = formula.end()
    return "".join(parts) + _escaped(line[read:])


def _as_text(text: str, escape: Callable[[str], str] = _escaped) -> list[str]:
    """Lines of Markdown that show just this text."""
    lines = (" ".join(_CONTROLS.sub(" ", line).split()) for line in text.splitlines())
    return "\n".join(_LIST_NUMBER.sub(r"\g<0>\\", escape(line)) for line in lines).strip().splitlines()


def _destination(link: str) -> str:
    """Escapes a URL for a Markdown link, where brackets would end it and `&copy;` would be an entity."""
    link = re.sub(r"[()$]|\[\[+|\]\]+", lambda signs: "".join(f"%{ord(c):02X}" for c in signs[0]), link)
    return re.sub(r"&(?=#?\w+;)", "&amp;", link)
