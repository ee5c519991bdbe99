"""The best answers in a forum thread: its replies most worth reading."""

from collections.abc import Sequence

from dwellmark.salience.commenters import Commenter
from dwellmark.salience.worth import worthy_comments
from dwellmark.semantics.remembered import RememberedVectors
from dwellmark.text.document import Comment, Document
from dwellmark.wire.limits import MAX_WORTH_READING
from dwellmark.wire.summary import Answer, SummaryMethod, Unit

_MOST_REPLIES = 600  # bounds time, as the summary is not shown until they are ranked


def has_answers(unit: Unit, method: SummaryMethod) -> bool:
    """Whether a thread's summary by this unit and method includes the best answers."""
    return method == "default" and unit != "keyword"


def best_answers(
    opening: Document, comments: Sequence[Comment], vectors: RememberedVectors | None
) -> list[Answer]:
    """The best replies, best first, one per person. One whose excerpt is a closing question is left out."""
    answers: dict[Commenter, Answer] = {}
    for reply, text, *_ in worthy_comments(opening, comments[:_MOST_REPLIES], vectors, is_thread=True):
        if not (reply.text.endswith(("?", "？")) and text.endswith(("?", "？"))):
            answers.setdefault(reply.person, Answer(reply.comment.id, reply.comment.author, text))
        if len(answers) == MAX_WORTH_READING:
            break
    return list(answers.values())
