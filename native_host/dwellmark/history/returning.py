"""What to tell a user who returns to a page: when it was read, how far, and what is new."""

from collections.abc import Sequence
from typing import NamedTuple

from dwellmark.attention.coverage import coverage, seconds_spent
from dwellmark.attention.progress import Progress, is_finished, joined
from dwellmark.history.changes import Versions, stretches_of
from dwellmark.profile.page_readings import PastReading
from dwellmark.profile.store import Profile
from dwellmark.profile.trails import pack_marks, unpack_marks, unpack_progress
from dwellmark.text.document import Document
from dwellmark.text.sentences import Span
from dwellmark.text.wording import wordings

_BREAK_MS = 30 * 60_000  # visits with a shorter break between them, such as a reload, are one "sitting"
_GLANCE_S = 15
_MOST_VERSIONS = 12  # earlier versions of the page that are compared, the latest first


class Return(NamedTuple):
    last_read: int
    share_read: float
    is_finished: bool
    place: Span | None
    changes: list[Span]


class _Version(NamedTuple):
    versions: Versions
    progress: Progress
    mark: int | None  # where the user stopped


def past_readings(profile: Profile, document: Document) -> list[PastReading]:
    """The document's readings of every kind, oldest first."""
    if not profile.exists():
        return []
    # Split the sentences now: that has checkpoints, which must not pause a transaction.
    _ = document.sentences
    return list(profile.past_readings(document).values())


def on_return(document: Document, past: Sequence[PastReading], arrived: float) -> Return | None:
    """Sums up the sittings before the one that was going on at `arrived` (ms since 1970).

    None if none of them gave this text more than a glance.
    """
    count = len(document.sentences)
    earlier = [
        each
        for sitting in _earlier_sittings(past, arrived)
        if seconds_spent(count, [each.reading for each in sitting]).sum() >= _GLANCE_S
        for each in sitting
    ]
    if not earlier:
        return None
    readings, last_read = [each.reading for each in earlier], earlier[-1].updated
    covered = coverage(document, readings)
    known = _versions(document, earlier)
    if known is None:
        return Return(last_read, covered.share_read, covered.is_through, None, [])
    if not known:
        return None
    progress = joined([each.progress for each in known])
    places = [each.versions.sentence_at(each.mark) for each in known if each.mark is not None]
    # Without a stopping place, the user never paused between top and bottom, so judge by coverage.
    finished = is_finished(progress) if places else covered.is_through
    place = None if finished or not places or places[-1] is None else document.sentences[places[-1]]
    saw_the_end = bool(progress.paces[-1] > 0)
    new = set.intersection(*(each.versions.new_sentences(saw_the_end=saw_the_end) for each in known))
    unseen = sorted(new.difference(*(reading.sentences for reading in readings)))
    return Return(last_read, covered.share_read, finished, place, stretches_of(document, unseen))


def _earlier_sittings(past: Sequence[PastReading], arrived: float) -> list[list[PastReading]]:
    """Groups the readings into sittings, oldest first, without the sitting going on at `arrived`."""
    sittings: list[list[PastReading]] = [[]]
    began = arrived
    for each in reversed(past):
        if each.reading.kind in ("visible", "gaze"):
            if each.updated < began - _BREAK_MS:
                sittings.append([])
            sittings[-1].append(each)
            began = min(began, each.started)
    return [sitting[::-1] for sitting in sittings[:0:-1]]


def _versions(document: Document, earlier: Sequence[PastReading]) -> list[_Version] | None:
    """The earlier versions of the page that are the same text as `document`.

    None if no earlier reading has marks to compare.
    """
    noted = [(each.secret, each.marks, each.progress) for each in earlier if each.marks and each.progress]
    if not noted:
        return None
    worded = wordings(document)
    sentences = [wording.sentence for wording in worded]
    now = {secret: unpack_marks(pack_marks(secret, worded)) for secret in {each[0] for each in noted}}
    found = [
        _Version(Versions(document, sentences, now[secret], unpack_marks(marks)), *unpack_progress(progress))
        for secret, marks, progress in noted[-_MOST_VERSIONS:]
    ]
    return [each for each in found if each.versions.is_same_text()]
