"""Who answers whom among comments, also where the site does not nest them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from dwellmark.concurrency import paced
from dwellmark.salience.commenters import Commenter
from dwellmark.salience.wording import Wording, own_words, wording_of
from dwellmark.text.document import Comment

_LOOK_BACK = 30  # earlier comments that are searched for the one that is named or quoted
_QUOTE_CHARS = (20, 60)  # the shortest quotation that identifies its source, and the most that is compared
_COPIED_CHARS = 40  # a shorter line may be repeated by chance
_MOST_LINES = 40  # lines of one comment that are looked for in earlier comments
_NAMING_CHARS = 80  # characters at the start of a reply that are searched for the name of whom it answers
_NAME = re.compile(r"[\w-]+(?:\.[\w-]+)*")
_ADDRESSED = re.compile(r"@([\w-]+)|^(?:\w+,? )?([\w-]+) ?[,:–-]")  # "@Kim", "Kim:" or "Thanks Kim,"


@dataclass(eq=False)
class Reply:
    index: int  # among all the comments
    place: int  # within its source
    comment: Comment
    person: Commenter
    marked: str  # its text, where lines copied from an earlier comment start with "> " too
    text: str  # without what it quotes
    wording: Wording
    answers: "Reply | None" = None  # the comment that it replies to; None for the post, or if unknown
    answered_by: "list[Reply]" = field(default_factory=list)  # other people's


def read_replies(comments: Sequence[Comment], commenters: Sequence[Commenter], indexes: range) -> list[Reply]:
    """The comments at `indexes`, which are from one source, each linked to the one that it answers."""
    replies: list[Reply] = []
    by_id: dict[str | None, Reply] = {}
    for place, index in paced(enumerate(indexes), 16):
        comment = comments[index]
        latest_first = replies[: -_LOOK_BACK - 1 : -1]
        marked = _with_copies_marked(comment.text, "\n".join(each.text for each in latest_first))
        reply = Reply(index, place, comment, commenters[index], marked, own_words(marked), wording_of(marked))
        if comment.parent is None:
            reply.answers = _referred_to(reply, latest_first)
        else:
            reply.answers = by_id.get(comment.parent)
        if reply.answers and reply.answers.person != reply.person:
            reply.answers.answered_by.append(reply)
        replies.append(reply)
        by_id[comment.id] = reply
    return replies


def _with_copies_marked(text: str, earlier: str) -> str:
    """Prefixes "> " to lines copied from earlier comments, which people and sites often leave unmarked."""
    lines = text.split("\n")
    for number, line in enumerate(lines[:_MOST_LINES]):
        if len(bare := line.strip("\"“”'*_ ")) >= _COPIED_CHARS and bare in earlier:
            lines[number] = f"> {bare}"
    return "\n".join(lines)


def _referred_to(reply: Reply, latest_first: list[Reply]) -> Reply | None:
    quotes = (line.lstrip("> ") for line in reply.marked.split("\n") if line.startswith(">"))
    quote = next((each[: _QUOTE_CHARS[1]] for each in quotes if len(each) >= _QUOTE_CHARS[0]), None)
    opening = reply.text[:_NAMING_CHARS]
    names = set(_NAME.findall(opening))
    first_names = {(at or bare).casefold() for at, bare in _ADDRESSED.findall(opening)}
    others = [other for other in latest_first if other.person != reply.person]
    quoted = (other for other in others if quote and quote in other.text)
    named = (
        other
        for other in others
        if not other.comment.is_author  # to name the author is to answer the post
        and (other.comment.author in names or other.person.name.partition(" ")[0] in first_names)
    )
    return next(quoted, None) or next(named, None)
