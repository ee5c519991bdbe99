"""Kills hosts at random moments while several write to one profile, and checks what is left."""

import random
import sqlite3
import string
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from dwellmark.profile import totals
from dwellmark.profile.database import connect, transaction
from dwellmark.profile.store import Profile
from support.host import Host, now_ms, page_message

MOST_LOST_S = 5
WORDS = 400


def read_until_killed(home, number):
    """Selects one new word after another. Returns the words that may not be lost."""
    chance = random.Random(number)
    words = ["qx" + "".join(chance.choices(string.ascii_lowercase, k=7)) + "q" for _ in range(WORDS)]
    is_busy = number % 3 > 0  # a summary saves at once, so the kill is likely to fall in a write
    sent = []
    with Host(home) as host:
        host.send(page_message([" ".join(words)], url=f"https://example.org/{number}"))
        host.summarize()
        end = time.monotonic() + (chance.uniform(0, 1) if is_busy else chance.uniform(5.2, 8))
        while time.monotonic() < end and len(sent) < WORDS:
            span = [11 * len(sent), 11 * len(sent) + 10]
            host.show(span, now_ms())
            host.send({"type": "selected", "tab": 1, "span": span, "copied": False})
            sent.append(time.monotonic())
            if is_busy:
                host.send({"type": "get_retention", "id": 0})
            time.sleep(chance.uniform(0, 0.04))
        killed = time.monotonic()
    return {word for word, moment in zip(words, sent, strict=False) if moment < killed - MOST_LOST_S}


def check_profile(home):
    """Returns its words, once what the hosts left pending is recovered."""
    with closing(Profile(60, path=home / "profile.sqlite")) as profile:
        profile.fold()
    with closing(connect(home / "profile.sqlite", 60)) as db, closing(sqlite3.connect(":memory:")) as copy:
        with transaction(db, write=False):
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            db.backup(copy)
        query = "SELECT lang, month, kind, words FROM totals ORDER BY 1, 2, 3"
        totals.settle(copy)
        kept = copy.execute(query).fetchall()
        totals.rebuild(copy)
        assert kept == copy.execute(query).fetchall()
        return {word for (word,) in copy.execute("SELECT text FROM words")}


def kill_hosts(home, kills, at_once):
    """Returns how many words had to survive, and did."""

    def kill_and_check(number):
        owed = read_until_killed(home, number)
        assert owed <= check_profile(home), f"kill {number} lost more than {MOST_LOST_S} s"
        return len(owed)

    with ThreadPoolExecutor(at_once) as threads:
        return sum(threads.map(kill_and_check, range(kills)))
