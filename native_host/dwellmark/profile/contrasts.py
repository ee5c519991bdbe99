"""The `contrasts` table. A contrast is a vector: how a reading's favoured sentences differ from their page.

Every function runs inside the caller's transaction.
"""

import json
import sqlite3
import time
from collections.abc import Sequence

import numpy as np

from dwellmark.attention.reading import Contrast, Kind
from dwellmark.profile.database import LISTED
from dwellmark.profile.drafts import Draft
from dwellmark.semantics.encoder import DIMENSIONS

MOST_OF_A_KIND = 1000  # contrasts kept, the latest first; more would slow summaries and add nothing
# The vector is quantized to int8, with `step` as its scale. `weight` and `step` are fixed-point numbers.
_PACKED = np.dtype([("weight", "<u4"), ("step", "<u4"), ("vector", "i1", DIMENSIONS)])
PACKED_BYTES = _PACKED.itemsize
_WEIGHT_STEPS, _STEP_STEPS = 2**16, 2**24
_DAY_MS = 86_400_000


def pack(contrast: Contrast) -> bytes:
    step = max(1, np.ceil(np.abs(contrast.vector).max() / 127 * _STEP_STEPS))
    fields = (round(contrast.weight * _WEIGHT_STEPS), step, np.rint(contrast.vector * _STEP_STEPS / step))
    return np.array(fields, _PACKED).tobytes()


def put(db: sqlite3.Connection, uuid: bytes, kind: Kind, updated: int, packed: bytes | None) -> None:
    """Replaces the reading's contrast, or with None removes it."""
    db.execute("DELETE FROM contrasts WHERE uuid = ?", [uuid])
    if packed is not None:
        db.execute("INSERT INTO contrasts VALUES (?, ?, ?, ?)", (uuid, kind, updated, packed))
        db.execute(
            """DELETE FROM contrasts WHERE uuid IN (
            SELECT uuid FROM contrasts WHERE kind = ? ORDER BY updated DESC, uuid DESC LIMIT -1 OFFSET ?)""",
            (kind, MOST_OF_A_KIND),
        )


def faded(
    db: sqlite3.Connection,
    half_life_days: int,
    pages: Sequence[int],
    kinds: Sequence[Kind] = ("gaze",),
    *,
    pending: Sequence[Draft] = (),
    pending_here: Sequence[Draft] = (),
) -> list[tuple[Kind, Contrast]]:
    """Stored and pending contrasts, decayed by age, except those of `kinds` on `pages`.

    Gaze is left out by default, because on the page being summarized it counts directly.
    """
    stored = db.execute(
        f"""SELECT uuid, kind, updated, packed FROM contrasts WHERE length(packed) = {PACKED_BYTES}
        AND uuid NOT IN (SELECT uuid FROM readings WHERE page {LISTED} AND kind {LISTED})""",
        [json.dumps(pages), json.dumps(kinds)],
    ).fetchall()
    replaced = {draft.uuid for draft in pending}
    left_out = {draft.uuid for draft in pending_here if draft.details.kind in kinds}
    rows = [row[1:] for row in stored if row[0] not in replaced] + [
        (draft.details.kind, draft.details.updated, draft.details.contrast)
        for draft in pending
        if draft.details.contrast and draft.uuid not in left_out
    ]
    if not rows:
        return []
    found, updated, packed = zip(*rows, strict=True)
    days = (time.time() * 1000 - np.array(updated)).clip(0) // _DAY_MS
    fading = 0.5 ** (days / half_life_days) if half_life_days else np.ones(len(rows))
    table = np.frombuffer(b"".join(packed), _PACKED)
    vectors = table["vector"] * (fading * table["step"] / _STEP_STEPS).astype(np.float32)[:, None]
    weights = (fading * table["weight"] / _WEIGHT_STEPS).tolist()
    return list(zip(found, map(Contrast, vectors, weights), strict=True))


def drop_orphans(db: sqlite3.Connection) -> None:
    db.execute("DELETE FROM contrasts WHERE NOT EXISTS (SELECT 1 FROM readings WHERE uuid = contrasts.uuid)")


def drop_on_pages_of(db: sqlite3.Connection, readings: Sequence[int]) -> None:
    """Deletes the contrasts of all readings that share a page with one of `readings`.

    A contrast sums over its whole page, so it holds a trace of the words of the page's other readings.
    """
    # A file is one page under all its addresses.
    page = "SELECT coalesce(file, page) FROM readings JOIN pages ON pages.id = page"
    db.execute(
        f"""DELETE FROM contrasts WHERE ({page} WHERE uuid = contrasts.uuid)
        IN ({page} WHERE readings.id {LISTED})""",
        [json.dumps(readings)],
    )
