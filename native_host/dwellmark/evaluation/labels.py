"""Labelled records, as shared/labels.schema.json defines them. The scorer and the fit scripts share them."""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

import msgspec

from dwellmark.answers.question import checked_question
from dwellmark.concurrency import lazy
from dwellmark.errors import DwellmarkError
from dwellmark.inputs.entry import Entry
from dwellmark.inputs.files import located, name_of, open_source
from dwellmark.inputs.json_lines import parse_lines
from dwellmark.inputs.records import make_entry
from dwellmark.summary.layout import Layout
from dwellmark.summary.outline import Outline
from dwellmark.text.sentences import Span
from dwellmark.wire.labels import Labels, Place
from dwellmark.wire.record import Record

QUARTERS = 4
BEST = 2  # the worth of a comment that should not be missed


class Point(NamedTuple):
    weight: int
    spans: list[Span]  # each tells it by itself


class Turn(NamedTuple):
    claims: list[Span]  # that mislead alone
    corrections: list[Span]


class PressLabels(NamedTuple):
    points: list[Point]
    main: list[Span]
    turns: list[Turn]


class Question(NamedTuple):
    text: str
    answers: list[Span]  # none if the document has no answer


class CommentLabel(NamedTuple):
    kind: str
    worth: int
    about: list[int]  # sentences


@dataclass(frozen=True)
class Labelled:
    """Its labels are known to fit its text and comments. Those that the record lacks are empty."""

    entry: Entry
    number: int  # among the records of its file, from 0
    genre: str
    press: PressLabels | None
    questions: list[Question]
    comments: dict[str, CommentLabel]  # by id
    gold: list[list[int]]  # the key sentences of each labeller
    main: list[list[int]]  # the same for the main point, in a record that has no points
    junk: list[list[int]]
    links: dict[str, list[int]]  # by comment, the sentences that it is about
    quotes: dict[str, list[Span]]  # by comment, in its own text

    @property
    def quarter(self) -> int:
        """A post with comments goes by its id, so that it is in the same quarter in every set that has it."""
        key = zlib.crc32(str(self.entry.id).encode()) if self.entry.comments else self.number
        return key % QUARTERS


class _LabelledRecord(Record):
    labels: Labels | None = None
    genre: object = None  # of any type, since the other commands ignore it


def read_labelled(path: Path | str) -> Iterator[Labelled]:
    """Every record, with labels or without. "-" is standard input, and a name ending in .gz is unpacked."""
    name, decoder = name_of(path), msgspec.json.Decoder(_LabelledRecord)
    with open_source(path) as stream:
        unpacked = cast(BinaryIO, gzip.open(stream)) if name.lower().endswith(".gz") else stream  # noqa: SIM115
        try:
            for number, (line, record) in enumerate(parse_lines(unpacked, name, decoder, "a record")):
                with located(place := f"{name} line {line}"):
                    entry = make_entry(record, line, place)
                yield labelled(entry, record.labels or Labels(), number, str(record.genre or ""))
        except (EOFError, zlib.error) as error:
            raise DwellmarkError(f"{name}: the compressed file is damaged ({error})") from None


def labelled(entry: Entry, labels: Labels, number: int = 0, genre: str = "") -> Labelled:
    """Raises, with the record's line and the label's path, for a label that does not fit."""
    check = _Checker(entry)
    with located(entry.place):
        return Labelled(
            entry,
            number,
            genre,
            press=check.press(labels),
            questions=check.questions(labels),
            comments=check.comments(labels),
            gold=[check.sentences("gold", own) for own in labels.gold or []],
            main=[] if labels.points else [check.sentences("main", own) for own in labels.main or []],
            junk=[check.sentences("junk", own) for own in labels.junk or []],
            links=check.links(labels),
            quotes=check.quotes(labels),
        )


