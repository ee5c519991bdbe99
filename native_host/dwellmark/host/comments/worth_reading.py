"""The comments most worth reading, as the panel shows them."""

from collections.abc import Sequence

from msgspec import UNSET

from dwellmark.host.tabs import Tab
from dwellmark.salience.commenters import Commenter
from dwellmark.salience.methods import Salience
from dwellmark.salience.worth import Said, answered_spot, worth_reading
from dwellmark.semantics.remembered import RememberedVectors
from dwellmark.text.document import Comment
from dwellmark.wire import salience as wire


def comments_to_show(
    tab: Tab,
    comments: Sequence[Comment],
    sources: Sequence[wire.Source],
    people: Sequence[Commenter],
    found: Salience,
    vectors: RememberedVectors | None,
) -> list[wire.WorthReading]:
    """The comments to recommend. `comments` must be grouped by source, in the order of `sources`."""
    source_of = [index for index, source in enumerate(sources) for _ in range(source.comments)]
    sizes, shown = [source.comments for source in sources], []
    for reply, text, others, said in worth_reading(
        tab.document, comments, vectors, sizes, people, tab.is_thread
    ):
        comment, span = reply.comment, answered_spot(tab.document, reply.index, found)
        shown.append(
            wire.WorthReading(
                source=source_of[reply.index],
                comment=comment.id,
                author=comment.author,
                is_author=comment.is_author,
                text=text,
                others=others,
                whole=UNSET if text == comment.text.strip() else comment.text,
                passage=_spot(tab, *span) if span else UNSET,
                reply=_reply(said) if said else UNSET,
            )
        )
    return shown


def _spot(tab: Tab, start: int, end: int) -> wire.AnsweredSpot:
    units = tab.offsets.to_units
    return wire.AnsweredSpot(units(start), units(end), tab.document.text[start:end])


def _reply(said: Said) -> wire.AuthorReply:
    comment, text = said
    return wire.AuthorReply(
        comment.id, comment.author, text, UNSET if text == comment.text.strip() else comment.text
    )
