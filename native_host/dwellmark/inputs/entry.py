"""What every reader of a user's file gives."""

from dataclasses import dataclass, field

from dwellmark.text.document import Comment, Document
from dwellmark.wire.record import RecordKept, RecordReading


@dataclass(frozen=True)
class Entry:
    id: str | int
    document: Document
    comments: list[Comment] = field(default_factory=list)
    reading: RecordReading | None = None
    place: str = ""  # "FILE" or "FILE line N", for errors
    is_thread: bool = False  # the document opens a forum thread, and the comments reply to it
    kept: list[RecordKept] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)
    scanned: list[int] = field(default_factory=list)  # a PDF's pages that gave no text, from 1