class _Checker:
    """Checks labels against one record, and turns their quotations into spans and sentence indexes."""

    def __init__(self, entry: Entry) -> None:
        self._document, self._comments = entry.document, entry.comments
        self._comment_texts = {comment.id: comment.text for comment in entry.comments}

    def press(self, labels: Labels) -> PressLabels | None:
        if not labels.points:
            if labels.turns:
                raise DwellmarkError("labels.turns needs labels.points")
            return None
        if labels.main is msgspec.UNSET or labels.turns is msgspec.UNSET:
            raise DwellmarkError("labels.points needs labels.main and labels.turns; write [] for none")
        return PressLabels(
            [Point(p.weight, self._spans(f"points[{n}].any", p.any)) for n, p in enumerate(labels.points)],
            self._spans("main", labels.main),
            [
                Turn(self._spans(f"turns[{n}].claim", turn.claim), self._spans(f"turns[{n}].any", turn.any))
                for n, turn in enumerate(labels.turns)
            ],
        )

    def questions(self, labels: Labels) -> list[Question]:
        questions = []
        for number, label in enumerate(labels.questions or []):
            with located(f"labels.questions[{number}]"):
                checked_question(label.question)
            questions.append(Question(label.question, self._spans(f"questions[{number}].any", label.any)))
        return questions

    def comments(self, labels: Labels) -> dict[str, CommentLabel]:
        if not labels.comments:
            return {}
        if len(self._comment_texts) < len(self._comments):
            raise DwellmarkError("labels.comments needs each comment to have an id of its own")
        for name in labels.comments:
            self._comment_text("comments", name)
        if missing := [name for name in self._comment_texts if name not in labels.comments]:
            raise DwellmarkError(f"labels.comments lacks the comment {missing[0]!r}")
        return {
            name: CommentLabel(label.kind, label.worth, self.sentences(f"comments.{name}.about", label.about))
            for name, label in labels.comments.items()
        }

    def links(self, labels: Labels) -> dict[str, list[int]]:
        links: dict[str, list[int]] = {}
        for name, sentence in labels.links or []:
            self._comment_text("links", str(name))
            links.setdefault(str(name), []).extend(self.sentences("links", [sentence]))
        return links

    def quotes(self, labels: Labels) -> dict[str, list[Span]]:
        return {
            name: [_span(f"quotes.{name}", span, self._comment_text("quotes", name)) for span in spans]
            for name, spans in (labels.quotes or {}).items()
        }

    def sentences(self, field: str, given: Sequence[int | str]) -> list[int]:
        if isinstance(given, str):
            raise DwellmarkError(f"labels.{field} may hold quotations only beside labels.points")
        spans = self._document.sentences
        indexes = [self._quoted(field, each, spans) if isinstance(each, str) else each for each in given]
        for index in indexes:
            if not 0 <= index < len(spans):
                raise DwellmarkError(
                    f"labels.{field} names sentence {index}, but they run from 0 to {len(spans) - 1}"
                )
        return indexes

    def _spans(self, field: str, places: Sequence[Place]) -> list[Span]:
        return [
            self._lines[self._quoted(field, place, self._lines)]
            if isinstance(place, str)
            else _span(field, place, self._document.text)
            for place in places
        ]

    def _quoted(self, field: str, quotation: str, spans: Sequence[Span]) -> int:
        """Which of the spans it is from. A whole line wins, since a heading's words often recur."""
        wanted = " ".join(quotation.split())
        texts = [" ".join(self._document.text[start:end].split()) for start, end in spans]
        holding = [index for index, text in enumerate(texts) if wanted and wanted in text]
        found = [index for index in holding if texts[index] == wanted] or holding
        if len(found) == 1:
            return found[0]
        fault = (
            f"is in {len(found)} lines; quote more, or give the place in numbers"
            if found
            else "is not in the text; quote exactly, from within one sentence"
        )
        raise DwellmarkError(f"labels.{field}: {wanted[:60]!r} {fault}")

    def _comment_text(self, field: str, name: str) -> str:
        if name not in self._comment_texts:
            raise DwellmarkError(f"labels.{field} names the comment {name!r}, which the record does not have")
        return self._comment_texts[name]

    @lazy
    def _lines(self) -> list[Span]:
        return [(start, end) for start, end in Layout(Outline(self._document)).spans.tolist()]


def _span(field: str, offsets: Sequence[int], text: str) -> Span:
    if len(offsets) != 2:
        raise DwellmarkError(f"labels.{field}: a place is [start, end], but one has {len(offsets)} numbers")
    start, end = offsets
    if end > len(text) or not text[start:end].strip():
        raise DwellmarkError(
            f"labels.{field}: [{start}, {end}] is blank or outside the text's {len(text)} characters"
        )
    return start, end
