"""`dwellmark forget`."""

from contextlib import closing
from datetime import datetime, timedelta
from typing import Annotated

import typer
from msgspec import UNSET

from dwellmark.cli.terminal import can_ask, check_typed, counted, printable
from dwellmark.errors import DwellmarkError
from dwellmark.wire.profile import Target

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
    with closing(Profile()) as profile:
        if not yes:
            if not can_ask():
                raise DwellmarkError(
                    "forgetting cannot be undone and there is no terminal to ask in; add --yes"
                )
            kept, pages, names = forgetting.preview(profile, target)
            if target.scope == "word" and names:
                description += f" and, wherever they stand, {' and '.join(map(repr, names))}"
            along = "" if pages is None else f" ({counted(pages, 'page')})"
            along += f", with {counted(kept, 'kept passage')}" if kept else ""
            typer.confirm(f"Forget {printable(description)}{along}? This cannot be undone.", abort=True)
        gone = forgetting.forget(profile, target)
    counts = [counted(count, _NOUNS[name]) for name, count in gone._asdict().items() if count]
    typer.echo(f"Forgot {', '.join(counts)}." if counts else "No reading in the profile matches.")
