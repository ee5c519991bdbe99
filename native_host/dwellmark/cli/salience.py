"""`dwellmark salience`."""

import json
import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from dwellmark.cli.terminal import printable
from dwellmark.errors import DwellmarkError

if TYPE_CHECKING:
    from dwellmark.inputs.entry import Entry
    from dwellmark.salience.methods import Salience
    from dwellmark.salience.worth import Worthy
    from dwellmark.text.document import Comment

app = typer.Typer()

MAX_NGRAM = 20
_COMMENTS_SHOWN = 3
_EXCERPT_CHARS = 100


@app.command()
def salience(
    source: Annotated[
        str, typer.Argument(metavar="INPUT", help="Text, Markdown, HTML, PDF, JSON Lines, a URL or -.")
    ],
    feedback: Annotated[
        str | None, typer.Option(metavar="FILE", help="Comments or reviews, added to any that INPUT has.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(min=1, metavar="P", help="Take the best P, and any that tie with them.")
    ] = None,
    ngram: Annotated[
        int | None,
        typer.Option(
            min=1, max=MAX_NGRAM, metavar="N", help="The longest cue of the paper method, in words."
        ),
    ] = None,
    method: Annotated[
        Literal["default", "paper", "generic"], typer.Option(help="Ours, Delort's, or his baseline.")
    ] = "default",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line for each record.")] = False,
) -> None:
    """Find the sentences that commenters reacted to, and the comments most worth reading."""
    from dwellmark.inputs.sources import read_feedback, read_input
    from dwellmark.salience.methods import find_salience
    from dwellmark.salience.verdicts import Memory
    from dwellmark.salience.worth import worth_reading
    from dwellmark.semantics.in_use import encoder_if_usable, table_if_usable

    if source == feedback == "-":
        raise DwellmarkError("INPUT and --feedback cannot both be standard input")
    added = read_feedback(feedback) if feedback is not None else []
    for entry in read_input(source):
        comments = [*entry.comments, *added]
        table = table_if_usable(entry.document.lang)
        memory = Memory()
        found = find_salience(
            entry.document, comments, method, top, ngram, table, encoder_for=encoder_if_usable, memory=memory
        )
        sizes = [len(entry.comments), len(added)]
        best = worth_reading(entry.document, comments, memory.vectors, sizes, is_thread=entry.is_thread)
        if as_json:
            print(json.dumps(_as_object(entry, found, best)))
        else:
            _print_spots(entry, comments, found)
            _print_worth_reading(entry, found, best)


def _as_object(entry: "Entry", found: "Salience", best: Sequence["Worthy"]) -> dict[str, object]:
    return {
        "id": entry.id,
        "text": entry.document.text,
        "sentences": entry.document.sentences,
        "scores": found.scores,
        "selected": sorted(found.selected),
        "links": [link._asdict() for link in found.links],
        "worth_reading": [each.reply.comment.id for each in best],
    }


def _print_spots(entry: "Entry", comments: Sequence["Comment"], found: "Salience") -> None:
    from dwellmark.salience.evidence import best_first

    print(printable(entry.document.title or entry.place), end="\n\n")
    if not found.selected:
        no_comments = "No comments were found. Give them with --feedback FILE."
        print("Nobody reacted to a particular sentence." if comments else no_comments, end="\n\n")
    joined = {sentence: spot for spot in found.spots for sentence in spot}
    spots = dict.fromkeys(joined.get(s, range(s, s + 1)) for s in found.selected)
    for rank, spot in enumerate(spots, 1):
        print(f"{rank}. {printable(' '.join(map(entry.document.sentence_text, spot)))}")
        behind = best_first(each for sentence in spot for each in found.reactions.get(sentence, []))
        for reaction in behind[:_COMMENTS_SHOWN]:
            comment, how = (
                comments[reaction.comment],
                "quoted it" if reaction.quoted else "probably discussed it",
            )
            print(f"   {printable(comment.author or comment.id)} {how}: {_excerpt(comment.text)}")
        if len(behind) > _COMMENTS_SHOWN:
            print(f"   and {len(behind) - _COMMENTS_SHOWN} more")
        print()


def _print_worth_reading(entry: "Entry", found: "Salience", best: Sequence["Worthy"]) -> None:
    from dwellmark.salience.worth import answered_spot

    if best:
        print("Worth reading", end="\n\n")
    for each in best:
        comment = each.reply.comment
        print(printable(f"{comment.author or comment.id}: {each.text}"))
        if span := answered_spot(entry.document, each.reply.index, found):
            print(f"   On: {printable(entry.document.text[slice(*span)])}")
        if each.others:
            print(f"   {each.others} more made this point")
        if each.authors_reply:
            print(f"   The author replied: {printable(each.authors_reply.text)}")
        print()


def _excerpt(comment: str) -> str:
    """The start of the commenter's own words: what they quote is printed just above."""
    own = " ".join(line for line in comment.splitlines() if not line.startswith(">"))
    text = printable(own) or printable(comment)
    return (
        text
        if len(text) <= _EXCERPT_CHARS
        else textwrap.wrap(text[: 2 * _EXCERPT_CHARS], _EXCERPT_CHARS)[0] + "..."
    )
