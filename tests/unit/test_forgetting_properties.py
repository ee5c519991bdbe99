"""On random profiles: forgetting takes what was named and nothing else, and the preview says so first."""

import json
import random
from contextlib import closing

import pytest

from dwellmark.history.forgetting import forget
from dwellmark.history.preview import preview
from dwellmark.library import keeping
from dwellmark.library.articles import Source
from dwellmark.library.keeping import Passage, keep
from dwellmark.library.key_points import store_key_points
from dwellmark.profile.packing import unpack_words
from dwellmark.profile.store import Profile
from dwellmark.wire.profile import Target
from support.readings import DAY_MS, history_in, read_without_camera

# As typed: the profile's entry, and every spelling that these texts use. Written by hand, as the oracle.
WORDS = {
    "cola": ("cola", ["cola", "colas"]),
    "colon": ("colon", ["colon", "Colons"]),
    "gamer": ("gamer", ["gamer", "gamers"]),
    "game": ("game", ["game", "games"]),
    "AIDS": ("aids", ["AIDS"]),
    "aid": ("aid", ["aid", "aids", "aided"]),
    "Windows": ("windows", ["Windows"]),
    "window": ("window", ["window", "windows"]),
    "port": ("port", ["port", "ports"]),
    "report": ("report", ["report", "reports"]),
    "mice": ("mouse", ["mouse", "mice"]),
}
SPELLINGS = [spelling for _, spellings in WORDS.values() for spelling in spellings]
SITES = ["one.example", "news.one.example", "anyone.example"]
URLS = [f"https://{site}/{path}" for site in SITES for path in ("airports", "airports/2", "colonial")]
NOW = keeping.now_ms()


def phrase(rng):
    return f"The otter and the {' and the '.join(rng.sample(SPELLINGS, 2))} are here"


def fill(profile, rng, monkeypatch):
    with profile.transaction(write=True):
        for number in range(14):
            url, days = rng.choice(URLS), rng.randrange(1, 90)
            read_without_camera(profile, f"{phrase(rng)}.", url, days)
            monkeypatch.setattr(keeping, "now_ms", lambda days=days: NOW - days * DAY_MS)
            source, note = Source(url, "A title", "en"), rng.choice(["", phrase(rng)])
            keep(profile, source, Passage(f"{phrase(rng)} {number}", "", "", number, note=note))
            if rng.random() < 0.4:
                store_key_points(profile, source, [phrase(rng), phrase(rng)], NOW - days * DAY_MS)


def contents(profile):
    """Readings, passages and key points, each a set of (address, time, ...)."""
    with profile.transaction() as db:
        texts = dict(db.execute("SELECT id, text FROM words"))
        readings = set()
        for address, started, data in db.execute(
            "SELECT address, started, words FROM readings JOIN pages ON pages.id = page"
        ):
            ids, values = unpack_words(data)
            readings |= {
                (address, started, texts[i], *row) for i, row in zip(ids, values.tolist(), strict=True)
            }
        passages = db.execute(
            """SELECT address, kept, text || ' ' || note, lower(hex(uuid)), title
            FROM kept JOIN articles ON articles.id = article"""
        ).fetchall()
        stored = db.execute(
            "SELECT address, read, key_points FROM articles WHERE read IS NOT NULL"
        ).fetchall()
    assert set(history_in(profile).words) == {row[2] for row in readings} == set(texts.values())
    return (
        readings,
        set(passages),
        {(*where, point) for *where, points in stored for point in json.loads(points)},
    )


def choose(rng):
    """A target, and whether a reading's word, and a passage or key point, is part of it."""
    scope = rng.choice(["word", "word", "word", "page", "site", "period"])
    if scope == "word":
        entry, spellings = WORDS[typed := rng.choice(list(WORDS))]
        return Target(scope, typed), lambda row: row[2] == entry, lambda row: {*spellings} & {*row[2].split()}
    if scope == "page":
        url = rng.choice(URLS)
        return Target(scope, url), *[lambda row: row[0] == url] * 2
    if scope == "site":
        site = rng.choice(SITES)
        return Target(scope, site), *[lambda row: f".{row[0].split('/')[2]}".endswith(f".{site}")] * 2
    since = NOW - rng.randrange(90) * DAY_MS - DAY_MS // 2
    until = since + 20 * DAY_MS
    return Target(scope, since=since, until=until), *[lambda row: since <= row[1] < until] * 2


@pytest.mark.parametrize("seed", range(12))
def test_only_what_was_named_goes_and_the_preview_says_so(tmp_path, monkeypatch, seed):
    monkeypatch.setenv("DWELLMARK_HOME", str(tmp_path))
    rng = random.Random(seed)
    with closing(Profile()) as profile:
        fill(profile, rng, monkeypatch)
        steps = [choose(rng) for _ in range(3)]
        for target, is_read, holds in [*steps, (Target("all"), bool, bool)]:
            readings, passages, points = contents(profile)
            loss = preview(profile, target)
            assert contents(profile) == (readings, passages, points)
            going = {row for row in passages if holds(row)}
            assert loss.passages == len(going)
            agreed = None
            if target.scope == "word":
                assert {each.uuid for each in loss.holding} == {row[3] for row in going}
                agreed = [each.uuid for each in loss.holding if rng.random() < 0.7]
                going = {row for row in going if row[3] in agreed}
            gone = forget(profile, target, only_passages=agreed)
            left = contents(profile)
            assert left[0] == {row for row in readings if not is_read(row)}
            assert left[1:] == (passages - going, {row for row in points if not holds(row)})
            assert gone.passages == len(going)
            assert gone.summarized == loss.summarized == len({row[0] for row in points - left[2]})
            assert gone.pages == len({row[0] for row in readings} - {row[0] for row in left[0]})
            assert loss.pages in (None, gone.pages)
