"""Sorting another program's highlights into pages and books."""

import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from dwellmark.addresses import parse_address
from dwellmark.concurrency import paced
from dwellmark.errors import DwellmarkError
from dwellmark.inputs.highlights.model import Highlight, Highlights, remark, storable
from dwellmark.library.imported.recognizing import BY_TEXT, BY_TIME, FIRST_PART, TAGS, Identity
from dwellmark.library.keeping import CONTEXT_CHARS, Passage
from dwellmark.library.links import passage_link
from dwellmark.library.versions import Versions, merged
from dwellmark.wire.limits import MAX_KEPT_CHARS, MAX_TITLE_CHARS, MAX_URL_CHARS

_MOST_NOTE_CHARS = 100_000  # with its replies and tags
_WITHOUT_SCHEME = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}(?:[/?#]|$)")
_NAMED_BY_FORMAT = ("urn:", "doi:")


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
    arrivals: dict[Identity, Arrival] = field(default_factory=dict)


def works_of(read: Highlights) -> list[Work]:
    """Groups highlights by work. Adds remarks on faulty rows to `read.left_out` and `read.doubts`."""
    works: dict[str, Work] = {}
    # Oldest first, so that of two rows for one passage the older gives the date and position.
    for highlight in paced(sorted(read.found, key=_age)):
        try:
            name, work = _work_of(highlight)
            identity, arrival = _arrival(highlight, work)
        except DwellmarkError as error:
            read.left_out.append(remark(highlight.row, highlight.text or highlight.title, str(error)))
            continue
        if highlight.url and not (work.url or work.urn):
            read.doubts.append(remark(highlight.row, highlight.text, "its address is not a page's: no link"))
        arrivals = works.setdefault(name, work).arrivals
        if earlier := arrivals.get(identity):
            arrival = earlier._replace(versions=merged(earlier.versions, arrival.versions))
        arrivals[identity] = arrival
    return list(works.values())


def _age(highlight: Highlight) -> tuple[float, str, str, str, str]:
    return highlight.time or math.inf, highlight.title, highlight.author, highlight.url, highlight.text


def _work_of(highlight: Highlight) -> tuple[str, Work]:
    """A key to group the highlight by, and an empty Work for its page or book."""
    title, author = (" ".join(storable(each).split()) for each in (highlight.title, highlight.author))
    url = storable(highlight.url).strip()
    if len(url) > MAX_URL_CHARS:
        raise DwellmarkError(f"an address may have {MAX_URL_CHARS:,} characters at most")
    if _WITHOUT_SCHEME.match(url):
        url = f"https://{url}"
    if url and passage_link((address := parse_address(url)).link, ""):
        return address.place(title), Work(url, "", title[:MAX_TITLE_CHARS])
    if url.lower().startswith(_NAMED_BY_FORMAT):
        return url, Work("", url, title[:MAX_TITLE_CHARS])
    title = " — ".join(filter(None, (title, author)))[:MAX_TITLE_CHARS]  # many books share a title
    return title, Work("", "", title)


def _arrival(highlight: Highlight, work: Work) -> tuple[Identity, Arrival]:
    notes = [storable(note).strip() for note in highlight.notes]
    tags = ", ".join(sorted({tag for each in highlight.tags if (tag := " ".join(storable(each).split()))}))
    if not (text := storable(highlight.text).strip()):
        if not (any(notes) or tags):
            raise DwellmarkError("it has neither a highlight nor a note")
        text = work.title or "Untitled"  # the note is on the whole page
    if len(text) > MAX_KEPT_CHARS:
        raise DwellmarkError(f"a passage may hold {MAX_KEPT_CHARS:,} characters at most; split it")
    if sum(map(len, (*notes, tags))) > _MOST_NOTE_CHARS:
        raise DwellmarkError(f"a note may hold {_MOST_NOTE_CHARS:,} characters at most; split it")
    time_and_start = (highlight.time, highlight.start) if highlight.is_exact and highlight.time else None
    parts = {(min(rank, TAGS - 1), note) for rank, note in enumerate(notes, FIRST_PART) if note}
    parts.add((BY_TIME if time_and_start else BY_TEXT, ""))
    if tags:
        parts.add((TAGS, f"Tags: {tags}"))
    before, after = storable(highlight.before)[-CONTEXT_CHARS:], storable(highlight.after)[:CONTEXT_CHARS]
    passage = Passage(text, before, after, highlight.start, highlight.page)
    identity = Identity(" ".join(text.split()), time_and_start)
    return identity, Arrival(passage, Versions(tuple(sorted(parts))), highlight.time)
