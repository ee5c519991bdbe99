"""Scores what is shown against the labels. The product, its baselines and the fit scripts all come here."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from dwellmark.evaluation.labels import BEST, CommentLabel, PressLabels, Question
from dwellmark.salience.cue_index import Link
from dwellmark.summary.digest.choice import allowance
from dwellmark.summary.layout import WORD
from dwellmark.text.sentences import Span

ANSWER_WORDS = 70  # of an answer, or of the main point, that the user is taken to read
FIRST_FEW = 3  # answers, or comments worth reading
_ENOUGH_SHARE, _ENOUGH_CHARS = 0.9, 300  # of a labelled line's characters without spaces; either will do

# By figure, a value for each case that it applies to. The figure is their mean.
Outcomes = dict[str, list[float]]


class Press(NamedTuple):
    shown: Sequence[Span]  # the most important first
    main: Span | None  # what is called the main point


class Reply(NamedTuple):
    found: bool
    candidates: Sequence[Sequence[Span]]  # the best first, and so are the lines of each


class Discussion(NamedTuple):
    worth_reading: Sequence[str]  # comment ids, the best first
    links: Sequence[Link]
    marked: Sequence[int]  # sentences


class Seen:
    """The words of some spans, in the order given and each once, up to `most` of them."""

    def __init__(self, text: str, spans: Iterable[Span], most: int | None = None) -> None:
        words = list(dict.fromkeys(w.span() for start, end in spans for w in WORD.finditer(text, start, end)))
        self._text, self._is_seen = text, bytearray(len(text))
        for start, end in words[:most]:
            self._is_seen[start:end] = b"\1" * (end - start)

    def word_count(self) -> int:
        return sum(self._is_seen[word.start()] for word in WORD.finditer(self._text))

    def holds_any(self, spans: Iterable[Span]) -> bool:
        return any(self._holds(start, end) for start, end in spans)

    def _holds(self, start: int, end: int) -> bool:
        size = len("".join(self._text[start:end].split()))
        return self._is_seen.count(1, start, end) >= min(_ENOUGH_CHARS, _ENOUGH_SHARE * size)


def word_count(text: str) -> int:
    return len(WORD.findall(text))


def press_outcomes(text: str, labels: PressLabels, press: Press) -> Outcomes:
    """Only words within the allowance can deliver a point, but all that are shown can mislead."""
    most = allowance(word_count(text))
    allowed, whole = Seen(text, press.shown, most), Seen(text, press.shown)
    delivered = sum(point.weight for point in labels.points if allowed.holds_any(point.spans))
    return {
        "points": [delivered / sum(point.weight for point in labels.points)],
        "length": [whole.word_count() / most],
        "misleads": [any(whole.holds_any(t.claims) > whole.holds_any(t.corrections) for t in labels.turns)],
        "main_given": [press.main is not None],
        "main_right": [Seen(text, [press.main], ANSWER_WORDS).holds_any(labels.main)] if press.main else [],
    }


def answer_outcomes(text: str, questions: Sequence[Question], replies: Sequence[Reply]) -> Outcomes:
    """Candidates count whether or not the reply says "found", since they are shown either way."""
    outcomes: Outcomes = {"first": [], "first_three": [], "answered": [], "refused": []}
    for question, reply in zip(questions, replies, strict=True):
        if not question.answers:
            outcomes["refused"].append(not reply.found)
            continue
        are_right = [
            Seen(text, spans, ANSWER_WORDS).holds_any(question.answers) for spans in reply.candidates
        ]
        outcomes["first"].append(any(are_right[:1]))
        outcomes["first_three"].append(any(are_right[:FIRST_FEW]))
        outcomes["answered"].append(reply.found)
    return outcomes


def discussed_sentences(labels: Mapping[str, CommentLabel]) -> set[int]:
    """Jokes, typo reports and spam make no sentence worth a mark."""
    return {sentence for label in labels.values() if label.kind != "other" for sentence in label.about}


def comment_outcomes(labels: Mapping[str, CommentLabel], discussion: Discussion) -> Outcomes:
    best = [name for name, label in labels.items() if label.worth == BEST]
    chosen = sum(name in best for name in discussion.worth_reading[:FIRST_FEW])
    strongest: dict[str, Link] = {}
    for link in discussion.links:
        if link.score > strongest.setdefault(link.comment, link).score:
            strongest[link.comment] = link
    about = {name: set(label.about) for name, label in labels.items() if label.worth and label.about}
    discussed = discussed_sentences(labels)
    return {
        "worth": [chosen / min(FIRST_FEW, len(best))] if best else [],
        "links": [name in strongest and strongest[name].sentence in about[name] for name in about],
        "marks_found": [bool(about[name].intersection(discussion.marked)) for name in best if name in about],
        "marks_right": [sentence in discussed for sentence in discussion.marked],
    }
