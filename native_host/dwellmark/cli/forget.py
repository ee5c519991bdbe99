"""`dwellmark forget`."""

from collections.abc import Sequence
from contextlib import closing
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec import UNSET

from dwellmark.cli.terminal import can_ask, check_typed, counted, printable
from dwellmark.errors import DwellmarkError
from dwellmark.wire.profile import Excerpt, HoldingPassage, Target

if TYPE_CHECKING:
    from dwellmark.history.preview import Preview

app = typer.Typer()

_DAY_CHARS = len("2026-03-14")
_NOUNS = {
    "readings": "reading",
    "pages": "page",
    "words": "word",
    "passages": "kept passage",
    "summarized": "key-point list",
}


def _moment(text: str, option: str, *, end_of_day: bool = False) -> int:
    """Local time, in ms since 1970."""
    try:
        moment = datetime.fromisoformat(text.strip())
        if end_of_day and len(text.strip()) <= _DAY_CHARS:
            moment += timedelta(days=1)
        return round(moment.timestamp() * 1000)
    except (ValueError, OverflowError, OSError):
        raise typer.BadParameter("write it as 2026-03-14 or 2026-03-14T15:30", param_hint=option) from None


def _period(since: str, until: str | None) -> tuple[Target, str]:
    start = _moment(since, "--since")
    end = None if until is None else _moment(until, "--until", end_of_day=True)
    if end is not None and end <= start:
        raise typer.BadParameter("must not come before --since", param_hint="--until")
    target = Target("period", since=start, until=UNSET if end is None else end)
    return target, f"everything read from {since} to {until or 'now'}"


def _question(description: str, passages: int) -> str:
    along = f", with {counted(passages, 'kept passage')}" if passages else ""
    return f"Forget {printable(description)}{along}? This cannot be undone."


def _line(excerpt: Excerpt) -> str:
    return printable(excerpt.before + excerpt.word + excerpt.after)


def _list_loss(loss: "Preview") -> None:
    if loss.forms:
        typer.echo(f"Forms: {printable(', '.join(loss.forms))}")
    if loss.names:
        typer.echo(f"Each part goes wherever it stands: {printable(', '.join(loss.names))}")
    if loss.summarized:
        typer.echo(f"It is in the title or key points of {counted(loss.summarized, 'article')}.")
    if loss.holding:
        typer.echo("Kept passages that hold it:")
    for number, passage in enumerate(loss.holding, 1):
        typer.echo(f"{number:>4}. {_line(passage.text)} ({printable(passage.title) or 'no title'})")
        if note := _line(passage.note):
            typer.echo(f"      Note: {note}")


def _choose(description: str, listed: Sequence[HoldingPassage]) -> list[HoldingPassage]:
    """Asks until the user agrees, and returns the passages that were not spared."""
    going = {str(number): passage for number, passage in enumerate(listed, 1)}
    numbers = set(going)
    while going:
        question = f"{_question(description, len(going))} [y/N, or the numbers of passages to spare]"
        answer = typer.prompt(question, default="n", show_default=False).strip().lower()
        if answer in ("y", "yes"):
            return list(going.values())
        if answer in ("n", "no"):
            raise typer.Abort
        if (spared := set(answer.replace(",", " ").split())) <= numbers:
            going = {number: passage for number, passage in going.items() if number not in spared}
        else:
            typer.echo(f"Answer y, n, or numbers from 1 to {len(listed)}.")
    typer.confirm(_question(description, 0), abort=True)
    return []


@app.command()
def forget(
    site: Annotated[
        list[str] | None, typer.Option(metavar="HOST", help="A site, with its subdomains.")
    ] = None,
    page: Annotated[list[str] | None, typer.Option(metavar="URL", help="One page.")] = None,
    word: Annotated[list[str] | None, typer.Option(metavar="W", help="A word, in any of its forms.")] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="All reading from this day or time on.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="With --since: the last day.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="The whole profile.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Remove a site, page, word or period from the profile for good."""
    from dwellmark.addresses import readable_site, site_named
    from dwellmark.history import forgetting
    from dwellmark.history.preview import preview
    from dwellmark.profile.store import Profile
    from dwellmark.profile.vocabulary import as_written

    check_typed(*site or [], *page or [], *word or [])
    # Lists, so that a repeated option is refused and not silently dropped.
    chosen = [
        *(
            (Target("site", name), f"{readable_site(site_named(name))} and its subdomains")
            for name in site or []
        ),
        *((Target("page", name), f"the page {name}") for name in page or []),
        *((Target("word", name), f"the word {as_written(name)!r}") for name in word or []),
        *([] if since is None else [_period(since, until)]),
        *([(Target("all"), "everything you have read")] if everything else []),
    ]
    if until is not None and since is None:
        raise typer.BadParameter("needs --since", param_hint="--until")
    if len(chosen) != 1:
        raise typer.BadParameter("give exactly one of --site, --page, --word, --since and --all")
    target, description = chosen[0]
    if not yes and not can_ask():
        raise DwellmarkError("forgetting cannot be undone and there is no terminal to ask in; add --yes")
    with closing(Profile()) as profile:
        agreed = None
        if target.scope == "word":
            loss = preview(profile, target)
            _list_loss(loss)
            agreed = [each.uuid for each in (loss.holding if yes else _choose(description, loss.holding))]
        elif not yes:
            loss = preview(profile, target)
            pages = "" if loss.pages is None else f" ({counted(loss.pages, 'page')})"
            editions = "".join(f", and {name}" for name in loss.names[1:])
            typer.confirm(_question(description + editions + pages, loss.passages), abort=True)
        gone = forgetting.forget(profile, target, only_passages=agreed)
    counts = [counted(count, _NOUNS[name]) for name, count in gone._asdict().items() if count]
    typer.echo(f"Forgot {', '.join(counts)}." if counts else "No reading in the profile matches.")
