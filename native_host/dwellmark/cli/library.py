"""`dwellmark highlights` and `dwellmark search`."""

import json
from contextlib import closing
from dataclasses import asdict
from typing import Annotated

import msgspec
import typer

from dwellmark.cli.signals import tidy_on_signals
from dwellmark.cli.terminal import check_typed, counted, printable
from dwellmark.errors import DwellmarkError
from dwellmark.paths import expanded
from dwellmark.wire.library import Entry, Kept, LibraryAnswer

app = typer.Typer()

_ENCODING_S = 5  # before a search, for what is not yet findable by meaning


@app.command()
def highlights(
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each passage.")] = False,
    markdown: Annotated[
        str | None, typer.Option(metavar="DIR", help="Write or update a note for each page in this folder.")
    ] = None,
) -> None:
    """List your kept passages, or write them as Markdown notes."""
    from dwellmark.library.notes.export import kept_articles, write_notes
    from dwellmark.profile.store import Profile

    if markdown == "":
        raise typer.BadParameter("give a folder", param_hint="--markdown")
    with closing(Profile()) as profile:
        if markdown is None:
            entry = None
            for entry in kept_articles(profile):
                for kept in entry.passages:
                    typer.echo(_passage_json(entry, kept) if as_json else _passage_line(entry, kept))
            if entry is None:
                typer.echo("Nothing has been kept yet.", err=True)
            return
        with tidy_on_signals():
            counts = asdict(write_notes(profile, expanded(markdown)))
    faults = counts.pop("faults")
    in_words = ", ".join(f"{count:,} {name}" for name, count in counts.items())
    typer.echo(json.dumps(counts) if as_json else f"Notes: {in_words}.")
    for fault in faults:
        typer.echo(printable(fault), err=True)
    if faults:
        raise DwellmarkError(f"{counted(len(faults), 'note')} could not be brought up to date")


@app.command()
def search(
    query: Annotated[
        list[str], typer.Argument(metavar="QUERY", help="Words, what it was about, or a question.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each page.")] = False,
) -> None:
    """Find pages by your kept passages and notes, their titles and key points, or the words you read."""
    from dwellmark.answers.question import is_question
    from dwellmark.library.search import query as library
    from dwellmark.library.search.answering import find_answer
    from dwellmark.library.search.meaning import backlog
    from dwellmark.profile.store import Profile

    check_typed(*query)
    typed = " ".join(query)
    with closing(Profile()) as profile:
        found, more = library.search(profile, typed, _ENCODING_S)
        answered = find_answer(profile, typed) if is_question(typed) else None
        behind = backlog(profile)
    so_far = " so far" if behind else ""
    if answered:
        answer, source = answered
        fields = msgspec.to_builtins(source) | {"answer": msgspec.to_builtins(answer)}
        typer.echo(json.dumps(fields) if as_json else _answer_line(answer))
        found = [entry for entry in found if (entry.url, entry.title) != (source.url, source.title)]
    elif is_question(typed):
        typer.echo(f"Nothing in your library seems to answer that{so_far}.", err=True)
    for entry in found:
        typer.echo(json.dumps(msgspec.to_builtins(entry)) if as_json else _page_line(entry))
    if more or not (found or is_question(typed)):
        told = "There are more; add a word to narrow it down." if more else f"Nothing matches{so_far}."
        typer.echo(told, err=True)
    if behind:
        typer.echo(
            f"Search by meaning covers {behind.done:,} of {counted(behind.total, 'article')}, "
            "and catches up while your browser is open. Search by words covers them all.",
            err=True,
        )


def _passage_json(entry: Entry, kept: Kept) -> str:
    fields = {name: getattr(kept, name) for name in ("text", "note", "link", "kept", "uuid")}
    return json.dumps({"url": entry.url, "title": entry.title, **fields, "page": kept.page or None})


def _passage_line(entry: Entry, kept: Kept) -> str:
    return _line(f"“{kept.text}”", kept.note and f"Note: {kept.note}", entry.title, entry.url)


def _answer_line(answer: LibraryAnswer) -> str:
    text = f"Your note: {answer.text}" if answer.kind == "note" else f"“{answer.text}”"
    return _line(
        "Likely answer:" if answer.is_likely else "Closest match:",
        text,
        answer.title,
        answer.link or answer.url,
    )


def _page_line(entry: Entry) -> str:
    texts = [*(kept.text for kept in entry.passages), *(point.text for point in entry.key_points)]
    return _line(entry.title, entry.url, f"“{texts[0]}”" if texts else "")


def _line(*parts: str) -> str:
    return "  ".join(filter(None, map(printable, parts)))
