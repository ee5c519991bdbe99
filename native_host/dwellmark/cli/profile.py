"""`dwellmark profile`."""

import json
import math
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from typing import Annotated

import msgspec
import typer

from dwellmark.cli.terminal import check_typed, printable
from dwellmark.errors import DwellmarkError
from dwellmark.wire.limits import MAX_DAYS
from dwellmark.wire.profile import ListedPage, Overview, Source, Trend, WordReport

app = typer.Typer()

_SOURCES: dict[Source, str] = {
    "gaze": "dwelt on",
    "visible": "read",
    "selected": "selected",
    "feedback": "liked",
}
_PAGES_OF_A_SUBJECT = 3
_HEIGHTS = "·▁▂▃▄▅▆▇█"


@app.command()
def profile(
    word: Annotated[
        str | None, typer.Option(metavar="W", help="Show a word, its neighbours and its pages.")
    ] = None,
    lang: Annotated[
        str | None, typer.Option(metavar="CODE", help="Default: the one with most words.")
    ] = None,
    mute: Annotated[list[str] | None, typer.Option(metavar="W", help="Stop a word moving summaries.")] = None,
    unmute: Annotated[list[str] | None, typer.Option(metavar="W", help="Let it count again.")] = None,
    half_life: Annotated[
        int | None,
        typer.Option(
            metavar="DAYS", min=0, max=MAX_DAYS, help="Old reading counts half after this long. 0: never."
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON.")] = False,
) -> None:
    """Show your subjects and how they changed, look up or mute a word, or set how fast they fade."""
    from dwellmark.library.titles import add_titles
    from dwellmark.profile import vocabulary
    from dwellmark.profile.explorer import Explorer
    from dwellmark.profile.store import Profile
    from dwellmark.settings import change_settings

    check_typed(word, lang, *mute or [], *unmute or [])
    with closing(Profile()) as opened:
        for words, muted in ((mute, True), (unmute, False)):
            for typed in words or []:
                vocabulary.mute(opened, typed, lang, muted=muted)
        if half_life is not None:
            change_settings(half_life_days=half_life)
        explorer = Explorer(opened)
        shown = explorer.overview(lang) if word is None else explorer.find(word, lang)
        add_titles(opened, shown)
    if isinstance(shown, Overview) and shown.languages and lang not in (None, shown.lang):
        raise DwellmarkError(f"nothing was read in {lang!r}; the profile holds {', '.join(shown.languages)}")
    if as_json:
        typer.echo(json.dumps(msgspec.to_builtins(shown)))
    else:
        typer.echo("\n".join(_overview_lines(shown) if isinstance(shown, Overview) else _word_lines(shown)))


def _overview_lines(overview: Overview) -> Iterator[str]:
    days = overview.half_life_days
    fading = f"Old reading counts half after {days:,} days." if days else "Old reading never fades."
    if not overview.pages:
        yield "Nothing has been read yet. Read with the extension turned on, or run `dwellmark learn`."
        yield fading
        return
    yield f"Pages: {overview.pages:,}. Words: {overview.words:,}. {fading}"
    if len(overview.languages) > 1:
        yield f"Languages: {', '.join(overview.languages)}. Showing {overview.lang}; choose with --lang."
    if not overview.subjects:
        yield "\nA subject appears once you have read three pages on it."
    for subject in overview.subjects:
        yield f"\n{printable(', '.join(subject.words))} ({subject.page_count:,} pages)"
        yield from map(_page_line, subject.pages[:_PAGES_OF_A_SUBJECT])
    yield from _trend_lines(overview.trend)
    if overview.muted:
        yield f"\nMuted: {printable(', '.join(overview.muted))}"


def _trend_lines(trend: Trend) -> Iterator[str]:
    if len(trend.starts) > 1 and trend.series:
        yield f"\nBy {trend.step}, from {trend.starts[0]} to {trend.starts[-1]}"
        for series in trend.series:
            columns = "".join(_HEIGHTS[math.ceil(level * (len(_HEIGHTS) - 1))] * 2 for level in series.levels)
            yield f"  {columns}  {printable(series.word)}"


def _word_lines(report: WordReport) -> Iterator[str]:
    if not report.known:
        standing = "not in the profile"
    elif report.muted:
        standing = "muted"
    elif report.parts:
        standing = f"counted under {printable(', '.join(report.parts))}"
    elif report.interest:
        standing = (
            f"{report.interest.strength:.0%} of your strongest interest, {_SOURCES[report.interest.source]}"
        )
    else:
        standing = "read, but not an interest"
    yield f"{printable(report.word)} ({printable(report.lang)}): {standing}"
    if report.trend:
        yield from _trend_lines(report.trend)
    if report.neighbours:
        kind = "Close in meaning" if report.vectors else "Spelled alike"
        yield f"\n{kind}: {printable(', '.join(report.neighbours))}"
    if report.pages:
        yield "\nLatest pages" if report.more_pages else "\nPages"
    yield from map(_page_line, report.pages)


def _page_line(page: ListedPage) -> str:
    return (
        f"  {date.fromtimestamp(page.read / 1000)}  {printable(page.title or page.address) or '(no address)'}"
    )
