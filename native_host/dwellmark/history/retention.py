"""Forgets reading and key points that are older than the user wants to keep. Kept passages stay."""

import time

from dwellmark.history.forgetting import forget_expired
from dwellmark.library.removing import expire_removals
from dwellmark.profile.store import Profile

_DAY_MS = 86_400_000
_LONGEST_STEP_MS = 2 * _DAY_MS  # a longer jump of the clock may be an error, and not time away
_NOTED_EVERY_MS = _DAY_MS // 24


def expire(profile: Profile, keep_days: int, *, trust_clock: bool = False) -> bool:
    """Deletes history older than `keep_days`, and returns whether there was any.

    What would expire soon (within a day, at most) goes too, so that this costly deletion is rare.
    """
    expire_removals(profile)
    if not keep_days or not profile.exists():
        return False
    due = _believed_time(profile, trust_clock) - keep_days * _DAY_MS
    with profile.transaction() as db:
        old = "SELECT 1 FROM readings WHERE started < ?1 UNION ALL SELECT 1 FROM articles WHERE read < ?1"
        if not db.execute(old, [due]).fetchone():
            return False
    forget_expired(profile, until=due + min(_DAY_MS, keep_days * _DAY_MS // 10))
    return True


def _believed_time(profile: Profile, trust_clock: bool) -> int:
    """The time to expire by, in ms since 1970, guarded against a clock that is wrongly set ahead.

    `believed` is the last trusted time. A jump forward to `leap` is trusted once the clock has run on from it
    for a day.
    """
    now = round(time.time() * 1000)
    with profile.transaction() as db:
        believed, leap = noted = db.execute("SELECT believed, leap FROM state").fetchone()
    if leap is not None and now >= leap + _DAY_MS:
        believed, leap = leap, None
    if trust_clock or now - believed <= _LONGEST_STEP_MS:
        believed, leap = now, None
    elif leap is None or now < leap:
        leap = now
    if leap != noted[1] or abs(believed - noted[0]) > _NOTED_EVERY_MS:
        with profile.transaction(write=True) as db:
            db.execute("UPDATE state SET believed = ?, leap = ?", (believed, leap))
    return int(believed)
