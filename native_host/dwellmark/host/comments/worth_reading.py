"""The comments most worth reading, as the panel shows them."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET

from dwellmark.host.tabs import Tab
from dwellmark.salience.evidence import Reaction
from dwellmark.salience.readers import Reader
from dwellmark.salience.worth import Said, answered_sentence, worth_reading
from dwellmark.semantics.remembered import RememberedVectors
from dwellmark.text.document import Comment
from dwellmark.wire import salience as wire


def comments_to_show(
    tab: Tab,
    comments: Sequence[Comment],
    sources: Sequence[wire.Source],
    readers: Sequence[Reader],
    reactions: Mapping[int, Sequence[Reaction]],
    vectors: RememberedVectors | None,
) -> list[wire.WorthReading]:
    """The comments stand in the order of their sources."""
    source_of = [index for index, source in enumerate(sources) for _ in range(source.comments)]
    # Nothing says that pasted paragraphs are by different people.
    people = [
        Reader("pasted", "", -1) if sources[source].kind == "pasted" else reader
        for source, reader in zip(source_of, readers, strict=True)
    ]
    sizes, shown = [source.comments for source in sources], []
    for reply, text, others, said in worth_reading(
        tab.document, comments, vectors, sizes, people, tab.is_thread
    ):
        comment, sentence = reply.comment, answered_sentence(reply.index, reactions)
        shown.append(
            wire.WorthReading(
                source=source_of[reply.index],
                comment=comment.id,
                author=comment.author,
                is_author=comment.is_author,
                text=text,
                others=others,
                whole=UNSET if text == comment.text.strip() else comment.text,
                passage=UNSET if sentence is None else _passage(tab, sentence),
                reply=_reply(said) if said else UNSET,
            )
        )
    return shown


def _passage(tab: Tab, sentence: int) -> wire.AnsweredPassage:
    start, end = map(tab.offsets.to_units, tab.document.sentences[sentence])
    return wire.AnsweredPassage(start, end, tab.document.sentence_text(sentence))


def _reply(said: Said) -> wire.AuthorReply:
    comment, text = said
    return wire.AuthorReply(
        comment.id, comment.author, text, UNSET if text == comment.text.strip() else comment.text
    )
