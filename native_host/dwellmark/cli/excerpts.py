"""Prints parts of a document, for the commands that pick some."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TYPE_CHECKING

import typer

from dwellmark.cli.terminal import printable, without_controls

if TYPE_CHECKING:
    from dwellmark.inputs.entry import Entry
    from dwellmark.text.document import Block, Document
    from dwellmark.text.sentences import Span


def by_block(document: "Document", spans: Iterable["Span"]) -> Iterator[tuple["Block", str]]:
    """In reading order, each block with what the spans hold of it."""
    from dwellmark.summary.picks import block_at

    for block, own in groupby(sorted(spans), lambda span: block_at(document, span[0])):
        yield document.blocks[block], " ".join(document.text[start:end] for start, end in own)


def outline(document: "Document", spans: Iterable["Span"]) -> list[str]:
    """A line for each block, marked as in Markdown."""
    lines: list[str] = []
    for (_, _, kind, level), text in by_block(document, spans):
        if kind == "code":
            lines += [f"    {line}" for line in without_controls(text.expandtabs(4)).splitlines()]
        else:
            mark = {"heading": "#" * (level or 2), "item": "-", "quote": ">"}.get(kind, "")
            lines.append(printable(f"{mark} {text}"))
    return lines


def warn_of_scans(entry: "Entry") -> None:
    if entry.scanned:
        pages = ", ".join(map(str, entry.scanned))
        notice = f"{entry.place} has scanned pages, which are left out until you run OCR: {pages}"
        typer.echo(printable(f"dwellmark: {notice}"), err=True)
