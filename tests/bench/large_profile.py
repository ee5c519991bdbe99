"""Times the profile page and forgetting on a made-up profile of nine years: large_profile.py FOLDER [PAGES].

The profile is built in FOLDER on the first run, and each run forgets from a copy of it.
"""

import os
import shutil
import sys
import time
import uuid
from pathlib import Path

import numpy as np

from dwellmark.profile import totals
from dwellmark.profile.explorer import Explorer
from dwellmark.profile.forgetting import forget
from dwellmark.profile.packing import Rows, pack
from dwellmark.profile.store import Profile
from dwellmark.wire.profile import Target

WORDS = 150_000
SITES = 500
DISTINCT_READINGS = 4000
PAGE_EVERY_MS = 86_400_000 // 30


def zipf(chance, size, count):
    """Ranks from 1 to below `size`, each about as likely as its inverse."""
    return (size ** chance.random(count)).astype(np.int64)


def made_up_reading(chance):
    ids, counts = np.unique(zipf(chance, WORDS, 800), return_counts=True)
    noise = chance.integers(0, 200, (len(ids), 3))
    words = Rows(ids, np.column_stack((counts * 16, noise, np.ones(len(ids), int))))
    return pack(words), pack(Rows(np.sort(chance.integers(0, 2**40, 60)), chance.integers(0, 200, (60, 2))))


def build(pages):
    chance, profile, now = np.random.default_rng(0), Profile(), round(time.time() * 1000)
    records = [made_up_reading(chance) for _ in range(DISTINCT_READINGS)]
    with profile.transaction(write=True) as db:
        profile.word_ids("en", [f"w{rank}x" for rank in range(1, WORDS)])
        for index, rank in enumerate(zipf(chance, SITES, pages).tolist()):
            site, started = f"site{rank}.example", now - (pages - index) * PAGE_EVERY_MS
            page = profile.page_id(1, chance.bytes(16), site, f"https://{site}/posts/an-article-{index}")
            db.execute(
                "INSERT INTO readings VALUES (NULL, ?, ?, ?, ?, 'visible', 'en', 1, 0, ?, ?)",
                (uuid.uuid4().bytes, page, started, started, *records[index % len(records)]),
            )
        totals.settle(db)
    forget(profile, Target("site", "none.example"))  # drops the words that no reading drew
    profile.close()


def timed(name, task):
    wall, cpu = time.perf_counter(), time.process_time()
    result = task()
    print(f"{name}: {time.process_time() - cpu:.2f} s CPU, {time.perf_counter() - wall:.2f} s", flush=True)
    return result


def main():
    built, copy = Path(sys.argv[1]) / "built", Path(sys.argv[1]) / "copy"
    if not built.exists():
        os.environ["DWELLMARK_HOME"] = str(built)
        build(int(sys.argv[2]) if len(sys.argv) > 2 else 100_000)
    os.environ["DWELLMARK_HOME"] = str(shutil.copytree(built, copy, dirs_exist_ok=True))
    profile = Profile()
    print(f"{profile.count_pages():,} pages, {profile.path.stat().st_size / 1e6:.0f} MB")
    explorer = Explorer(profile)
    timed("first overview", explorer.overview)
    timed("next overview", explorer.overview)
    for word in ("w1x", "w50x", "w90000x"):
        timed(f"find {word}", lambda word=word: explorer.find(word))
    for target in (
        Target("site", "site15.example"),
        Target("site", "site1.example"),
        Target("word", "w5000x"),
    ):
        print(timed(f"forget {target.name}", lambda target=target: forget(profile, target)))


if __name__ == "__main__":
    main()
