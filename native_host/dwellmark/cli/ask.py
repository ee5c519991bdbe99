"""`dwellmark ask`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from dwellmark.cli.excerpts import by_block, outline, warn_of_scans
from dwellmark.cli.terminal import check_typed, printable
from dwellmark.errors import DwellmarkError

if TYPE_CHECKING:
    from dwellmark.answers.asking import Answers
    from dwellmark.inputs.entry import Entry
    from dwellmark.text.document import Document

app = typer.Typer()


@app.command()
def ask(
    source: Annotated[
        str,
        typer.Argument(
            metavar="INPUT", help="Text, Markdown, HTML, MHTML, RTF, PDF or JSON Lines; a URL; or -."
        ),
    ],
    question: Annotated[
        str | None,
        typer.Argument(metavar="[QUESTION]", help="In quotes. Without it, each of a record's `questions`."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON for each question.")] = False,
) -> None:
    """Print the text that answers a question. Your profile plays no part."""
    from dwellmark.answers.question import checked_question
    from dwellmark.inputs.sources import read_input

    if question is not None:
        check_typed(question)
        checked_question(question)
    replies = _Replies(source, as_json)
    for entry in read_input(source):
        replies.print_for(entry, entry.questions if question is None else [question])
    if not replies.count:
        raise DwellmarkError(
            "there is no question; put one in quotes after INPUT, or give records `questions`"
        )
    if replies.has_failed:
        raise typer.Exit(1)


class _Replies:
    """Every question gets one, even if it cannot be used, so that a program can match them by their order."""

    def __init__(self, source: str, as_json: bool) -> None:
        self.count = 0
        self.has_failed = False
        self._as_json = as_json
        self._source = source
        self._warnings: set[str] = set()

    def print_for(self, entry: "Entry", questions: list[str]) -> None:
        from dwellmark.answers import asking
        from dwellmark.history.asking import models_for
        from dwellmark.summary.article import Article

        if not questions:
            return
        warn_of_scans(entry)
        article, (models, warning) = Article(entry.document), models_for(entry.document.lang)
        if warning and warning not in self._warnings:
            self._warnings.add(warning)
            typer.echo(printable(f"dwellmark: {warning}"), err=True)
        for number, question in enumerate(questions):
            try:
                answers = asking.ask(article, question, models)
            except DwellmarkError as error:
                self._refuse(entry, number, question, error)
            else:
                self._print(entry, question, answers)
            self.count += 1

    def _refuse(self, entry: "Entry", number: int, question: str, error: DwellmarkError) -> None:
        self.has_failed = True
        typer.echo(printable(f"dwellmark: {entry.place}: questions[{number}]: {error}"), err=True)
        if self._as_json:
            asked = {"id": entry.id, "question": question}
            typer.echo(json.dumps({**asked, "found": False, "answers": [], "error": str(error)}))

    def _print(self, entry: "Entry", question: str, answers: "Answers") -> None:
        if self._as_json:
            typer.echo(json.dumps({"id": entry.id, "question": question} | _as_json(entry.document, answers)))
            return
        if self.count:
            typer.echo()
        if entry.id != self._source:  # a record, of which there may be many
            typer.echo(printable(f"==> {entry.id}: {question} <=="))
        typer.echo("\n\n".join(_paragraphs(entry.document, answers)))


def _paragraphs(document: "Document", answers: "Answers") -> list[str]:
    if answers.found:
        paragraphs, first, later = [], "Answer:", "Or perhaps:"
    else:
        paragraphs, first, later = ["This document probably has no answer."], "Closest:", "Next closest:"
    if answers.is_foreign:
        paragraphs[0] += (
            f" The question seems to be in another language: ask in the document's ({document.lang})."
        )
    return paragraphs + [
        "\n".join([later if rank else first, *outline(document, candidate.with_heading)])
        for rank, candidate in enumerate(answers.candidates)
    ]


def _as_json(document: "Document", answers: "Answers") -> dict[str, object]:
    return {
        "found": answers.found,
        "answers": [
            {
                "shown": candidate.with_heading,
                "text": "\n".join(text for _, text in by_block(document, candidate.shown)),
                "heading": document.text[slice(*candidate.heading)] if candidate.heading else "",
            }
            for candidate in answers.candidates
        ],
        "page_language": document.lang if answers.is_foreign else None,
    }
