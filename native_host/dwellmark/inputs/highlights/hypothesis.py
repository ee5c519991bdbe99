"""Hypothesis's JSON: its sidebar's export, the rows of its API's search, or a list of annotations."""

import json
import re
from collections import defaultdict
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from dwellmark.concurrency import checkpoint, paced
from dwellmark.errors import DwellmarkError
from dwellmark.inputs.highlights.dates import Dates
from dwellmark.inputs.highlights.model import Highlight, Highlights, remark

_Place = Annotated[int, Meta(ge=0, le=2**32)]


class _Selector(Struct):
    type: str = ""
    exact: str | None = None
    prefix: str | None = None
    suffix: str | None = None
    start: float | None = None
    index: _Place | None = None  # of a PDF's page, from 0


class _Target(Struct):
    source: str = ""
    selector: list[_Selector] | None = None


class _Link(Struct):
    href: str = ""


class _Document(Struct):
    title: list[str] | str | None = None
    link: list[_Link] = []


class _Annotation(Struct):
    uri: str
    id: str | None = None
    created: str | None = None
    user: str | None = None
    text: str | None = None
    tags: list[str] | None = None
    target: list[_Target] | None = None
    document: _Document | None = None
    references: list[str] | None = None  # for a reply, the ids of its ancestors, the thread's root first


def read_hypothesis(text: str) -> Highlights | None:
    """Parses the JSON. None if it holds no annotations. A reply joins its thread's root, if present."""
    rows = _rows(_parsed(text))
    if rows and not any(isinstance(row, dict) and "uri" in row for row, _ in rows):
        return None
    result, annotations = Highlights(), []
    for number, (row, owner) in enumerate(paced(rows), 1):
        try:
            annotation = msgspec.convert(row, _Annotation, strict=False)
        except (msgspec.ValidationError, UnicodeError) as error:
            words = row.get("text") if isinstance(row, dict) else ""
            result.left_out.append(remark(f"annotation {number}", str(words or ""), str(error)))
            continue
        if annotation.text and owner and annotation.user not in (owner, None):
            writer = (annotation.user or "").removeprefix("acct:").partition("@")[0]
            annotation.text = f"{writer}: {annotation.text}"
        annotations.append((f"annotation {number}", annotation))
    firsts = {each.id for _, each in annotations if not each.references}
    replies = defaultdict(list)
    for _, each in annotations:
        if each.references and each.references[0] in firsts:
            replies[each.references[0]].append(each)
    dates = Dates([])
    for name, each in paced(annotations):
        if not (each.references and each.references[0] in firsts):
            time, doubt = dates.read(each.created or "")
            thread = [each, *sorted(replies.get(each.id or "", []), key=lambda reply: reply.created or "")]
            result.found.append(highlight := _highlight(name, thread, time))
            if doubt:
                result.doubts.append(remark(name, highlight.text, doubt))
    return result


def _parsed(text: str) -> Any:
    def pausing(value: dict[str, Any]) -> dict[str, Any]:
        checkpoint()
        return value

    try:
        return json.loads(text, object_hook=pausing)
    except (ValueError, RecursionError) as error:
        raise DwellmarkError(f"the JSON is damaged or cut short ({error}); export it again") from None


def _rows(value: Any) -> list[tuple[Any, Any]]:
    """Each annotation's raw JSON, with the user who exported the file, if the file says."""
    if isinstance(value, dict) and isinstance(rows := value.get("annotations", value.get("rows")), list):
        replies = value["replies"] if isinstance(value.get("replies"), list) else []
        return [(row, value.get("export_userid")) for row in (*rows, *replies)]
    return [(row, None) for row in (value if isinstance(value, list) else [value])]


def _highlight(row: str, thread: list[_Annotation], time: int | None) -> Highlight:
    first = thread[0]
    document, targets = first.document or _Document(), first.target or []
    selectors = {each.type: each for target in targets for each in target.selector or []}
    quote, position, page = (
        selectors.get(f"{kind}Selector", _Selector()) for kind in ("TextQuote", "TextPosition", "Page")
    )
    # A PDF may be named by its fingerprint, urn:x-pdf:…, with its address elsewhere or nowhere.
    names = [first.uri, *(each.source for each in targets), *(each.href for each in document.link)]
    titles = [document.title] if isinstance(document.title, str) else document.title or []
    return Highlight(
        row,
        _as_shown(quote.exact).strip(),
        tuple(each.text or "" for each in thread),
        tuple(tag for each in thread for tag in each.tags or []),
        titles[0] if titles else "",
        next((name for name in names if name.startswith(("http://", "https://"))), first.uri),
        time,
        is_exact=True,
        before=_as_shown(quote.prefix),
        after=_as_shown(quote.suffix),
        start=int(position.start) if position.start and 0 < position.start < 2**32 else 0,
        page=None if page.index is None else page.index + 1,
    )


def _as_shown(quoted: str | None) -> str:
    """Collapses the line breaks and indentation that a quote keeps from the page's HTML."""
    return re.sub(r"\s+", " ", quoted or "")
