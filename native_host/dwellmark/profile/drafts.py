"""Drafts (readings that are ready to be stored), and the delta encoding of their successive versions."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
import numpy as np

from dwellmark.arrays import Ints
from dwellmark.attention.reading import Kind
from dwellmark.profile.packing import SHOWN, Rows, pack, sum_rows, unpack_sentences, unpack_words
from dwellmark.profile.pages import PageName


class Details(msgspec.Struct):
    """Times are ms since 1970."""

    started: int
    updated: int
    key: int  # the id of the hashing key
    page: PageName
    kind: Kind
    lang: str
    quality: float
    contrast: bytes | None  # packed
    marks: bytes | None  # trails.py describes these two
    progress: bytes | None


class Draft(NamedTuple):
    """A reading whose page and words have no database ids yet, because assigning ids needs a write."""

    uuid: bytes
    details: Details
    lemmas: list[str]
    words: Rows  # the keys are indexes into `lemmas`
    sentences: Rows


class Change(msgspec.Struct, array_like=True):
    uuid: bytes
    is_whole: bool  # a full snapshot, which replaces earlier changes; otherwise a delta
    details: dict[str, object]  # the fields of Details that differ from the last version
    new_lemmas: list[str]
    words: bytes  # packed differences
    sentences: bytes


def change_to(draft: Draft, before: Draft | None) -> tuple[Change, Draft]:
    """Encodes `draft` as a delta from `before`, or as a snapshot if there is none or it lost a sentence.

    Also returns the draft with its words numbered as in the change. Pass that as the next `before`.
    """
    details = msgspec.structs.asdict(draft.details)
    if before is None or not np.isin(before.sentences.keys, draft.sentences.keys).all():
        return Change(
            draft.uuid, True, details, draft.lemmas, pack(draft.words), pack(draft.sentences)
        ), draft
    numbers = {lemma: number for number, lemma in enumerate(dict.fromkeys([*before.lemmas, *draft.lemmas]))}
    keys = np.array([numbers[lemma] for lemma in draft.lemmas], np.int64)[draft.words.keys]
    draft = draft._replace(lemmas=list(numbers), words=_sum([Rows(keys, draft.words.values)]))
    change = Change(
        draft.uuid,
        False,
        {name: value for name, value in details.items() if value != getattr(before.details, name)},
        draft.lemmas[len(before.lemmas) :],
        pack(_difference(draft.words, before.words)),
        pack(_difference(draft.sentences, before.sentences)),
    )
    return change, draft


def add_up(changes: Iterable[Change]) -> list[Draft]:
    """Replays the changes, and returns the latest version of each reading."""
    by_uuid: dict[bytes, list[Change]] = {}
    for change in changes:
        if change.is_whole:
            by_uuid[change.uuid] = [change]
        elif change.uuid in by_uuid:
            by_uuid[change.uuid].append(change)
    drafts = []
    for uuid, its in by_uuid.items():
        details = msgspec.convert({k: v for change in its for k, v in change.details.items()}, Details)
        lemmas = [lemma for change in its for lemma in change.new_lemmas]
        keys, values = _sum([unpack_words(change.words) for change in its])
        shown = values[:, SHOWN] > 0
        sentences = _sum([unpack_sentences(change.sentences) for change in its])
        drafts.append(Draft(uuid, details, lemmas, Rows(keys[shown], values[shown]), sentences))
    return drafts


def sorted_words(draft: Draft) -> tuple[list[str], Ints]:
    """The draft's lemmas and their values, alphabetically, so that word ids do not reveal the
    page's order.
    """
    lemmas = [draft.lemmas[key] for key in draft.words.keys.tolist()]
    order = sorted(range(len(lemmas)), key=lemmas.__getitem__)
    return [lemmas[index] for index in order], draft.words.values[order]


def _sum(parts: list[Rows]) -> Rows:
    return sum_rows(parts, parts[0].values.shape[1])


def _difference(now: Rows, before: Rows) -> Rows:
    keys, values = _sum([now, Rows(before.keys, -before.values)])
    matters = values.any(axis=1) | ~np.isin(keys, before.keys)
    return Rows(keys[matters], values[matters])
