"""Tests the key points against what the user keeps.

A trial is a passage that was kept with no summary in sight. It records whether the key points would have held
the passage, with the profile and without it.
"""

import sqlite3

from dwellmark.wire.library import Trials

WITH_PROFILE, WITHOUT_PROFILE = 1, 2  # the bits of a passage's `trial`
NEEDED = 20
_LATEST = 100


def trial_of(with_profile: bool, without_profile: bool) -> int:
    return WITH_PROFILE * with_profile | WITHOUT_PROFILE * without_profile


def _latest(db: sqlite3.Connection) -> list[int]:
    query = "SELECT trial FROM kept WHERE trial IS NOT NULL ORDER BY kept DESC, uuid DESC LIMIT ?"
    return [row[0] for row in db.execute(query, [_LATEST])]


def rates(db: sqlite3.Connection) -> Trials:
    trials = _latest(db)
    held = (sum(bool(trial & bit) for trial in trials) for bit in (WITH_PROFILE, WITHOUT_PROFILE))
    return Trials(len(trials), NEEDED, *held)


def gains_and_losses(db: sqlite3.Connection) -> tuple[int, int]:
    """How many passages were held only with the profile, and only without. (0, 0) below NEEDED trials."""
    trials = _latest(db)
    return (trials.count(WITH_PROFILE), trials.count(WITHOUT_PROFILE)) if len(trials) >= NEEDED else (0, 0)
