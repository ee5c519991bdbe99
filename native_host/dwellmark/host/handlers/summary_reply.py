"""A summary's picks and headings in the browser's offsets."""

from msgspec import UNSET

from dwellmark.host.tabs import Tab
from dwellmark.summary.picks import Pick, Summary, block_at
from dwellmark.text.sentences import Span
from dwellmark.wire import summary as wire


def picks_of(summary: Summary, tab: Tab) -> list[wire.Pick]:
    return [_pick(pick, tab) for pick in summary.picks]


def headings_of(summary: Summary, tab: Tab) -> list[wire.Heading]:
    """A heading that is itself a folded pick is listed too, if something unfolded stands under it."""
    shown = set(summary.shown)
    picked = {pick[:2] for pick in summary.picks if not (pick.is_folded and pick[:2] in shown)}
    spans = {*summary.outline, *(span for pick in summary.picks for span in pick.outline)} - picked
    return [
        wire.Heading(line.start, line.end, line.text, _level(span, tab), span not in shown or UNSET)
        for span in sorted(spans)
        for line in [excerpt(span, tab)]
    ]


def excerpt(span: Span, tab: Tab) -> wire.Excerpt:
    start, end = span
    return wire.Excerpt(tab.offsets.to_units(start), tab.offsets.to_units(end), tab.document.text[start:end])


def _pick(pick: Pick, tab: Tab) -> wire.Pick:
    line = line_of(pick[:2], tab)
    return wire.Pick(
        start=line.start,
        end=line.end,
        text=pick.text,
        kind=line.kind,
        block=line.block,
        level=_level(pick[:2], tab) if line.kind == "heading" else UNSET,
        reason=pick.reason,
        liked=pick.liked,
        rank=pick.rank,
        folded=pick.is_folded or UNSET,
        main=pick.is_main or UNSET,
        personal=pick.is_personal or UNSET,
        in_focus=pick.in_focus or UNSET,
        heading=pick.heading or UNSET,
        context=[line_of(span, tab) for span in pick.context] or UNSET,
    )


def line_of(span: Span, tab: Tab) -> wire.Line:
    block, found = block_at(tab.document, span[0]), excerpt(span, tab)
    return wire.Line(found.start, found.end, found.text, tab.document.blocks[block].kind, block)


def _level(span: Span, tab: Tab) -> int:
    layout = tab.article.layout
    return max(1, int(layout.levels[layout.line_at(span[0])]))
