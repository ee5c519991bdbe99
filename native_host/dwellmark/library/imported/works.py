"""Sorting another program's highlights into pages and books, and naming them.

A passage's UUID and its note's version numbers are made from the file alone, so they are the same in every
import and on every computer. Merging treats two imports as one, and a removal or an edit holds against both.
"""

import hashlib
import math
import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from dwellmark.addresses import parse_address
from dwellmark.concurrency import paced
from dwellmark.errors import DwellmarkError
from dwellmark.inputs.highlights.model import Highlight, Highlights, remark, storable
from dwellmark.library.articles import MOST_TITLE_CHARS
from dwellmark.library.keeping import CONTEXT_CHARS, Passage
from dwellmark.library.links import passage_link
from dwellmark.library.versions import MOST_CHARS, Versions, merged

_MOST_NOTE_CHARS = 100_000  # with its replies and tags
_MOST_URL_CHARS = 65_536
_WITHOUT_SCHEME = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?:[/?#]|$)")
_NAMED_BY_FORMAT = ("urn:", "doi:")
# A version's number is its part's rank, then a hash. The rank puts a note before its replies, and tags last.
_HASH_BITS, _RANK_OF_TAGS = 44, 256


class Arrival(NamedTuple):
    passage: Passage
    versions: Versions
    time: int | None


@dataclass
class Work:
    """A page, a PDF or a book."""

    url: str  # empty unless a browser can open it
    urn: str  # names a PDF that has no address
    title: str
    arrivals: dict[bytes, Arrival] = field(default_factory=dict)  # by UUID


def works_of(read: Highlights) -> list[Work]:
    """Adds to the remarks of `read`."""
    works: dict[str, Work] = {}
    owners: dict[bytes, str] = {}
    # Of two that would share a UUID the older has it, however the file is sorted.
    for highlight in paced(sorted(read.found, key=_age)):
        try:
            name, work = _work_of(highlight)
            arrival = _arrival(highlight, work)
        except DwellmarkError as error:
            read.left_out.append(remark(highlight.row, highlight.text or highlight.title, str(error)))
            continue
        if highlight.url and not (work.url or work.urn):
            read.doubts.append(remark(highlight.row, highlight.text, "its address is not a page's: no link"))
        words = " ".join(storable(highlight.text or highlight.notes[0]).split())
        exact = storable(highlight.name) or f"{name}\n{words}"
        uuid = digest(exact if highlight.name else f"{_outline(name)}\n{_letters(words)}")
        if owners.setdefault(uuid, exact) != exact:
            uuid = digest(exact)
        arrivals = works.setdefault(name, work).arrivals
        if earlier := arrivals.get(uuid):
            arrival = earlier._replace(versions=merged(earlier.versions, arrival.versions))
        arrivals[uuid] = arrival
    return list(works.values())


def digest(name: str) -> bytes:
    return hashlib.blake2b(name.encode(), digest_size=16, person=b"import").digest()


def _age(highlight: Highlight) -> tuple[float, str, str, str, str]:
    return highlight.time or math.inf, highlight.title, highlight.author, highlight.url, highlight.text


def _work_of(highlight: Highlight) -> tuple[str, Work]:
    """With a name that only its own highlights share."""
    title, author = (" ".join(storable(each).split()) for each in (highlight.title, highlight.author))
    url = storable(highlight.url).strip()
    if len(url) > _MOST_URL_CHARS:
        raise DwellmarkError(f"an address may have {_MOST_URL_CHARS:,} characters at most")
    if _WITHOUT_SCHEME.match(url):
        url = f"https://{url}"
    if url and passage_link((address := parse_address(url)).link, ""):
        return address.place(title), Work(url, "", title[:MOST_TITLE_CHARS])
    if url.lower().startswith(_NAMED_BY_FORMAT):
        return url, Work("", url, title[:MOST_TITLE_CHARS])
    title = " — ".join(filter(None, (title, author)))[:MOST_TITLE_CHARS]  # many books share a title
    return title, Work("", "", title)


def _arrival(highlight: Highlight, work: Work) -> Arrival:
    notes = [storable(note).strip() for note in highlight.notes]
    tags = ", ".join(sorted({tag for each in highlight.tags if (tag := " ".join(storable(each).split()))}))
    if not (text := storable(highlight.text).strip()):
        if not (any(notes) or tags):
            raise DwellmarkError("it has neither a highlight nor a note")
        text = work.title or "Untitled"  # the note is on the whole page
    if len(text) > MOST_CHARS:
        raise DwellmarkError(f"a passage may hold {MOST_CHARS:,} characters at most; split it")
    if sum(map(len, (*notes, tags))) > _MOST_NOTE_CHARS:
        raise DwellmarkError(f"a note may hold {_MOST_NOTE_CHARS:,} characters at most; split it")
    parts = [(min(rank, _RANK_OF_TAGS - 1), note) for rank, note in enumerate(notes, 1)]
    if tags:
        parts.append((_RANK_OF_TAGS, f"Tags: {tags}"))
    versions = Versions(tuple(sorted({(_number(rank, part), part) for rank, part in parts})))
    before, after = storable(highlight.before)[-CONTEXT_CHARS:], storable(highlight.after)[:CONTEXT_CHARS]
    passage = Passage(text, before, after, highlight.start, highlight.page)
    return Arrival(passage, versions, highlight.time)


def _number(rank: int, part: str) -> int:
    return rank << _HASH_BITS | int.from_bytes(digest(_outline(part))) % (1 << _HASH_BITS)


def _letters(text: str) -> str:
    """What survives a spreadsheet, which may change spaces, quotation marks and emoji."""
    return re.sub(r"\W+", "", unicodedata.normalize("NFKC", text)) or text


def _outline(text: str) -> str:
    """Each word's first letter and length. A hash of the words would give away one that is forgotten."""
    words = re.findall(r"\d|[^\W\d]+", unicodedata.normalize("NFKC", text))
    return " ".join(f"{word[0]}{len(word)}" for word in words)
