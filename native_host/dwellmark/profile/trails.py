"""The two columns that a visit's `visible` reading has for a return to its page.

`marks` has three bytes for each sentence of the page, in order: two of a keyed hash of its letters, and one
of its figures. `progress` says how far the user got, and at which mark they stopped.
"""

import hashlib
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from dwellmark.attention.progress import PARTS, Progress, Trail
from dwellmark.text.wording import Wording

MARK_BYTES = 3
_PROGRESS = np.dtype([("seconds", "<u4"), ("stopped_at", "<i4"), ("mark", "<i4"), ("paces", "u1", PARTS)])
PROGRESS_BYTES = _PROGRESS.itemsize
_NOWHERE = -1
_PACE_STEPS = 50


def pack_marks(secret: bytes, wordings: Sequence[Wording]) -> bytes:
    return b"".join(
        hashlib.blake2b(letters, key=secret, digest_size=2).digest()
        + hashlib.blake2b(letters + figures, key=secret, digest_size=1).digest()
        for _, letters, figures in wordings
    )


def unpack_marks(packed: bytes) -> list[tuple[bytes, int]]:
    """For each sentence, the hash of its letters and the hash that also covers its figures."""
    return [(packed[at : at + 2], packed[at + 2]) for at in range(0, len(packed) - 2, MARK_BYTES)]


def pack_progress(trail: Trail) -> bytes:
    seconds, paces, stopped_at = trail.progress
    place = _NOWHERE if trail.place is None else trail.place
    mark = bisect_right(trail.wordings, place, key=lambda wording: wording.sentence) - 1
    fields = (seconds, _NOWHERE if stopped_at is None else stopped_at, mark, np.rint(paces * _PACE_STEPS))
    return np.array(fields, _PROGRESS).tobytes()


def unpack_progress(packed: bytes) -> tuple[Progress, int | None]:
    """The progress, and the index of the mark where the user stopped, if any."""
    seconds, stopped_at, mark, paces = np.frombuffer(packed, _PROGRESS)[0].tolist()
    progress = Progress(seconds, np.divide(paces, _PACE_STEPS), stopped_at if stopped_at >= 0 else None)
    return progress, mark if mark >= 0 else None
