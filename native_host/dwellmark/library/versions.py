"""The versions of a passage's note, which tell a merge what each computer had seen without trusting a clock.

This is a CRDT: a multi-value register inside an observed-remove set. An edit replaces only the versions that
its writer saw, and a removal removes only those, so a note written elsewhere in the meantime outlives both.
"""

import math
import secrets
from collections.abc import Iterable
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from dwellmark.wire.limits import MAX_JOINED_NOTE_CHARS, MAX_KEPT_CHARS

_JOINT = "\n\n"
# Before format 8 a version had only its time, which serves as its number. Random numbers lie above all times.
_FIRST_RANDOM, _END = 2**44, 2**53

_Number = Annotated[int, Meta(ge=0, lt=_END)]
Cause = Literal["twin", "removed", "forgotten"]  # a twin was also kept on another computer, and merged away
_BY_STRENGTH: tuple[Cause, ...] = ("twin", "removed", "forgotten")


class Versions(Struct, frozen=True, omit_defaults=True):
    """Each list is sorted."""

    live: tuple[tuple[_Number, Annotated[str, Meta(max_length=MAX_JOINED_NOTE_CHARS)]], ...] = ()
    replaced: tuple[_Number, ...] = ()
    removed: tuple[_Number, ...] = ()  # were live at a removal; still listed if the passage comes back
    # A time in ms. Versions from before format 8 whose times are up to this count as removed too.
    until: Annotated[int, Meta(ge=0, lt=_FIRST_RANDOM)] = 0

    @property
    def note(self) -> str:
        """The note to show: the live texts joined, without any that another repeats or continues."""
        texts = list(dict.fromkeys(text for _, text in self.live if text))
        return _JOINT.join(text for text in texts if not any(_continues(other, text) for other in texts))

    def encoded(self) -> str:
        return msgspec.json.encode(self).decode()


class Tombstone(NamedTuple):
    """What is left of a deleted passage. It has no live version, and so no text."""

    versions: Versions
    cause: Cause


def decoded(stored: str) -> Versions:
    return msgspec.json.decode(stored, type=Versions)


def from_times(note: str, kept: int, updated: int) -> Versions:
    """The versions of a passage from before format 8, numbered by its times."""
    return Versions(((updated, note),), () if updated == kept else (kept,))


def edited(versions: Versions, note: str, seen: str | None = None) -> Versions:
    """The versions after an edit. It replaces only those in `seen`, the note that the user started from."""
    seen = versions.note if seen is None else seen
    replaced = [number for number, text in versions.live if seen == versions.note or _shows(seen, text)]
    return merged(versions, Versions(((_fresh(), note),), tuple(replaced)))


def room_for(note: str) -> int:
    """The most characters that an edit of `note` may have. A merged note may exceed the usual limit."""
    return min(max(1, math.ceil(len(note) / MAX_KEPT_CHARS)) * MAX_KEPT_CHARS, MAX_JOINED_NOTE_CHARS)


def ended(versions: Versions, cause: Cause) -> Tombstone:
    left = replace(versions, live=(), removed=_union(versions.removed, _live(versions)))
    if cause == "forgotten":
        seen = _union(versions.replaced, _live(versions))
        # The fresh number lets `survivor` tell whether a passage has already outlived this forgetting.
        until = max([left.until, *(number for number in seen if number < _FIRST_RANDOM)])
        left = Versions((), seen, _union(left.removed, [_fresh()]), until)
    return Tombstone(left, cause)


def restored(versions: Versions, tombstone: Tombstone) -> Versions:
    """The versions after undoing a removal.

    It adds a fresh version, which outlives the tombstone. That is empty if possible, so that it does not
    conflict with a note written elsewhere.
    """
    both = merged(versions, tombstone.versions)
    since_replaced = [text for number, text in versions.live if number in both.replaced]
    return merged(both, Versions(tuple((_fresh(), text) for text in since_replaced or [""])))


def merged(one: Versions, other: Versions) -> Versions:
    replaced = _union(one.replaced, other.replaced)
    live = tuple(sorted({each for each in (*one.live, *other.live) if each[0] not in replaced}))
    return Versions(live, replaced, _union(one.removed, other.removed), max(one.until, other.until))


def survivor(versions: Versions, tombstone: Tombstone) -> Versions | Tombstone:
    """Merges a passage with its tombstone, and returns whichever wins.

    The passage survives a removal if it has any version that the remover had not seen. To survive being
    forgotten, that version must have text.
    """
    both = merged(versions, tombstone.versions)
    unseen = [text for number, text in both.live if number not in both.removed and number > both.until]
    is_news = not set(tombstone.versions.removed) <= set(versions.removed)
    if any(unseen) if tombstone.cause == "forgotten" and is_news else unseen:
        return both
    return Tombstone(ended(both, "removed").versions, tombstone.cause)


def merged_tombstones(one: Tombstone, other: Tombstone) -> Tombstone:
    """Merges two tombstones. The cause is that of the one that has seen the other, or else the stronger."""
    ours, theirs = set(one.versions.removed), set(other.versions.removed)
    latest = [one] if ours > theirs else [other] if theirs > ours else [one, other]
    cause = max((each.cause for each in latest), key=_BY_STRENGTH.index)
    return Tombstone(merged(one.versions, other.versions), cause)


def _shows(note: str, text: str) -> bool:
    """Whether the text is one of those that were joined to make the note."""
    return not text or f"{_JOINT}{text}{_JOINT}" in f"{_JOINT}{note}{_JOINT}"


def _continues(longer: str, text: str) -> bool:
    return longer.startswith(text) and longer[len(text) :][:1].isspace()


def _live(versions: Versions) -> list[int]:
    return [number for number, _ in versions.live]


def _union(one: Iterable[int], other: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({*one, *other}))


def _fresh() -> int:
    return _FIRST_RANDOM + secrets.randbelow(_END - _FIRST_RANDOM)
